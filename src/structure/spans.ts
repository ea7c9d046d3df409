import type { Node, QueryMatch } from 'web-tree-sitter';
import type { Range } from './code';
import { isDeclarationKind } from './kinds';

/** A captured piece of code, with the captures that lie in it. */
export interface Span {
  /** The capture's name: a kind of declaration, or one of ROLES. */
  readonly role: string;
  readonly start: number;
  end: number;
  readonly children: Span[];
  /** The match that made it a declaration. */
  readonly match?: QueryMatch;
}

/** The parts of a signature. Their text counts as a whole, whatever it holds. */
export const PARTS: ReadonlySet<string> = new Set([
  'parameters',
  'type.of',
  'generics',
  'bases',
  'decorator',
]);

/** Of two captures of the same code, the earlier role here holds the later. */
const ROLES = [
  'wrapper',
  'declaration',
  'section',
  'members',
  ...PARTS,
  'parameter',
  'body',
  'body.after',
  'ignore',
  'owner',
  'name',
];
const RANKS = new Map(ROLES.map((role, rank) => [role, rank]));
const DECLARATION_RANK = ROLES.indexOf('declaration');

interface Mark {
  readonly role: string;
  readonly rank: number;
  readonly node: Node;
  readonly match: QueryMatch;
}

export function rangeOf(node: Node): Range {
  return { start: node.startIndex, end: node.endIndex };
}

export function captured(match: QueryMatch, name: string): Node | undefined {
  return match.captures.find((capture) => capture.name === name)?.node;
}

/** Nests the captures by position, and drops all that lie in a body. */
export function nestSpans(matches: readonly QueryMatch[]): Span[] {
  const file: Span = { role: 'members', start: 0, end: Infinity, children: [] };
  const open: Span[] = [];
  let bodyEnd = 0;
  for (const marks of byStart(marksOf(matches))) {
    // A node's start is at hand, while its end costs a call into WebAssembly.
    if ((marks[0]?.node.startIndex ?? 0) < bodyEnd) continue;
    for (const span of outermostFirst(marks)) {
      if (span.start < bodyEnd) break;
      while (span.start >= (open.at(-1) ?? file).end) open.pop();
      const parent = open.at(-1) ?? file;
      const isSameCode = parent.start === span.start && parent.end === span.end;
      if (isSameCode && (parent.role === span.role || (parent.role === 'members' && !span.match))) continue;
      if (span.role === 'body.after') attachBody(parent, span);
      else parent.children.push(span);
      if (span.role.startsWith('body')) bodyEnd = span.end;
      else open.push(span);
    }
  }
  return file.children;
}

function marksOf(matches: readonly QueryMatch[]): Mark[] {
  const marks: Mark[] = [];
  for (const match of withoutOverridden(matches)) {
    for (const { name: role, node } of match.captures) {
      const rank = isDeclarationKind(role) ? DECLARATION_RANK : RANKS.get(role);
      if (rank !== undefined) marks.push({ role, rank, node, match });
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
    const lead =
      rival && (match.patternIndex - rival.patternIndex || match.captures.length - rival.captures.length);
    if (lead === undefined || lead > 0) declaring.set(key, match);
  }
  return [...kept, ...declaring.values()];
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
    .sort((a, b) => a.rank - b.rank)
    .map(({ role, rank, node, match }): Span => {
      const span = { role, start: node.startIndex, end: node.endIndex, children: [] };
      return rank === DECLARATION_RANK ? { ...span, match } : span;
    })
    .sort((a, b) => b.end - a.end);
}

/** Some grammars put a body beside its signature, not in it. */
function attachBody(parent: Span, body: Span): void {
  const previous = parent.children.at(-1);
  if (!previous) return;
  previous.end = body.end;
  if (previous.role === 'wrapper') attachBody(previous, body);
  else previous.children.push({ ...body, role: 'body' });
}
