import type { Area } from '../area/area';
import { type DataFiles, tryParseEdition, versionId, versionOf } from '../area/data-files';
import { assertUnchanged, completeJournal, hasOpenJournal, replaceFiles } from '../area/journal';
import { type SnapshotNotes, takeSnapshot } from '../area/snapshots';
import { makeStateFolder, removeState } from '../area/state';
import { withLock } from '../system/lock';

export interface Save extends Omit<SnapshotNotes, 'after'> {
  /** The command, which names the snapshot. */
  readonly cause: string;
  /** The files as they were read. If they have changed since, nothing is saved. */
  readonly before: DataFiles;
  readonly after: DataFiles;
}

/** The one way in which a graph or a store changes. */
export function saveFiles(area: Area, { cause, before, after, ...notes }: Save): Promise<void> {
  return whileLocked(area, async () => {
    assertUnchanged(area, before);
    await takeSnapshot(area, before, cause, { ...notes, after: versionId(versionOf(after)) });
    replaceFiles(area, before, after);
    // A hook of format 1 would compare our graph with the snapshot that this names, and see damage.
    removeState(area, 'watch.json');
  });
}

/** Whether there are data files, and they cannot be read as a graph. */
export function isBroken(area: Area, files: DataFiles): boolean {
  return Object.values(files).some(Boolean) && !tryParseEdition(area, files);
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
