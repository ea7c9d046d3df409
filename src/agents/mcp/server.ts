import { fromJsonSchema, McpServer } from '@modelcontextprotocol/server';
import { version } from '../../../package.json';
import { Library, readScope } from '../../ask/library';
import { TOOLS } from '../../ask/tool-list';
import { runTool } from '../../ask/tools';
import { clip } from '../../ask/words/voice';
import { messageOf } from '../../system/errors';

const INSTRUCTIONS =
  "Answers questions about this repository's code: where something is, who calls it, and what a change to it reaches. " +
  'Facts are read from the work tree for every answer, so an edit is in the next one. A summary says whether it is current.';

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/** A server for the worktree that holds `folder`. Areas are found anew for each question. */
export function createServer(folder: string): McpServer {
  const server = new McpServer(
    { name: 'ua-drift', title: 'Graph Drift', version },
    { instructions: INSTRUCTIONS },
  );
  const library = new Library();
  for (const { name, title, description, inputSchema } of TOOLS) {
    const config = { title, description, inputSchema: fromJsonSchema(inputSchema), annotations: READ_ONLY };
    server.registerTool(name, config, async (input) => {
      try {
        const text = await runTool(library, readScope(folder), name, input);
        return { content: [{ type: 'text', text }] };
      } catch (error) {
        return { content: [{ type: 'text', text: clip(messageOf(error), 2000) }], isError: true };
      }
    });
  }
  return server;
}
