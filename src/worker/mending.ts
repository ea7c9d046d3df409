// The updates that spend no tokens, each with the way back.
import { type Area, dataPath, gitPath } from '../area/area';
import { SAVED_FILES } from '../area/data-files';
import { listSnapshots, readManifest } from '../area/snapshots';
import type { AreaDrift } from '../drift/types';
import { Git, pathspecs } from '../system/git/git';
import { isMidOperation } from '../system/git/repository';
import { count, sentenceList } from '../system/text';
import { repairArea } from '../update/repair';
import { syncArea } from '../update/sync';
import { describeRepair, describeSync } from '../update/wording';

export interface Mended {
  /** What was done; empty if that was nothing. */
  readonly done: string;
  readonly drift: AreaDrift;
  /** The snapshot of the state before, unless that was broken. */
  readonly undoTo: number | undefined;
}

export interface SyncRequest {
  readonly area: Area;
  /** Also take in structural edits and new files, as facts. */
  readonly all?: boolean;
  /** Take in just these files, whatever their changes are. */
  readonly paths?: readonly string[];
  readonly consent?: boolean;
}

export function sync({ area, paths, ...options }: SyncRequest): Promise<Mended> {
  const chosen = new Set(paths);
  return withWayBack(area, async () => {
    const only = paths && { accept: paths, only: ({ path }: { path: string }) => chosen.has(path) };
    const result = await syncArea(area, { ...options, ...only });
    const synced = describeSync(result);
    return { done: synced && `synced ${synced}`, drift: result.report };
  });
}

export function repair(area: Area): Promise<Mended> {
  return withWayBack(area, async () => {
    const { repaired, restored, finishedSave, drift } = await repairArea(area);
    const gone = repaired?.targetGone.length ?? 0;
    const done = [
      finishedSave && 'an interrupted save was completed',
      restored.length > 0 && `${sentenceList(restored)} brought back`,
      repaired && describeRepair(repaired),
      gone > 0 && `${count(gone, 'edge')} left out, as the target is gone`,
    ];
    return { done: done.filter(Boolean).join(', '), drift };
  });
}

/** Why a sync that nobody has asked for should not run now, if it should not. */
export async function readObjection(area: Area): Promise<string | undefined> {
  const { repository } = area;
  if (!repository) return 'the area is not in git';
  const saved = SAVED_FILES.map((name) => gitPath(area, dataPath(area, name)));
  const tracked = await new Git(repository.top).records(['ls-files', '-z', ...pathspecs(saved)]);
  if (tracked.length > 0) return 'git tracks the data folder';
  return isMidOperation(repository) ? 'a git operation is under way' : undefined;
}

async function withWayBack(area: Area, mend: () => Promise<Omit<Mended, 'undoTo'>>): Promise<Mended> {
  const before = listSnapshots(area)[0]?.id;
  const mended = await mend();
  const [after] = listSnapshots(area);
  const isWayBack = after && after.id !== before && !readManifest(area, after).broken;
  return { ...mended, undoTo: isWayBack ? after.id : undefined };
}
