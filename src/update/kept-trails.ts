import { hash } from 'node:crypto';
import { type Area, sharedCacheOf } from '../area/area';
import { type DataFiles, versionId, versionOf } from '../area/data-files';
import type { Slot } from '../system/cache';
import { NO_TRAILS, type Trails } from './assembly/trails';
import type { Draft } from './draft';

// Trails in the cache, by the version of the data files that they lie behind. So they serve every worktree, and
// again after an undo or a switch of branches.

export function readTrails({ area, files, drift }: Draft): Trails {
  const version = versionId(versionOf(files));
  return (drift.damage ? undefined : slotOf(area, version).read(version)) ?? NO_TRAILS;
}

export function keepTrails(area: Area, files: DataFiles, trails: Trails): void {
  const version = versionId(versionOf(files));
  slotOf(area, version).write(version, trails);
}

/** Versions share 256 slots, which bounds the space that they take. */
function slotOf(area: Area, version: string): Slot<Trails> {
  return sharedCacheOf(area).slot(`trails ${hash('sha1', version).slice(0, 2)}`);
}
