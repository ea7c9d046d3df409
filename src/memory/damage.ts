import { isDeepStrictEqual } from 'node:util';
import type { Edition } from '../area/data-files';
import { isAmong } from '../graph/content-hash';
import { type Damage, nameOfEdge } from '../graph/damage';
import { placeInLayers } from '../graph/groups';
import { type Edge, edgeKey, type GraphNode, idsOf, isFileLevel, membersOf } from '../graph/model';
import { NO_PART, type Part, splitGraph } from '../graph/parts';
import { withoutLineCounts } from '../graph/signatures';
import { spliceParts } from '../graph/splice';
import { adoptEntry, parseEntry, recordedSignatures } from '../graph/store';
import { isUnsummarised } from '../graph/tags';
import { isObject, type JsonObject } from '../system/json';
import { pathKey } from '../system/paths';
import { type Analysis, digestPart, digestWords } from './analysis';
import type { Memory } from './memory';

// Damage is one comparison, file by file, of a graph with memory: for the same text the graph holds less than
// memory does, or for a structurally different text it holds the very same nodes.

/** A file whose fingerprint has changed while its nodes have not. */
export interface Restamp {
  readonly path: string;
  readonly from: string;
  readonly to: string;
}

/** Says for each restamp whether the two texts differ only cosmetically; undefined where it cannot tell. */
export type Judge = (restamps: readonly Restamp[]) => Promise<(boolean | undefined)[]>;

/** What is known besides the graph and memory. Files are `pathKey`s. */
export interface Clues {
  /** Without one, the signatures in the two fingerprints decide. */
  readonly judge?: Judge | undefined;
  /** The files that differ from their fingerprints. */
  readonly drifted?: ReadonlySet<string>;
  /** Files that are there and have no node, each with the hashes of its text. */
  readonly uncovered?: ReadonlyMap<string, readonly string[]>;
  /** Whether the last sound graph had yet to take this file in. */
  readonly wasOwed?: (file: string) => boolean;
  /** Files that have lost their fingerprint since the last sound graph, with what it was. */
  readonly unstamped?: ReadonlyMap<string, JsonObject>;
}

export interface Comparison {
  readonly damage: Damage | null;
  /** The graph as it should be; the same one if there is no damage. */
  readonly mended: Edition;
  /** Files whose nodes were written for another text, with that text's hash. It differs only cosmetically. */
  readonly writtenFor: ReadonlyMap<string, string>;
  /** Files that are not to be learned as they stand. */
  readonly doubtful: ReadonlySet<string>;
  /** Some nodes seem to be ahead of their fingerprint: the plugin saves its graph first. */
  readonly isUnfinished: boolean;
}

export async function findDamage(edition: Edition, memory: Memory, clues: Clues = {}): Promise<Comparison> {
  const { graph, store } = edition;
  const parts = splitGraph(graph);
  const { lost, restamped, ahead, models, rewritten, fetched } = sortFiles(edition, parts, memory, clues);

  const skipped = new Map<string, Analysis | undefined>();
  const writtenFor = new Map<string, string>();
  const restamps = [...restamped].map(([path, { hash }]) => ({
    path,
    from: hash,
    to: store.get(path)?.hash ?? '',
  }));
  const verdicts = restamps.length > 0 ? await clues.judge?.(restamps) : undefined;
  [...restamped].forEach(([file, origin], index) => {
    if (verdicts?.[index] ?? haveSameSignatures(origin.entry, store.get(file)?.raw))
      writtenFor.set(file, origin.writtenFor ?? origin.hash);
    else if (!fetched.has(file)) skipped.set(file, origin);
  });

  // A rebuild owes the old graph nothing.
  const isRebuilt = rewritten > parts.size / 2;
  for (const [file, hashes] of clues.uncovered ?? []) {
    const [known] = memory
      .recallText(file, hashes)
      .flatMap((found) => (found.provisional ? [] : (found.read() ?? [])));
    if (known?.nodes.length) lost.set(file, known);
    else if (!known && !isRebuilt && clues.wasOwed?.(file)) skipped.set(file, undefined);
  }

  const restored = new Map([...lost, ...skipped]);
  const whole = spliceParts(
    graph,
    new Map([...restored].map(([file, analysis]) => [file, analysis ?? NO_PART])),
  );
  const { lostEdges, targetGone, relinked } = findLostEdges(whole, parts, models, restored, fetched);
  const isUnfinished = ahead.size > 0;
  const lostFiles = [...new Set([...lost.keys(), ...(clues.unstamped?.keys() ?? [])])].sort();
  if (skipped.size + lostFiles.length + lostEdges.length === 0)
    return { damage: null, mended: edition, writtenFor, doubtful: ahead, isUnfinished };

  const entries = new Map<string, JsonObject | null>(clues.unstamped);
  for (const [file, analysis] of restored) {
    if (!analysis) entries.set(file, null);
    else if (analysis.hash !== store.get(file)?.hash)
      entries.set(file, adoptEntry(file, analysis.hash, analysis.entry));
  }
  // What was written anew is sound, whatever became of the other files.
  const unread = [...models].flatMap(([file, model]) =>
    !writtenFor.has(file) && parts.get(file)?.nodes.every(isNodeOf(model)) ? [file] : [],
  );
  const pending = [...store.pending, ...skipped.keys()].filter((file) => !entries.get(pathKey(file)));
  return {
    damage: {
      skippedFiles: [...skipped.keys()].sort(),
      lostEdges: lostEdges.map(nameOfEdge),
      lostFiles,
      targetGone: targetGone.map(nameOfEdge),
    },
    mended: {
      graph: placeInLayers(spliceParts(whole, relinked), lost.size > 0 ? idsOf(whole.nodes) : []),
      store: store.patched(entries, pending),
    },
    writtenFor,
    doubtful: new Set([...ahead, ...unread]),
    isUnfinished,
  };
}

interface Sorting {
  /** Files that hold less than memory does for their text, with what it holds. */
  readonly lost: Map<string, Analysis>;
  /** Files that hold the very nodes of another text, with that text's analysis. */
  readonly restamped: Map<string, Analysis>;
  readonly ahead: Set<string>;
  /** For each file that is not just as memory knows it, the analysis that its edges are compared with. */
  readonly models: Map<string, Analysis>;
  /**
   * Those of them that are compared with a version from git's history. A team has lived with what later
   * versions made of it, so only the loss of nodes counts against it.
   */
  readonly fetched: Set<string>;
  /** How many files have other summaries for a text that memory knows. */
  rewritten: number;
}

function sortFiles(
  { store }: Edition,
  parts: ReadonlyMap<string, Part>,
  memory: Memory,
  clues: Clues,
): Sorting {
  const sorting: Sorting = {
    lost: new Map(),
    restamped: new Map(),
    ahead: new Set(),
    models: new Map(),
    fetched: new Set(),
    rewritten: 0,
  };
  for (const [file, part] of parts) {
    const hash = store.get(file)?.hash ?? '';
    const all = hash ? memory.recallFile(file) : [];
    if (all.length === 0) continue;
    const isSame = (other: { hash: string }): boolean =>
      isAmong([hash], other.hash) || isAmong([other.hash], hash);
    const sameText = all.filter(isSame);
    const digest = digestPart(part);
    if (sameText.some((found) => found.digest === digest && found.origin !== 'fetched')) continue;

    const words = digestWords(part);
    const sameNodes = all
      .filter((found) => found.words === words)
      .sort((a, b) => Number(isSame(b)) - Number(isSame(a)))
      .map((found) => found.read())
      .find((analysis) => isDeepStrictEqual(analysis?.nodes, part.nodes));
    const newest = sameText.map((found) => found.read()).find((analysis) => analysis?.nodes.length);
    const model = newest ?? sameNodes;
    if (model) sorting.models.set(file, model);
    if (all.every((found) => found.origin === 'fetched')) sorting.fetched.add(file);

    if (!newest) {
      if (sameNodes) sorting.restamped.set(file, sameNodes);
    } else if (sameNodes ? !isSame(sameNodes) || hasLostLayer(part, sameNodes) : hasLostNodes(part, newest)) {
      sorting.lost.set(file, sameNodes && isSame(sameNodes) ? { ...part, ...sameNodes } : newest);
    } else if (!sameNodes && isRewritten(part, newest)) {
      if (clues.drifted?.has(file)) sorting.ahead.add(file);
      else sorting.rewritten++;
    }
  }
  return sorting;
}

/** The edges that are missing although nobody looked at their source again. */
function findLostEdges(
  graph: Edition['graph'],
  parts: ReadonlyMap<string, Part>,
  models: ReadonlyMap<string, Analysis>,
  restored: ReadonlyMap<string, Part | undefined>,
  fetched: ReadonlySet<string>,
): { lostEdges: Edge[]; targetGone: Edge[]; relinked: Map<string, Part> } {
  const result = {
    lostEdges: new Array<Edge>(),
    targetGone: new Array<Edge>(),
    relinked: new Map<string, Part>(),
  };
  const present = idsOf(graph.nodes);
  const returning = idsOf([...restored.values()].flatMap((part) => part?.nodes ?? []));
  for (const [file, model] of models) {
    const part = parts.get(file) ?? NO_PART;
    if (restored.has(file) || !part.nodes.every(isNodeOf(model))) continue;
    const kept = new Set(part.edges.map(edgeKey));
    const missing = model.edges.filter(
      (edge) => !kept.has(edgeKey(edge)) && (!fetched.has(file) || returning.has(edge.target)),
    );
    const back = missing.filter(({ source, target }) => present.has(source) && present.has(target));
    result.lostEdges.push(...back);
    result.targetGone.push(
      ...missing.filter(({ source, target }) => present.has(source) && !present.has(target)),
    );
    if (back.length > 0) result.relinked.set(file, { ...part, edges: [...part.edges, ...back] });
  }
  return result;
}

/** Returns what tells whether a part has a node, with the same summary. */
function isNodeOf({ nodes }: Part): (node: GraphNode) => boolean {
  const summaries = new Map(nodes.map(({ id, summary }) => [id, summary]));
  return ({ id, summary }) => summaries.has(id) && summaries.get(id) === summary;
}

function hasLostNodes(part: Part, known: Part): boolean {
  const left = idsOf(part.nodes);
  return (
    part.nodes.every(isNodeOf(known)) &&
    known.nodes.some((node) => !left.has(node.id) && (!isUnsummarised(node) || digestWords(known) === ''))
  );
}

function hasLostLayer(part: Part, known: Part): boolean {
  const listPlaced = ({ places }: Part): string[] =>
    places.flatMap(({ list, group }) => (list === 'layers' ? membersOf(group) : []));
  const [placed, before] = [new Set(listPlaced(part)), new Set(listPlaced(known))];
  return part.nodes.some((node) => isFileLevel(node) && before.has(node.id) && !placed.has(node.id));
}

/** A model has looked at the file again. A person changes a summary or two, and adds no node. */
function isRewritten(part: Part, known: Part): boolean {
  const before = idsOf(known.nodes);
  return part.nodes.some(({ id }) => !before.has(id)) || !part.nodes.some(isNodeOf(known));
}

function haveSameSignatures(...entries: [unknown, unknown]): boolean {
  const [before, after] = entries.map((raw) =>
    isObject(raw) ? withoutLineCounts(recordedSignatures(parseEntry(raw))) : undefined,
  );
  return before !== undefined && isDeepStrictEqual(before, after);
}
