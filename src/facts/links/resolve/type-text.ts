/**
 * A type as it is written, in any of the languages. Besides dotted names there are `[]` for a list, `()` for a
 * tuple, `|` for alternatives, `=>` for a function (its result, then its parameters), `typeof`, and `?`.
 */
export interface Type {
  readonly name: string;
  readonly args: readonly Type[];
}

export const UNKNOWN: Type = { name: '?', args: [] };

const TOKEN = /[#$\\]?[\p{L}\p{N}_$]+(?:(?:\.|::|\\)[\p{L}_$][\p{L}\p{N}_$]*)*|=>|->|<-|\.\.\.|[^\s"\\]/gu;
const NOISE = /@[\w.]+(\([^()]*\))?|(?<=[&<] ?)'\w+\b(?!')( ?,)?|\? (extends|super)\b|^::/g;
const PREFIXES = new Set(
  "* & | ? ' ... <- const final readonly mut dyn impl struct class enum in out ref inout some any".split(' '),
);
const SUFFIXES = new Set(['?', '!', '*', "'"]);
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '<': '>', '{': '}' }));
const MAX_DEPTH = 16;

/** What cannot be read is the unknown type, and leaves the rest as it is. */
export function parseType(text: string): Type {
  return readType(text.replace(NOISE, ' ').match(TOKEN) ?? [], 0);
}

function readType(tokens: readonly string[], depth: number): Type {
  if (depth > MAX_DEPTH) return UNKNOWN;
  const read = (part: readonly string[]): Type => readType(part, depth + 1);
  const list = (part: readonly string[]): Type[] => split(part, [',']).map(withoutLabel).map(read);
  const [first = '', second] = tokens;
  const inside = (open: number): readonly string[] => tokens.slice(open + 1, closerOf(tokens, open));
  const after = (open: number): readonly string[] => tokens.slice(closerOf(tokens, open) + 1);

  if (first === '<') return read(after(0));
  if (first === '(' && ['=>', '->'].includes(after(0)[0] ?? ''))
    return { name: '=>', args: [read(after(0).slice(1)), ...list(inside(0))] };
  if (first === 'func' && second === '(') return { name: '=>', args: [read(after(1)), ...list(inside(1))] };
  const options = split(tokens, ['|', '&']);
  if (options.length > 1) return { name: '|', args: options.map(read) };
  if (second && PREFIXES.has(first)) return read(tokens.slice(1));
  if (first === 'typeof') return { name: first, args: [read(tokens.slice(1))] };
  if (first === 'chan' && second) return { name: '[]', args: [read(tokens.slice(1))] };
  // Go's `[]T`, `[4]T` and `map[K]T` all hold values of T.
  const open = first === 'map' ? 1 : 0;
  if (tokens[open] === '[' && /^[\w*#]|^\[\].+/.test(after(open).join('')))
    return { name: '[]', args: [read(after(open))] };

  const isBracketed = first === '(' || first === '[';
  if (!isBracketed && !/^[#$\\]?[\p{L}\p{N}_$]/u.test(first)) return UNKNOWN;
  const items = isBracketed ? list(inside(0)) : [];
  let type: Type = { name: first.replace(/::|\\/g, '.'), args: [] };
  if (isBracketed)
    type = items.length === 1 && first === '(' ? (items[0] ?? UNKNOWN) : { name: '()', args: items };
  for (let at = isBracketed ? closerOf(tokens, 0) + 1 : 1; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    if (SUFFIXES.has(token) || (token === '&' && at === tokens.length - 1)) continue;
    if (token === 'Function' && tokens[at + 1] === '(')
      type = { name: '=>', args: [type, ...list(inside(++at))] };
    else if (token === '...' || (token === '[' && tokens[at + 1] === ']'))
      type = { name: '[]', args: [type] };
    else if ((token === '<' || token === '[') && at === 1) type = { ...type, args: list(inside(at)) };
    else return UNKNOWN;
    at = closerOf(tokens, at);
  }
  return type;
}

/** Takes the name off `a: T`, `a?: T`, Go's `a T` and Dart's `T a`. */
function withoutLabel(tokens: readonly string[]): readonly string[] {
  const [, typed] = split(tokens, [':']);
  if (typed) return typed;
  const [first = '', second = ''] = tokens;
  const isLabel = (word: string): boolean => /^(_|_?[a-z]\w*)$/.test(word);
  if (/^[A-Z]/.test(first) && tokens.length > 1 && isLabel(tokens.at(-1) ?? '')) return tokens.slice(0, -1);
  const isNamed =
    isLabel(first) && (/^[\w*]/.test(second) || (second === '[' && tokens.length > 3 && tokens[2] === ']'));
  return isNamed && !['typeof', 'keyof', 'chan'].includes(first) ? tokens.slice(1) : tokens;
}

/** The parts between the separators that stand outside all brackets. */
function split(tokens: readonly string[], separators: readonly string[]): (readonly string[])[] {
  const parts: (readonly string[])[] = [];
  let start = 0;
  for (let at = 0; at <= tokens.length; at = closerOf(tokens, at) + 1) {
    if (at < tokens.length && !separators.includes(tokens[at] ?? '')) continue;
    if (at > start) parts.push(tokens.slice(start, at));
    start = at + 1;
  }
  return parts;
}

/** Where the bracket at `open` closes; `open` itself for any other token. */
function closerOf(tokens: readonly string[], open: number): number {
  const closer = CLOSERS.get(tokens[open] ?? '');
  if (!closer) return open;
  let depth = 0;
  for (let at = open; at < tokens.length; at++) {
    if (tokens[at] === tokens[open]) depth++;
    else if (tokens[at] === closer && --depth === 0) return at;
  }
  return tokens.length - 1;
}
