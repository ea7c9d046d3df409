import { type Area, dataPath, gitPath, GRAPH_FILE, STORE_FILE } from '../area/area';
import {
  type DataFiles,
  parseGraph,
  parseStore,
  readDataFiles,
  versionId,
  versionOf,
} from '../area/data-files';
import { listSnapshots, readSnapshot } from '../area/snapshots';
import { isSettled, type Watch } from '../area/watch';
import { GraphComparison } from '../graph/compare';
import type { Edge, Graph } from '../graph/model';
import type { Store } from '../graph/store';
import { UserError } from '../system/errors';
import type { Git } from '../system/git';
import { cameFromGit } from '../system/git-queries';
import { textOf } from '../system/json';
import { pathKey } from '../system/paths';
import { type Baseline, baselineOfFiles } from './baseline';
import type { Difference } from './comparison';
import type { Change, Damage, EdgeName } from './types';

/** What someone else's refresh did to a graph, with all that it takes to mend it. */
export interface Aftermath {
  readonly before: { readonly graph: Graph; readonly store: Store | undefined; readonly baseline: Baseline };
  /** The skipped files, as the changes that they still are. */
  readonly skipped: readonly Change[];
  /** Files that get their old nodes back. */
  readonly lostNodes: readonly string[];
  readonly lostFingerprints: readonly string[];
  readonly lostEdges: readonly Edge[];
  /** Dropped edges that cannot come back, because their target is gone. */
  readonly targetGone: readonly Edge[];
}

export interface Evidence {
  readonly watch: Watch;
  readonly version: string;
  /** The files against the present baseline. */
  readonly now: Difference;
  readonly git: Git | undefined;
  compareWith(baseline: Baseline): Promise<Difference>;
}

/** Compares the graph with the watched snapshot. Undefined if no refresh lies between the two. */
export async function findAftermath(area: Area, evidence: Evidence): Promise<Aftermath | undefined> {
  const { watch, version, now } = evidence;
  if (watch.version === version || isSettled(area, version)) return undefined;
  if (watch.refreshedTo !== version && (await wasCheckedOut(area, evidence))) return undefined;
  const snapshot = listSnapshots(area).find((candidate) => candidate.version === watch.version);
  const files = readDataFiles(area);
  if (versionId(versionOf(files)) !== version) {
    throw new UserError(`The graph of ${area.name} is being rewritten. Check again in a moment.`);
  }
  const before = snapshot && parsePair(area, () => readSnapshot(area, snapshot));
  const after = parsePair(area, () => files);
  if (!before || !after) return undefined;

  // Against the old baseline, the changes are the work that the refresh had to do.
  const work = (await evidence.compareWith(before.baseline)).changes;
  const changed = new Set(work.map((change) => pathKey(change.path)));
  const graphs = new GraphComparison(before.graph, after.graph);
  const unchanged = graphs.files.filter((file) => !changed.has(file));
  if (unchanged.filter((file) => graphs.fateOf(file) === 'rewritten').length > unchanged.length / 2) {
    return undefined;
  }

  const wasAnalysed = (file: string): boolean =>
    changed.has(file) && ['rewritten', 'fewer'].includes(graphs.fateOf(file));
  const stillListed = new Set(now.changes.map((change) => `${change.path}\0${change.graphHash ?? ''}`));
  const open = work.filter((change) => change.kind !== 'deleted' && !wasAnalysed(pathKey(change.path)));
  const skipped = open.filter(
    (change) =>
      !stillListed.has(`${change.path}\0${change.graphHash ?? ''}`) ||
      graphs.fateOf(pathKey(change.path)) === 'none',
  );

  const shrunk = unchanged.filter((file) => ['fewer', 'none'].includes(graphs.fateOf(file)));
  const unprinted = before.baseline.paths.filter(
    (file) => !changed.has(pathKey(file)) && !after.store?.get(file)?.hash,
  );
  const inScope = await now.scope.within([...shrunk, ...unprinted]);
  const emptied = skipped
    .map((change) => pathKey(change.path))
    .filter((file) => graphs.fateOf(file) === 'none');
  const lostNodes = new Set([...shrunk.filter((file) => inScope.has(file)), ...emptied]);
  const { restorable, targetGone } = graphs.droppedEdges(wasAnalysed, (file) => lostNodes.has(file));
  return {
    before,
    skipped,
    lostNodes: [...lostNodes],
    lostFingerprints: unprinted.filter((file) => inScope.has(file)),
    lostEdges: restorable,
    targetGone,
  };
}

/** Null if the refresh did no harm. */
export function damageOf({ skipped, lostNodes, lostFingerprints, lostEdges }: Aftermath): Damage | null {
  const skippedFiles = skipped.map((change) => change.path);
  const skippedKeys = new Set(skippedFiles.map(pathKey));
  const lostFiles = [...new Set([...lostNodes, ...lostFingerprints])]
    .filter((file) => !skippedKeys.has(file))
    .sort();
  if (skippedFiles.length + lostFiles.length + lostEdges.length === 0) return null;
  return { skippedFiles, lostEdges: lostEdges.map(nameOfEdge), lostFiles };
}

export function nameOfEdge({ source, target, type }: Edge): EdgeName {
  return { source, target, type: textOf(type) };
}

async function wasCheckedOut(area: Area, { git, now }: Evidence): Promise<boolean> {
  const tracked = [GRAPH_FILE, STORE_FILE]
    .map((name) => dataPath(area, name))
    .filter((file) => now.scope.listing?.isTracked(file));
  if (!git || tracked.length === 0) return false;
  const answers = await Promise.all(tracked.map((file) => cameFromGit(git, gitPath(area, file))));
  return answers.every(Boolean);
}

/** Undefined unless there is a graph, and all can be read. */
function parsePair(area: Area, read: () => DataFiles): Aftermath['before'] | undefined {
  try {
    const files = read();
    const graph = files[GRAPH_FILE] && parseGraph(area, files[GRAPH_FILE]);
    const store = files[STORE_FILE] && parseStore(area, files[STORE_FILE]);
    return graph && { graph, store, baseline: baselineOfFiles(files, store, graph) };
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
