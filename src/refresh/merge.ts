import { withoutNodes } from '../graph/edit';
import { type Edge, edgeKey, fileOf, type Graph, type GraphNode, idsOf } from '../graph/model';
import { uniqueBy } from '../system/collections';
import { pathKey } from '../system/paths';
import type { Analysis } from './answers/analysis';
import { edgesOf, STRUCTURAL_TYPES } from './answers/edges';
import type { ImportMap } from '../facts/imports/import-map';
import { survivorsOf } from './answers/leftovers';
import { NodeIndex } from './answers/node-index';
import type { Review } from './answers/review';
import { isWholeFile, nodesOf, type Skeleton } from '../facts/skeleton';
import { testPairs } from '../facts/test-pairs';
import { newEdge } from './answers/vocabulary';

export interface MergeInput {
  /** The files whose nodes are replaced. One that no analysis describes gets its skeleton. */
  readonly skeletons: readonly Skeleton[];
  readonly analyses: readonly Analysis[];
  readonly imports: ImportMap;
  readonly prefixes: readonly string[];
}

/**
 * Replaces some files' nodes, and the edges that start at them. All else stays as it is and where it is,
 * but for edges to nodes that are gone. New nodes are not yet in a layer.
 */
export function merge(graph: Graph, input: MergeInput, review: Review): Graph {
  const { skeletons, analyses } = input;
  const described = new Map(analyses.flatMap(({ files }) => [...files]));
  const replaced = idsOf(skeletons.flatMap(({ old }) => old));
  const pointedAt = new Set(
    graph.edges.filter(({ source }) => !replaced.has(source)).map(({ target }) => target),
  );
  const parts = skeletons.map((skeleton) => {
    const nodes = described.get(skeleton.source.path) ?? nodesOf(skeleton);
    // An old node that other files point at stays while the text has it, whatever the answer says.
    const needed = survivorsOf(skeleton).filter(({ id }) => pointedAt.has(id));
    return { skeleton, nodes: uniqueBy([...nodes, ...needed], ({ id }) => id) };
  });

  const fresh = parts.flatMap(({ nodes }) => nodes);
  const freshIds = idsOf(fresh);
  const base = withoutNodes(
    graph,
    [...replaced].filter((id) => !freshIds.has(id)),
  );
  const nodes = patch(
    base.nodes,
    fresh,
    ({ id }) => id,
    ({ id }) => replaced.has(id),
  );

  const index = new NodeIndex(nodes, input.prefixes);
  const edges = [
    ...parts.flatMap(({ skeleton, nodes: own }) => innerEdges(skeleton, own)),
    ...analyses.flatMap((analysis) => edgesOf(analysis, index, review)),
    ...edgesBetweenFiles(nodes, input),
  ];
  // Where we can read no imports, as in a .csproj file, those that a model once found are the best we have.
  const unread = new Set(
    skeletons
      .filter(({ source }) => !source.outline && !input.imports.get(source.path)?.length)
      .map(({ file }) => file.id),
  );
  const remade = new Set(edges.map(edgeKey));
  const isOutdated = (edge: Edge): boolean => {
    if (!replaced.has(edge.source) || (edge.type === 'imports' && unread.has(edge.source))) return false;
    if (STRUCTURAL_TYPES.includes(edge.type)) return !remade.has(edgeKey(edge));
    return edge.type !== 'tested_by' || replaced.has(edge.target);
  };
  return { ...base, nodes, edges: patch(base.edges, edges, edgeKey, isOutdated) };
}

function innerEdges({ file, exported }: Skeleton, nodes: readonly GraphNode[]): Edge[] {
  return nodes
    .filter(({ id }) => id !== file.id)
    .flatMap(({ id }) => [
      newEdge(file.id, id, 'contains'),
      ...(exported.has(id) ? [newEdge(file.id, id, 'exports')] : []),
    ]);
}

function edgesBetweenFiles(nodes: readonly GraphNode[], { skeletons, imports }: MergeInput): Edge[] {
  const ids = new Map(
    [...nodes.filter(isWholeFile).reverse(), ...skeletons.map(({ file }) => file)].map((node) => [
      fileOf(node),
      node.id,
    ]),
  );
  const redone = new Set(skeletons.map(({ source }) => source.path));
  const arrived = new Set(skeletons.filter(({ old }) => old.length === 0).map(({ source }) => source.path));
  const between = (from: string, to: string, type: string): Edge[] => {
    const [source, target] = [ids.get(pathKey(from)), ids.get(pathKey(to))];
    return source && target ? [newEdge(source, target, type)] : [];
  };
  return [
    ...[...imports].flatMap(([from, targets]) =>
      targets
        .filter((to) => redone.has(from) || arrived.has(to))
        .flatMap((to) => between(from, to, 'imports')),
    ),
    ...testPairs(imports)
      .filter(({ source, test }) => redone.has(source) || redone.has(test))
      .flatMap(({ source, test }) => between(source, test, 'tested_by')),
  ];
}

/** An outdated item gives its place to its successor, which keeps a committed graph's diff small. */
function patch<T extends object>(
  old: readonly T[],
  fresh: readonly T[],
  keyOf: (item: T) => string,
  isOutdated: (item: T) => boolean,
): T[] {
  const waiting = new Map(uniqueBy(fresh, keyOf).map((item) => [keyOf(item), item]));
  const kept = old.flatMap((item) => {
    const successor = waiting.get(keyOf(item));
    waiting.delete(keyOf(item));
    if (!isOutdated(item)) return [item];
    return successor ? [{ ...item, ...successor }] : [];
  });
  return [...kept, ...waiting.values()];
}
