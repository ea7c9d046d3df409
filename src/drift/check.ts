import { type Area, dataPath, MARKER_FILE } from '../area/area';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { type Log, SILENT_LOG } from '../system/log';
import { beginExamination, type Examination, type ExamineOptions } from './examine';
import { GitView } from './git-view';
import { recordHistory } from './history';
import { updateMarker, wasMarkerDeleted } from './marker';
import { endSnooze } from './snooze';
import type { AreaDrift } from './types';

/**
 * Areas are begun for this long, and then finished. The first round overlaps with git's work, and no
 * round holds much in memory or loses much to a deadline.
 */
const ROUND_MS = 200;

export interface CheckOptions extends ExamineOptions {
  /**
   * - `write`: for a git operation, or a check that someone asked for.
   * - `keep-deleted`: the same, but a marker that the user deleted stays deleted.
   * - `none`: write nothing in the work tree.
   */
  readonly markers: 'write' | 'keep-deleted' | 'none';
  readonly log?: Log;
}

/** Compares areas with their fingerprints, by hash. It never rejects, and parses no source file. */
export async function checkAreas(areas: readonly Area[], options: CheckOptions): Promise<AreaDrift[]> {
  const drifts: AreaDrift[] = [];
  for await (const examination of examineAreas(areas, options))
    drifts.push(await record(examination, options));
  return drifts;
}

export async function checkArea(area: Area, options: CheckOptions): Promise<AreaDrift> {
  return record(await examineArea(area, options), options);
}

export function examineArea(area: Area, options: ExamineOptions = {}): Promise<Examination> {
  const top = options.restricted ? undefined : area.repository?.top;
  return beginExamination(
    area,
    top === undefined ? undefined : new GitView(top, [area], options.deadline),
    options,
  )();
}

async function* examineAreas(areas: readonly Area[], options: ExamineOptions): AsyncGenerator<Examination> {
  const repositories = groupBy(options.restricted ? [] : areas, (area) => area.repository?.top);
  const views = new Map(
    [...repositories].map(([top, own]) => [top, new GitView(top, own, options.deadline)]),
  );
  const answered = Promise.allSettled([...views.values()].flatMap((view) => [view.listing, view.head]));
  const begun: (() => Promise<Examination>)[] = [];
  let roundEnds = Date.now() + ROUND_MS;
  for (const area of areas) {
    begun.push(beginExamination(area, views.get(area.repository?.top ?? ''), options));
    if (Date.now() < roundEnds && area !== areas.at(-1)) continue;
    // Hashing holds up the event loop, and a git process that went unread meanwhile would seem to hang.
    await answered;
    for (const finish of begun.splice(0)) yield await finish();
    roundEnds = Date.now() + ROUND_MS;
  }
}

async function record(examination: Examination, options: CheckOptions): Promise<AreaDrift> {
  const { markers, restricted, log = SILENT_LOG } = options;
  const { listing, history } = examination;
  let { drift } = examination;
  if (markers === 'none' || restricted || drift.state === 'unknown') return drift;
  try {
    if (markers === 'keep-deleted' && wasMarkerDeleted(drift)) drift = { ...drift, markerDeleted: true };
    // Writing or deleting a tracked marker would show in `git status`.
    const tracked = listing?.isTracked(dataPath(drift.area, MARKER_FILE)) ?? false;
    if (!drift.markerDeleted && !tracked) await updateMarker(drift, options.deadline);
    if (!drift.snoozed && !drift.degraded) endSnooze(drift.area);
    if (history) await recordHistory(drift.area, history, drift.state === 'stale');
  } catch (error) {
    log.warn(`${drift.area.name}: the marker or the snapshot could not be written (${messageOf(error)})`);
  }
  return drift;
}
