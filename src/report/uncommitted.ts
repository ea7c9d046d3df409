import path from 'node:path';
import { gitPath } from '../area/area';
import { cacheFor, type ExamineOptions } from '../drift/examine';
import type { AreaDrift } from '../drift/types';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { readStats } from '../system/files';
import { Git } from '../system/git/git';
import { uncommittedFiles } from '../system/git/queries';
import type { Repository } from '../system/git/repository';
import { isAtRest, stampOf } from '../system/stamp';

/** What `git status` lists in a repository, or why it could not say. */
export type Status = ReadonlySet<string> | string;

/** One `git status` for each repository, of the changed files alone, by the repository's top. */
export async function readStatuses(
  drifts: readonly AreaDrift[],
  options: ExamineOptions,
): Promise<Map<string, Status>> {
  const statuses = new Map<string, Status>();
  // Only a hook or the notice sets a deadline, and neither says what is committed.
  const stale =
    options.restricted || options.deadline ? [] : drifts.filter((drift) => drift.changes.length > 0);
  for (const own of groupBy(stale, (drift) => drift.area.repository?.top).values()) {
    const { repository } = own[0].area;
    if (repository) statuses.set(repository.top, await readStatus(repository, own, options).catch(messageOf));
  }
  return statuses;
}

/**
 * The changed files that `git status` lists. Git is not asked again while HEAD, its index, its settings and
 * the files are as they were.
 */
async function readStatus(
  { top, gitDir, commonDir }: Repository,
  drifts: readonly [AreaDrift, ...AreaDrift[]],
  options: ExamineOptions,
): Promise<Set<string>> {
  const paths = drifts.flatMap(({ area, changes }) =>
    changes.flatMap(({ path: file, from = file }) =>
      [...new Set([file, from])].map((one) => gitPath(area, one)),
    ),
  );
  const now = Date.now();
  const inputs = [
    path.join(gitDir, 'index'),
    path.join(commonDir, 'config'),
    ...paths.map((file) => path.join(top, file)),
  ];
  const stats = inputs.map(readStats);
  const key = [drifts[0].headCommit, ...paths, ...stats.map(stampOf)].join('\0');
  const slot = cacheFor(drifts[0].area, options).slot<Set<string>>('uncommitted');
  const known = slot.read(key);
  if (known) return known;
  const listed = await uncommittedFiles(
    new Git(top),
    paths,
    drifts.map(({ area }) => area.gitFolder),
  );
  if (stats.every((file) => !file || isAtRest(file, now))) slot.write(key, listed);
  return listed;
}
