import { type Area, areaTitle } from '../../area/area';
import { hasGraph } from '../../area/checkouts';
import { asOnlyRun } from '../../area/run';
import { finish } from '../../refresh/finish';
import { type Finished, nextStep, type Waiting } from '../../refresh/pipeline';
import { DEFAULT_AGENT_COMMAND, findHabits } from '../../refresh/presets';
import { type Request, startWork } from '../../refresh/start';
import type { Work } from '../../refresh/work';
import { type Agent, resolveAgent, type RunEvent, runOrders, type RunResult } from '../../refresh/with-agent';
import { messageOf, NeedsConsent, UserError } from '../../system/errors';
import { areaArgument, commandLine, pathArgument } from '../../system/programs/invocation';
import { count, printable } from '../../system/text';
import { confirmSpending } from '../confirm';
import { EXIT, type ExitCode, paint, print, printError } from '../print/output';
import { costLines, describeOrder, jobLines, outcomeLines, readUnresolvedLines } from '../print/pipeline';
import { labelled } from '../print/report';
import { resolveFile } from '../selection';

const DEFAULT_TIMEOUT_S = 900;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface AgentFlags {
  readonly full?: true;
  readonly uncovered?: true;
  readonly outdated?: true;
  readonly files?: readonly string[];
  readonly review?: true;
  readonly command?: string;
  readonly timeout?: number;
  readonly yes?: true;
}

/** What the flags ask for. */
export function resolveRequest(
  area: Area,
  { full, uncovered, outdated, files, review }: AgentFlags,
): Request {
  if (files && (full ?? uncovered))
    throw new UserError(
      '--files names all that is to be read, so it goes with neither --full nor --uncovered.',
    );
  return { full, uncovered, outdated, review, files: files?.map((file) => resolveFile(area, file)) };
}

export function refreshWithAgent(area: Area, flags: AgentFlags, { build = false } = {}): Promise<ExitCode> {
  const { maxPromptBytes } = findHabits(flags.command ?? DEFAULT_AGENT_COMMAND);
  const request = { ...resolveRequest(area, flags), build, maxPromptBytes };
  return asOnlyRun(area, async () => runWork(await startWork(area, request), flags));
}

async function runWork(work: Work, flags: AgentFlags): Promise<ExitCode> {
  const { area } = work;
  const step = await nextStep(work);
  if (!('orders' in step)) return save(work, step);

  print(
    ...jobLines(work),
    ...costLines(work, step),
    labelled('Agent', printable(flags.command ?? DEFAULT_AGENT_COMMAND)),
  );
  const result = await runAgent(work, step, flags);
  if ('finished' in result) return save(work, result.finished);
  const state = hasGraph(area)
    ? `The graph of ${areaTitle(area)} is as it was`
    : `${areaTitle(area)} has no graph yet`;
  printError(
    `${state}, with ${count(result.open, 'order')} open. The answers so far are kept, and are not paid for again: ${sameCommand(work, flags, ...(flags.yes ? ['--yes'] : []))}`,
  );
  return EXIT.failed;
}

/** Saves a finished job, and says what became of the area. */
export async function save(work: Work, finished: Finished): Promise<ExitCode> {
  try {
    print(...outcomeLines(work, finished, await finish(work, finished)));
  } catch (error) {
    printError(messageOf(error));
    if (error instanceof NeedsConsent)
      printError(`To agree, first run: ${commandLine('sync', areaArgument(work.area), '--yes')}`);
    if (finished.answered.length > 0)
      printError('The answers are kept, so the same command now costs nothing.');
    return EXIT.failed;
  }
  for (const line of await readUnresolvedLines(work, finished)) print(line);
  return finished.leftOut.length > 0 ? EXIT.failed : EXIT.ok;
}

async function runAgent(work: Work, step: Waiting, flags: AgentFlags): Promise<RunResult> {
  const agent = agentFor(work.area, flags);
  await confirmSpending(flags);
  // The agents are in process groups of their own, which the terminal's Ctrl-C does not reach.
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  for (const name of STOP_SIGNALS) process.on(name, abort);
  try {
    const timeoutMs = (flags.timeout ?? DEFAULT_TIMEOUT_S) * 1000;
    return await runOrders(work, step, { agent, timeoutMs, signal: stop.signal, onEvent: progressPrinter() });
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, abort);
    print(stop.signal.aborted ? '\nStopped.' : '');
  }
}

function agentFor(area: Area, { command, full, review }: AgentFlags): Agent {
  try {
    return resolveAgent(command);
  } catch (error) {
    const plan = commandLine(
      'plan',
      areaArgument(area),
      ...(full ? ['--full'] : []),
      ...(review ? ['--review'] : []),
    );
    throw new UserError(`${messageOf(error)} Or have an agent in a chat run: ${plan}`);
  }
}

function progressPrinter(): (event: RunEvent) => void {
  let [done, total] = [0, 0];
  return (event) => {
    switch (event.kind) {
      case 'round': {
        [done, total] = [0, event.orders.length];
        const task = event.orders[0]?.task;
        print(
          task === 'analyze'
            ? `Analysing ${count(total, 'batch', 'batches')}…`
            : `Writing the ${task ?? ''}…`,
        );
        break;
      }
      case 'answered':
        if (event.order.task === 'analyze') print(`  [${++done}/${total}] ${describeOrder(event.order)}`);
        break;
      case 'retry':
        print(
          paint('yellow', `  Asking again for ${describeOrder(event.order)}: ${printable(event.reason)}`),
        );
        break;
      case 'failed':
        printError(`No answer for ${describeOrder(event.order)}: ${event.reason}.`);
    }
  };
}

/** The command that resumes a run. It is `build` while there is no graph, since `refresh` finds only areas. */
function sameCommand(
  { area, job }: Work,
  { full, uncovered, outdated, files, review, command, timeout }: AgentFlags,
  ...more: string[]
): string {
  const name = areaArgument(area);
  return commandLine(
    ...(job.kind !== 'update' && !hasGraph(area) ? ['build', name] : ['refresh', name, '--with', 'agent']),
    ...(full ? ['--full'] : []),
    ...(uncovered && job.kind === 'update' ? ['--uncovered'] : []),
    ...(outdated ? ['--outdated'] : []),
    ...(files ? ['--files', ...files.map(pathArgument)] : []),
    ...(review ? ['--review'] : []),
    ...(command === undefined ? [] : ['--command', command]),
    ...(timeout === undefined ? [] : ['--timeout', String(timeout)]),
    ...more,
  );
}
