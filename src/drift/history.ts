// How a refresh by someone else is caught.
//
// A check that finds an area stale keeps a snapshot, and watches it. When the graph has become another
// version, that one is compared with the snapshot, once:
// - If we wrote it, git put it there, it was rebuilt, or no harm was done, the watch moves on.
// - Otherwise the graph is mended in memory and kept as a snapshot, which is watched from then on.
//   Checks measure drift from it, a repair saves it, and a further refresh is compared with it.
//   The damaged version's own snapshot notes that watch, for when git takes the version away and brings it back.
import { type Area, dataPath, gitPath, GRAPH_FILE, STORE_FILE } from '../area/area';
import { readDataFiles, rewrittenMeanwhile, type Version, versionId, versionOf } from '../area/data-files';
import { type Edition, editionOf, parseEdition } from '../area/edition';
import { listSnapshots, MENDED, notesOf, SEEN_STALE, type Snapshot, takeSnapshot } from '../area/snapshots';
import { hasStateFolder } from '../area/state';
import { isSettled, readWatch, type Watch, writeWatch } from '../area/watch';
import { WorkTree } from '../area/work-tree';
import { NO_CACHE } from '../system/cache';
import { cameFromGit } from '../system/git/queries';
import { pathKey } from '../system/paths';
import type { Aftermath, WorkTreeFacts } from './aftermath';
import type { Difference } from './comparison';
import { FileHashes } from './file-hashes';
import type { GitView } from './git-view';

export interface History {
  readonly version: string;
  readonly watch: Watch | undefined;
  readonly aftermath?: Aftermath | undefined;
  /** The plugin saves its graph first. Until the store follows, it is too early to draw conclusions. */
  readonly unfinished?: boolean;
}

/** What has happened to the graph since it was last watched. It writes nothing. */
export async function readHistory(
  area: Area,
  current: Version,
  now: Difference,
  view: GitView | undefined,
): Promise<History> {
  const version = versionId(current);
  const watch = readWatch(area);
  const harmless = { version, watch };
  if (!hasStateFolder(area) || watch?.version === version || isSettled(area, version)) return harmless;

  const snapshots = listSnapshots(area);
  const newestOf = (wanted: string): Snapshot | undefined =>
    snapshots.find((snapshot) => snapshot.version === wanted);
  const seen = newestOf(version);
  const known = [watch, seen && notesOf(area, seen).watch].find((some) => some?.mends?.version === version);
  if (known?.mends) {
    const mended = editionOf(area, newestOf(known.version));
    return { ...harmless, aftermath: mended && { damage: known.mends.damage, mended } };
  }
  if (!watch) return harmless;
  const seenBefore = snapshots.some(
    (snapshot) => snapshot.version === version && !notesOf(area, snapshot).watch,
  );
  if (seenBefore || (await wasCheckedOut(area, now, view))) return harmless;

  const [before, after] = [editionOf(area, newestOf(watch.version)), presentEdition(area, version)];
  if (!before || !after) return harmless;
  const [{ findAftermath }, { Claims }] = await Promise.all([import('./aftermath'), import('./claims')]);
  const aftermath = await findAftermath(
    await Claims.of(area, before, view),
    await Claims.of(area, after, view),
    factsOf(area, now),
  );
  return { ...harmless, aftermath, unfinished: versionOf(before.files).store === current.store };
}

/** Keeps the snapshots that a later comparison needs, and moves the watch. Returns it. */
export async function recordHistory(
  area: Area,
  history: History,
  isStale: boolean,
): Promise<Watch | undefined> {
  const { version, watch, aftermath } = history;
  if (history.unfinished || (aftermath && watch?.mends?.version === version)) return watch;
  let next: Watch | undefined;
  if (aftermath) {
    const { files } = aftermath.mended;
    const mended = versionId(versionOf(files));
    if (!listSnapshots(area).some((snapshot) => snapshot.version === mended))
      await takeSnapshot(area, files, MENDED);
    next = { version: mended, mends: { version, damage: aftermath.damage } };
  } else if (isStale || watch?.version === version) {
    next = { version };
  }
  if (next && (isStale || aftermath) && !hasRecentSnapshot(area, version)) {
    const files = readDataFiles(area);
    if (versionId(versionOf(files)) !== version) return watch;
    await takeSnapshot(area, files, SEEN_STALE, { watch: aftermath && next });
  }
  if (aftermath || next?.version !== watch?.version) writeWatch(area, next);
  return next;
}

/** Snapshots from before the last command do not count: an undo goes by their order. */
function hasRecentSnapshot(area: Area, version: string): boolean {
  const last = listSnapshots(area).find(
    (snapshot) =>
      snapshot.version === version || (snapshot.cause !== SEEN_STALE && snapshot.cause !== MENDED),
  );
  return last?.version === version;
}

/** Undefined if it is in a foreign schema. */
function presentEdition(area: Area, version: string): Edition | undefined {
  const files = readDataFiles(area);
  if (versionId(versionOf(files)) !== version) throw rewrittenMeanwhile(area);
  try {
    return parseEdition(area, files);
  } catch {
    return undefined;
  }
}

async function wasCheckedOut(area: Area, { scope }: Difference, view: GitView | undefined): Promise<boolean> {
  const tracked = [GRAPH_FILE, STORE_FILE]
    .map((name) => dataPath(area, name))
    .filter((file) => scope.listing?.isTracked(file));
  if (!view || tracked.length === 0) return false;
  const answers = await Promise.all(tracked.map((file) => cameFromGit(view.git, gitPath(area, file))));
  return answers.every(Boolean);
}

function factsOf(area: Area, { changes, scope }: Difference): WorkTreeFacts {
  const tree = new WorkTree(area.dir);
  const hashes = new FileHashes(tree, NO_CACHE);
  const drifted = new Set(changes.map((change) => pathKey(change.path)));
  const orElse = <T>(fallback: T, read: () => T | undefined): T => {
    try {
      return read() ?? fallback;
    } catch {
      return fallback;
    }
  };
  return {
    isDrifted: (file) => drifted.has(file),
    exists: (file) => orElse(true, () => tree.kindOf(file) !== 'absent'),
    hashesOf: (file) => orElse<readonly string[]>([], () => hashes.all(file)),
    inScope: (files) => scope.within(files),
  };
}
