import type { Area } from '../area/area';
import { type DataFiles, versionId, versionOf } from '../area/data-files';
import { assertUnchanged, completeJournal, hasOpenJournal, replaceFiles } from '../area/journal';
import { type SnapshotNotes, takeSnapshot } from '../area/snapshots';
import { makeStateFolder } from '../area/state';
import { settle, type Watch, writeWatch } from '../area/watch';
import { withLock } from '../system/lock';

export interface Save {
  /** The command, which names the snapshot. */
  readonly cause: string;
  /** The files as they were read. If they have changed since, nothing is saved. */
  readonly before: DataFiles;
  readonly after: DataFiles;
  /** About `before`. */
  readonly notes: SnapshotNotes;
  /** Set if `after` is a damaged state that is being put back: the watch that goes with it. */
  readonly watch?: Watch | undefined;
}

/** The one way in which a graph or a store changes. */
export function saveFiles(area: Area, { cause, before, after, notes, watch }: Save): Promise<void> {
  return whileLocked(area, async () => {
    assertUnchanged(area, before);
    await takeSnapshot(area, before, cause, notes);
    settle(area, watch ? null : versionId(versionOf(after)));
    replaceFiles(area, before, after);
    writeWatch(area, watch);
  });
}

/** Completes a save that was interrupted, or waits for one that is under way. True if there was one. */
export async function finishOpenSave(area: Area): Promise<boolean> {
  return hasOpenJournal(area) && whileLocked(area, () => true);
}

/** Runs `work` under the area's lock, with no journal open. */
export function whileLocked<T>(area: Area, work: () => T | Promise<T>): Promise<T> {
  return withLock(makeStateFolder(area, 'lock'), () => {
    completeJournal(area);
    return work();
  });
}
