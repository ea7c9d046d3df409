import path from 'node:path';
import type { Owner } from '../agents/settings/commands';
import { isSettings, settingsPaths, withoutOurEntries } from '../agents/settings/files';
import { type Area, IGNORE_FILE } from '../area/area';
import { digestOf } from '../area/data-files';
import { areasAround } from '../area/locate';
import { withoutBlock } from '../hooks/edits/blocks';
import { isOurScript, TEAM_SCRIPTS } from '../hooks/layout';
import type { Original } from '../hooks/record';
import { isBlank } from '../hooks/scripts/hook-script';
import { hookPaths } from '../hooks/scripts/wiring';
import type { Site } from '../hooks/site';
import { uniqueBy } from '../system/collections';
import type { Repository } from '../system/git/repository';
import { relativeWithin } from '../system/paths';

/** Every path of a work tree that an install may write. */
export function workTreePaths(site: Site): string[] {
  const files = [...hookPaths(site), ...settingsPaths(site.repository)];
  // The top may be an area in a teammate's clone alone.
  const folders = new Set([
    site.repository.top,
    ...areasHolding(site.repository, files).map(({ dir }) => dir),
  ]);
  return [...files, ...[...folders].map((folder) => path.join(folder, IGNORE_FILE))];
}

/** The areas of this work tree in which any of these files lies. */
export function areasHolding({ top }: Repository, files: readonly string[]): Area[] {
  const folders = new Set(files.flatMap((file) => relativeWithin(top, path.dirname(file)) ?? []));
  return uniqueBy(
    [...folders].flatMap((folder) => areasAround(top, folder || '.')),
    ({ name }) => name,
  );
}

export function isTeamScript(file: string): boolean {
  return TEAM_SCRIPTS.some((name) => name === path.basename(file));
}

/** A file's text without what we put there; undefined if that was all of it. */
export function withoutOurs(
  file: string,
  text: string,
  owners: readonly Owner[] = ['clone', 'team'],
): string | undefined {
  if (isTeamScript(file)) return isOurScript(text) ? undefined : text;
  if (isSettings(file)) return withoutOurEntries(file, text, owners);
  const rest = withoutBlock(text);
  return rest !== text && isBlank(rest) ? undefined : rest;
}

export function isAllOurs(file: string, text: string | undefined): boolean {
  return text !== undefined && withoutOurs(file, text) === undefined;
}

/** The original of a file that we wrote, or where the user has edited it since, the file without our part. */
export function restored(
  file: string,
  current: Buffer | undefined,
  original: Original,
  owners?: readonly Owner[],
): Buffer | undefined {
  if (original.written === digestOf(current)) return original.bytes;
  const rest = current && withoutOurs(file, current.toString('latin1'), owners);
  if (rest !== undefined) return Buffer.from(rest, 'latin1');
  // A team's own script comes back even after a teammate has updated ours.
  return isTeamScript(file) ? original.bytes : undefined;
}
