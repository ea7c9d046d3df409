import { groupBy, uniqueBy } from '../system/collections';
import { compareText } from '../system/text';
import { editMembers, placeInLayers, withGroups } from './edit';
import { edgeKey, type Graph, type Group, idsOf, membersOf } from './model';
import { findOwner, type GroupList, groupKey, indexFiles, type Part, type Place } from './parts';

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
  const fileOfId = indexFiles([...graph.nodes, ...incoming]);
  const isReplaced = (file: string | undefined): boolean => file !== undefined && parts.has(file);

  const nodes = replaceItems(graph.nodes, incoming, {
    key: ({ id }) => id,
    file: ({ id }) => fileOfId(id),
    isReplaced,
  });
  const present = idsOf(nodes);
  const isGone = (id: string): boolean => !present.has(id) && fileOfId(id) !== undefined;
  const remaining = graph.edges.filter(({ source, target }) => !isGone(source) && !isGone(target));
  // An edge that dangled before is the graph's own fault, and not ours to drop.
  const dangling = new Set(
    remaining.filter(({ source, target }) => !present.has(source) || !present.has(target)).map(edgeKey),
  );
  const edges = replaceItems(
    remaining,
    all
      .flatMap((part) => part.edges)
      .filter(
        (edge) => (present.has(edge.source) && present.has(edge.target)) || dangling.has(edgeKey(edge)),
      ),
    { key: edgeKey, file: (edge) => findOwner(edge, fileOfId), isReplaced },
  );

  const places = all.flatMap((part) => part.places);
  const before = idsOf(graph.nodes);
  const regroup = (list: GroupList): Group[] => {
    const groups = editMembers(graph[list], (members) => members.filter((id) => !isGone(id)));
    // A node is in one layer. Which steps it is in is the tour's own matter, for as long as there is a tour.
    const settled = list === 'tour' && groups.length > 0 ? before : new Set(groups.flatMap(membersOf));
    const returns = (id: string): boolean => present.has(id) && !settled.has(id);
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
    incoming.flatMap(({ id }) => (before.has(id) ? [] : [id])),
  );
}

interface ItemRules<T> {
  readonly key: (item: T) => string;
  readonly file: (item: T) => string | undefined;
  readonly isReplaced: (file: string | undefined) => boolean;
}

/** An incoming item takes the position of its twin, which keeps a committed graph's diff small. */
function replaceItems<T>(items: readonly T[], incoming: readonly T[], rules: ItemRules<T>): T[] {
  const waiting = new Map(uniqueBy(incoming, rules.key).map((item) => [rules.key(item), item]));
  const kept = items.flatMap((item) => {
    const key = rules.key(item);
    const successor = waiting.get(key);
    waiting.delete(key);
    return rules.isReplaced(rules.file(item)) ? (successor ?? []) : [item];
  });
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
  const lastIndex = new Map(files.map((file, index) => [file, index]));
  const byFile = groupBy(additions, (item) => findFile(item) ?? '');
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

/** A group that is missing comes back if it went with its last member, or all went. A replaced one stays away. */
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
