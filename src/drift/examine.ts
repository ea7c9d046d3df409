import { type Area, areaTitle, cacheOf, META_FILE } from '../area/area';
import {
  DataError,
  type DataFiles,
  type Edition,
  parseOptionalObject,
  versionId,
  versionOf,
} from '../area/data-files';
import { OutOfTime } from '../area/tree/file-hashes';
import type { Memory } from '../memory/memory';
import { type Cache, NO_CACHE } from '../system/cache';
import { messageOf, UserError } from '../system/errors';
import { type Baseline, loadBaseline, summariseEdition } from './baseline';
import { Comparison } from './comparison';
import { GitView } from './git-view';
import { inspect, type Subject } from './inspect';
import { pairMoves } from './moves';
import { inspectOnDisk, type Remembering } from './remember';
import type { Gap, Scope, ScopeOptions } from './scope';
import { isSnoozed } from './snooze';
import type { AreaDrift, AreaState, Change, Findings } from './types';

export interface ExamineOptions extends ScopeOptions {
  /** False to trust nothing in the cache, and to put nothing there. */
  readonly cache?: boolean | undefined;
}

/** An area's drift, with what was found on the way. Examining writes nothing but the cache. */
export interface Examination extends Pick<Remembering, 'keep'> {
  readonly drift: AreaDrift;
  readonly scope?: Scope;
}

/** One area's part in a check. */
interface Site {
  readonly area: Area;
  readonly view: GitView | undefined;
  readonly cache: Cache;
  readonly options: ExamineOptions;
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
  const site = { area, view, cache: cacheFor(area, options), options };
  let baseline: Baseline | undefined;
  const failed = async (error: unknown): Promise<Examination> => ({
    drift: {
      ...(await startFindings(site, baseline)),
      obstacle: (error instanceof DataError ? error.fault : undefined) ?? 'other',
      state: 'unknown',
      degraded: false,
      reason: describeFailure(area, error),
    },
  });
  try {
    if (Date.now() > (options.deadline ?? Infinity)) throw new OutOfTime();
    const loaded = (baseline = loadBaseline(area, site.cache));
    if (!loaded)
      return async () => ({
        drift: { ...(await startFindings(site)), state: 'unbuilt', degraded: false, reason: null },
      });
    const comparison = new Comparison(area, loaded, view, site.cache, options);
    return () =>
      conclude(site, loaded, comparison, (subject) => inspectOnDisk(subject, site.cache.slot('harm'))).catch(
        failed,
      );
  } catch (error) {
    return () => failed(error);
  }
}

/** Examines data files that are at hand, whether or not they are on disk. `edition` is as a repair would leave it. */
export async function examineFiles(
  area: Area,
  files: DataFiles,
  written: Edition,
  memory: Memory,
  options: ExamineOptions = {},
): Promise<Examination & { edition: Edition }> {
  const view = area.repository && new GitView(area.repository, [area], options.deadline);
  const site = { area, view, cache: cacheFor(area, options), options };
  const [meta, version] = [parseOptionalObject(files[META_FILE]), versionOf(files)];
  const baseline = summariseEdition(written, meta, version);
  let edition = written;
  const examination = await conclude(
    site,
    baseline,
    new Comparison(area, baseline, view, site.cache, options),
    async (subject) => {
      const { damage, mended } = await inspect(subject, written, memory);
      edition = mended;
      return { damage, ...(damage && { mended: summariseEdition(mended, meta, version) }) };
    },
  );
  return { ...examination, edition };
}

async function conclude(
  site: Site,
  written: Baseline,
  comparison: Comparison,
  findHarm: (subject: Subject) => Promise<Remembering>,
): Promise<Examination> {
  const { area, view, cache, options } = site;
  const compare = (other: Baseline): ReturnType<Comparison['finish']> =>
    new Comparison(area, other, view, cache, options).finish();
  let now = await comparison.finish();
  const { graphProblem, wiki } = written;
  const canInspect = !graphProblem && !wiki && !options.restricted && now.scope.listing !== undefined;
  const {
    damage = null,
    mended,
    keep,
  } = canInspect ? await findHarm({ area, baseline: written, now, compare, deadline: options.deadline }) : {};
  // A skipped file has a new fingerprint and old nodes, so drift is measured from the mended graph.
  if (mended) now = await compare(mended);

  const { uncovered, gaps, scope } = now;
  const findings = await startFindings(site, mended ?? written);
  const state = findState(now.changes, gaps);
  if (state.state === 'unknown') return { drift: { ...findings, obstacle: 'other', ...state } };
  const changes = await pairMoves(findings, now.changes, cache, options);
  const isStuck = written.isForeign && changes.length > 0;
  const obstacle = graphProblem?.fault ?? (graphProblem || scope.gap ? 'other' : isStuck ? 'foreign' : null);
  const drift = {
    ...findings,
    changes,
    uncovered,
    damage,
    obstacle,
    snoozed: isSnoozed(area, changes),
    ...state,
  } as const;
  return { drift, scope, ...(keep && { keep }) };
}

function findState(changes: readonly Change[], gaps: readonly Gap[]): AreaState {
  const state = changes.length > 0 ? 'stale' : 'fresh';
  if (gaps.length === 0) return { state, degraded: false, reason: null };
  const reason = gaps.map((gap) => gap.reason).join(' ');
  const provesNothing = state === 'fresh' && gaps.some((gap) => gap.failure);
  return provesNothing ? { state: 'unknown', degraded: false, reason } : { state, degraded: true, reason };
}

async function startFindings({ area, view }: Site, baseline?: Baseline): Promise<Findings<Change>> {
  return {
    area,
    isWiki: baseline?.wiki !== undefined,
    headCommit: (await view?.head) ?? null,
    graphCommit: baseline?.commit ?? null,
    analyzedAt: baseline?.analyzedAt ?? null,
    version: baseline ? versionId(baseline.version) : null,
    graphFolders: baseline?.graphFolders ?? new Map(),
    changes: [],
    uncovered: [],
    outdated: baseline?.outdated ?? [],
    unsummarised: baseline?.unsummarised ?? 0,
    damage: null,
    obstacle: null,
    snoozed: false,
    markerDeleted: false,
  };
}

function describeFailure(area: Area, error: unknown): string {
  const message = messageOf(error);
  if (error instanceof UserError && message.endsWith('.')) return message;
  return `${areaTitle(area)} could not be checked: ${message}. Remove the cause and check again.`;
}
