import path from 'node:path';
import { type Area, GRAPH_FILE, isInDataFolder, META_FILE, STORE_FILE } from '../area/area';
import {
  digestOf,
  foreignGraph,
  parseDataFile,
  parseOptionalObject,
  parseStore,
  readDataFile,
  readOptionalObject,
  rewrittenMeanwhile,
  type Version,
  versionOf,
} from '../area/data-files';
import type { Edition } from '../area/edition';
import { hasOpenJournal } from '../area/journal';
import { fileOf } from '../graph/model';
import type { Store } from '../graph/store';
import type { Cache } from '../system/cache';
import { messageOf, UserError } from '../system/errors';
import { statOf } from '../system/files';
import { asCommitId } from '../system/git-queries';
import { isArray, type JsonObject, objectsOf, textOf } from '../system/json';
import { pathKey, topFolderOf } from '../system/paths';
import { hasSettled, stampOf } from '../system/stamp';
import { type HashList, pack, type Packed, unpack } from './hash-list';

/** All that a check needs of a data folder. It is small, so that a repeat check parses no store or graph. */
export interface Baseline extends HashList {
  /** Files that the graph covers without a usable fingerprint. */
  readonly unhashed: readonly string[];
  readonly pending: readonly string[];
  readonly graphFolders: ReadonlyMap<string, number>;
  readonly commit: string | null;
  readonly analyzedAt: string | null;
  readonly version: Version;
  /** Why the graph could not be read. */
  readonly graphProblem: string | null;
}

export interface BaselineSources {
  readonly store: Store | undefined;
  readonly graph: JsonObject | undefined;
  readonly meta: JsonObject;
  readonly version: Version;
}

const READ_ATTEMPTS = 3;

/** Undefined if the area is unbuilt. Throws if it cannot be checked. */
export function loadBaseline(area: Area, cache: Cache): Baseline | undefined {
  const slot = cache.slot<Packed<Baseline>>('baseline');
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const before = stampDataFolder(area);
    const known = slot.read(before.key);
    if (known) return unpack(known);
    const baseline = readBaseline(area);
    // A save between two of our reads would pair one version's graph with another's store.
    if (stampDataFolder(area).key !== before.key) continue;
    if (baseline && before.settled && !baseline.graphProblem) slot.write(before.key, pack(baseline));
    return baseline;
  }
  throw rewrittenMeanwhile(area);
}

export function baselineOf({ store, graph, meta, version }: BaselineSources): Baseline {
  const paths: string[] = [];
  const unhashed = new Set(objectsOf(graph?.nodes).flatMap((node) => fileOf(node) ?? []));
  for (const [file, { hash }] of store?.entries ?? []) {
    if (!hash) unhashed.add(pathKey(file));
    if (!hash || isInDataFolder(file)) continue;
    paths.push(file);
    unhashed.delete(pathKey(file));
  }
  for (const file of unhashed) if (isInDataFolder(file)) unhashed.delete(file);

  const graphFolders = new Map<string, number>();
  for (const folder of [...paths, ...unhashed].map(topFolderOf)) {
    graphFolders.set(folder, (graphFolders.get(folder) ?? 0) + 1);
  }
  return {
    paths: paths.sort(),
    hashes: paths.map((file) => store?.entries.get(file)?.hash).join(''),
    unhashed: [...unhashed].sort(),
    pending: store?.pending ?? [],
    graphFolders,
    commit: asCommitId(store?.raw.gitCommitHash) ?? asCommitId(meta.gitCommitHash) ?? null,
    analyzedAt: textOf(meta.lastAnalyzedAt) || textOf(store?.raw.generatedAt) || null,
    version,
    graphProblem: null,
  };
}

export function baselineOfEdition({ files, store, graph }: Edition): Baseline {
  return baselineOf({ store, graph, meta: parseOptionalObject(files[META_FILE]), version: versionOf(files) });
}

function readBaseline(area: Area): Baseline | undefined {
  const storeBytes = readDataFile(area, STORE_FILE);
  const store = storeBytes && parseStore(area, storeBytes);
  const meta = readOptionalObject(area, META_FILE);
  let graphBytes: Buffer | undefined;
  let graph: JsonObject | undefined;
  let graphProblem: string | null = null;
  try {
    graphBytes = readDataFile(area, GRAPH_FILE);
    graph = graphBytes && parseDataFile(area, GRAPH_FILE, graphBytes);
    if (graph && !isArray(graph.nodes)) throw foreignGraph(area);
  } catch (error) {
    if (!store) throw error;
    graphProblem = messageOf(error);
  }
  if (!store && !graph) return undefined;
  const version = { graph: digestOf(graphBytes), store: digestOf(storeBytes) };
  return { ...baselineOf({ store, graph, meta, version }), graphProblem };
}

function stampDataFolder(area: Area): { key: string; settled: boolean } {
  const now = Date.now();
  const stats = [GRAPH_FILE, STORE_FILE, META_FILE].map((name) => statOf(path.join(area.dataDir, name)));
  if (hasOpenJournal(area)) {
    throw new UserError(
      `A save of ${area.name} is under way or was interrupted (drift/journal.json). \`ua-drift repair\` completes it.`,
    );
  }
  return {
    key: `${area.name}\0${stats.map(stampOf).join()}`,
    settled: stats.every((file) => !file || hasSettled(file, now)),
  };
}
