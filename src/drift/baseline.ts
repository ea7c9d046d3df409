import path from 'node:path';
import { type Area, areaTitle, GRAPH_FILE, isInDataFolder, META_FILE, STORE_FILE } from '../area/area';
import {
  ABSENT,
  broken,
  computeSeal,
  DataError,
  digestOf,
  type Edition,
  type Fault,
  foreignGraph,
  parseDataFile,
  parseStore,
  readDataFile,
  readOptionalObject,
  rewrittenMeanwhile,
  type Version,
  versionId,
} from '../area/data-files';
import { hasOpenJournal } from '../area/journal';
import { type HashList, listHashes, pack, type Packed, unpack } from '../area/tree/hash-list';
import { readWiki, type Wiki, withAreaPath } from '../area/wiki';
import { fileOf, isGraph, nodesByFile } from '../graph/model';
import type { Store } from '../graph/store';
import { judgeSummary } from '../graph/tags';
import type { Cache } from '../system/cache';
import { groupBy, perObject } from '../system/collections';
import { messageOf } from '../system/errors';
import { readStats } from '../system/files';
import { asCommitId } from '../system/git/queries';
import { isArray, type JsonObject, objectsOf, textOf } from '../system/json';
import { pathKey, topFolderOf } from '../system/paths';
import { isAtRest, stampOf } from '../system/stamp';
import { collectGarbageEarly } from '../system/runtime/v8-tuning';

/** All that a check needs of a data folder. It is small, so that a repeat check parses no store or graph. */
export interface Baseline extends HashList, Omit<Survey, 'covered'> {
  /** Files that the graph covers without a usable fingerprint. */
  readonly unhashed: readonly string[];
  /** Files that have a fingerprint and no node. */
  readonly bare: readonly string[];
  readonly pending: readonly string[];
  readonly graphFolders: ReadonlyMap<string, number>;
  readonly commit: string | null;
  readonly analyzedAt: string | null;
  readonly version: Version;
  /** We saved the graph and the store as they are. */
  readonly isSealed: boolean;
}

/** What a check keeps of a graph. */
interface Survey {
  /** The files that it has nodes for. */
  readonly covered: ReadonlySet<string>;
  readonly outdated: readonly string[];
  readonly unsummarised: number;
  /** It has nodes, and is otherwise not in the plugin's schema. */
  readonly isForeign: boolean;
  readonly wiki?: Wiki | undefined;
  /** Why it could not be read. */
  readonly graphProblem?: { readonly message: string; readonly fault: Fault | undefined };
}

const READ_ATTEMPTS = 3;

const surveyOnce = perObject(surveyGraph);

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

export function summariseEdition({ graph, store }: Edition, meta: JsonObject, version: Version): Baseline {
  return summarise(surveyOnce(graph), store, meta, version);
}

function summarise(
  { covered, ...survey }: Survey,
  store: Store | undefined,
  meta: JsonObject,
  version: Version,
): Baseline {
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
    ...survey,
    ...listHashes(
      paths.sort(),
      paths.map((file) => store?.entries.get(file)?.hash ?? ''),
    ),
    unhashed: [...unhashed].sort(),
    bare: survey.graphProblem ? [] : paths.filter((file) => !covered.has(pathKey(file))),
    pending: store?.pending ?? [],
    graphFolders,
    commit: asCommitId(store?.raw.gitCommitHash) ?? asCommitId(meta.gitCommitHash) ?? null,
    analyzedAt: textOf(meta.lastAnalyzedAt) || textOf(store?.raw.generatedAt) || null,
    version,
    isSealed: meta.seal === computeSeal(versionId(version)),
  };
}

function surveyGraph(graph: JsonObject, wiki?: Wiki): Survey {
  const nodes = objectsOf(graph.nodes);
  const byTrust = groupBy(nodes, judgeSummary);
  const isOurs = isGraph(graph);
  const files =
    isOurs && !wiki
      ? nodesByFile(graph).keys()
      : nodes.flatMap((node) => fileOf(withAreaPath(node, wiki)) ?? []);
  return {
    covered: new Set(files),
    outdated: (byTrust.get('outdated') ?? []).map(({ id }) => textOf(id)).sort(),
    unsummarised: byTrust.get('none')?.length ?? 0,
    isForeign: !isOurs,
    wiki,
  };
}

function readBaseline(area: Area): Baseline | undefined {
  const { survey, digest } = readSurvey(area);
  const { wiki, graphProblem } = survey;
  // Fingerprints beside a wiki's graph are left over from a graph of code.
  const storeBytes = wiki ? undefined : readDataFile(area, STORE_FILE);
  const store = storeBytes && parseStore(area, storeBytes);
  if (!store && digest === ABSENT && graphProblem?.fault) return undefined;
  if (!store && graphProblem) throw new DataError(graphProblem.message, graphProblem.fault);
  return summarise(survey, store, readOptionalObject(area, META_FILE), {
    graph: digest,
    store: digestOf(storeBytes),
  });
}

const LARGE_GRAPH_BYTES = 4 * 2 ** 20;

/** Keeps little of the graph, so that it and the store are never in memory together. */
function readSurvey(area: Area): { survey: Survey; digest: string } {
  let digest = ABSENT;
  try {
    const bytes = readDataFile(area, GRAPH_FILE);
    if (!bytes) throw broken(area, GRAPH_FILE, 'is missing');
    if (bytes.length > LARGE_GRAPH_BYTES) collectGarbageEarly();
    digest = digestOf(bytes);
    const graph = parseDataFile(area, GRAPH_FILE, bytes);
    if (!isArray(graph.nodes)) throw foreignGraph(area);
    return { survey: surveyGraph(graph, readWiki(area, graph)), digest };
  } catch (error) {
    const graphProblem = {
      message: messageOf(error),
      fault: error instanceof DataError ? error.fault : undefined,
    };
    return { survey: { ...surveyGraph({}), graphProblem }, digest };
  }
}

function stampDataFolder(area: Area): { key: string; settled: boolean } {
  const now = Date.now();
  const stats = [GRAPH_FILE, STORE_FILE, META_FILE].map((name) => readStats(path.join(area.dataDir, name)));
  if (hasOpenJournal(area))
    throw new DataError(
      `A save of ${areaTitle(area)} is under way or was interrupted (drift/journal.json).`,
      'interrupted',
    );
  return {
    key: `${area.name}\0${stats.map(stampOf).join()}`,
    settled: stats.every((file) => !file || isAtRest(file, now)),
  };
}
