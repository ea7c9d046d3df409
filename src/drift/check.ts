import { type Area, dataPath, MARKER_FILE } from '../area/area';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { type Log, SILENT_LOG } from '../system/log';
import { beginExamination, type Examination, type ExamineOptions } from './examine';
import { GitView } from './git-view';
import { recordHistory } from './history';
import { updateMarker, wasMarkerDeleted } from './marker';
import { followSnooze } from './snooze';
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

/** The history is absent if none is to be recorded. */
type Checked = Pick<Examination, 'drift' | 'history'>;

/** Compares areas with their fingerprints, by hash. It never rejects, and parses no source file. */
export async function checkAreas(areas: readonly Area[], options: CheckOptions): Promise<AreaDrift[]> {
  const checked: Checked[] = [];
  for await (const examination of examineAreas(areas, options))
    checked.push(await mark(examination, options));
  // A snapshot takes about as long as a first check, so under a deadline every marker comes before any.
  for (const one of checked) await keepHistory(one, options);
  return checked.map(({ drift }) => drift);
}

export async function checkArea(area: Area, options: CheckOptions): Promise<AreaDrift> {
  const checked = await mark(await examineArea(area, options), options);
  await keepHistory(checked, options);
  return checked.drift;
}

export function examineArea(area: Area, options: ExamineOptions = {}): Promise<Examination> {
  return beginExamination(area, viewOf([area], options), options)();
}

/** For areas of one repository. Undefined if git is not to be asked. */
function viewOf(areas: readonly Area[], { restricted, deadline }: ExamineOptions): GitView | undefined {
  const repository = restricted ? undefined : areas[0]?.repository;
  return repository && new GitView(repository, areas, deadline);
}

async function* examineAreas(areas: readonly Area[], options: ExamineOptions): AsyncGenerator<Examination> {
  const repositories = groupBy(areas, (area) => area.repository?.top);
  const views = new Map([...repositories].map(([top, own]) => [top, viewOf(own, options)]));
  const answered = Promise.allSettled(
    [...views.values()].flatMap((view) => (view ? [view.listing, view.head] : [])),
  );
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

async function mark(examination: Examination, options: CheckOptions): Promise<Checked> {
  const { markers, restricted, log = SILENT_LOG } = options;
  const { listing, history } = examination;
  let { drift } = examination;
  if (markers === 'none' || restricted || drift.state === 'unknown') return { drift };
  try {
    if (markers === 'keep-deleted' && wasMarkerDeleted(drift)) drift = { ...drift, markerDeleted: true };
    // Writing or deleting a tracked marker would show in `git status`.
    const tracked = listing?.isTracked(dataPath(drift.area, MARKER_FILE)) ?? false;
    if (!drift.markerDeleted && !tracked) await updateMarker(drift, options.deadline);
    if (!drift.degraded) followSnooze(drift);
    return { drift, history };
  } catch (error) {
    log.warn(`${drift.area.name}: the marker could not be written (${messageOf(error)})`);
    return { drift };
  }
}

/** What the deadline leaves undone, the next check does. */
async function keepHistory({ drift, history }: Checked, options: CheckOptions): Promise<void> {
  const { deadline = Infinity, log = SILENT_LOG } = options;
  if (!history || Date.now() > deadline) return;
  try {
    await recordHistory(drift.area, history, drift.state === 'stale');
  } catch (error) {
    log.warn(`${drift.area.name}: the snapshot could not be written (${messageOf(error)})`);
  }
}
