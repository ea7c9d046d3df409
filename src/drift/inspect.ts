import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Area, dataPath, GRAPH_FILE, META_FILE } from '../area/area';
import { withCommittedHashes } from '../area/committed';
import {
  type DataFiles,
  type Edition,
  parseOptionalObject,
  tryParseEdition,
  versionId,
  versionOf,
} from '../area/data-files';
import { readWatchedSnapshot } from '../area/snapshots';
import { readState } from '../area/state';
import type { Damage } from '../graph/damage';
import { nodesByFile } from '../graph/model';
import { adoptEntry, Store, withExactHashes } from '../graph/store';
import { hasOwnCopy, readOwnCopy } from '../memory/copies';
import { findDamage } from '../memory/damage';
import { learnEdition, learnFiles, learnHistory, learnOldSnapshots, type Pupil } from '../memory/learn';
import type { Memory } from '../memory/memory';
import { lazy } from '../system/collections';
import { readStats } from '../system/files';
import { pathKey } from '../system/paths';
import { stampOf } from '../system/stamp';
import { type Baseline, summariseEdition } from './baseline';
import type { Difference } from './comparison';
import type { Scope } from './scope';

// A graph that someone else wrote is compared with memory, and memory learns what is sound in it.

/** A graph, and how it differs from the work tree. */
export interface Subject {
  readonly area: Area;
  readonly baseline: Baseline;
  readonly now: Difference;
  /** Compares the work tree with another version of the graph. */
  readonly compare: (baseline: Baseline) => Promise<Difference>;
  /**
   * Set while git or an agent waits. Then nothing is parsed, and git's history is read only where nodes are
   * missing.
   */
  readonly deadline?: number | undefined;
}

export interface Inspection {
  readonly damage: Damage | null;
  /** The graph as it should be, with a hash for each file that git has one for. */
  readonly mended: Edition;
  /** No further look could find anything, so that memory knows this version from now on. */
  readonly isSound: boolean;
}

export function createPupil(area: Area, memory: Memory, deadline?: number): Pupil {
  if (WITH_PARSER && !deadline)
    return {
      area,
      memory,
      judge: async (restamps) => (await import('./restamps')).judgeRestamps(area, restamps),
    };
  return { area, memory };
}

/** Whether git tracks the graph. */
export function isCommitted(area: Area, scope: Scope | undefined): boolean {
  return scope?.listing?.isTracked(dataPath(area, GRAPH_FILE)) ?? false;
}

/** Changes when a shallow clone is deepened; '' in any other. */
export function stampShallow({ repository }: Area): string {
  const stats = repository && readStats(path.join(repository.commonDir, 'shallow'));
  return stats ? stampOf(stats) : '';
}

/** Finds and mends a graph's damage. Memory learns on the way, and the caller saves it. */
export async function inspect(subject: Subject, found: Edition, memory: Memory): Promise<Inspection> {
  const { area, baseline, now, deadline } = subject;
  const written = { ...found, store: withExactHashes(found.store, now.exactHashes) };
  const version = versionId(baseline.version);
  const commit = baseline.commit ?? undefined;
  const pupil = createPupil(area, memory, deadline);
  await learnOldSnapshots(pupil);
  if (memory.knowsVersion(version))
    return { damage: null, mended: await withCommittedHashes(area, written, commit), isSound: true };

  // What we saved ourselves is sound. Format 1 had no seal, and noted that version in settled.json.
  if (baseline.isSealed || readState(area, 'settled.json').version === version) {
    const edition = await withCommittedHashes(area, written, commit);
    learnEdition(memory, edition, { origin: 'met' });
    memory.noteVersion(version);
    return { damage: null, mended: edition, isSound: true };
  }

  const copy = hasOwnCopy(area) ? readOwnCopy(area) : readWatchedSnapshot(area);
  if (versionId(versionOf(copy)) !== version) await learnFiles(pupil, copy, Date.now(), 'met');
  const isTracked = isCommitted(area, now.scope);
  const skipsHistory = isTracked && deadline !== undefined && baseline.bare.length === 0;
  if (isTracked && !skipsHistory) await learnHistory(pupil, deadline);

  const last = lazy(() => tryParseEdition(area, copy));
  const unstamped = findUnstamped(written, baseline, last);
  const edition = await withCommittedHashes(
    area,
    { ...written, store: written.store.patched(unstamped, written.store.pending) },
    commit,
  );
  const owed = now.uncovered.length > 0 ? await listOwed(subject, copy, last()) : new Set();
  const comparison = await findDamage(edition, memory, {
    judge: pupil.judge,
    drifted: new Set(now.changes.map(({ path }) => pathKey(path))),
    uncovered: listNodeless(subject, edition),
    wasOwed: (file) => owed.has(file),
    unstamped,
  });
  const { damage, writtenFor, isUnfinished } = comparison;
  const unjudged = pupil.judge ? [] : [...writtenFor.keys()];
  const doubtful = new Set([...comparison.doubtful, ...unjudged]);
  // Only history shows whether a merge has paired one side's nodes with the other's fingerprint.
  if (!skipsHistory) learnEdition(memory, comparison.mended, { origin: 'met', writtenFor, doubtful });
  const lacksHistory = skipsHistory || (isTracked && now.uncovered.length > 0 && stampShallow(area) !== '');
  const isSound = !damage && !isUnfinished && !lacksHistory && unjudged.length === 0;
  if (isSound) memory.noteVersion(version);
  const mended = damage?.skippedFiles.length ? withCommitOf(last(), comparison.mended) : comparison.mended;
  return { damage, mended, isSound };
}

/** The files that are there and have no node, each with the hashes of the text that it should have one for. */
function listNodeless({ baseline, now }: Subject, { store }: Edition): Map<string, readonly string[]> {
  const edited = new Set(
    now.changes.flatMap(({ path, kind }) => (kind === 'modified' ? [pathKey(path)] : [])),
  );
  return new Map(
    [...now.uncovered, ...baseline.bare.filter((file) => edited.has(pathKey(file)))].map((file) => {
      const hash = store.get(file)?.hash;
      return [pathKey(file), hash ? [hash] : now.readHashes(file)];
    }),
  );
}

/** The fingerprints that the last sound graph had for files whose nodes are still the same. */
function findUnstamped(
  { graph, store }: Edition,
  { unhashed }: Baseline,
  last: () => Edition | undefined,
): Map<string, Record<string, unknown>> {
  const earlier = unhashed.length > 0 ? last() : undefined;
  if (!earlier) return new Map();
  const [olds, news] = [nodesByFile(earlier.graph), nodesByFile(graph)];
  return new Map(
    unhashed.flatMap((file) => {
      const { hash, raw } = earlier.store.get(file) ?? {};
      const isSame = !store.pending.includes(file) && isDeepStrictEqual(olds.get(file), news.get(file));
      return hash && isSame ? [[file, adoptEntry(file, hash, raw)]] : [];
    }),
  );
}

/** The files that were new to the last sound graph. */
async function listOwed(
  { compare }: Subject,
  copy: DataFiles,
  last: Edition | undefined,
): Promise<Set<string>> {
  const baseline = last && summariseEdition(last, parseOptionalObject(copy[META_FILE]), versionOf(copy));
  const { changes = [] } = (baseline && (await compare(baseline).catch(() => undefined))) ?? {};
  return new Set(changes.flatMap(({ path, kind }) => (kind === 'added' ? [pathKey(path)] : [])));
}

/**
 * The mended graph, at the commit of the last sound one. The plugin looks for its work in the commits since,
 * and would otherwise never see the files that it skipped.
 */
function withCommitOf(last: Edition | undefined, mended: Edition): Edition {
  if (!last?.store.raw.gitCommitHash) return mended;
  const { store } = mended;
  const gone = [...last.store.entries.keys(), ...last.store.pending].filter((file) => !store.get(file));
  const { raw } = store.patched(new Map(), [...store.pending, ...gone]);
  return { ...mended, store: new Store({ ...raw, gitCommitHash: last.store.raw.gitCommitHash }) };
}
