import { type Command, InvalidArgumentError, Option } from 'commander';
import { AGENT_IDS, type AgentId, findAgentId } from '../agents/agents';
import { action, wholeNumber } from './commander';
import type { LocateFullCli, NoticeFlags } from './commands/notice';
import type { UninstallFlags } from './commands/uninstall';

/** `install`, with the flags that the full CLI and the detector both have. */
export function installCommand(program: Command): Command {
  return program
    .command('install')
    .option('--depth <levels>', 'how far below the root the hooks and the notice look for areas', wholeNumber)
    .option('--dry-run', 'list the changes, and write nothing');
}

export function agentsOption(): Option {
  const known = AGENT_IDS.join(',');
  return new Option('--agents <list>', `give these the MCP server and the notice: ${known}`).argParser(
    (list: string, earlier: AgentId[] | undefined) => {
      const agents = list
        .split(/[,\s]+/)
        .filter(Boolean)
        .map((name) => {
          const id = findAgentId(name.toLowerCase());
          if (!id) throw new InvalidArgumentError(`${name} is none of ${known}.`);
          return id;
        });
      return [...new Set([...(earlier ?? []), ...agents])];
    },
  );
}

/**
 * The commands that the full CLI shares with the self-contained detector. Installed hooks and settings
 * call `hook` and `notice`, so these take whatever a later or an earlier release may pass them.
 */
export function addHookCommands(program: Command, locateFullCli: LocateFullCli): void {
  program
    .command('uninstall')
    .description("remove the git hooks, the merge driver and the agents' entries, and restore what was there")
    .option('--shared', "remove the team's scripts and settings too")
    .option('--dry-run', 'list the changes, and write nothing')
    .action(action(async (flags: UninstallFlags) => (await import('./commands/uninstall')).uninstall(flags)));

  program
    .command('hook')
    .description('update the markers from a git hook (always exits 0)')
    .argument('[name]', "the hook's name")
    .argument('[arguments...]', "git's arguments")
    .allowUnknownOption()
    .action(
      action(async (name: string | undefined, args: string[]) =>
        (await import('./commands/hook')).hook(name, args),
      ),
    );

  program
    .command('notice')
    .description('tell an agent which graphs are out of date (always exits 0)')
    .option('--for [agent]', `the form that it reads: ${AGENT_IDS.join(', ')} (default: claude)`)
    .option('--after-tool', 'for PostToolUse: speak only if a git command made another area stale')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(
      action(async (flags: NoticeFlags) => (await import('./commands/notice')).notice(flags, locateFullCli)),
    );
}
