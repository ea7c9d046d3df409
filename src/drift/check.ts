import { type Area, dataPath, MARKER_FILE } from '../area/area';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { type Log, SILENT_LOG } from '../system/log';
import { beginExamination, type Examination, type ExamineOptions } from './examine';
import { GitView } from './git-view';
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

/** Compares areas with their fingerprints, by hash. It never rejects, and parses no source file. */
export async function checkAreas(areas: readonly Area[], options: CheckOptions): Promise<AreaDrift[]> {
  const drifts: AreaDrift[] = [];
  const waiting: Examination[] = [];
  for await (const examination of examineAreas(areas, options)) {
    const checked = await mark(examination, options);
    drifts.push(checked.drift);
    // Memory takes about as long as a first check, so under a deadline all markers come first.
    // Otherwise each area's graph is let go before the next is read.
    if (options.deadline) waiting.push(checked);
    else await remember(checked, options);
  }
  for (const checked of waiting) await remember(checked, options);
  return drifts;
}

export async function checkArea(area: Area, options: CheckOptions): Promise<AreaDrift> {
  const checked = await mark(await examineArea(area, options), options);
  await remember(checked, options);
  return checked.drift;
}

function examineArea(area: Area, options: ExamineOptions = {}): Promise<Examination> {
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

/** Brings an area's marker and snooze into line with an examination. */
export async function mark(examination: Examination, options: CheckOptions): Promise<Examination> {
  const { markers, restricted, log = SILENT_LOG } = options;
  const listing = examination.scope?.listing;
  let { drift } = examination;
  if (markers === 'none' || restricted || drift.state === 'unknown') return examination;
  try {
    if (markers === 'keep-deleted' && wasMarkerDeleted(drift)) drift = { ...drift, markerDeleted: true };
    // Writing or deleting a tracked marker would show in `git status`.
    const tracked = listing?.isTracked(dataPath(drift.area, MARKER_FILE)) ?? false;
    if (!drift.markerDeleted && !tracked) await updateMarker(drift, options.deadline);
    if (!drift.degraded) followSnooze(drift);
  } catch (error) {
    log.warn(`${drift.area.name}: the marker could not be written (${messageOf(error)})`);
  }
  return { ...examination, drift };
}

/** Saves what memory learned in an examination. What the deadline leaves undone, the next check does. */
async function remember({ drift: { area }, keep }: Examination, options: CheckOptions): Promise<void> {
  const { markers, cache = true, deadline = Infinity, log = SILENT_LOG } = options;
  // Outside git, memory lies in the work tree.
  const mayWrite = markers !== 'none' || (cache && area.repository !== undefined);
  if (!mayWrite || Date.now() > deadline) return;
  try {
    await keep?.(markers !== 'none');
  } catch (error) {
    log.warn(`${area.name}: its analyses could not be kept (${messageOf(error)})`);
  }
}
