import { groupBy, uniqueBy } from '../system/collections';
import { compareText } from '../system/text';
import { editMembers, placeInLayers, withGroups } from './groups';
import {
  type Edge,
  edgeKey,
  filesById,
  type Graph,
  type Group,
  idsOf,
  isFileLevel,
  membersOf,
  nodesByFile,
} from './model';
import { findOwner, groupKey, type GroupList, type Part, type Place } from './parts';

/**
 * Gives files other parts; an empty one removes the file. All else stays as it is and where it is, but for
 * edges and places of nodes that are gone. A node that is new here goes back to its place, or joins its
 * neighbours' layer.
 * @param parts By `pathKey`.
 */
export function spliceParts(graph: Graph, parts: ReadonlyMap<string, Part>): Graph {
  if (parts.size === 0) return graph;
  const all = [...parts.values()];
  const incoming = all.flatMap((part) => part.nodes);
  const incomingEdges = all.flatMap((part) => part.edges);
  const outgoing = [...parts.keys()].flatMap((file) => nodesByFile(graph).get(file) ?? []);
  const [before, arriving] = [filesById(graph.nodes), filesById(incoming)];
  const touched = idsOf([...outgoing, ...incoming]);
  const fileOfId = (id: string): string | undefined => (arriving.has(id) ? arriving : before).get(id);
  const isReplaced = (file: string | undefined): boolean => file !== undefined && parts.has(file);
  const isGone = (id: string): boolean => touched.has(id) && !arriving.has(id);
  const isPresent = (id: string): boolean => arriving.has(id) || (before.has(id) && !isGone(id));
  const isTied = ({ source, target }: Edge): boolean => isPresent(source) && isPresent(target);

  const nodes = replaceItems(graph.nodes, incoming, {
    isNear: ({ id }) => touched.has(id),
    key: ({ id }) => id,
    file: ({ id }) => fileOfId(id),
    isReplaced,
  });
  const near = new Set([...touched, ...incomingEdges.map(({ source }) => source)]);
  const nearEdges = new Set(
    graph.edges.filter(({ source, target }) => near.has(source) || touched.has(target)),
  );
  const lost = new Set([...nearEdges].filter(({ source, target }) => isGone(source) || isGone(target)));
  // An edge that dangled before is the graph's own fault, and not ours to drop.
  const dangling = new Set([...nearEdges].filter((edge) => !lost.has(edge) && !isTied(edge)).map(edgeKey));
  const edges = replaceItems(
    lost.size > 0 ? graph.edges.filter((edge) => !lost.has(edge)) : graph.edges,
    incomingEdges.filter((edge) => isTied(edge) || dangling.has(edgeKey(edge))),
    {
      isNear: (edge) => nearEdges.has(edge),
      key: edgeKey,
      file: (edge) => findOwner(edge, fileOfId),
      isReplaced,
    },
  );

  const places = all.flatMap((part) => part.places);
  const regroup = (list: GroupList): Group[] => {
    const groups = editMembers(graph[list], (members) => members.filter((id) => !isGone(id)));
    // A node is in one layer. Which steps it is in is the tour's own matter, for as long as there is a tour.
    const placed = list === 'tour' && groups.length > 0 ? before : new Set(groups.flatMap(membersOf));
    const returns = (id: string): boolean => isPresent(id) && !placed.has(id);
    return restorePlaces(
      groups,
      places.filter((place) => place.list === list),
      returns,
      fileOfId,
    );
  };
  const spliced = { ...withGroups(graph, regroup('layers'), regroup('tour')), nodes, edges };
  return placeInLayers(
    spliced,
    incoming.flatMap((node) => (isFileLevel(node) && !before.has(node.id) ? [node.id] : [])),
  );
}

interface ItemRules<T> {
  /** False for the many items that are sure to stay. */
  readonly isNear: (item: T) => boolean;
  readonly key: (item: T) => string;
  readonly file: (item: T) => string | undefined;
  readonly isReplaced: (file: string | undefined) => boolean;
}

/** An incoming item takes the position of its counterpart, which keeps a committed graph's diff small. */
function replaceItems<T>(items: readonly T[], incoming: readonly T[], rules: ItemRules<T>): T[] {
  const waiting = new Map(uniqueBy(incoming, rules.key).map((item) => [rules.key(item), item]));
  const replace = (item: T): T | undefined => {
    const key = rules.key(item);
    const successor = waiting.get(key);
    waiting.delete(key);
    return rules.isReplaced(rules.file(item)) ? successor : item;
  };
  const kept = items
    .map((item) => (rules.isNear(item) ? replace(item) : item))
    .filter((item) => item !== undefined);
  return insertByFile(kept, [...waiting.values()], rules.file);
}

/** An addition goes after the last item of its file, or else where its file sorts. */
function insertByFile<T>(
  items: readonly T[],
  additions: readonly T[],
  findFile: (item: T) => string | undefined,
): T[] {
  if (additions.length === 0) return [...items];
  const files = items.map((item) => findFile(item) ?? '');
  const byFile = groupBy(additions, (item) => findFile(item) ?? '');
  const lastIndex = new Map<string, number>();
  files.forEach((file, index) => byFile.has(file) && lastIndex.set(file, index));
  const newFiles = [...byFile.keys()]
    .filter((file) => !lastIndex.has(file))
    .sort((a, b) => compareText(b, a));
  const result: T[] = [];
  const add = (file: string | undefined): void => {
    for (const item of byFile.get(file ?? '') ?? []) result.push(item);
  };
  items.forEach((item, index) => {
    const file = files[index] ?? '';
    while ((newFiles.at(-1) ?? file) < file) add(newFiles.pop());
    result.push(item);
    if (lastIndex.get(file) === index) add(file);
  });
  while (newFiles.length > 0) add(newFiles.pop());
  return result;
}

/**
 * A group that is missing comes back if it went with its last member, or all went. A replaced one stays away.
 */
function restorePlaces(
  groups: readonly Group[],
  places: readonly Place[],
  returns: (id: string) => boolean,
  fileOfId: (id: string) => string | undefined,
): Group[] {
  const byKey = groupBy(places, ({ group }) => groupKey(group));
  const findReturning = (key: string): string[] => [
    ...new Set((byKey.get(key) ?? []).flatMap(({ group }) => membersOf(group).filter(returns))),
  ];
  const restored = editMembers(groups, (members, group) =>
    insertByFile(members, findReturning(groupKey(group)), fileOfId),
  );
  const known = new Set(groups.map(groupKey));
  for (const [key, [{ group, index, size }]] of [...byKey].sort(([, [a]], [, [b]]) => a.index - b.index)) {
    const nodeIds = known.has(key) ? [] : findReturning(key);
    if (nodeIds.length > 0 && (nodeIds.length >= size || groups.length === 0))
      restored.splice(index, 0, { ...group, nodeIds });
  }
  return restored;
}
