import { type Area, cacheOf } from '../area/area';
import { ABSENT, versionId } from '../area/data-files';
import type { AreaListing } from '../area/listing';
import { type Cache, NO_CACHE } from '../system/cache';
import { messageOf, UserError } from '../system/errors';
import { type Baseline, baselineOfEdition, loadBaseline } from './baseline';
import { Comparison } from './comparison';
import { OutOfTime } from './file-hashes';
import type { GitView } from './git-view';
import { type History, readHistory } from './history';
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
  readonly history?: History | undefined;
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
  let now = await comparison.finish();
  const hasGraph = !baseline.graphProblem && baseline.version.graph !== ABSENT;
  const canTell = hasGraph && !baseline.wiki && !options.restricted && now.scope.listing !== undefined;
  const history = canTell ? await readHistory(area, baseline.version, now, view) : undefined;
  // A skipped file has a new fingerprint and old nodes, so drift is measured from the mended graph.
  const mended = history?.aftermath && baselineOfEdition(history.aftermath.mended);
  if (mended) now = await new Comparison(area, mended, view, cacheFor(area, options), options).finish();

  const { changes, uncovered, gaps, scope } = now;
  const state = stateOf(changes, gaps);
  if (state.state === 'unknown') return { drift: { ...findings, ...state } };
  const drift = {
    ...findings,
    ...(mended && { graphCommit: mended.commit, graphFolders: mended.graphFolders }),
    changes,
    uncovered,
    damage: history?.aftermath?.damage ?? null,
    snoozed: isSnoozed(area, changes),
    ...state,
  };
  return { drift, listing: scope.listing, history };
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
    isWiki: baseline?.wiki !== undefined,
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
