import { type Area, gitPath } from '../area/area';
import { categoryOf } from '../area/file-kinds';
import { checkArea, type CheckOptions } from '../drift/check';
import { cacheFor, type ExamineOptions } from '../drift/examine';
import { isSnoozed } from '../drift/snooze';
import type { AreaDrift, Change } from '../drift/types';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { Git } from '../system/git/git';
import { uncommittedFiles } from '../system/git/queries';
import { findKnownVersions } from './known-versions';
import { judgeChanges, type Judgement, type JudgeOptions } from './levels';
import type { AreaReport, AssessedChange, FreeFix } from './types';
import { updateOf } from './verdict';

export type AssessOptions = Pick<ExamineOptions, 'cache' | 'restricted'> & JudgeOptions;

/** What `git status` lists in a repository, or why it could not say. */
type Status = ReadonlySet<string> | string;

/** Adds to each drift whether it matters: the levels, the verdict and the cost. */
export async function assessAreas(
  drifts: readonly AreaDrift[],
  options: AssessOptions = {},
): Promise<AreaReport[]> {
  const statuses = await statusesOf(drifts, options);
  const reports: AreaReport[] = [];
  for (const drift of drifts) reports.push(await assess(drift, statuses, options));
  return reports;
}

export async function assessArea(drift: AreaDrift, options: AssessOptions = {}): Promise<AreaReport> {
  return assess(drift, await statusesOf([drift], options), options);
}

/** Checks one area, and assesses it. */
export async function reportOn(area: Area, options: CheckOptions): Promise<AreaReport> {
  return assessArea(await checkArea(area, options), options);
}

async function assess(
  drift: AreaDrift,
  statuses: ReadonlyMap<string, Status>,
  options: AssessOptions,
): Promise<AreaReport> {
  const { area } = drift;
  const cache = cacheFor(area, options);
  const status = statuses.get(area.repository?.top ?? '');
  const judgements = await judgeChanges(drift, cache, options);
  const known = findKnownVersions(drift, cache);
  const movedTo = new Map(
    drift.changes.flatMap(({ path, renamedFrom }) => (renamedFrom ? [[renamedFrom, path]] : [])),
  );
  // A file that has become another kind of file needs other nodes.
  const moved = new Set([...movedTo].filter(([from, to]) => categoryOf(from) === categoryOf(to)).flat());

  const changes = drift.changes.map((change): AssessedChange => {
    const judgement = judgements.get(change.path);
    const details = judgement?.details ?? [describeArrival(change, movedTo.get(change.path))];
    return {
      ...change,
      committed: typeof status !== 'object' || !status.has(gitPath(area, change.path)),
      level: details.length === 0 ? 'COSMETIC' : 'STRUCTURAL',
      details,
      coarse: judgement?.coarse ?? false,
      guessed: judgement?.guessed ?? false,
      freeFix: freeFixOf(change, judgement, {
        moved: moved.has(change.path),
        known: known.has(change.path),
      }),
    };
  });
  const assessed = { ...drift, changes, snoozed: drift.snoozed && isSnoozed(area, changes) };
  const report = { ...assessed, update: updateOf(assessed) };
  if (typeof status !== 'string' || report.state !== 'stale' || report.degraded) return report;
  return {
    ...report,
    state: 'stale',
    degraded: true,
    reason: `Uncommitted changes are not marked: ${status}.`,
  };
}

function describeArrival({ kind, renamedFrom }: Change, movedTo: string | undefined): string {
  if (kind === 'added') return renamedFrom ? `moved from ${renamedFrom}` : 'new file';
  return movedTo ? `moved to ${movedTo}` : 'file deleted';
}

function freeFixOf(
  change: Change,
  judgement: Judgement | undefined,
  { moved, known }: { moved: boolean; known: boolean },
): FreeFix | null {
  if (moved) return 'move';
  if (known) return 'restore';
  if (change.kind === 'deleted') return 'remove';
  return judgement?.exact && judgement.details.length === 0 ? 'refingerprint' : null;
}

/** One `git status` for each repository, of the changed files alone. */
async function statusesOf(
  drifts: readonly AreaDrift[],
  { restricted }: AssessOptions,
): Promise<Map<string, Status>> {
  const statuses = new Map<string, Status>();
  const stale = restricted ? [] : drifts.filter((drift) => drift.changes.length > 0);
  for (const [top, own] of groupBy(stale, (drift) => drift.area.repository?.top)) {
    const paths = own.flatMap(({ area, changes }) => changes.map((change) => gitPath(area, change.path)));
    const folders = own.map(({ area }) => area.gitFolder);
    statuses.set(top, await uncommittedFiles(new Git(top), paths, folders).catch(messageOf));
  }
  return statuses;
}
