import { posix } from 'node:path';
import { categoryOf, languageIdOf } from '../area/file-kinds';
import { type GraphNode, isFileLevel, lineRangeOf } from '../graph/model';
import { isCallable, isTypeLike, qualifiedName } from './outline/kinds';
import type { Declaration, Outline } from './outline/outline';
import { declarationsOf, isSymbolNode } from './outline/symbols';
import { groupBy, uniqueBy } from '../system/collections';
import { textOf } from '../system/json';
import { pathKey } from '../system/paths';
import { count, someOf } from '../system/text';
import type { Source } from './source';
import { isTestFile } from './roles';
import { UNSUMMARISED_TAG } from '../graph/tags';

/** The nodes that a file gets without a model. */
export interface Skeleton {
  readonly source: Source;
  readonly file: GraphNode;
  readonly symbols: readonly GraphNode[];
  /** The ids of the exported symbols. */
  readonly exported: ReadonlySet<string>;
  /** The file's nodes in the graph as it is. */
  readonly old: readonly GraphNode[];
}

const FUNCTION_LINES = 10;
const CLASS_LINES = 20;
const CLASS_METHODS = 2;

/** Old nodes keep their ids and their other keys, however they were named, so that edges to them hold. */
export function skeletonOf(source: Source, old: readonly GraphNode[]): Skeleton {
  const symbols = source.outline ? symbolsOf(source.path, source.outline, old) : [];
  return {
    source,
    file: fileNode(source, old.find(isWholeFile)),
    symbols: symbols.map(({ node }) => node),
    exported: new Set(symbols.filter(({ exported }) => exported).map(({ node }) => node.id)),
    old,
  };
}

export function nodesOf({ file, symbols }: Skeleton): GraphNode[] {
  return [file, ...symbols];
}

/** Whether a node stands for its file as a whole, and not for a table or a service in it. */
export function isWholeFile(node: GraphNode): boolean {
  if (!isFileLevel(node)) return false;
  const path = pathKey(node.id.slice(node.id.indexOf(':') + 1));
  return (
    path === pathKey(textOf(node.filePath)) ||
    ['file', 'document'].includes(textOf(node.type)) ||
    (node.type === 'config' && !path.includes(':'))
  );
}

function fileNode(source: Source, old: GraphNode | undefined): GraphNode {
  const { path, withheld, lines } = source;
  const type = old ? textOf(old.type) : nodeTypeFor(path);
  const tags = withheld
    ? [withheld]
    : [languageIdOf(path), ...(isTestFile(path) ? ['test'] : []), UNSUMMARISED_TAG];
  return {
    ...old,
    id: old?.id ?? `${type}:${path}`,
    type,
    name: textOf(old?.name) || posix.basename(path),
    filePath: path,
    ...(old && lineRangeOf(old) && { lineRange: [1, Math.max(1, lines)] }),
    summary: plainSummary(source),
    tags,
    complexity: complexityFor(lines),
  };
}

function nodeTypeFor(path: string): string {
  switch (categoryOf(path)) {
    case 'config':
      return 'config';
    case 'docs':
      return 'document';
    case 'data':
      return languageIdOf(path) === 'csv' ? 'file' : 'schema';
    case 'infra':
      if (/\.tf(vars)?$|Vagrantfile$/.test(path)) return 'resource';
      return /^\.(github|circleci)\/|(\.gitlab-ci\.yml|Jenkinsfile|[Mm]akefile)$/.test(path)
        ? 'pipeline'
        : 'service';
    default:
      return 'file';
  }
}

function plainSummary({ path, withheld, size, lines, outline }: Source): string {
  if (withheld === 'binary') return `A binary file of ${count(size, 'byte')}.`;
  if (withheld === 'secret') return 'Holds keys or credentials, and was not shown to a model.';
  if (withheld === 'empty') return 'An empty file.';
  const language = languageIdOf(path);
  const exports = outline?.exports.length ? `, exporting ${someOf(outline.exports, 5)}` : '';
  return `Not yet summarised: ${count(lines, 'line')} of ${language === 'unknown' ? 'text' : language}${exports}.`;
}

interface SymbolNode {
  readonly node: GraphNode;
  readonly exported: boolean;
}

function symbolsOf(path: string, outline: Outline, old: readonly GraphNode[]): SymbolNode[] {
  const kept = matchOld(path, outline, old);
  const keptIds = new Set(kept.map(({ found }) => symbolId(path, found)));
  // Overloads share a node, which points at the longest of them.
  const fresh = [...groupBy(worthANode(outline), (declaration) => symbolId(path, declaration))]
    .filter(([id]) => !keptIds.has(id))
    .map(([id, overloads]) => {
      const longest = overloads.reduce((a, b) => (linesOf(b) > linesOf(a) ? b : a));
      return { node: symbolNode(id, path, longest), exported: overloads.some(({ exported }) => exported) };
    });
  const moved = kept.map(({ node, found: { lineRange, exported } }) => ({
    node: { ...node, lineRange },
    exported,
  }));
  return uniqueBy([...moved, ...fresh], ({ node }) => node.id);
}

/** Gives each old node the declaration that its id names, else the nearest of its name that is still free. */
function matchOld(
  path: string,
  outline: Outline,
  old: readonly GraphNode[],
): { node: GraphNode; found: Declaration }[] {
  const pairs = old.filter(isSymbolNode).flatMap((node) => {
    const [first = 0] = lineRangeOf(node) ?? [];
    return declarationsOf(node, outline).map((found) => ({
      node,
      found,
      isNamed: symbolId(path, found) === node.id,
      distance: Math.abs(found.lineRange[0] - first),
    }));
  });
  const matches = new Map<GraphNode, Declaration>();
  // A class and its constructor may be two nodes for one declaration.
  const [classes, functions] = [new Set<Declaration>(), new Set<Declaration>()];
  for (const { node, found } of pairs.sort(
    (a, b) => Number(b.isNamed) - Number(a.isNamed) || a.distance - b.distance,
  )) {
    const taken = node.type === 'class' ? classes : functions;
    if (matches.has(node) || taken.has(found)) continue;
    matches.set(node, found);
    taken.add(found);
  }
  return [...matches]
    .map(([node, found]) => ({ node, found }))
    .sort((a, b) => a.found.lineRange[0] - b.found.lineRange[0]);
}

export function worthANode({ declarations }: Outline): Declaration[] {
  const members = groupBy(declarations.filter(isCallable), ({ owner }) => owner);
  const types = groupBy(declarations.filter(isTypeLike), qualifiedName);
  // A short method is covered by its class's node, unless it stands apart from it, as in Go and Rust.
  const isInsideType = ({ owner, lineRange: [first] }: Declaration): boolean =>
    types.get(owner)?.some(({ lineRange }) => lineRange[0] <= first && first <= lineRange[1]) ?? false;
  return declarations.filter((found) => {
    if (isCallable(found))
      return linesOf(found) >= FUNCTION_LINES || (found.exported && !isInsideType(found));
    const methods = members.get(qualifiedName(found))?.length ?? 0;
    return isTypeLike(found) && (found.exported || methods >= CLASS_METHODS || linesOf(found) >= CLASS_LINES);
  });
}

function symbolType(declaration: Declaration): string {
  return isTypeLike(declaration) ? 'class' : 'function';
}

function symbolId(path: string, declaration: Declaration): string {
  return `${symbolType(declaration)}:${path}:${qualifiedName(declaration)}`;
}

function symbolNode(id: string, path: string, declaration: Declaration): GraphNode {
  const { kind, exported, lineRange } = declaration;
  return {
    id,
    type: symbolType(declaration),
    name: qualifiedName(declaration),
    filePath: path,
    lineRange,
    summary: `Not yet summarised: ${exported ? 'exported ' : ''}${kind} of ${count(linesOf(declaration), 'line')}.`,
    tags: [kind, UNSUMMARISED_TAG],
    complexity: complexityFor(linesOf(declaration) * 3),
  };
}

function linesOf({ lineRange: [first, last] }: Declaration): number {
  return last - first + 1;
}

function complexityFor(fileLines: number): string {
  return fileLines < 60 ? 'simple' : fileLines < 240 ? 'moderate' : 'complex';
}
