import { GRAPH_FILE, STORE_FILE } from '../area/area';
import type { Edition } from '../area/edition';
import { GraphComparison } from '../graph/compare';
import { type Damage, nameOfEdge } from '../graph/damage';
import { withEdgesRestored, withFilesRestored } from '../graph/restore';
import { newEntry, Store } from '../graph/store';
import { isObject, type JsonObject } from '../system/json';
import type { Claims } from './claims';

/** What the work tree can add to a comparison of two graphs. Files are `pathKey`s. */
export interface WorkTreeFacts {
  /** Differs from what the later graph claims for it. */
  isDrifted(file: string): boolean;
  exists(file: string): boolean;
  /** The file's `Hashes`; none if it is not there. */
  hashesOf(file: string): readonly string[];
  inScope(files: readonly string[]): Promise<ReadonlySet<string>>;
}

/** What a refresh did wrong, and the graph as it should have left it. */
export interface Aftermath {
  readonly damage: Damage;
  readonly mended: Edition;
}

/**
 * - `analysed`: its text changed, and so did its nodes.
 * - `skipped`: the graph now claims a text for it that nobody looked at.
 * - `lost`: its text is the same, and it lost nodes, its layer or its fingerprint.
 */
type Outcome = 'analysed' | 'skipped' | 'lost' | 'fine';

/**
 * Compares the graphs before and after a refresh. What each one claims decides, and the work tree as
 * little as possible: the user may have switched branches since. Undefined if no harm was done.
 */
export async function findAftermath(
  before: Claims,
  after: Claims,
  tree: WorkTreeFacts,
): Promise<Aftermath | undefined> {
  const graphs = new GraphComparison(before.edition.graph, after.edition.graph);
  const hasSameText = (file: string): boolean => {
    const [was, now] = [before.hashesOf(file), after.hashesOf(file)];
    const overlap = (a: readonly string[], b: readonly string[]): boolean =>
      a.some((hash) => b.includes(hash));
    if (was.length === 0 || now.length === 0 || overlap(was, now)) return true;
    // Two hashes of one text with other line ends.
    return overlap(was, tree.hashesOf(file)) && overlap(now, tree.hashesOf(file));
  };

  const outcomeOf = (file: string): Outcome => {
    const fate = graphs.fateOf(file);
    if (!before.covers(file)) {
      if (fate !== 'same') return 'analysed';
      return (after.covers(file) || after.leavesOut(file)) && !before.leavesOut(file) ? 'skipped' : 'fine';
    }
    const wasRemoved = !tree.exists(file) || (before.commitHas(file) && !after.commitHas(file));
    if (!after.covers(file)) return wasRemoved ? 'fine' : 'lost';
    if (!hasSameText(file)) return fate === 'same' || fate === 'none' ? 'skipped' : 'analysed';
    if (tree.isDrifted(file) && (fate === 'rewritten' || fate === 'fewer')) return 'analysed';
    const lostPrint = before.entryOf(file)?.hash && !after.entryOf(file)?.hash && fate !== 'rewritten';
    return !wasRemoved && (lostPrint || fate === 'fewer' || fate === 'none' || graphs.lostLayer(file))
      ? 'lost'
      : 'fine';
  };

  // An incremental run has no reason to look at these. A run that rewrote most of them was a rebuild.
  const bystanders = graphs.files.filter(
    (file) => before.blobOf(file) === after.blobOf(file) && hasSameText(file) && !tree.isDrifted(file),
  );
  if (bystanders.filter((file) => graphs.fateOf(file) === 'rewritten').length > bystanders.length / 2)
    return undefined;

  const outcomes = new Map(
    [...new Set([...before.files, ...after.files])].map((file) => [file, outcomeOf(file)]),
  );
  const having = (outcome: Outcome): string[] =>
    [...outcomes.keys()].filter((file) => outcomes.get(file) === outcome).sort();
  const inScope = await tree.inScope([...having('skipped'), ...having('lost')]);
  const [skippedFiles = [], lostFiles = []] = (['skipped', 'lost'] as const).map((outcome) =>
    having(outcome).filter((file) => inScope.has(file)),
  );
  const returning = new Set(
    [...skippedFiles, ...lostFiles].filter(
      (file) => graphs.fateOf(file) !== 'same' || graphs.lostLayer(file),
    ),
  );
  const { restorable, targetGone } = graphs.droppedEdges(
    (file) => outcomes.get(file) === 'analysed',
    (file) => returning.has(file),
  );
  if (skippedFiles.length + lostFiles.length + restorable.length === 0) return undefined;

  const from = before.edition.graph;
  const graph = withEdgesRestored(
    withFilesRestored(after.edition.graph, [{ from, files: returning }]),
    from,
    restorable,
  );
  const store = mendedStore(before, after, skippedFiles, lostFiles);
  const bytes = (value: JsonObject): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
  return {
    damage: {
      skippedFiles,
      lostEdges: restorable.map(nameOfEdge),
      lostFiles,
      targetGone: targetGone.map(nameOfEdge),
    },
    mended: {
      graph,
      store,
      files: { ...after.edition.files, [GRAPH_FILE]: bytes(graph), [STORE_FILE]: store && bytes(store.raw) },
    },
  };
}

function mendedStore(
  before: Claims,
  after: Claims,
  skipped: readonly string[],
  lost: readonly string[],
): Store | undefined {
  const entryFrom = (claims: Claims, file: string): JsonObject | null => {
    const [raw, [hash]] = [claims.entryOf(file)?.raw, claims.hashesOf(file)];
    if (!hash) return null;
    return isObject(raw) && claims.entryOf(file)?.hash ? raw : newEntry(file, hash, 0);
  };
  // The commit may go back, and then it no longer speaks for the files that have nodes and no entry.
  const pinned = after.unhashed.map(
    (file) => [file, entryFrom(after.hashesOf(file).length > 0 ? after : before, file)] as const,
  );
  const entries = new Map([
    ...pinned,
    ...[...skipped, ...lost].map((file) => [file, entryFrom(before, file)] as const),
  ]);
  const store = after.edition.store ?? new Store({ version: '1.0.0', gitCommitHash: after.commit ?? '' });
  // Under the earlier commit, a file that the refresh removed would come back as one that the build left out.
  const removed = before.files.filter((file) => before.covers(file) && !entries.has(file));
  const stillOwed = [...(before.edition.store?.pending ?? []), ...store.pending, ...removed].filter(
    (file) => !after.covers(file),
  );
  const patched = store.patched(entries, [...stillOwed, ...skipped.filter((file) => !before.covers(file))]);
  if (patched.entries.size === 0) return after.edition.store;
  // The plugin finds its work in the commits since the store's.
  return skipped.length > 0 && before.commit
    ? new Store({ ...patched.raw, gitCommitHash: before.commit })
    : patched;
}
