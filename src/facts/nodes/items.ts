import { hash } from 'node:crypto';
import { type GraphNode, isWholeFile, type LineRange, lineRangeOf } from '../../graph/model';
import { groupBy } from '../../system/collections';
import { pairDefinitions } from '../definitions';
import { isCallable, isTypeLike, qualifiedName } from '../outline/kinds';
import type { Declaration, Definition, Outline } from '../outline/outline';
import { declarationsOf, isSymbolNode } from '../outline/symbols';
import type { Source } from '../source';

const FUNCTION_LINES = 10;
const CLASS_LINES = 20;
const CLASS_METHODS = 2;

/** Something in a file that a node can stand for: a declaration with its overloads, or a definition. */
export interface Item {
  /** The id that the program gives its node. */
  readonly id: string;
  readonly type: string;
  readonly kind: string;
  readonly name: string;
  readonly lineRange: LineRange;
  readonly exported: boolean;
  /** Of its code, without comments and spacing. */
  readonly digest: string;
  /** Whether a first build gives it a node. */
  readonly isWorthANode: boolean;
  readonly parts: readonly (Declaration | Definition)[];
}

const listed = new WeakMap<Source, readonly Item[]>();

/** In source order. */
export function listItems(source: Source): readonly Item[] {
  const { path, outline } = source;
  if (!outline) return [];
  let items = listed.get(source);
  if (!items) {
    const defined = outline.definitions.map((definition) => ({
      ...definition,
      id: `${definition.type}:${path}:${definition.name}`,
      exported: false,
      isWorthANode: true,
      parts: [definition],
    }));
    items = [...listSymbols(path, outline), ...defined].sort((a, b) => a.lineRange[0] - b.lineRange[0]);
    listed.set(source, items);
  }
  return items;
}

/** The item that each node stands for: the one that its id names, else the nearest of its name that is still free. */
export function matchNodes(nodes: readonly GraphNode[], source: Source): Map<GraphNode, Item> {
  const items = listItems(source);
  const byId = new Map(items.map((item) => [item.id, item]));
  const matches = new Map<GraphNode, Item>();
  const taken = new Set<string>();
  const match = (node: GraphNode, item: Item | undefined): void => {
    // A class and its constructor may be two nodes for one declaration.
    const claim = `${node.type === 'function' && item?.type === 'class' ? 'new ' : ''}${item?.id ?? ''}`;
    if (item && !matches.has(node) && taken.size < taken.add(claim).size) matches.set(node, item);
  };
  for (const node of nodes) match(node, byId.get(node.id));

  const { outline } = source;
  const others = nodes.filter((node) => !matches.has(node) && !isWholeFile(node));
  if (!outline || others.length === 0) return matches;
  const byPart = new Map(items.flatMap((item) => item.parts.map((part) => [part, item])));
  const pairs = others.filter(isSymbolNode).flatMap((node) => {
    const [first = 0] = lineRangeOf(node) ?? [];
    return declarationsOf(node, outline).map((found) => ({
      node,
      found,
      distance: Math.abs(found.lineRange[0] - first),
    }));
  });
  for (const { node, found } of pairs.sort((a, b) => a.distance - b.distance)) match(node, byPart.get(found));
  for (const [definition, node] of pairDefinitions(others, outline.definitions))
    match(node, byPart.get(definition));
  return matches;
}

/** A digest of what a file declares, imports and exports. Without an outline, every edit changes it. */
export function digestStructure({ outline, text, size }: Source): string {
  if (!outline) return digestValues([text, text === '' && size]);
  const { packageName, declarations, imports, exports, entries, definitions, unparsed } = outline;
  const rows = [
    ...declarations.map((found) => [found.kind, qualifiedName(found), found.exported, found.signature]),
    ...imports.map(({ kind, source, specifiers }) => [kind, source, specifiers.toSorted()]),
    ...definitions.map(({ type, name, parts }) => [type, name, parts.toSorted()]),
    ...unparsed.map(({ code }) => code),
    ...entries,
    ...exports,
  ];
  return digestValues([packageName, ...rows.map((row) => JSON.stringify(row)).sort()]);
}

export function digestValues(values: readonly unknown[]): string {
  return hash('sha1', JSON.stringify(values)).slice(0, 12);
}

export function countSpan([first, last]: LineRange): number {
  return last - first + 1;
}

/** Overloads are one item. Its lines are those of the longest, and of the others that stand in a row with it. */
function listSymbols(path: string, outline: Outline): Item[] {
  const worthy = findWorthANode(outline);
  const findType = (declaration: Declaration): string => (isTypeLike(declaration) ? 'class' : 'function');
  const groups = groupBy(
    outline.declarations,
    (found) => `${findType(found)}:${path}:${qualifiedName(found)}`,
  );
  const rows = findRows(outline.declarations);
  return [...groups].map(([id, parts]) => {
    const weigh = (found: Declaration): number => countSpan(found.lineRange) + (worthy.has(found) ? 1e9 : 0);
    const main = parts.reduce((a, b) => (weigh(b) > weigh(a) ? b : a));
    return {
      id,
      type: findType(main),
      kind: main.kind,
      name: qualifiedName(main),
      lineRange: rows.get(main) ?? main.lineRange,
      exported: parts.some(({ exported }) => exported),
      digest: parts.length === 1 ? main.digest : digestValues(parts.map(({ digest }) => digest).sort()),
      isWorthANode: worthy.has(main),
      parts,
    };
  });
}

/** For each function, the lines of all its namesakes that follow one another with nothing else between. */
function findRows(declarations: readonly Declaration[]): Map<Declaration, LineRange> {
  const rows = new Map<Declaration, LineRange>();
  let row: { name: string; lines: [number, number] } | undefined;
  for (const found of declarations) {
    const [name, [first, last]] = [qualifiedName(found), found.lineRange];
    if (!isCallable(found)) row = undefined;
    else {
      if (row?.name !== name) row = { name, lines: [first, last] };
      row.lines[1] = Math.max(row.lines[1], last);
      rows.set(found, row.lines);
    }
  }
  return rows;
}

function findWorthANode({ declarations, definitions }: Outline): Set<Declaration> {
  const handlers = new Set(definitions.map(({ handler }) => handler?.name.split('.').at(-1)));
  const members = groupBy(declarations.filter(isCallable), ({ owner }) => owner);
  const types = groupBy(declarations.filter(isTypeLike), qualifiedName);
  // A short method is covered by its class's node, unless it stands apart from it, as in Go and Rust.
  const isInsideType = ({ owner, lineRange: [first] }: Declaration): boolean =>
    types.get(owner)?.some(({ lineRange }) => lineRange[0] <= first && first <= lineRange[1]) ?? false;
  return new Set(
    declarations.filter((found) => {
      const lines = countSpan(found.lineRange);
      if (isCallable(found) && handlers.has(found.name)) return true;
      if (isCallable(found)) return lines >= FUNCTION_LINES || (found.exported && !isInsideType(found));
      const methods = members.get(qualifiedName(found))?.length ?? 0;
      return isTypeLike(found) && (found.exported || methods >= CLASS_METHODS || lines >= CLASS_LINES);
    }),
  );
}
