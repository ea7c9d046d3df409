import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../system/collections';
import { isObject, type JsonObject, objectsOf, stringsOf, textOf } from '../system/json';
import { editMembers, placeInLayers, withGroups } from './groups';
import {
  edgeKey,
  fileOf,
  type Graph,
  type GraphNode,
  type Group,
  idsOf,
  isWholeFile,
  membersOf,
  nodesByFile,
} from './model';
import { moveFiles, type Moves } from './move';
import { groupKey, NO_PART, type Part, splitGraph } from './parts';
import { spliceParts } from './splice';
import { withoutLineCounts } from './signatures';
import { recordedSignatures, type Store } from './store';
import { isUnsummarised, judgeSummary, markCurrent, markOutdated } from './tags';

// Three-way merges of the data files. Git hands a driver one file at a time, so the graph and the store
// must each come to the same side for a source file: the side that changed it, and where both did, the one
// that had it analysed anew, and else ours. Where a graph does not show which side that is, the next check
// finds the mismatch in git's history.

export interface Sides<T> {
  readonly base: T;
  readonly ours: T;
  readonly theirs: T;
}

export function mapSides<T, U>({ base, ours, theirs }: Sides<T>, map: (side: T) => U): Sides<U> {
  return { base: map(base), ours: map(ours), theirs: map(theirs) };
}

export function mergeGraphs(written: Sides<Graph>): Graph {
  const graphs = withCommonPaths(written);
  const { ours, theirs } = graphs;
  const parts = mapSides(graphs, splitGraph);
  const taken = new Map<string, Part>();
  for (const file of new Set([...parts.ours.keys(), ...parts.theirs.keys()])) {
    const sides = mapSides(parts, (all) => all.get(file) ?? NO_PART);
    const part = mergeParts(sides);
    if (part !== sides.ours) taken.set(file, part);
  }
  // What belongs to no file is merged item by item.
  const loose = mapSides(graphs, (graph) => spliceParts(graph, emptyParts(graph)));
  const looseOurs = new Set<unknown>([...loose.ours.nodes, ...loose.ours.edges]);
  const frame: Graph = {
    ...mergeObjects(mapSides(graphs, (graph) => ({ ...graph, nodes: [], edges: [], layers: [], tour: [] }))),
    nodes: withLoose(
      ours.nodes,
      mapSides(loose, (graph) => graph.nodes),
      ({ id }) => id,
      looseOurs,
    ),
    edges: withLoose(
      ours.edges,
      mapSides(loose, (graph) => graph.edges),
      edgeKey,
      looseOurs,
    ),
  };
  const spliced = spliceParts({ ...frame, layers: [], tour: [] }, taken);
  const present = idsOf(spliced.nodes);
  const known = idsOf([...ours.nodes, ...theirs.nodes]);
  const isGone = (id: string): boolean => known.has(id) && !present.has(id);
  const placed = new Set<string>();
  const layers = editMembers(mergeGroups(mapSides(graphs, (graph) => graph.layers ?? [])), (members) =>
    members.filter((id) => !isGone(id) && placed.size < placed.add(id).size),
  );
  const tour = editMembers(mergeGroups(mapSides(graphs, (graph) => graph.tour ?? [])), (members) =>
    members.filter((id) => !isGone(id)),
  );
  const edges = spliced.edges.filter(({ source, target }) => !isGone(source) && !isGone(target));
  const merged = withGroups({ ...spliced, edges, tour: ours.tour ?? [] }, layers, tour);
  return placeInLayers(merged, [...(ours.layers ?? []), ...(theirs.layers ?? [])].flatMap(membersOf));
}

export function mergeStores(stores: Sides<Store>): Store {
  const { ours, theirs } = stores;
  const changes = new Map<string, JsonObject | null>();
  for (const file of new Set([...ours.entries.keys(), ...theirs.entries.keys()])) {
    const entries = mapSides(stores, (store) => store.get(file));
    const hashes = mapSides(entries, (entry) => entry?.hash);
    const shapes = mapSides(entries, (entry) => entry && withoutLineCounts(recordedSignatures(entry)));
    if (!(isOnlyTheirs(hashes) || isOnlyTheirs(shapes))) continue;
    const raw = entries.theirs?.raw;
    changes.set(file, raw === undefined ? null : isObject(raw) ? raw : { contentHash: raw });
  }
  const patched = ours.patched(changes, []);
  const pending = [...ours.pending, ...theirs.pending].filter((file) => !patched.get(file));
  return patched.patched(new Map(), pending);
}

/** For `scan-result.json`, whose files are listed by path. */
export function mergeScans(scans: Sides<JsonObject>): JsonObject {
  const lists = mapSides(scans, (scan) => objectsOf(scan.files));
  const files = mergeLists(lists, (file) => textOf(file.path));
  return { ...mergeObjects(scans), files, totalFiles: files.length };
}

/** Key by key, into nested objects. Where both sides changed a value, ours stays. */
export function mergeObjects(objects: Sides<JsonObject>): JsonObject {
  return Object.fromEntries(
    [...new Set([...Object.keys(objects.ours), ...Object.keys(objects.theirs)])].flatMap((key) => {
      const { base, ours, theirs } = mapSides(objects, (object) => object[key]);
      const value =
        isObject(ours) && isObject(theirs)
          ? mergeObjects({ base: isObject(base) ? base : {}, ours, theirs })
          : choose({ base, ours, theirs });
      return value === undefined ? [] : [[key, value]];
    }),
  );
}

/** Where one side has moved a file that the other has kept, all three get the new path. */
function withCommonPaths({ base, ours, theirs }: Sides<Graph>): Sides<Graph> {
  const [ourMoves, theirMoves] = [findMoves(base, ours, theirs), findMoves(base, theirs, ours)];
  return {
    base: moveFiles(base, new Map([...ourMoves, ...theirMoves])),
    ours: moveFiles(ours, theirMoves),
    theirs: moveFiles(theirs, ourMoves),
  };
}

/** A moved file is known by its summary. */
function findMoves(base: Graph, side: Graph, other: Graph): Moves {
  const listMissing = (graph: Graph, from: Graph): Map<string, GraphNode[]> =>
    groupBy(graph.nodes, (node) =>
      isWholeFile(node) && !isUnsummarised(node) && !nodesByFile(from).has(fileOf(node) ?? '')
        ? textOf(node.summary)
        : undefined,
    );
  const [gone, come] = [listMissing(base, side), listMissing(side, base)];
  return new Map(
    [...gone].flatMap(([summary, olds]) => {
      const [from, to, ...rivals] = [...olds, ...(come.get(summary) ?? [])].map(fileOf);
      const isKept = from && to && nodesByFile(other).has(from) && !nodesByFile(other).has(to);
      return isKept && olds.length === 1 && rivals.length === 0 ? [[from, to]] : [];
    }),
  );
}

function mergeParts(parts: Sides<Part>): Part {
  const nodes = mapSides(parts, (part) => part.nodes);
  const words = mapSides(nodes, (own) =>
    own.flatMap((node) => (isUnsummarised(node) ? [] : [node.id, node.summary])),
  );
  const isNew = mapSides(nodes, (own) => showsAnotherText(own, nodes.base));
  const isTheirs = isNew.ours === isNew.theirs ? isOnlyTheirs(nodes) || isOnlyTheirs(words) : isNew.theirs;
  const [side, other] = isTheirs ? [parts.theirs, parts.ours] : [parts.ours, parts.theirs];
  // The analyses of two texts do not mix.
  if (isNew.ours && isNew.theirs) return side;
  const merged = {
    ...side,
    nodes: adoptWords(side.nodes, nodes.base, other.nodes, isNew.ours || isNew.theirs),
    edges: mergeLists(
      mapSides(parts, (part) => part.edges),
      edgeKey,
    ),
  };
  return isDeepStrictEqual(merged, side) ? side : merged;
}

/** Whether nodes have come, gone, moved or become outdated. */
function showsAnotherText(nodes: readonly GraphNode[], base: readonly GraphNode[]): boolean {
  const olds = new Map(base.map((node) => [node.id, node]));
  const differs = (node: GraphNode): boolean => {
    const old = olds.get(node.id);
    if (!old || !isDeepStrictEqual(old.lineRange, node.lineRange)) return true;
    return judgeSummary(node) === 'outdated' && judgeSummary(old) !== 'outdated';
  };
  return nodes.length !== base.length || nodes.some(differs);
}

/**
 * Gives nodes what the other side wrote about them, where their own side wrote nothing.
 * @param isNewText The nodes are fitted to another text than the other side's, which then does not vouch for them.
 */
function adoptWords(
  nodes: readonly GraphNode[],
  base: readonly GraphNode[],
  others: readonly GraphNode[],
  isNewText: boolean,
): GraphNode[] {
  const index = (list: readonly GraphNode[]): Map<string, GraphNode> =>
    new Map(list.map((node) => [node.id, node]));
  const [olds, news] = [index(base), index(others)];
  return nodes.map((node) => {
    const [old, other] = [olds.get(node.id), news.get(node.id)];
    if (!old || !other || isDeepStrictEqual(old, other) || isUnsummarised(other)) return node;
    if (node.summary !== old.summary && !isUnsummarised(node)) {
      const added = Object.entries(markCurrent(other)).filter(([key]) => !(key in old || key in node));
      return { ...node, ...Object.fromEntries(added) };
    }
    const adopted = { ...other, ...(node.lineRange !== undefined && { lineRange: node.lineRange }) };
    return isNewText && judgeSummary(node) !== 'current' ? markOutdated(adopted, undefined) : adopted;
  });
}

/** Groups are joined by id, and then their members. */
function mergeGroups(lists: Sides<readonly Group[]>): Group[] {
  const byKey = mapSides(lists, (groups) => new Map(groups.map((group) => [groupKey(group), group])));
  return mergeLists(lists, groupKey).map((group) => {
    const { base = {}, ours, theirs } = mapSides(byKey, (groups) => groups.get(groupKey(group)));
    if (!ours || !theirs) return group;
    const members = mapSides({ base, ours, theirs }, (side) => stringsOf(side.nodeIds));
    return { ...mergeObjects({ base, ours, theirs }), nodeIds: mergeLists(members, (id) => id) };
  });
}

/** Ours in their order, then what only they added. An item that either side removed is gone. */
function mergeLists<T>(lists: Sides<readonly T[]>, keyOf: (item: T) => string): T[] {
  const byKey = mapSides(lists, (items) => new Map(items.map((item) => [keyOf(item), item])));
  return [...new Set([...byKey.ours.keys(), ...byKey.theirs.keys()])].flatMap((key) => {
    const sides = mapSides(byKey, (items) => items.get(key));
    const isRemoved = sides.base !== undefined && (sides.ours === undefined || sides.theirs === undefined);
    return isRemoved ? [] : (choose(sides) ?? []);
  });
}

/** Our items, with the loose ones among them replaced by their merge. */
function withLoose<T>(
  items: readonly T[],
  loose: Sides<readonly T[]>,
  keyOf: (item: T) => string,
  isLoose: ReadonlySet<unknown>,
): T[] {
  const merged = new Map(mergeLists(loose, keyOf).map((item) => [keyOf(item), item]));
  const kept = items.flatMap((item) => {
    if (!isLoose.has(item)) return [item];
    const counterpart = merged.get(keyOf(item));
    merged.delete(keyOf(item));
    return counterpart ?? [];
  });
  return [...kept, ...merged.values()];
}

function emptyParts(graph: Graph): Map<string, Part> {
  return new Map([...splitGraph(graph).keys()].map((file) => [file, NO_PART]));
}

function choose<T>(sides: Sides<T>): T {
  return isOnlyTheirs(sides) ? sides.theirs : sides.ours;
}

function isOnlyTheirs({ base, ours, theirs }: Sides<unknown>): boolean {
  return isDeepStrictEqual(base, ours) && !isDeepStrictEqual(base, theirs);
}
