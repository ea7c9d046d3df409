import path from 'node:path';
import { type Area, GRAPH_FILE, isInDataFolder, META_FILE, STORE_FILE } from '../area/area';
import {
  ABSENT,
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
import { readWiki, type Wiki, withAreaPath } from '../area/wiki';
import { fileOf } from '../graph/model';
import type { Store } from '../graph/store';
import type { Cache } from '../system/cache';
import { messageOf, UserError } from '../system/errors';
import { statOf } from '../system/files';
import { asCommitId } from '../system/git/queries';
import { isArray, type JsonObject, objectsOf, textOf } from '../system/json';
import { pathKey, topFolderOf } from '../system/paths';
import { hasSettled, stampOf } from '../system/stamp';
import { collectGarbageEarly } from '../system/v8-tuning';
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
  readonly wiki?: Wiki | undefined;
}

interface BaselineSources {
  readonly store: Store | undefined;
  /** The files that the graph has nodes for. */
  readonly covered: ReadonlySet<string>;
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

export function baselineOf({ store, covered, meta, version }: BaselineSources): Baseline {
  const paths: string[] = [];
  const unhashed = new Set(covered);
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
  const meta = parseOptionalObject(files[META_FILE]);
  return baselineOf({ store, covered: filesCoveredBy(graph), meta, version: versionOf(files) });
}

export function filesCoveredBy(graph: JsonObject | undefined, wiki?: Wiki): Set<string> {
  return new Set(objectsOf(graph?.nodes).flatMap((node) => fileOf(withAreaPath(node, wiki)) ?? []));
}

function readBaseline(area: Area): Baseline | undefined {
  collectGarbageEarly();
  const { covered, digest, wiki, error } = surveyGraph(area);
  // Fingerprints beside a wiki's graph are left over from a graph of code.
  const storeBytes = wiki ? undefined : readDataFile(area, STORE_FILE);
  const store = storeBytes && parseStore(area, storeBytes);
  if (!store && error) throw error;
  if (!store && digest === ABSENT) return undefined;
  const meta = readOptionalObject(area, META_FILE);
  const version = { graph: digest, store: digestOf(storeBytes) };
  return { ...baselineOf({ store, covered, meta, version }), wiki, graphProblem: error?.message ?? null };
}

/** Keeps little of the graph, so that it and the store are never in memory together. */
function surveyGraph(area: Area): {
  covered: Set<string>;
  digest: string;
  wiki?: Wiki | undefined;
  error?: Error;
} {
  let digest = ABSENT;
  try {
    const bytes = readDataFile(area, GRAPH_FILE);
    digest = digestOf(bytes);
    const graph = bytes && parseDataFile(area, GRAPH_FILE, bytes);
    if (graph && !isArray(graph.nodes)) throw foreignGraph(area);
    const wiki = readWiki(area, graph);
    return { covered: filesCoveredBy(graph, wiki), digest, wiki };
  } catch (error) {
    return { covered: new Set(), digest, error: new UserError(messageOf(error)) };
  }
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
