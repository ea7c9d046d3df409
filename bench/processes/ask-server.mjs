// Starts the MCP server in the working folder, and asks it one question again and again. Prints the median
// time of an answer, Node's own start-up taken in turns with it, and the server's peak memory.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const TURNS = 21;
const [cli, target] = process.argv.slice(2);
const usageFile = path.resolve('.git/usage');
const client = new Client({ name: 'bench', version: '1' });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: ['--require', path.join(import.meta.dirname, 'usage.cjs'), cli, 'mcp'],
    env: { ...process.env, USAGE_FILE: usageFile },
  }),
);

async function ask(name, input) {
  const { content } = await client.callTool({ name, arguments: input }, { timeout: 600_000 });
  assert.match(content[0].text, /caller|No call|match/);
}

async function time(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

await ask('graph_find', { query: target });
const [answers, starts] = [[], []];
for (let turn = 0; turn < TURNS; turn++) {
  answers.push(await time(() => ask('graph_show', { target })));
  starts.push(await time(() => spawnSync(process.execPath, ['-e', '0'])));
}
await client.close();
const [ms, nodeMs] = [answers, starts].map((times) => times.sort((a, b) => a - b)[(TURNS - 1) / 2]);
console.log(JSON.stringify({ ms, nodeMs, mb: JSON.parse(fs.readFileSync(usageFile, 'utf8')).mb }));
