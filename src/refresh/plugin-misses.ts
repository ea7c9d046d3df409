import path from 'node:path';
import { type Area, cacheOf, gitPath, IGNORE_FILE, isInDataFolder, META_FILE } from '../area/area';
import { readOptionalObject } from '../area/data-files';
import { readIgnoreRules } from '../area/scope/ignore-rules';
import { type PluginVersion, readPluginVersion } from '../area/plugin';
import { readBlobIds } from '../area/committed';
import type { AreaDrift, Change } from '../drift/types';
import { remembered } from '../system/cache';
import { Git } from '../system/git/git';
import { asCommitId, resolveCommits, uncommittedFiles } from '../system/git/queries';
import { pathKey } from '../system/paths';
import { someOf } from '../system/text';

// What git alone says of the plugin's incremental run. It needs no parser, so a hook can ask.

export interface Miss {
  readonly path: string;
  /** "uncommitted" */
  readonly why: string;
}

/** The commits from the graph's to HEAD, in which the plugin looks for its work. Paths are from the area. */
export interface CommitRange {
  /** The full id of the commit that `meta.json` names. */
  readonly base: string;
  readonly uncommitted: ReadonlySet<string>;
  hasChanged(file: string): boolean;
}

interface CommitDiff {
  readonly base: string;
  readonly changed: ReadonlySet<string>;
}

export const OUT_OF_RANGE = "outside the plugin's commit range";

/** The range of the plugin's next run, or in words why there is none. */
export async function readCommitRange(
  { area, headCommit }: AreaDrift,
  deadline?: number,
): Promise<CommitRange | string> {
  if (!area.repository || !headCommit) return 'there is no commit to compare with';
  const named = asCommitId(readOptionalObject(area, META_FILE).gitCommitHash);
  if (!named) return 'meta.json names no commit';
  const git = new Git(area.repository.top, deadline);
  try {
    const [{ base, changed }, dirty] = await Promise.all([
      remembered(cacheOf(area).slot<CommitDiff>('commit range'), `${named} ${headCommit}`, () =>
        compareCommits(git, area, named, headCommit),
      ),
      uncommittedFiles(git, [area.gitFolder]),
    ]);
    const skip = gitPath(area, '').length;
    return {
      base,
      uncommitted: new Set([...dirty].map((file) => file.slice(skip))),
      hasChanged: (file) => changed.has(pathKey(file)),
    };
  } catch {
    return "git cannot compare with the graph's commit";
  }
}

async function compareCommits(git: Git, area: Area, from: string, to: string): Promise<CommitDiff> {
  const [commits, then, now] = await Promise.all([
    resolveCommits(git, [from]),
    readBlobIds(git, area, from),
    readBlobIds(git, area, to),
  ]);
  const changed = [...then.keys(), ...now.keys()].filter((file) => then.get(file) !== now.get(file));
  return { base: commits.get(from) ?? from, changed: new Set(changed) };
}

/** Why 2.9.7 will not start in this work tree, if it will not. */
export function readDirtRefusal(area: Area, { uncommitted }: CommitRange): string | undefined {
  const rules = readIgnoreRules(area);
  const decidesScope = (file: string): boolean =>
    ['.gitignore', IGNORE_FILE].includes(path.posix.basename(file)) && !isInDataFolder(file);
  const dirty = [...uncommitted].filter((file) => decidesScope(file) || !rules.excludes(file)).sort();
  return dirty.length > 0 ? `there are uncommitted changes in ${someOf(dirty)}` : undefined;
}

/** The drifted files that 2.9.4 will not look at. */
export function findOldMisses({ area, changes }: AreaDrift, range: CommitRange | string): Miss[] {
  return listMisses(changes, ({ path: file, kind }) => {
    if (area.gitFolder !== '') return 'the plugin, up to 2.9.4, finds no changes in an area below the root';
    if (typeof range === 'string') return range;
    if (kind === 'added' || kind === 'moved') return 'new';
    if (range.uncommitted.has(file)) return 'uncommitted';
    return range.hasChanged(file) ? undefined : OUT_OF_RANGE;
  });
}

/**
 * Whether the plugin's incremental run will leave some of the drift. A version that is not known may be
 * either.
 */
export async function willPluginMiss(
  drift: AreaDrift,
  deadline?: number,
  version: PluginVersion | undefined = readPluginVersion(),
): Promise<boolean> {
  if (drift.changes.length === 0) return false;
  if (version !== '2.9.7' && drift.area.gitFolder !== '') return true;
  const range = await readCommitRange(drift, deadline);
  if (version !== '2.9.7') return findOldMisses(drift, range).length > 0;
  if (typeof range === 'string' || readDirtRefusal(drift.area, range)) return true;
  return drift.changes.some((change) => change.kind === 'modified' && !range.hasChanged(change.path));
}

export function listMisses<C extends Change>(
  changes: readonly C[],
  findReason: (change: C) => string | undefined,
): Miss[] {
  return changes.flatMap((change) => {
    const why = findReason(change);
    return why ? [{ path: change.path, why }] : [];
  });
}
