import { textOf } from '../system/json';
import type { Area } from './area';
import { readState, removeState, writeState } from './state';

const WATCH_FILE = 'watch.json';
export const SETTLED_FILE = 'settled.json';

/** The version of a graph that was last seen stale. Whatever replaces it is compared with its snapshot. */
export interface Watch {
  readonly version: string;
  /** A later version that is known to come from a refresh, and not from git. */
  readonly refreshedTo?: string;
}

export function readWatch(area: Area): Watch | undefined {
  const { version, refreshedTo } = readState(area, WATCH_FILE);
  return typeof version === 'string' ? { version, refreshedTo: textOf(refreshedTo) } : undefined;
}

export function writeWatch(area: Area, watch: Watch): void {
  writeState(area, WATCH_FILE, { ...watch });
}

export function endWatch(area: Area): void {
  removeState(area, WATCH_FILE);
}

/** Records that a version needs no comparison: we wrote it, or the user vouched for it. */
export function settle(area: Area, version: string | null): void {
  writeState(area, SETTLED_FILE, { version });
}

export function isSettled(area: Area, version: string): boolean {
  return readState(area, SETTLED_FILE).version === version;
}
