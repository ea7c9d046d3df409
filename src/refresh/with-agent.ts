import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { decodeText } from '../system/encoding';
import { groupDigits } from '../system/text';
import { MAX_ANSWER_BYTES } from './answers/answer';
import { askEditor, EDITOR_MODEL } from './editor-model';
import { nameOf, type Order, OrderFolder, parseReply, problemWith } from './orders/orders';
import { type Finished, nextStep, publish, type Step } from './pipeline';
import { withReason } from './prompts/frame';
import { learnAnswers } from './orders/progress';
import {
  DEFAULT_AGENT_COMMAND,
  escapePrompt,
  findHabits,
  findPreset,
  type Habits,
  unescapeAnswer,
} from './presets';
import type { Work } from './work';
import { remove } from '../system/files';
import { lastWords, ProcessError, run } from '../system/programs/process';
import { type AgentCommand, resolveAgentCommand } from './agent-command';

/** So many failed orders say that the agent is at fault, and that the other orders would fail too. */
const GIVE_UP_AFTER = 5;

export interface Agent extends AgentCommand {
  readonly habits: Habits;
  /**
   * If set, it runs with these variables in an empty folder, where it finds no project's instructions, hooks
   * or files.
   */
  readonly isolatedWith: Readonly<Record<string, string>> | undefined;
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
export type RunResult = { readonly finished: Finished } | { readonly open: number };

/**
 * The agent that a command starts. The default stays isolated with flags added, such as `--model`. A command of
 * the user's own runs in the working folder, since its arguments may be paths from there.
 */
export function resolveAgent(command = DEFAULT_AGENT_COMMAND): Agent {
  if (command === EDITOR_MODEL && process.connected)
    return { program: command, args: [], habits: findHabits(command), isolatedWith: undefined };
  const preset = findPreset(command);
  const isolatedWith = preset && command.startsWith(preset.command) ? preset.isolatedWith : undefined;
  return { ...resolveAgentCommand(command), habits: findHabits(command), isolatedWith };
}

/** Has the agent answer round after round of orders. It saves no graph. */
export async function runOrders(work: Work, firstStep: Step, options: RunOptions): Promise<RunResult> {
  const asked = new Set<string>();
  let step = firstStep;
  while ('orders' in step) {
    // Another run in this area may have cleared an answer. The user agreed to pay for it once.
    const names = step.orders.map(nameOf);
    if (names.some((name) => asked.has(name))) return { open: names.length };
    for (const name of names) asked.add(name);
    publish(work, step);
    const open = await runRound(new OrderFolder(work.area), step.orders, options);
    if (open > 0 || options.signal.aborted) {
      learnAnswers(work);
      return { open };
    }
    step = await nextStep(work, true);
  }
  return { finished: step };
}

/** Returns how many of the orders are still open. */
async function runRound(folder: OrderFolder, orders: readonly Order[], options: RunOptions): Promise<number> {
  const { agent, signal, onEvent } = options;
  const emptyFolder = agent.isolatedWith ? fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-')) : undefined;
  const limit = pLimit(agent.habits.atOnce);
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
  const { habits } = agent;
  if (Buffer.byteLength(prompt) > habits.maxPromptBytes && habits.overLimit)
    return `its prompt has ${groupDigits(Buffer.byteLength(prompt))} bytes. ${habits.overLimit.replace(/\.$/, '')}`;
  if (agent.program === EDITOR_MODEL) {
    const output = await askEditor(prompt, { timeoutMs, signal });
    return typeof output === 'string'
      ? output
      : (problemWith(order, parseReply(output, order.task)) ?? output);
  }
  const chunks: Buffer[] = [];
  let size = 0;
  const onOutput = (chunk: Buffer): void => {
    if ((size += chunk.length) > MAX_ANSWER_BYTES) throw new Error('its output does not end');
    chunks.push(chunk);
  };
  try {
    const env = {
      ...process.env,
      ...agent.isolatedWith,
      UA_DRIFT_ORDER: orderFile,
      ELECTRON_RUN_AS_NODE: undefined,
    };
    const result = await run(agent.program, agent.args, {
      cwd,
      env,
      input: escapePrompt(prompt, habits),
      timeoutMs,
      signal,
      onOutput,
    });
    const output = Buffer.from(unescapeAnswer(decodeText(Buffer.concat(chunks)), habits));
    if (result.code === 0) return problemWith(order, parseReply(output, order.task)) ?? output;
    // Some agents print their errors, such as a missing login, to stdout.
    return `the agent failed (${lastWords({ ...result, stderr: result.stderr.trim() || output.toString() })})`;
  } catch (error) {
    if (error instanceof ProcessError) return error.message;
    throw error;
  }
}
