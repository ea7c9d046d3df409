import type { Node, QueryMatch } from 'web-tree-sitter';
import type { Range } from './code';
import { isDeclarationKind } from './kinds';

/** A captured piece of code, with the captures that lie in it. */
export interface Span {
  /** A kind of declaration, or one of ROLES. */
  readonly role: string;
  /** Set where it belongs to the declaration that it stands before or after, not to the one around it. */
  readonly side: string | undefined;
  readonly start: number;
  end: number;
  readonly children: Span[];
  /** The match that made it a declaration. */
  readonly match: QueryMatch | undefined;
}

/** The parts of a signature. Their text counts as a whole, whatever it holds. */
export const PARTS: ReadonlySet<string> = new Set([
  'parameters',
  'datatype',
  'generics',
  'bases',
  'decorator',
  'modifier',
]);

/**
 * Of two captures of the same code, the earlier role here holds the later. That is all that tells
 * `value` from `members`.
 */
const ROLES = [
  'head',
  'members',
  'body',
  'wrapper',
  'declaration',
  'value',
  'section',
  ...PARTS,
  'parameter',
  'owner',
  'name',
];
const DECLARATION_RANK = ROLES.indexOf('declaration');

interface Meaning {
  readonly role: string;
  readonly side?: string;
  readonly rank: number;
}

const MEANINGS = new Map<string, Meaning>(
  ROLES.flatMap((role, rank) => [
    [role, { role, rank }],
    [`${role}.before`, { role, rank, side: 'before' }],
    [`${role}.after`, { role, rank, side: 'after' }],
  ]),
);

interface Mark {
  readonly meaning: Meaning;
  readonly node: Node;
  readonly match: QueryMatch;
}

export function rangeOf(node: Node): Range {
  return { start: node.startIndex, end: node.endIndex };
}

export function captured(match: QueryMatch, name: string): Node | undefined {
  return match.captures.find((capture) => capture.name === name)?.node;
}

/** Whether it is a declaration or holds some. */
export function declares({ role, match }: Span): boolean {
  return match !== undefined || role === 'wrapper';
}

/** Nests the captures by position, and drops all that lie in a body. */
export function nestSpans(matches: readonly QueryMatch[]): Span[] {
  const file: Span = {
    role: 'file',
    side: undefined,
    start: 0,
    end: Infinity,
    children: [],
    match: undefined,
  };
  const open: Span[] = [];
  let bodyEnd = 0;
  for (const marks of byStart(marksOf(matches))) {
    // A node's start is at hand, while its end costs a call into WebAssembly.
    if ((marks[0]?.node.startIndex ?? 0) < bodyEnd) continue;
    const spans = outermostFirst(marks);
    for (const [index, span] of spans.entries()) {
      if (span.start < bodyEnd) break;
      const isVoid = spans.some(
        (other, at) => at < index && other.end === span.end && overrules(other, span),
      );
      if (isVoid || span.role === 'head') continue;
      while (span.start >= (open.at(-1) ?? file).end) open.pop();
      adopt(open.at(-1) ?? file, span);
      if (span.role === 'body') bodyEnd = span.end;
      else open.push(span);
    }
  }
  return file.children;
}

/** Whether a capture makes a lower-ranked one of the same code void. */
function overrules(first: Span, second: Span): boolean {
  if (first.role === 'members' || first.role === 'head')
    return second.role === 'body' || second.role === 'members';
  if (first.match) return second.match !== undefined || second.role === 'datatype';
  return first.role === second.role;
}

/** A span that belongs to the declaration before it takes along whatever lies between the two. */
function adopt(parent: Span, span: Span, between: Span[] = []): void {
  parent.children.push(...between);
  const index = span.side === 'after' && !parent.match ? parent.children.findLastIndex(declares) : -1;
  const previous = parent.children[index];
  if (previous) {
    previous.end = span.end;
    adopt(previous, span, parent.children.splice(index + 1));
  } else {
    parent.children.push(span);
  }
}

function marksOf(matches: readonly QueryMatch[]): Mark[] {
  const marks: Mark[] = [];
  for (const match of withoutOverridden(matches)) {
    for (const { name, node } of match.captures) {
      const meaning = isDeclarationKind(name) ? { role: name, rank: DECLARATION_RANK } : MEANINGS.get(name);
      if (meaning) marks.push({ meaning, node, match });
    }
  }
  return marks;
}

/** Of the patterns that declare the same name, the last in the query file wins. */
function withoutOverridden(matches: readonly QueryMatch[]): QueryMatch[] {
  const kept: QueryMatch[] = [];
  const declaring = new Map<number, QueryMatch>();
  for (const match of matches) {
    const declared = match.captures.find(({ name }) => isDeclarationKind(name));
    if (!declared) {
      kept.push(match);
      continue;
    }
    const key = (captured(match, 'name') ?? declared.node).startIndex;
    const rival = declaring.get(key);
    if (!rival || byPrecedence(match, rival) < 0) declaring.set(key, match);
  }
  return [...kept, ...declaring.values()];
}

function byPrecedence(a: QueryMatch, b: QueryMatch): number {
  return b.patternIndex - a.patternIndex || b.captures.length - a.captures.length;
}

function* byStart(marks: Mark[]): Generator<Mark[]> {
  marks.sort((a, b) => a.node.startIndex - b.node.startIndex);
  let first = 0;
  for (let next = 1; next <= marks.length; next++) {
    if (marks[next]?.node.startIndex === marks[first]?.node.startIndex) continue;
    yield marks.slice(first, next);
    first = next;
  }
}

function outermostFirst(marks: Mark[]): Span[] {
  return marks
    .sort((a, b) => a.meaning.rank - b.meaning.rank || byPrecedence(a.match, b.match))
    .map(({ meaning: { role, side, rank }, node, match }): Span => ({
      role: role === 'value' ? 'members' : role,
      side,
      start: node.startIndex,
      end: node.endIndex,
      children: [],
      match: rank === DECLARATION_RANK ? match : undefined,
    }))
    .sort((a, b) => b.end - a.end);
}
