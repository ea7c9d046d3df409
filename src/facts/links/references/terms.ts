import type { Node } from 'web-tree-sitter';
import { type Code, type Range, squeeze, unquote } from '../../outline/code';
import { rangeOf } from '../../outline/spans';
import type { Mark } from './marks';
import { type Bases, RELATIONS, type Term } from './references';

const MAX_DEPTH = 24;
const MAX_ITEMS = 32;
const MAX_TYPE_LENGTH = 2000;

/** What stands in place of a type that follows from the value. */
const INFERRED = new Set(['var', 'auto']);

const NAME = /^[@#$]?[\p{L}_$][\p{L}\p{N}_$]*[?!]?$/u;

/** The types of literals, by which overloads are told apart. */
const LITERALS: readonly (readonly [RegExp, string])[] = [
  [/^"/, 'String'],
  [/^'/, 'char'],
  [/^-?(0x[\da-f_]+|[\d_]+)l$/i, 'long'],
  [/^-?(0x[\da-f_]+|[\d_]+)$/i, 'int'],
  [/^-?[\d_.]+(e[-+]?\d+)?f$/i, 'float'],
  [/^-?[\d_.]+(e[-+]?\d+)?d?$/i, 'double'],
];

/** Turns marked nodes into terms. */
export class TermReader {
  /** The index of each call and of each entity, by its node's id. */
  readonly indexes = new Map<number, number>();
  /** The types that have no name, by where they start. */
  readonly unnamedTypes = new Map<number, { readonly index: number; readonly end: number }>();

  constructor(
    private readonly marks: ReadonlyMap<number, Mark>,
    private readonly code: Code,
  ) {}

  /** The text of a part, or of the property that stands in for it. Of `A::b` and its `b`, the latter counts. */
  text({ parts, properties }: Mark, part: string): string | undefined {
    const node = parts[part]?.reduce((a, b) => (b.startIndex > a.startIndex ? b : a));
    if (!node) return properties[part] ?? undefined;
    // The code has its comments blanked, and one may be a directive.
    return node.type === 'comment' ? node.text : unquote(this.code.slice(rangeOf(node)));
  }

  /** A type may be a row of nodes, as in Dart. A property `type` wraps it, as `_[]` does. */
  type({ parts, properties }: Mark): string | undefined {
    const ranges = parts.body ? undefined : parts.type?.map(rangeOf);
    if (!ranges) return properties.type ?? undefined;
    const text = this.typeIn(
      ranges.reduce((a, b) => ({ start: Math.min(a.start, b.start), end: Math.max(a.end, b.end) })),
    );
    if (INFERRED.has(text)) return undefined;
    return properties.type?.replace('_', () => text) ?? text;
  }

  bases({ parts }: Mark): Bases | null {
    if (!parts.extends && !parts.implements && !parts.base) return null;
    return RELATIONS.flatMap((relation) =>
      this.types(parts[relation] ?? []).map((text) => [relation, text] as const),
    );
  }

  /** A list of types, each of which may be a row of nodes: `a`, `.B` and `<C>`. */
  private types(nodes: readonly Node[]): string[] {
    const ranges: Range[] = [];
    for (const { start, end } of nodes.map(rangeOf).sort((a, b) => a.start - b.start)) {
      const last = ranges.at(-1);
      const isJoined =
        last && (start <= last.end || this.code.slice({ start: last.end, end: start }) === '.');
      if (isJoined) ranges[ranges.length - 1] = { start: last.start, end };
      else ranges.push({ start, end });
    }
    return ranges.map((range) => this.typeIn(range));
  }

  typeIn({ start, end }: Range): string {
    let text = '';
    let from = start;
    for (let at = start; at < end; at++) {
      if (text.length + at - from > MAX_TYPE_LENGTH) return '?';
      const unnamed = this.unnamedTypes.get(at);
      if (!unnamed) continue;
      text += `${this.code.slice({ start: from, end: at })} #${unnamed.index} `;
      from = unnamed.end;
      at = from - 1;
    }
    return squeeze(text + this.code.slice({ start: from, end })).replace(/^(:|->) ?/, '');
  }

  /** An entity's value, after the steps that its property `take` lists. */
  value(mark: Mark): Term {
    const whole = this.read(mark.parts.value?.at(-1));
    if (whole === null) return null;
    return (mark.properties.take?.split(' ') ?? []).reduce<Term>((term, step) => {
      if (step === 'element' || step === 'enter' || step === 'await') return [step, term];
      if (step === 'key') return ['member', term, this.text(mark, 'key') ?? this.text(mark, 'name') ?? ''];
      const siblings = itemsIn(mark.node.parent);
      const position = siblings.findIndex(({ id }) => id === mark.node.id);
      if (step === 'item') return [step, term, position];
      return siblings.length > 1 ? ['result', term, position] : term;
    }, whole);
  }

  callee(mark: Mark): Term {
    if (mark.role === 'new') return ['new', this.type(mark) ?? ''];
    // Some grammars have no node for the `a.b` of `a.b()`.
    const name = this.text(mark, 'name');
    if (name === undefined) return this.operand(mark, 0);
    return mark.parts.value ? ['member', this.operand(mark, 0), name] : name;
  }

  args({ parts }: Mark): Term[] {
    return itemsIn(parts.arguments?.[0]).map((node) => this.read(node));
  }

  private read(node: Node | undefined, depth = 0): Term {
    if (!node || depth > MAX_DEPTH) return null;
    const mark = this.marks.get(node.id);
    if (!mark) return this.leaf(node);
    const all = (nodes: readonly Node[]): Term[] => nodes.map((item) => this.read(item, depth + 4));
    switch (mark.role) {
      case 'call':
      case 'new':
        return this.indexes.get(node.id) ?? null;
      case 'member':
      case 'labelled':
        return [mark.role, this.operand(mark, depth), this.text(mark, 'name') ?? ''];
      case 'same':
        return this.operand(mark, depth);
      case 'typed':
        return ['typed', this.type(mark) ?? ''];
      case 'module':
        return ['module', this.text(mark, 'name') ?? ''];
      case 'await':
      case 'index':
        return [mark.role, this.operand(mark, depth)];
      case 'either':
        return ['either', all(mark.parts.value ?? [])];
      case 'list':
        return ['list', all(itemsIn(node).slice(0, 1))];
      case 'tuple': {
        const items = all(itemsIn(node));
        return items.length === 1 ? (items[0] ?? null) : ['tuple', items];
      }
      case 'function':
      case 'class':
      case 'object': {
        const index = this.indexes.get(node.id);
        return index === undefined ? null : ['entity', index];
      }
      default:
        return this.leaf(node);
    }
  }

  /** With the property `postfix`, it is whatever stands before the node. */
  private operand({ node, parts, properties }: Mark, depth: number): Term {
    const isPostfix = !parts.value && properties.postfix !== undefined;
    return this.read(isPostfix ? nodeBefore(node) : parts.value?.at(-1), depth + 1);
  }

  private leaf(node: Node): Term {
    const text = this.code.slice(rangeOf(node));
    if (NAME.test(text)) return text === 'true' || text === 'false' ? ['typed', 'boolean'] : text;
    const literal = LITERALS.find(([pattern]) => pattern.test(text));
    return literal ? ['typed', literal[1]] : null;
  }
}

function itemsIn(list: Node | null | undefined): Node[] {
  const count = list?.namedChildCount ?? 0;
  return list && count > 0 && count <= MAX_ITEMS ? list.namedChildren.filter((child) => !child.isExtra) : [];
}

function nodeBefore(node: Node): Node | undefined {
  let before = node.previousNamedSibling ?? node.parent?.previousNamedSibling;
  while (before?.isExtra) before = before.previousNamedSibling;
  return before ?? undefined;
}
