import { type Area, cacheOf } from '../area/area';
import { type DataFiles, versionId, versionOf } from '../area/data-files';
import type { Slot } from '../system/cache';
import { NO_TRAILS, type Trails } from './assembly/trails';
import type { Draft } from './draft';

// Trails in the cache. They are kept under one version of the data files, and are gone once another program
// changes those.

export function readTrails({ area, files, drift }: Draft): Trails {
  return (drift.damage ? undefined : slotOf(area).read(versionId(versionOf(files)))) ?? NO_TRAILS;
}

export function keepTrails(area: Area, files: DataFiles, trails: Trails): void {
  slotOf(area).write(versionId(versionOf(files)), trails);
}

function slotOf(area: Area): Slot<Trails> {
  return cacheOf(area).slot('trails');
}
