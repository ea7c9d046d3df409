import { version } from '../package.json';
import { action, newProgram, runProgram, wholeNumber } from './cli/commander';
import { addHookCommands, installCommand } from './cli/hook-commands';
import { addRepairCommand } from './cli/commands/repair';
import { UserError } from './system/errors';
import { allowV8Tuning } from './system/runtime/v8-tuning';

/** To pass over these would look like success: a gate with `--fail-on` would never fail. */
const ONLY_IN_CLI = [
  /^--(fail-on|base|json|markdown|no-marker|scanner)(=|$)/,
  /^(explain|sync|refresh|plan|apply|build|undo|doctor|find|show|impact|mcp|merge-driver)$/,
];

const program = newProgram(
  'ua-stale-check.mjs',
  'Finds Understand-Anything knowledge graphs that are out of date, by hash.',
).version(version);

program
  .command('check', { isDefault: true })
  .description('update the markers, and print a line for each area that is not fresh')
  // A team's older hooks may call this file with git's arguments.
  .allowUnknownOption()
  .argument('[ignored...]')
  .option('--depth <levels>', 'how far below the root to look for areas (default: as installed)', wholeNumber)
  .action(
    action(async (words: string[], flags: { depth?: number }) => {
      const lacking = words.find((word) => ONLY_IN_CLI.some((pattern) => pattern.test(word)));
      if (lacking) throw new UserError(`The detector has no ${lacking}. Use the full CLI, ua-drift.`);
      return (await import('./cli/commands/hook')).checkByHash(flags);
    }),
  );

addRepairCommand(program);

installCommand(program)
  .description("have this clone's git hooks call the team's scripts")
  .action(
    action(async (flags: { depth?: number; dryRun?: true }) =>
      (await import('./cli/commands/install-teammate')).installAsTeammate(flags),
    ),
  );

addHookCommands(program, async (root) => (await import('./hooks/home')).locateFullCli(root));

allowV8Tuning();
void runProgram(program, process.argv.slice(2));
