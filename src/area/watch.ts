import { type Damage, parseDamage } from '../graph/damage';
import { isObject, textOf } from '../system/json';
import type { Area } from './area';
import { readState, removeState, writeState } from './state';

const WATCH_FILE = 'watch.json';
export const SETTLED_FILE = 'settled.json';

/** Names the snapshot that a graph written by someone else is compared with; see drift/history.ts. */
export interface Watch {
  readonly version: string;
  /** Set if the snapshot is the mended form of a damaged version. */
  readonly mends?: { readonly version: string; readonly damage: Damage } | undefined;
}

export function readWatch(area: Area): Watch | undefined {
  return parseWatch(readState(area, WATCH_FILE));
}

export function parseWatch(value: unknown): Watch | undefined {
  if (!isObject(value) || typeof value.version !== 'string') return undefined;
  const { version, mends } = value;
  if (!isObject(mends) || !isObject(mends.damage)) return { version };
  return { version, mends: { version: textOf(mends.version), damage: parseDamage(mends.damage) } };
}

/** Undefined ends the watch. */
export function writeWatch(area: Area, watch: Watch | undefined): void {
  if (watch) writeState(area, WATCH_FILE, { ...watch });
  else removeState(area, WATCH_FILE);
}

/** Records that a version needs no comparison: we wrote it, or the user vouched for it. */
export function settle(area: Area, version: string | null): void {
  writeState(area, SETTLED_FILE, { version });
}

export function isSettled(area: Area, version: string): boolean {
  return readState(area, SETTLED_FILE).version === version;
}
