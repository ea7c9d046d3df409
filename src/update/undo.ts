import type { Area } from '../area/area';
import { digestOf, readDataFiles, SAVED_FILES, versionId, versionOf } from '../area/data-files';
import {
  listSnapshots,
  MENDED,
  MID_REFRESH,
  notesOf,
  readSnapshot,
  SEEN_STALE,
  type Snapshot,
  UNDONE,
} from '../area/snapshots';
import { isSettled, readWatch } from '../area/watch';
import { checkArea } from '../drift/check';
import type { AreaDrift } from '../drift/types';
import { UserError } from '../system/errors';
import { areaArgument, commandLine } from '../system/invocation';
import { finishOpenSave, saveFiles } from './save';

export interface UndoPoint {
  readonly id: number;
  /** ISO time. */
  readonly createdAt: string;
  /** "before sync" */
  readonly label: string;
}

export interface UndoResult {
  readonly point: UndoPoint;
  /** False if the files were already as the snapshot has them. */
  readonly changed: boolean;
  readonly drift: AreaDrift;
}

/** Newest first. */
export function undoPoints(area: Area): UndoPoint[] {
  return listSnapshots(area).map((snapshot) => pointOf(area, snapshot));
}

/** Puts back a snapshot, byte for byte: by default the state before the last command. This too can be undone. */
export async function undo(
  area: Area,
  { to }: { readonly to?: number | undefined } = {},
): Promise<UndoResult> {
  await finishOpenSave(area);
  const before = readDataFiles(area);
  const version = versionId(versionOf(before));
  const snapshot = listSnapshots(area).find((candidate) =>
    to === undefined
      ? candidate.cause !== MID_REFRESH &&
        candidate.cause !== MENDED &&
        !(candidate.cause === SEEN_STALE && candidate.version === version)
      : candidate.id === to,
  );
  if (!snapshot) {
    throw new UserError(
      to === undefined
        ? `There is nothing to undo in ${area.name}.`
        : `${area.name} has no snapshot ${to}. To see those that it has: ${commandLine('undo', areaArgument(area), '--list')}`,
    );
  }

  const point = pointOf(area, snapshot);
  const after = readSnapshot(area, snapshot);
  const changed = SAVED_FILES.some((name) => digestOf(after[name]) !== digestOf(before[name]));
  if (changed) {
    const watch = readWatch(area);
    const notes = { watch: watch?.version === version || isSettled(area, version) ? undefined : watch };
    const cause = snapshot.cause === UNDONE ? 'redo' : UNDONE;
    await saveFiles(area, { cause, before, after, notes, watch: notesOf(area, snapshot).watch });
  }
  return { point, changed, drift: await checkArea(area, { markers: 'write' }) };
}

function pointOf(area: Area, snapshot: Snapshot): UndoPoint {
  const labels: Record<string, string> = {
    [SEEN_STALE]: 'when it was found stale',
    [MENDED]: 'as a repair would leave it',
    [MID_REFRESH]: 'as the agent left it',
  };
  const label = labels[snapshot.cause] ?? `before ${snapshot.cause}`;
  return { id: snapshot.id, createdAt: notesOf(area, snapshot).createdAt, label };
}
