import { stripVTControlCharacters } from 'node:util';
import { isArray, isObject, type JsonObject, parseObject, textOf } from '../../system/json';
import { groupDigits } from '../../system/text';

export type Task = 'analyze' | 'layers' | 'tour' | 'review';

/** An answer to each task must hold one of these lists. */
export const ANSWER_KEYS = {
  analyze: ['nodes'],
  layers: ['layers'],
  tour: ['tour'],
  review: ['findings', 'nodes', 'edges', 'removeEdges'],
} as const;

export const MAX_ANSWER_BYTES = 16 * 2 ** 20;
/** Many times what the largest order asks for. */
const MAX_ITEMS = { nodes: 5000, edges: 20_000, removeEdges: 20_000, layers: 500, tour: 500 };
/** Limits on the search for JSON. Each `{` starts an attempt, which may read to the end of the output. */
const MAX_ATTEMPTS = 100;
const MAX_CHARACTERS_READ = 4 * MAX_ANSWER_BYTES;

/** What a model thinks before it answers: in its own tags, or between the lines that `ollama run` prints. */
const THINKING = /^\s*(?:<think>[^]*?<\/think>|Thinking\.\.\.\n[^]*?\n\.\.\.done thinking\.\n)/;

/**
 * The JSON in an agent's output, which may have prose or a code fence around it. Of several objects
 * the longest counts: the others are drafts, or the prompt's example repeated.
 */
export function findAnswer(output: string, task: Task): JsonObject | undefined {
  const text = stripVTControlCharacters(output).replace(THINKING, '');
  const starts = /\{\s*"/g;
  let best: { length: number; answer: JsonObject } | undefined;
  const attempts = Math.min(MAX_ATTEMPTS, MAX_CHARACTERS_READ / text.length);
  for (let attempt = 0, start; attempt < attempts && (start = starts.exec(text)); attempt++) {
    const json = balancedFrom(text, start.index);
    const value = parseObject(json) ?? parseObject(withoutTrailingCommas(json));
    if (!value) continue;
    starts.lastIndex = start.index + json.length;
    const answer = isAnswer(value, task) ? value : unwrap(value, task);
    if (answer && json.length >= (best?.length ?? 0)) best = { length: json.length, answer };
  }
  return best?.answer ?? (task === 'layers' || task === 'tour' ? asBareList(text, task) : undefined);
}

/** Why an answer is too large to be read, if it is. */
export function findExcess(answer: JsonObject): string | undefined {
  const [key, most] =
    Object.entries(MAX_ITEMS).find(([name, limit]) => isArray(answer[name]) && answer[name].length > limit) ??
    [];
  return most === undefined
    ? undefined
    : `the answer's "${key ?? ''}" list has over ${groupDigits(most)} items`;
}

/** A model's prose as the graph holds it: trimmed, bounded, and without control characters. */
export function proseOf(value: unknown, most = 2000): string {
  return textOf(value)
    .slice(0, most)
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .trim();
}

function isAnswer(value: JsonObject, task: Task): boolean {
  return ANSWER_KEYS[task].some((key) => isArray(value[key]));
}

/** With `--output-format json`, agents put what the model said into an envelope. */
function unwrap(envelope: JsonObject, task: Task): JsonObject | undefined {
  const inner = envelope.result ?? envelope.response;
  if (isObject(inner)) return isAnswer(inner, task) ? inner : undefined;
  return typeof inner === 'string' ? findAnswer(inner, task) : undefined;
}

function asBareList(text: string, key: string): JsonObject | undefined {
  const answer = parseObject(`{"${key}":${text.slice(text.indexOf('['), text.lastIndexOf(']') + 1)}}`);
  return answer && isArray(answer[key]) ? answer : undefined;
}

/** From an opening brace to the one that closes it; '' if none does. */
function balancedFrom(text: string, start: number): string {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '\\') at++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return text.slice(start, at + 1);
  }
  return '';
}

function withoutTrailingCommas(json: string): string {
  return json.replace(/(?<=["\]}\d]),(?=\s{0,80}[\]}])/g, '');
}
