import { type Command, Option } from 'commander';
import { version } from '../../package.json';
import { addAskCommands } from './ask-commands';
import { check } from './commands/check';
import { action, depthOption, newProgram, wholeNumber } from './commander';
import { arrangeHelp } from './help';
import { addHookCommands, agentsOption, installCommand } from './hook-commands';
import type { InstallFlags } from './commands/install';
import { addPipelineCommands, timeoutOption, withScopeOptions } from './pipeline-commands';
import type { RefreshFlags } from './commands/refresh';
import { addRepairCommand } from './commands/repair';
import type { SyncFlags } from './commands/sync';
import type { UndoFlags } from './commands/undo';

/** Every command. All but `check` load their code only when they run. */
export function createProgram(): Command {
  const program = newProgram(
    'ua-drift',
    'Keeps Understand-Anything knowledge graphs true, and answers questions from them.',
  ).version(version);

  program
    .command('check')
    .description('report which areas have drifted, and update their markers')
    .argument('[area...]', 'the areas to check (default: all)')
    .option('--json', 'print the report as JSON')
    .addOption(new Option('--markdown', 'print the report for a pull request').conflicts('json'))
    .addOption(
      new Option('--fail-on <drift>', 'exit 1 on such drift, and 2 if it cannot be ruled out').choices([
        'stale',
        'structural',
      ]),
    )
    .option('--base <ref>', 'let --fail-on and --markdown judge only what changed since the merge base')
    .option('--no-marker', 'write nothing in the work tree')
    .option('--no-cache', 'trust nothing that is remembered')
    .addOption(
      new Option('--scanner <name>', 'what lists the files')
        .choices(['builtin', 'plugin'])
        .default('builtin'),
    )
    .addOption(depthOption())
    .action(action(check));

  program
    .command('explain')
    .description('show why changes matter, and what they touch in the graph')
    .argument('<path>', 'a file, a folder or an area')
    .option('--json', 'print it as JSON')
    .action(
      action(async (path: string, flags: { json?: true }) =>
        (await import('./commands/explain')).explain(path, flags),
      ),
    );

  program
    .command('sync')
    .description('bring a graph up to date as far as that needs no model')
    .argument('<area>')
    .option('--all', 'also take in structural edits and new files, as facts')
    .option('--accept <file...>', 'take in these files, or the drifted files of these folders, as facts')
    .option('--from <checkout or ref>', "first learn the analyses in that copy's graph")
    .option('--dry-run', 'list the changes, and write nothing')
    .option('--yes', 'agree to remove most of the nodes, where git cannot confirm that their files are gone')
    .action(
      action(async (area: string, flags: SyncFlags) => (await import('./commands/sync')).sync(area, flags)),
    );

  withScopeOptions(program.command('refresh'))
    .description('have a model bring a graph up to date (asks first)')
    .argument('<area>')
    .addOption(
      new Option('--with <way>', 'agent: only what drifted; plugin: through Understand-Anything')
        .choices(['agent', 'plugin'])
        .makeOptionMandatory(),
    )
    .option('--command <command>', 'the agent program and its arguments')
    .addOption(timeoutOption())
    .option('--yes', 'agree to spend tokens')
    .action(
      action(async (area: string, flags: RefreshFlags) =>
        (await import('./commands/refresh')).refresh(area, flags),
      ),
    );

  addAskCommands(program);
  addPipelineCommands(program);
  addRepairCommand(program);

  program
    .command('undo')
    .description('put back the graph from before the last command')
    .argument('<area>')
    .option('--list', 'list the snapshots')
    .addOption(new Option('--to <id>', 'put back this snapshot').argParser(wholeNumber).conflicts('list'))
    .option('--yes', 'agree to replace a graph that has changed since the last command')
    .action(
      action(async (area: string, flags: UndoFlags) => (await import('./commands/undo')).undo(area, flags)),
    );

  program
    .command('doctor')
    .description('check git, Node, the areas, the plugin, the hooks, the merge driver and the agents')
    .addOption(depthOption())
    .action(action(async (flags: { depth: number }) => (await import('./commands/doctor')).doctor(flags)));

  installCommand(program)
    .description('set up the git hooks and the merge driver, and tell agents about drift')
    .option('--shared', 'write scripts and settings for the team to commit')
    .addOption(agentsOption())
    .option('--no-claude', "leave out Claude Code's notice")
    .addOption(
      new Option('--after-tool', "give the notice after the agent's git commands too").conflicts('claude'),
    )
    .option('--yes', "agree to replace the team's own detector and notice script")
    .action(action(async (flags: InstallFlags) => (await import('./commands/install')).install(flags)));

  program
    .command('merge-driver', { hidden: true })
    .description('merge one data file for git')
    .arguments('<base> <ours> <theirs> <path>')
    .action(
      action(async (base: string, ours: string, theirs: string, file: string) =>
        (await import('./commands/merge-driver')).mergeDriver({ base, ours, theirs }, file),
      ),
    );

  addHookCommands(program, () => Promise.resolve(process.argv[1]));

  return arrangeHelp(program);
}
