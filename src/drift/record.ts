import { type Area, dataPath, MARKER_FILE } from '../area/area';
import { ABSENT, readDataFiles, versionId, versionOf } from '../area/data-files';
import { listSnapshots, SEEN_STALE, takeSnapshot } from '../area/snapshots';
import { endWatch, writeWatch } from '../area/watch';
import type { Examination } from './examine';
import { updateMarker } from './marker';
import { endSnooze } from './snooze';

/** Brings the marker and the snooze in line with a check's result. */
export function recordResult({ drift, listing }: Examination): void {
  if (drift.state === 'unknown') return;
  // Writing or deleting a tracked marker would show in `git status`.
  const tracked = listing?.isTracked(dataPath(drift.area, MARKER_FILE)) ?? false;
  if (!drift.markerDeleted && !tracked) updateMarker(drift);
  if (!drift.snoozed && !drift.degraded) endSnooze(drift.area);
}

/** Keeps a snapshot of a stale graph: a refresh that we do not see start may be about to damage it. */
export async function watchGraph({ drift, history }: Examination): Promise<void> {
  const { area, version } = drift;
  if (!history || !version || history.version.graph === ABSENT) return;
  const { watch, aftermath } = history;
  if (watch && drift.damage) {
    if (watch.refreshedTo !== version) writeWatch(area, { ...watch, refreshedTo: version });
    return;
  }
  // The plugin saves its graph first. Until the store follows, it is too early to call the refresh harmless.
  if (aftermath?.before.baseline.version.store === history.version.store) return;
  if (drift.state !== 'stale') {
    if (watch && watch.version !== version) endWatch(area);
    return;
  }
  if (!hasRecentSnapshot(area, version)) {
    const files = readDataFiles(area);
    if (versionId(versionOf(files)) !== version) return;
    await takeSnapshot(area, files, SEEN_STALE);
  }
  if (watch?.version !== version) writeWatch(area, { version });
}

/** Snapshots from before the last command do not count: an undo goes by their order. */
function hasRecentSnapshot(area: Area, version: string): boolean {
  const last = listSnapshots(area).find(
    (snapshot) => snapshot.version === version || snapshot.cause !== SEEN_STALE,
  );
  return last?.version === version;
}
