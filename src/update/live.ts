import { type Area, cacheOf, GRAPH_FILE } from '../area/area';
import { digestOf, parseGraph, readDataFile, rewrittenMeanwhile } from '../area/data-files';
import { hashAt } from '../area/tree/hash-list';
import { loadBaseline } from '../drift/baseline';
import { checkArea } from '../drift/check';
import type { AreaDrift } from '../drift/types';
import type { Scan } from '../facts/scan';
import { type PackedGraph, packGraph, replaceFiles, unpackFiles } from '../graph/packed';
import { Store } from '../graph/store';
import type { Memory } from '../memory/memory';
import { openMemory } from '../memory/packs';
import { assessArea } from '../report/assess';
import { remembered } from '../system/cache';
import { pathKey } from '../system/paths';
import { openDraft } from './draft';
import { propose } from './plan';

/** The graph at hand, and how the work tree differs from it. */
interface AtHand {
  readonly graph: PackedGraph;
  readonly drift: AreaDrift;
  readonly memory: Memory;
  /** The hash of the text that the graph describes. */
  readonly findHash: (file: string) => string | undefined;
}

/**
 * The graph with every drifted file taken in, and the texts that it describes. Its edges are those that
 * were saved: a question reads links from the code itself. It writes nothing in the work tree.
 *
 * Only the files that may get other nodes are unpacked and assembled, so an edit costs little in a large area.
 */
export async function assembleNow(area: Area): Promise<{ graph: PackedGraph; scan: Scan; drift: AreaDrift }> {
  const { graph, drift, memory, findHash } = (await readSound(area)) ?? (await readMended(area));
  const { changes } = await assessArea(drift, { memory });
  const improvable = memory.search(
    ({ path, words, writtenFor }) => words !== '' && (graph.lacking.has(path) || Boolean(writtenFor)),
  );
  const files = new Set(
    [
      ...changes.flatMap(({ path, from = path }) => [path, from]),
      ...drift.uncovered,
      ...improvable.map(({ path }) => path),
    ].map(pathKey),
  );
  const hashes = [
    ...[...files].map((file) => [file, findHash(file)] as const),
    ...changes.map(({ path, from = path, graphHash }) => [pathKey(from), graphHash] as const),
  ];
  const store = new Store({ files: Object.fromEntries(hashes.filter(([, hash]) => hash)) });
  const edition = { graph: unpackFiles(graph, files), store };
  const proposal = await propose(
    { area, memory, drift, edition, written: edition, provenance: 'blank', onDisk: {}, files: {} },
    changes,
    { take: changes.map(({ path }) => path), keepEdges: true },
  );
  return { graph: replaceFiles(graph, files, proposal.graph), scan: proposal.scan, drift };
}

/** The saved graph, if it needs no mending. It is parsed once for each version. */
async function readSound(area: Area): Promise<AtHand | undefined> {
  const drift = await checkArea(area, { markers: 'none' });
  const { state, obstacle, damage, isWiki, version } = drift;
  const baseline = version && !obstacle && !damage && !isWiki && loadBaseline(area, cacheOf(area));
  if (!baseline || state === 'unknown') return undefined;
  const graph = await remembered(cacheOf(area).slot<PackedGraph>('packed graph'), version, () => {
    const bytes = readDataFile(area, GRAPH_FILE);
    if (!bytes || !version.startsWith(digestOf(bytes))) throw rewrittenMeanwhile(area);
    return packGraph(parseGraph(area, bytes));
  });
  const positions = new Map(baseline.paths.map((path, at) => [pathKey(path), at]));
  const findHash = (file: string): string | undefined => {
    const at = positions.get(file);
    return at === undefined ? undefined : hashAt(baseline, at);
  };
  return { graph, drift, memory: openMemory(area), findHash };
}

/** The graph as a sync would find it: merged, restored or inherited. Throws if there is none to be had. */
async function readMended(area: Area): Promise<AtHand> {
  const { edition, drift, memory } = await openDraft(area, { readOnly: true, restore: true });
  return {
    graph: packGraph(edition.graph),
    drift,
    memory,
    findHash: (file) => edition.store.get(file)?.hash,
  };
}
