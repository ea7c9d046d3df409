import fs from 'node:fs';
import { isatty } from 'node:tty';
import { locateAreas, locateRoot } from '../../area/locate';
import { checkAreas } from '../../drift/check';
import { needsNotice, NOT_CHECKED, renderNotice } from '../../hooks/notice';
import { readInstalledDepth } from '../../hooks/record';
import { AGENTS, findAgentId, hookOutput } from '../../agents/agents';
import { type HookInput, movesHead, noteTold, parseHookInput } from '../../agents/session';
import { locateRepository } from '../../system/git/repository';
import { type ExitCode, print } from '../print/output';
import { unattended } from '../unattended';

/** How long a notice waits for its input. A session's start needs it only to tell sessions apart. */
const INPUT_MS = { sessionStart: 100, afterTool: 3000 };

export type LocateFullCli = (root: string) => Promise<string | undefined>;

export interface NoticeFlags {
  readonly afterTool?: true;
  /** An agent that only a later release knows gets Claude Code's form. */
  readonly for?: string | true;
}

export function notice(flags: NoticeFlags, locateFullCli: LocateFullCli): Promise<ExitCode> {
  const { output } = AGENTS[findAgentId(flags.for) ?? 'claude'];
  const say = (text: string): void =>
    print(flags.afterTool ? JSON.stringify(hookOutput('PostToolUse', text)) : output(text));
  return unattended(
    async (deadline) => {
      const input = await readInput(flags.afterTool ? INPUT_MS.afterTool : INPUT_MS.sessionStart);
      if (flags.afterTool && !movesHead(input?.command ?? '')) return;
      const cwd = agentFolder(input);
      const root = locateRoot(cwd);
      const depth = readInstalledDepth(root);
      const checked = await checkAreas(locateAreas(root, depth), { markers: 'keep-deleted', deadline });
      const drifts = checked.filter(needsNotice);
      const isNews = noteTold(root, input?.session ?? '', drifts);
      const [first, ...rest] = drifts;
      if (!first || (flags.afterTool && !isNews)) return;
      say(await renderNotice([first, ...rest], { fullCli: () => locateFullCli(root), cwd, depth, deadline }));
    },
    (cause) => say(`${NOT_CHECKED}: ${cause.slice(0, 300)}`),
  );
}

/** Where the agent works, if that is in this repository or one of its linked worktrees. */
function agentFolder(input: HookInput | undefined): string {
  const here = fs.realpathSync.native(process.cwd());
  const readGitFolder = (folder: string): string | undefined => {
    const repository = locateRepository(folder);
    return repository && fs.realpathSync.native(repository.commonDir);
  };
  const moved = input?.cwd && fs.existsSync(input.cwd) ? fs.realpathSync.native(input.cwd) : here;
  return readGitFolder(here) !== undefined && readGitFolder(moved) === readGitFolder(here) ? moved : here;
}

/** What the agent wrote to stdin. It does not wait for the end, which may never come. */
function readInput(patienceMs: number): Promise<HookInput | undefined> {
  if (isatty(0)) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    let text = '';
    const finish = (input?: HookInput): void => {
      clearTimeout(timer);
      process.stdin.destroy();
      resolve(input);
    };
    const timer = setTimeout(finish, patienceMs);
    process.stdin
      .setEncoding('utf8')
      .on('data', (chunk: string) => {
        text += chunk;
        const input = chunk.trimEnd().endsWith('}') ? parseHookInput(text) : undefined;
        if (input) finish(input);
      })
      .on('end', () => finish())
      .on('error', () => finish());
  });
}
