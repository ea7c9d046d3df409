import { type Command, Option } from 'commander';
import { version } from '../../package.json';
import { check } from './check';
import { action, depthOption, newProgram } from './commands';

/** Every command. All but `check` load their code only when they run. */
export function createProgram(): Command {
  const program = newProgram(
    'ua-drift',
    'Finds Understand-Anything knowledge graphs that are out of date, and refreshes them safely.',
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
        (await import('./explain')).explain(path, flags),
      ),
    );

  return program;
}
