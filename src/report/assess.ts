import { type Area, gitPath, IGNORE_FILE } from '../area/area';
import { categoryOf } from '../area/file-kinds';
import { checkArea, type CheckOptions } from '../drift/check';
import { cacheFor, type ExamineOptions } from '../drift/examine';
import { isSnoozed } from '../drift/snooze';
import type { AreaDrift, Change } from '../drift/types';
import { advise } from './advice';
import { readStaleSteps } from './domain';
import { isEdited, judgeChanges, type Judgement } from './levels';
import { recallChanges, type RecallOptions } from './recall';
import type { AreaReport, AssessedChange, FreeFix } from './types';
import { readStatuses, type Status } from './uncommitted';
import { estimateUpdate } from './verdict';

export type AssessOptions = Pick<ExamineOptions, 'cache' | 'restricted'> & RecallOptions;

/** Adds to each drift whether it matters: the levels, the verdict and the advice. */
export async function assessAreas(
  drifts: readonly AreaDrift[],
  options: AssessOptions = {},
): Promise<AreaReport[]> {
  const statuses = await readStatuses(drifts, options);
  const reports: AreaReport[] = [];
  for (const drift of drifts) reports.push(await assess(drift, statuses, options));
  return reports;
}

export async function assessArea(drift: AreaDrift, options: AssessOptions = {}): Promise<AreaReport> {
  return assess(drift, await readStatuses([drift], options), options);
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
  const unjudged = new Set(
    drift.changes
      .filter((change) => isEdited(change) && !judgements.has(change.path))
      .map(({ path }) => path),
  );
  const isCommitted = (file: string): boolean =>
    typeof status !== 'object' || !status.has(gitPath(area, file));
  const judged = drift.changes.map((change): AssessedChange => {
    const judgement = judgements.get(change.path);
    const details = [
      ...describeKind(change),
      ...(unjudged.has(change.path) ? ['not judged'] : (judgement?.details ?? [])),
    ];
    return {
      ...change,
      committed: isCommitted(change.path) && isCommitted(change.from ?? change.path),
      level: details.length === 0 ? 'COSMETIC' : 'STRUCTURAL',
      details,
      coarse: judgement?.coarse ?? false,
      guessed: judgement?.guessed ?? false,
      freeFix: findFreeFix(change, judgement),
    };
  });
  const recalled = await recallChanges(
    drift,
    judged.filter(({ freeFix }) => !freeFix),
    cache,
    options,
  );
  // A copy of a text that is free under another path is free too.
  const nameText = ({ path, hashes }: Change): string => `${categoryOf(path)} ${hashes[0] ?? ''}`;
  const freeTexts = new Set(
    judged
      .filter(({ path, kind, freeFix }) => kind !== 'deleted' && (freeFix ?? recalled.has(path)))
      .map(nameText),
  );
  const changes = judged.map((change): AssessedChange =>
    !change.freeFix && freeTexts.has(nameText(change))
      ? { ...change, freeFix: 'restore', recalled: recalled.get(change.path) }
      : change,
  );
  const assessed = { ...drift, changes, snoozed: drift.snoozed && isSnoozed(area, changes) };
  const update = estimateUpdate(assessed);
  const report = {
    ...assessed,
    update,
    advice: await advise(assessed, update, unjudged, options.restricted ?? false),
    staleSteps: await readStaleSteps(drift, judgements, cache, options),
  };
  if (typeof status !== 'string' || report.state !== 'stale' || report.degraded) return report;
  return {
    ...report,
    state: 'stale',
    degraded: true,
    reason: `Uncommitted changes are not marked: ${status}.`,
  };
}

function describeKind({ kind, from = '' }: Change): string[] {
  return { added: ['new file'], modified: [], moved: [`moved from ${from}`], deleted: ['file deleted'] }[
    kind
  ];
}

function findFreeFix(change: Change, judgement: Judgement | undefined): FreeFix | null {
  const { kind, path, from = path } = change;
  if (kind === 'deleted') return 'remove';
  // The rules only say what a graph covers, which is not worth a model.
  if (path === IGNORE_FILE && kind !== 'moved') return 'refingerprint';
  const isCosmetic = isEdited(change) ? judgement?.exact && judgement.details.length === 0 : kind === 'moved';
  // A file that has become another kind of file needs other nodes.
  if (!isCosmetic || categoryOf(from) !== categoryOf(path)) return null;
  return kind === 'moved' ? 'move' : 'refingerprint';
}
