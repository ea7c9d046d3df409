import { isDeepStrictEqual } from 'node:util';
import { textOf } from '../system/json';
import { editMembers, placeInLayers, withGroups, withoutNodes } from './edit';
import {
  type Edge,
  edgeKey,
  fileOf,
  type Graph,
  type GraphNode,
  type Group,
  idsOf,
  membersOf,
  titleOf,
} from './model';

/** Files, as `pathKey`s, to take from an earlier graph. */
export interface Restoration {
  readonly from: Graph;
  readonly files: ReadonlySet<string>;
}

/** Gives files the nodes, edges, and places in layers and tour that they had in earlier graphs. */
export function withFilesRestored(graph: Graph, restorations: readonly Restoration[]): Graph {
  // Nodes come first, so that an edge between files from two different graphs finds both of its ends.
  let { nodes } = graph;
  for (const { from, files } of restorations) {
    const returning = idsOf(nodesOf(from, files));
    const staying = nodes.filter((node) => returning.has(node.id) || !files.has(fileOf(node) ?? ''));
    nodes = mergeInOrder(
      staying,
      from.nodes,
      (node) => node.id,
      (node) => returning.has(node.id),
    );
  }
  let result: Graph = { ...graph, nodes };
  for (const restoration of restorations) {
    result = restoreGroups({ ...result, edges: restoredEdges(result, graph, restoration) }, restoration);
  }
  const present = idsOf(nodes);
  const returned = restorations.flatMap(({ from, files }) => nodesOf(from, files).map((node) => node.id));
  return placeInLayers(
    withoutNodes(
      result,
      [...idsOf(graph.nodes)].filter((id) => !present.has(id)),
    ),
    returned,
  );
}

/** Puts edges back where they stood in an earlier graph. */
export function withEdgesRestored(graph: Graph, from: Graph, edges: readonly Edge[]): Graph {
  const wanted = new Set(edges);
  return { ...graph, edges: mergeInOrder(graph.edges, from.edges, edgeKey, (edge) => wanted.has(edge)) };
}

/**
 * Adds an earlier graph's edges from and to these files, where they are missing only because their two
 * ends were away at different times.
 * @param settledBy The node ids of the graphs whose word counts on any edge that they had both ends of.
 */
export function withSeveredEdges(
  graph: Graph,
  { from, files }: Restoration,
  settledBy: readonly ReadonlySet<string>[],
): Graph {
  const [now, earlier, own] = [nodesById(graph), nodesById(from), idsOf(nodesOf(from, files))];
  const severed = from.edges.filter(
    ({ source, target }) =>
      (own.has(source) || own.has(target)) &&
      now.has(target) &&
      !settledBy.some((ids) => ids.has(source) && ids.has(target)) &&
      isSameAnalysis(earlier.get(source), now.get(source)),
  );
  return withEdgesRestored(graph, from, severed);
}

function nodesById(graph: Graph): Map<string, GraphNode> {
  return new Map(graph.nodes.map((node) => [node.id, node]));
}

function nodesOf(graph: Graph, files: ReadonlySet<string>): GraphNode[] {
  return graph.nodes.filter((node) => files.has(fileOf(node) ?? ''));
}

/**
 * An edge belongs to the analysis of its source, so a restored file's own edges are the earlier
 * graph's. An edge that either graph lacks only because it lacked the target is true all the same.
 */
function restoredEdges(result: Graph, original: Graph, { from, files }: Restoration): Edge[] {
  const [now, before, earlier] = [nodesById(result), nodesById(original), nodesById(from)];
  const returning = idsOf(nodesOf(from, files));
  const earlierKeys = new Set(from.edges.map(edgeKey));

  const kept = result.edges.filter(
    (edge) =>
      !returning.has(edge.source) ||
      earlierKeys.has(edgeKey(edge)) ||
      (!earlier.has(edge.target) &&
        isSameAnalysis(before.get(edge.source) ?? now.get(edge.source), now.get(edge.source))),
  );
  return mergeInOrder(kept, from.edges, edgeKey, (edge) => {
    if (!now.has(edge.target)) return false;
    if (returning.has(edge.source)) return true;
    const targetReturns = returning.has(edge.target) && !before.has(edge.target);
    return targetReturns && isSameAnalysis(earlier.get(edge.source), now.get(edge.source));
  });
}

/** Cosmetic edits move a node's lines, and leave the rest of it as it was. */
function isSameAnalysis(a: GraphNode | undefined, b: GraphNode | undefined): boolean {
  return !!a && !!b && isDeepStrictEqual({ ...a, lineRange: null }, { ...b, lineRange: null });
}

function restoreGroups(graph: Graph, { from, files }: Restoration): Graph {
  const returning = idsOf(nodesOf(from, files));
  const present = idsOf(graph.nodes);
  const keyOf = (group: Group): string => textOf(group.id) || titleOf(group);

  /** @param exclusive A node is in one layer only, but may be in many steps of a tour. */
  const restore = (current: readonly Group[], earlier: readonly Group[], exclusive: boolean): Group[] => {
    const currentKeys = new Set(current.map(keyOf));
    const alreadyPlaced = new Set(current.flatMap(membersOf));
    const twins = new Map(earlier.map((group) => [keyOf(group), group]));
    // A group comes back if it went with its last member, or all groups went. A replaced one stays away.
    const revived = new Map(
      earlier.flatMap((group) => {
        const nodeIds = membersOf(group).filter((id) => present.has(id));
        const back = nodeIds.filter((id) => returning.has(id)).length;
        const wasEmptied = back > 0 && (back === nodeIds.length || current.length === 0);
        const isWanted = !exclusive || nodeIds.some((id) => !alreadyPlaced.has(id));
        return wasEmptied && isWanted && !currentKeys.has(keyOf(group))
          ? [[group, { ...group, nodeIds }]]
          : [];
      }),
    );
    const claimed = new Set(
      earlier.filter((group) => currentKeys.has(keyOf(group)) || revived.has(group)).flatMap(membersOf),
    );
    const edited = editMembers(current, (members, group) => {
      const twin = twins.get(keyOf(group));
      const mayKeep = !twin && !exclusive;
      const staying = members.filter(
        (id) => mayKeep || !returning.has(id) || !claimed.has(id) || twin?.nodeIds?.includes(id),
      );
      return twin
        ? mergeInOrder(
            staying,
            membersOf(twin),
            (id) => id,
            (id) => returning.has(id),
          )
        : staying;
    });
    const comingBack = new Set<Group>(revived.values());
    return mergeInOrder(
      edited,
      earlier.map((group) => revived.get(group) ?? group),
      keyOf,
      (group) => comingBack.has(group),
    );
  };
  return withGroups(
    graph,
    restore(graph.layers ?? [], from.layers ?? [], true),
    restore(graph.tour ?? [], from.tour ?? [], false),
  );
}

/**
 * Takes the wanted items of `reference` into `current`. Each replaces its twin, or else goes after
 * the item that it followed in `reference`.
 */
function mergeInOrder<T>(
  current: readonly T[],
  reference: readonly T[],
  keyOf: (item: T) => string,
  isWanted: (item: T) => boolean,
): T[] {
  const present = new Set(current.map(keyOf));
  const replacements = new Map<string, T>();
  const followers = new Map<string | null, T[]>();
  let anchor: string | null = null;
  for (const item of reference) {
    const key = keyOf(item);
    if (present.has(key)) anchor = key;
    if (!isWanted(item) || replacements.has(key)) continue;
    replacements.set(key, item);
    if (present.has(key)) continue;
    if (!followers.has(anchor)) followers.set(anchor, []);
    followers.get(anchor)?.push(item);
  }
  const after = (key: string | null): T[] => followers.get(key)?.splice(0) ?? [];
  return after(null).concat(
    current.flatMap((item) => [replacements.get(keyOf(item)) ?? item, ...after(keyOf(item))]),
  );
}
