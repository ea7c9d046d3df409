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

const ARGUMENTS: Partial<Record<string, string>> = {
  area: 'a folder that has a graph; . is the whole repository',
  folder: 'the folder to describe; . is the whole repository',
};

/**
 * Lists a program's commands by task, and ends each command's own help with an example. A wrong call gets the
 * usage and that example alone, since the whole help would push the error off the screen.
 */
export function arrangeHelp(program: Command): Command {
  for (const [task, examples] of Object.entries(TASKS))
    for (const command of program.commands.filter((one) => one.name() in examples)) {
      const name = `${program.name()} ${command.name()}`;
      const example = `${name} ${examples[command.name()]}`.trimEnd();
      for (const argument of command.registeredArguments)
        argument.description ||= ARGUMENTS[argument.name()] ?? '';
      command
        .helpGroup(task)
        .addHelpText('after', `\nExample:\n  ${example}`)
        .showHelpAfterError(
          ['', ...usageLines(name, command), `Example: ${example}`, `For more: ${name} --help`].join('\n'),
        );
    }
  const listed = program.commands.filter((command) => ORDER.includes(command.name()));
  return program
    .showHelpAfterError(
      ['', ...usageLines(program.name(), program), `All commands: ${program.name()} --help`].join('\n'),
    )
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

function usageLines(name: string, command: Command): string[] {
  const described = command.registeredArguments.filter(({ description }) => description);
  return [
    `Usage: ${name} ${command.usage()}`,
    ...described.map((argument) => `  ${argument.name()}: ${argument.description}`),
  ];
}
