import { isDeepStrictEqual } from 'node:util';
import type { Area } from '../area/area';
import { readState, removeState, writeState } from '../area/state';
import { isObject, stringsOf, textOf } from '../system/json';
import type { AreaDrift, Change } from './types';

export const SNOOZE_FILE = 'snooze.json';

/** A change, with its level where it has been judged. */
type Seen = Change & { readonly level?: 'COSMETIC' | 'STRUCTURAL' };

interface Snooze {
  readonly paths: readonly string[];
  /** Those that were cosmetic edits. */
  readonly cosmetic: readonly string[];
  /** Each file's hash when it was last seen snoozed; '' for a deleted one. */
  readonly hashes: Readonly<Record<string, string>>;
  /**
   * The changes have gone, which may be a revert or just a branch switch. Only the very same texts bring
   * the snooze back, so that it never hides a new edit.
   */
  readonly suspended: boolean;
}

/** Silences an area until another file drifts, or one of its cosmetic edits turns structural. */
export function snooze({ area, changes }: AreaDrift<Seen>): void {
  writeState(area, SNOOZE_FILE, {
    paths: changes.map((change) => change.path),
    cosmetic: changes.filter((change) => change.level === 'COSMETIC').map((change) => change.path),
    hashes: listHashes(changes),
    suspended: false,
  } satisfies Snooze);
}

export function endSnooze(area: Area): void {
  removeState(area, SNOOZE_FILE);
}

/** Whether the user has snoozed all of these changes. Without levels, a cosmetic edit is taken to be one still. */
export function isSnoozed(area: Area, changes: readonly Seen[]): boolean {
  if (changes.length === 0) return false;
  const { hashes, suspended, ...lists } = readSnooze(area);
  const [paths, cosmetic] = [new Set(lists.paths), new Set(lists.cosmetic)];
  return changes.every((change) => {
    if (!paths.has(change.path)) return false;
    if (change.level === 'STRUCTURAL' && cosmetic.has(change.path)) return false;
    const last = hashes[change.path] ?? '';
    return !suspended || (change.hashes.length > 0 ? change.hashes.includes(last) : last === '');
  });
}

/** Lets a snooze follow a check: it notes the texts, is suspended, or ends because another file has drifted. */
export function followSnooze({ area, changes, snoozed }: AreaDrift): void {
  const old = readSnooze(area);
  if (old.paths.length === 0) return;
  const drifted = new Set(changes.map((change) => change.path));
  if (!snoozed && old.paths.every((file) => drifted.has(file)) && !old.suspended) {
    endSnooze(area);
    return;
  }
  const hashes = { ...old.hashes, ...(snoozed && listHashes(changes)) };
  const next = { ...old, hashes, suspended: !snoozed };
  if (!isDeepStrictEqual(next, old)) writeState(area, SNOOZE_FILE, next);
}

function listHashes(changes: readonly Change[]): Record<string, string> {
  return Object.fromEntries(changes.map(({ path, hashes }) => [path, hashes[0] ?? '']));
}

function readSnooze(area: Area): Snooze {
  const { paths, cosmetic, hashes, suspended } = readState(area, SNOOZE_FILE);
  const written = Object.entries(isObject(hashes) ? hashes : {});
  return {
    paths: stringsOf(paths),
    cosmetic: stringsOf(cosmetic),
    hashes: Object.fromEntries(written.map(([file, hash]) => [file, textOf(hash)])),
    suspended: suspended === true,
  };
}
