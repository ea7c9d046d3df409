import { type Command, Option } from 'commander';
import type { Question } from '../ask/answer';
import { action, depthOption, wholeNumber } from './commander';
import type { AskFlags } from './commands/ask';
import type { ExitCode } from './print/output';

const TARGET = "a name, a path, path:line, path:name or a node's id";

/** The commands that ask the graph. They write nothing in the work tree, and ask no model. */
export function addAskCommands(program: Command): void {
  const command = (name: string): Command =>
    program.command(name).option('--json', 'print the answer as JSON').addOption(depthOption());
  const ask = async (question: Question, flags: AskFlags): Promise<ExitCode> =>
    (await import('./commands/ask')).ask(question, flags);

  command('find')
    .description('search all areas by name, path, summary and tags')
    .argument('<words...>')
    .addOption(new Option('--limit <matches>', 'how many to list').default(20).argParser(wholeNumber))
    .action(
      action((words: string[], flags: AskFlags & { limit: number }) =>
        ask({ ask: 'find', query: words.join(' '), limit: flags.limit }, flags),
      ),
    );

  command('show')
    .description("show a symbol's or a file's summary, callers, callees, routes and tests")
    .argument('<target>', TARGET)
    .action(action((target: string, flags: AskFlags) => ask({ ask: 'show', target }, flags)));

  command('impact')
    .description('list what depends on a symbol or a file, the endpoints reached and the tests to run')
    .argument('<target>', TARGET)
    .option('--hops <count>', 'how far to follow dependants (default: all the way)', wholeNumber)
    .action(
      action((target: string, flags: AskFlags & { hops?: number }) =>
        ask({ ask: 'impact', target, hops: flags.hops }, flags),
      ),
    );

  program
    .command('mcp')
    .description('serve these questions to an agent, over the Model Context Protocol on stdio')
    .action(action(async () => (await import('./commands/mcp')).mcp()));
}
