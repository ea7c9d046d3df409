import type { Area } from '../area/area';
import { readState, removeState, writeState } from '../area/state';
import { stringsOf } from '../system/json';
import type { AreaDrift, Change } from './types';

export const SNOOZE_FILE = 'snooze.json';

/** Silences an area until a file drifts that is not among its present changes. */
export function snooze({ area, changes }: AreaDrift): void {
  writeState(area, SNOOZE_FILE, { paths: changes.map((change) => change.path) });
}

export function endSnooze(area: Area): void {
  removeState(area, SNOOZE_FILE);
}

export function isSnoozed(area: Area, changes: readonly Change[]): boolean {
  if (changes.length === 0) return false;
  const snoozed = new Set(stringsOf(readState(area, SNOOZE_FILE).paths));
  return changes.every((change) => snoozed.has(change.path));
}
