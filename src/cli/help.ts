import type { Command } from 'commander';
import { groupBy } from '../system/collections';

/** The commands by task, each with the arguments of an example. */
const TASKS: Record<string, Record<string, string>> = {
  'See what is out of date:': { check: '--fail-on structural --base origin/main', explain: 'api/src/db.ts' },
  'Keep a graph true, for free:': { sync: 'api --all', repair: 'api', undo: 'api --list' },
  'Have a model write summaries:': {
    build: 'api --no-agent',
    refresh: 'api --with agent --outdated',
    plan: 'api',
    apply: 'api',
  },
  'Ask the graph:': { find: 'retry payment', show: 'src/db.ts:connect', impact: 'connect --hops 2', mcp: '' },
  'Set up git and agents:': {
    install: '--agents claude,cursor',
    uninstall: '--dry-run',
    doctor: '--depth 6',
  },
  'Called by git and agents:': { hook: 'post-merge', notice: '--for codex' },
};

const ORDER = Object.values(TASKS).flatMap((examples) => Object.keys(examples));

/** Lists a program's commands by task, and ends each command's own help with an example. */
export function arrangeHelp(program: Command): Command {
  for (const [task, examples] of Object.entries(TASKS))
    for (const command of program.commands.filter((one) => one.name() in examples)) {
      const words = [program.name(), command.name(), examples[command.name()]];
      command.helpGroup(task).addHelpText('after', `\nExample:\n  ${words.join(' ').trimEnd()}`);
    }
  const listed = program.commands.filter((command) => ORDER.includes(command.name()));
  return program
    .configureHelp({
      visibleCommands: () => listed.sort((a, b) => ORDER.indexOf(a.name()) - ORDER.indexOf(b.name())),
      groupItems: (_, items, findGroup) => groupBy(items, findGroup),
      subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
    })
    .addHelpText(
      'after',
      `\nWith no command, it says how each graph here is doing.\nFor more: ${program.name()} <command> --help`,
    );
}
