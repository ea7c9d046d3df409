import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { MAX_ANSWER_BYTES } from './answers/answer';
import { askEditor, EDITOR_MODEL } from './editor-model';
import { nameOf, type Order, OrderFolder, problemWith, readReply } from './orders/orders';
import { type Finished, nextStep, publish, type Step } from './pipeline';
import { withReason } from './prompts/frame';
import { resumeWork, type Work } from './work';
import { remove } from '../system/files';
import { lastWords, ProcessError, run } from '../system/process';
import { type AgentCommand, resolveAgentCommand } from './agent-command';
import { DEFAULT_AGENT_COMMAND } from './with-agent-default';

const AT_ONCE = 5;
/** So many failed orders say that the agent is at fault, and that the other orders would fail too. */
const GIVE_UP_AFTER = 5;

export interface Agent extends AgentCommand {
  /** It runs in an empty folder, where it finds no project's instructions, hooks or files. */
  readonly isolated: boolean;
}

export type RunEvent =
  | { readonly kind: 'round'; readonly orders: readonly Order[] }
  | { readonly kind: 'answered'; readonly order: Order }
  | { readonly kind: 'retry' | 'failed'; readonly order: Order; readonly reason: string };

export interface RunOptions {
  readonly agent: Agent;
  /** For one attempt at one order. */
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
  readonly onEvent: (event: RunEvent) => void;
}

/** The job's graph, or how many orders have no answer. Those that have one keep it. */
export type RunResult = { readonly work: Work; readonly finished: Finished } | { readonly open: number };

/**
 * The default stays isolated with flags added, such as `--model`. A command of the user's own runs in the
 * working folder, since its arguments may be paths from there.
 */
export function findAgent(command = DEFAULT_AGENT_COMMAND): Agent {
  if (command === EDITOR_MODEL && process.connected) return { program: command, args: [], isolated: false };
  return { ...resolveAgentCommand(command), isolated: command.startsWith(DEFAULT_AGENT_COMMAND) };
}

/** Has the agent answer round after round of orders. It saves no graph. */
export async function runOrders(first: Work, firstStep: Step, options: RunOptions): Promise<RunResult> {
  const asked = new Set<string>();
  let [work, step] = [first, firstStep];
  while ('orders' in step) {
    // Another run in this area may have cleared an answer. The user agreed to pay for it once.
    const names = step.orders.map(nameOf);
    if (names.some((name) => asked.has(name))) return { open: names.length };
    for (const name of names) asked.add(name);
    publish(work, step);
    const open = await runRound(new OrderFolder(work.area), step.orders, options);
    if (open > 0 || options.signal.aborted) return { open };
    work = await resumeWork(work.area, work.job);
    step = nextStep(work);
  }
  return { work, finished: step };
}

/** Returns how many of the orders are still open. */
async function runRound(folder: OrderFolder, orders: readonly Order[], options: RunOptions): Promise<number> {
  const { agent, signal, onEvent } = options;
  const emptyFolder = agent.isolated ? fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-')) : undefined;
  const limit = pLimit(AT_ONCE);
  let [answered, failed] = [0, 0];

  const answer = async (order: Order): Promise<void> => {
    const attempt = (prompt: string): Promise<Buffer | string> =>
      ask(
        order,
        prompt,
        { cwd: emptyFolder ?? process.cwd(), orderFile: folder.pathsOf(order).order },
        options,
      );
    const isStopped = (): boolean => signal.aborted;
    if (isStopped() || failed >= GIVE_UP_AFTER) return;
    let result = await attempt(order.prompt);
    if (typeof result === 'string' && !isStopped()) {
      onEvent({ kind: 'retry', order, reason: result });
      result = await attempt(withReason(order.prompt, result));
    }
    if (typeof result !== 'string') {
      folder.writeAnswer(order, result);
      answered++;
      onEvent({ kind: 'answered', order });
    } else if (!isStopped()) {
      failed++;
      onEvent({ kind: 'failed', order, reason: result });
    }
  };

  onEvent({ kind: 'round', orders });
  const running = orders.map((order) =>
    limit(() =>
      answer(order).catch((error: unknown) => {
        // An answer that cannot be kept, as on a full disk, is not worth asking for.
        failed = GIVE_UP_AFTER;
        throw error;
      }),
    ),
  );
  await Promise.allSettled(running);
  if (emptyFolder) remove(emptyFolder);
  await Promise.all(running);
  return orders.length - answered;
}

/** The agent's output if it answers the order, else the reason why not. */
async function ask(
  order: Order,
  prompt: string,
  { cwd, orderFile }: { cwd: string; orderFile: string },
  { agent, timeoutMs, signal }: RunOptions,
): Promise<Buffer | string> {
  if (agent.program === EDITOR_MODEL) {
    const output = await askEditor(prompt, { timeoutMs, signal });
    return typeof output === 'string'
      ? output
      : (problemWith(order, readReply(output, order.task)) ?? output);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  const onOutput = (chunk: Buffer): void => {
    if ((size += chunk.length) > MAX_ANSWER_BYTES) throw new Error('its output does not end');
    chunks.push(chunk);
  };
  try {
    const env = { ...process.env, UA_DRIFT_ORDER: orderFile, ELECTRON_RUN_AS_NODE: undefined };
    const result = await run(agent.program, agent.args, {
      cwd,
      env,
      input: prompt,
      timeoutMs,
      signal,
      onOutput,
    });
    const output = Buffer.concat(chunks);
    if (result.code === 0) return problemWith(order, readReply(output, order.task)) ?? output;
    // Some agents print their errors, such as a missing login, to stdout.
    return `the agent failed (${lastWords({ ...result, stderr: result.stderr.trim() || output.toString() })})`;
  } catch (error) {
    if (error instanceof ProcessError) return error.message;
    throw error;
  }
}
