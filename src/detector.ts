import { version } from '../package.json';
import { action, newProgram, runProgram } from './cli/commands';
import { addHookCommands } from './cli/hook-commands';
import { addRepairCommand } from './cli/repair';

const program = newProgram(
  'ua-stale-check.mjs',
  'Finds Understand-Anything knowledge graphs that are out of date, by hash.',
).version(version);

program
  .command('check', { isDefault: true })
  .description('update the markers, and print a line for each area that is not fresh')
  // A team's older hooks may call this file with git's arguments.
  .allowUnknownOption()
  .allowExcessArguments()
  .action(action(async () => (await import('./cli/hook')).checkByHash()));

addRepairCommand(program);

program
  .command('install')
  .description("have this clone's git hooks call the team's scripts")
  .option('--dry-run', 'list the changes, and write nothing')
  .action(
    action(async (flags: { dryRun?: true }) =>
      (await import('./cli/install')).install({ ...flags, claude: false }, 'teammate'),
    ),
  );

addHookCommands(program, async (root) => (await import('./hooks/home')).findFullCli(root));

void runProgram(program, process.argv.slice(2));
