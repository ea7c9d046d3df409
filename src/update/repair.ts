import type { Area } from '../area/area';
import { readDataFiles } from '../area/data-files';
import { SEEN_STALE, takeSnapshot } from '../area/snapshots';
import { settle, writeWatch } from '../area/watch';
import { checkArea } from '../drift/check';
import type { AreaDrift } from '../drift/types';
import type { Damage } from '../graph/damage';
import { UserError } from '../system/errors';
import { Draft } from './draft';
import { finishOpenSave } from './save';

export interface RepairResult {
  /** What was mended; null if there was no damage. */
  readonly repaired: Damage | null;
  readonly finishedSave: boolean;
  /** The area afterwards. */
  readonly drift: AreaDrift;
}

/** Undoes what someone else's refresh did wrong. It works by hash, and loads no parser. */
export async function repairArea(area: Area, cause = 'repair'): Promise<RepairResult> {
  const finishedSave = await finishOpenSave(area);
  const draft = await Draft.open(area);
  if (draft.drift.damage) await draft.save(cause);
  return {
    repaired: draft.drift.damage,
    finishedSave,
    drift: await checkArea(area, { markers: 'write' }),
  };
}

/** Takes the graph as it is, with whatever the last refresh did to it. `drift` is the area afterwards. */
export async function dismissDamage(area: Area): Promise<{ dismissed: Damage | null; drift: AreaDrift }> {
  await finishOpenSave(area);
  const { state, reason, version, damage } = await checkArea(area, { markers: 'none' });
  if (state === 'unknown') throw new UserError(reason);
  // The damaged version's last snapshot would bring the warning back after a branch switch.
  if (damage) await takeSnapshot(area, readDataFiles(area), SEEN_STALE);
  settle(area, version);
  writeWatch(area, undefined);
  return { dismissed: damage, drift: await checkArea(area, { markers: 'write' }) };
}
