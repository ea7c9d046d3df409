import { type Command, InvalidArgumentError, Option } from 'commander';
import type { BuildFlags } from './commands/build';
import { action } from './commander';
import type { PlanFlags } from './commands/plan';

const MAX_TIMEOUT_S = 86_400;
const REVIEW = 'have a model review the graph in the end, and mend what models wrote';

/** The flags that say what a model is to read, besides what has drifted. */
export function withScopeOptions(command: Command): Command {
  return command
    .option('--full', 'pay for every file again')
    .option('--uncovered', "also analyse the files that the graph's build left out")
    .option('--outdated', 'also renew the outdated summaries, and ask for no other unchanged node')
    .option('--files <path...>', 'analyse exactly these files, drifted or not')
    .option('--review', REVIEW);
}

export function timeoutOption(): Option {
  return new Option(
    '--timeout <seconds>',
    'how long the agent may take for one order (default: 900)',
  ).argParser((value) => {
    if (Number(value) > 0 && Number(value) <= MAX_TIMEOUT_S) return Number(value);
    throw new InvalidArgumentError(`It must be a number of seconds, up to ${MAX_TIMEOUT_S}.`);
  });
}

export function addPipelineCommands(program: Command): void {
  program
    .command('build')
    .description("make a folder's first graph (asks before it spends tokens)")
    .argument('<folder>')
    .option('--no-agent', 'structure only, without summaries and at no cost')
    .option('--full', 'replace the graph that is there')
    .addOption(new Option('--review', REVIEW).conflicts('agent'))
    .option('--command <command>', 'the agent program and its arguments')
    .addOption(timeoutOption())
    .option('--yes', 'agree to spend tokens')
    .action(
      action(async (folder: string, flags: BuildFlags) =>
        (await import('./commands/build')).build(folder, flags),
      ),
    );

  withScopeOptions(program.command('plan'))
    .description('write the work orders of a refresh, for an agent in a chat to answer')
    .argument('<area>')
    .action(
      action(async (area: string, flags: PlanFlags) => (await import('./commands/plan')).plan(area, flags)),
    );

  program
    .command('apply')
    .description('take in the answers to the orders, then save or name the next orders')
    .argument('<area>')
    .action(action(async (area: string) => (await import('./commands/apply')).apply(area)));
}
