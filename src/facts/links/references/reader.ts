import type { QueryMatch } from 'web-tree-sitter';
import type { Code, Range } from '../../outline/code';
import { rangeOf } from '../../outline/spans';
import { findMarks, type Mark } from './marks';
import {
  type CallData,
  ENTITY_KINDS,
  type EntityData,
  type EntityKind,
  FUNCTION_KINDS,
  type References,
  SCOPE_KINDS,
  TRAITS,
} from './references';
import { TermReader } from './terms';

const IS_ENTITY = new Set<string>(ENTITY_KINDS);
const IS_SCOPE = new Set<string>(SCOPE_KINDS);
const IS_FUNCTION = new Set<string>(FUNCTION_KINDS);

/** A mark, with the scope around it. */
interface Placed<M = Mark> {
  readonly mark: M;
  readonly start: number;
  end: number;
  scope?: Placed | undefined;
  /** Whether anything is declared right in it. */
  isUsed?: true;
}

/**
 * Reads references from what a language's query of links captured. docs/calls.md lists the captures.
 * `extents` says where each of the outline's declarations lies.
 */
export function extractReferences(
  matches: readonly QueryMatch[],
  code: Code,
  extents: readonly Range[],
): References {
  const marks = findMarks(matches);
  const placed = nest([...marks.values()]);
  const entities = placed.filter(isEntity).filter((item) => !isIdle(item));
  const calls = placed
    .filter(({ mark }) => mark.role === 'call' || mark.role === 'new')
    .sort((a, b) => a.end - b.end || b.start - a.start);

  const terms = new TermReader(marks, code);
  calls.forEach(({ mark }, index) => terms.indexes.set(mark.node.id, index));
  entities.forEach(({ mark, start, end }, index) => {
    terms.indexes.set(mark.node.id, index);
    if (mark.role === 'interface' && !mark.parts.name) terms.unnamedTypes.set(start, { index, end });
  });
  const scopeIndex = ({ scope }: Placed): number => (scope && terms.indexes.get(scope.mark.node.id)) ?? -1;
  for (const item of placed) if (item.scope && isIdle(item.scope)) item.scope = item.scope.scope;
  const holders = new Holders(extents);

  const toEntity = (item: Placed<Mark<EntityKind>>): EntityData => {
    const { mark, start, end } = item;
    const { role, parts, properties } = mark;
    const data: [...EntityData] = [
      ENTITY_KINDS.indexOf(role),
      terms.text(mark, 'name') ?? '',
      start,
      (role === 'variable' ? Math.max(end, parts.value?.at(-1)?.endIndex ?? 0) : end) - start,
      scopeIndex(item),
      holders.at(parts.name?.[0]?.startIndex ?? start),
      terms.value(mark),
      terms.type(mark) ?? null,
      TRAITS.find((name) => name in properties) ?? null,
      terms.text(mark, 'owner') ?? null,
      terms.bases(mark),
    ];
    while (data.at(-1) === null) data.pop();
    return data;
  };
  const toCall = (item: Placed): CallData => {
    const { mark, start } = item;
    const call = [terms.callee(mark), terms.args(mark), start, scopeIndex(item), holders.at(start)] as const;
    const given = mark.parts.generics?.[0];
    return given ? [...call, terms.typeIn(rangeOf(given))] : call;
  };
  return { entities: entities.map(toEntity), calls: calls.map(toCall), outer: holders.outer };
}

/** A block or an object in which nothing is declared bears on no name, nor does a `local` one at the top level. */
function isIdle({ mark: { role, parts, properties }, scope, isUsed }: Placed): boolean {
  if ('local' in properties) return !scope;
  return !isUsed && (role === 'scope' || (role === 'object' && !parts.name));
}

function isEntity(item: Placed): item is Placed<Mark<EntityKind>> {
  return IS_ENTITY.has(item.mark.role);
}

/** Of two marks with the same extent, the one of lower rank is around the other. */
function rank({ role, patternIndex }: Mark): number {
  return role === 'continuation' ? -1 : patternIndex;
}

/** The entities and the calls in source order, each with its scope. */
function nest(marks: readonly Mark[]): Placed[] {
  const placed = marks
    .filter(({ role }) => IS_ENTITY.has(role) || role === 'call' || role === 'new' || role === 'continuation')
    .map((mark): Placed => ({ mark, start: mark.node.startIndex, end: mark.node.endIndex }))
    .sort((a, b) => a.start - b.start || b.end - a.end || rank(a.mark) - rank(b.mark));
  const lastFunctions = new Map<Placed | undefined, Placed>();
  let scope: Placed | undefined;
  for (const item of placed) {
    while (scope && item.start >= scope.end) scope = scope.scope;
    const { role } = item.mark;
    item.scope = scope;
    while (item.scope?.mark.role === 'scope' && 'hoisted' in item.mark.properties)
      item.scope = item.scope.scope;
    if (item.scope && role !== 'scope' && IS_ENTITY.has(role)) item.scope.isUsed = true;
    if (IS_FUNCTION.has(role)) lastFunctions.set(scope, item);
    if (IS_SCOPE.has(role)) scope = item;
    const continued = role === 'continuation' && lastFunctions.get(scope);
    if (continued) scope = Object.assign(continued, { end: item.end });
  }
  return placed;
}

/** Finds the innermost declaration around an offset. */
class Holders {
  readonly outer: number[] = [];

  /** The extents are in source order, each before those that it holds. */
  constructor(private readonly extents: readonly Range[]) {
    extents.forEach(({ start }, index) => this.outer.push(this.around(start, index - 1)));
  }

  at(offset: number): number {
    let [low, high] = [0, this.extents.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.extents[middle]?.start ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return this.around(offset, low - 1);
  }

  private around(offset: number, candidate: number): number {
    let index = candidate;
    while (offset >= (this.extents[index]?.end ?? Infinity)) index = this.outer[index] ?? -1;
    return index;
  }
}
