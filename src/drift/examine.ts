import { type Area, cacheOf } from '../area/area';
import { type Version, versionId } from '../area/data-files';
import type { AreaListing } from '../area/listing';
import { readWatch, type Watch } from '../area/watch';
import { type Cache, NO_CACHE } from '../system/cache';
import { messageOf, UserError } from '../system/errors';
import { compareText } from '../system/text';
import { type Aftermath, damageOf, findAftermath } from './aftermath';
import { type Baseline, loadBaseline } from './baseline';
import { Comparison } from './comparison';
import { OutOfTime } from './file-hashes';
import type { GitView } from './git-view';
import { withRenames } from './renames';
import type { Gap, ScopeOptions } from './scope';
import { isSnoozed } from './snooze';
import type { AreaDrift, AreaState, Change, Findings } from './types';

export interface ExamineOptions extends ScopeOptions {
  /** False to trust nothing that is remembered, and to remember nothing. */
  readonly cache?: boolean | undefined;
}

/** An area's drift, with what was learned on the way. Examining writes nothing but the cache. */
export interface Examination {
  readonly drift: AreaDrift;
  readonly listing?: AreaListing | undefined;
  /** How the graph came to be what it is. Absent if too little could be checked to tell. */
  readonly history?: {
    readonly version: Version;
    readonly watch: Watch | undefined;
    readonly aftermath: Aftermath | undefined;
  };
}

export function cacheFor(area: Area, { cache = true, restricted = false }: ExamineOptions): Cache {
  return cache && !restricted ? cacheOf(area) : NO_CACHE;
}

/** Does the part that needs nothing from git, and returns the rest. Neither throws: a failure is `unknown`. */
export function beginExamination(
  area: Area,
  view: GitView | undefined,
  options: ExamineOptions,
): () => Promise<Examination> {
  let baseline: Baseline | undefined;
  const findings = async (): Promise<Findings<Change>> =>
    emptyFindings(area, (await view?.head) ?? null, baseline);
  const failed = async (error: unknown): Promise<Examination> => ({
    drift: { ...(await findings()), state: 'unknown', degraded: false, reason: reasonOf(area, error) },
  });
  try {
    if (Date.now() > (options.deadline ?? Infinity)) throw new OutOfTime();
    const cache = cacheFor(area, options);
    const loaded = (baseline = loadBaseline(area, cache));
    if (!loaded)
      return async () => ({
        drift: { ...(await findings()), state: 'unbuilt', degraded: false, reason: null },
      });
    const comparison = new Comparison(area, loaded, view, cache, options);
    return async () => conclude(await findings(), loaded, comparison, view, options).catch(failed);
  } catch (error) {
    return () => failed(error);
  }
}

async function conclude(
  findings: Findings<Change>,
  baseline: Baseline,
  comparison: Comparison,
  view: GitView | undefined,
  options: ExamineOptions,
): Promise<Examination> {
  const { area } = findings;
  const now = await comparison.finish();
  const complete = !options.restricted && !baseline.graphProblem && !now.gaps.some((gap) => gap.failure);
  const watch = complete ? readWatch(area) : undefined;
  const aftermath =
    watch &&
    (await findAftermath(area, {
      watch,
      version: versionId(baseline.version),
      now,
      git: view?.git,
      compareWith: (old) => new Comparison(area, old, view, cacheFor(area, options), options).finish(),
    }));

  // A skipped file has a new fingerprint and old nodes. It is stale, whatever the hash says.
  const skipped = new Set(aftermath?.skipped.map((change) => change.path));
  const changes = aftermath?.skipped.length
    ? withSkipped(now.changes, aftermath.skipped, skipped)
    : now.changes;
  const state = stateOf(changes, now.gaps);
  const details = {
    changes,
    uncovered: now.uncovered.filter((file) => !skipped.has(file)),
    damage: aftermath ? damageOf(aftermath) : null,
    snoozed: isSnoozed(area, changes),
  };
  if (state.state === 'unknown') return { drift: { ...findings, ...state } };
  return {
    drift: { ...findings, ...details, ...state },
    listing: now.scope.listing,
    ...(complete && { history: { version: baseline.version, watch, aftermath } }),
  };
}

function withSkipped(
  changes: readonly Change[],
  skipped: readonly Change[],
  paths: ReadonlySet<string>,
): Change[] {
  const all = [
    ...changes.filter((change) => !paths.has(change.path)),
    ...skipped.map(({ path, kind, hashes, graphHash }) => ({ path, kind, hashes, graphHash })),
  ];
  return withRenames(all.sort((a, b) => compareText(a.path, b.path)));
}

function stateOf(changes: readonly Change[], gaps: readonly Gap[]): AreaState {
  const state = changes.length > 0 ? 'stale' : 'fresh';
  if (gaps.length === 0) return { state, degraded: false, reason: null };
  const reason = gaps.map((gap) => gap.reason).join(' ');
  const provesNothing = state === 'fresh' && gaps.some((gap) => gap.failure);
  return provesNothing ? { state: 'unknown', degraded: false, reason } : { state, degraded: true, reason };
}

function emptyFindings(
  area: Area,
  headCommit: string | null,
  baseline: Baseline | undefined,
): Findings<Change> {
  return {
    area,
    headCommit,
    graphCommit: baseline?.commit ?? null,
    analyzedAt: baseline?.analyzedAt ?? null,
    version: baseline ? versionId(baseline.version) : null,
    graphFolders: baseline?.graphFolders ?? new Map(),
    changes: [],
    uncovered: [],
    damage: null,
    snoozed: false,
    markerDeleted: false,
  };
}

function reasonOf(area: Area, error: unknown): string {
  const message = messageOf(error);
  if (error instanceof UserError && message.endsWith('.')) return message;
  return `${area.name} could not be checked: ${message}. Remove the cause and check again.`;
}
