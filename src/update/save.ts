import { areaTitle, DOMAIN_FILE, gitPath, SCAN_FILE } from '../area/area';
import { readBlobIds } from '../area/committed';
import {
  type DataFiles,
  type Edition,
  parseOptionalObject,
  SAVED_FILES,
  versionId,
  versionOf,
} from '../area/data-files';
import { readIgnoreRules } from '../area/scope/ignore-rules';
import { mark } from '../drift/check';
import { examineFiles } from '../drift/examine';
import type { AreaDrift } from '../drift/types';
import { type Graph, nodesByFile } from '../graph/model';
import { findOwner, indexFiles } from '../graph/parts';
import type { Store } from '../graph/store';
import { findBrokenTies } from '../graph/validate';
import { keepCopy } from '../memory/copies';
import { learnEdition } from '../memory/learn';
import { saveMemory } from '../memory/packs';
import { keepTexts } from '../memory/texts';
import { withoutCommonEnds } from '../system/collections';
import { UserError } from '../system/errors';
import { Git } from '../system/git/git';
import { uncommittedFiles } from '../system/git/queries';
import type { JsonObject } from '../system/json';
import { compress } from '../system/packed-file';
import { pathKey } from '../system/paths';
import { someOf } from '../system/text';
import type { Draft } from './draft';
import { keepTrails } from './kept-trails';
import type { Proposal } from './plan';
import { renderFiles } from './render';
import { isBroken, saveFiles } from './save-files';
import { updateScanResult } from './scan-result';

/** The next graph. Without an assembly behind it, it is the draft's own, as mended. */
export interface Outcome extends Edition, Partial<Pick<Proposal, 'taken' | 'isComplete' | 'trails'>> {
  /** The files whose parts may have changed; undefined for all. */
  readonly touched?: ReadonlySet<string> | undefined;
}

export interface Occasion {
  /** The command, in lower case. It names the snapshot. */
  readonly cause: string;
  /** Set if a model was at work: since when. The graph's age then starts anew. */
  readonly paidSince?: number | undefined;
  /** Every file was looked at, so the graph belongs to the present commit whatever is left to do. */
  readonly isBuild?: boolean;
  /** What `scan-result.json` starts from if there is none. */
  readonly project?: JsonObject | undefined;
}

/**
 * Teaches memory the next graph and saves it, unless it is what the disk holds. Returns the area as it is
 * then.
 */
export async function saveDraft(
  draft: Draft,
  outcome: Outcome,
  occasion: Occasion,
): Promise<{ drift: AreaDrift; isSaved: boolean }> {
  const { area, memory, onDisk, files, drift } = draft;
  const { graph } = outcome;
  const isSame =
    graph === draft.edition.graph &&
    outcome.store === draft.edition.store &&
    !drift.damage &&
    !occasion.isBuild;
  if (!isSame) startCompressing(onDisk);
  assertNoNewFault(draft, graph);
  // The plugin finds its work in the commits since the graph's, so that one must not move past any.
  const commit =
    ((outcome.isComplete ?? false) || occasion.isBuild ? drift.headCommit : null) ?? drift.graphCommit;
  const store = isSame ? outcome.store : await withUnseenPending(draft, outcome, commit, occasion.isBuild);
  const changed = outcome.touched && listChangedFiles(draft.edition.graph, graph, outcome.touched);
  const oldScan = files[SCAN_FILE] ? parseOptionalObject(files[SCAN_FILE]) : occasion.project;
  const scan = isSame
    ? undefined
    : oldScan && updateScanResult(draft, oldScan, { graph, store }, files[SCAN_FILE] && changed);
  const analyzed = occasion.paidSince !== undefined || (occasion.isBuild ?? false);
  const content = { graph, store, scan, commit, analyzed };
  const { files: rendered, edition } = isSame ? draft : renderFiles(files, content);
  const after = { ...rendered, [DOMAIN_FILE]: await readNextDomain(draft, outcome, isSame) };
  startCompressing(after);

  const fitted = new Set(outcome.taken?.map(({ path }) => pathKey(path)));
  if (!isSame) {
    const only = drift.damage ? undefined : changed;
    learnEdition(memory, { graph, store }, { origin: 'assembled', only, fitted });
    memory.noteVersion(versionId(versionOf(after)));
  }
  saveMemory(area, memory);
  const isSaved = SAVED_FILES.some((name) => after[name] !== onDisk[name]);
  if (isSaved) {
    await keepUncommittedTexts(draft, outcome, store);
    const broken = draft.provenance !== 'disk' && isBroken(area, onDisk);
    await saveFiles(area, {
      cause: occasion.cause,
      before: onDisk,
      after,
      paidSince: occasion.paidSince,
      broken,
    });
  }
  if (outcome.trails) keepTrails(area, after, outcome.trails);
  const [examination] = await Promise.all([
    examineFiles(area, after, edition, memory),
    keepCopy(area, after),
  ]);
  return { drift: (await mark(examination, { markers: 'write' })).drift, isSaved };
}

/** The snapshot and the copy are compressed on another core, while this one is busy. */
function startCompressing(files: DataFiles): void {
  for (const bytes of Object.values(files)) if (bytes) void compress(bytes);
}

/** The domain graph on disk is the one that counts. Another comes only with an inherited graph. */
async function readNextDomain(
  draft: Draft,
  { store, taken }: Outcome,
  isSame: boolean,
): Promise<Buffer | undefined> {
  const bytes =
    draft.onDisk[DOMAIN_FILE] ?? (draft.provenance === 'inherited' ? draft.files[DOMAIN_FILE] : undefined);
  // Only in this form does the detector's build drop the import, and the parsers with it.
  if (WITH_PARSER && bytes && taken && !isSame)
    return (await import('./domain')).followSteps(draft, bytes, store, taken);
  return bytes;
}

/** Faults that the graph had do not block a save. A move renames them, so it is their number that counts. */
function assertNoNewFault({ area, edition }: Draft, graph: Graph): void {
  const faults = graph === edition.graph ? [] : findBrokenTies(graph);
  const old = faults.length > 0 ? findBrokenTies(edition.graph) : [];
  if (faults.length <= old.length) return;
  const news = faults.filter((fault) => !old.includes(fault));
  throw new UserError(
    `The graph of ${areaTitle(area)} was not saved, because ${someOf(news)}. It is as it was.`,
  );
}

/** The touched files, and those whose edges have changed with them. */
function listChangedFiles(before: Graph, after: Graph, touched: ReadonlySet<string>): Set<string> {
  const [olds, news] = withoutCommonEnds(before.edges, after.edges);
  const kept = new Set(news);
  const lost = olds.filter((edge) => !kept.delete(edge));
  const findFile = indexFiles(after.nodes);
  return new Set([...touched, ...[...lost, ...kept].flatMap((edge) => findOwner(edge, findFile) ?? [])]);
}

/**
 * The store, with the new commit's unseen files as pending. They would otherwise read as left out by the
 * build.
 */
async function withUnseenPending(
  { area, drift }: Draft,
  { graph, store }: Edition,
  commit: string | null,
  isBuild = false,
): Promise<Store> {
  if (!area.repository || !commit || (commit === drift.graphCommit && !isBuild)) return store;
  const git = new Git(area.repository.top);
  const old = isBuild ? undefined : drift.graphCommit;
  const [before, after] = await Promise.all([
    old ? readBlobIds(git, area, old).catch(() => undefined) : new Map(),
    readBlobIds(git, area, commit),
  ]);
  const unseen = [...after.keys()].filter((file) => before?.has(file) === false && !store.get(file));
  if (unseen.length === 0) return store;
  const [rules, covered] = [readIgnoreRules(area), nodesByFile(graph)];
  return store.patched(new Map(), [
    ...store.pending,
    ...unseen.filter((file) => !covered.has(file) && !rules.excludes(file)),
  ]);
}

/** Keeps the taken texts that git does not hold, since the next edit is to be compared with them. */
async function keepUncommittedTexts(
  { area, scope }: Draft,
  { taken = [] }: Outcome,
  store: Store,
): Promise<void> {
  const git = area.repository && scope?.listing?.byGit !== false ? new Git(area.repository.top) : undefined;
  const paths = taken.map(({ path }) => gitPath(area, path));
  const listed = git && paths.length > 0 ? await uncommittedFiles(git, paths, [area.gitFolder]) : undefined;
  const dirty = listed && new Set([...listed].map(pathKey));
  const texts = taken.flatMap((source) => {
    const bytes =
      dirty?.has(pathKey(gitPath(area, source.path))) === false || source.withheld
        ? undefined
        : source.bytes();
    return bytes ? [[source.hash, bytes] as const] : [];
  });
  keepTexts(area, new Map(texts), new Set([...store.entries.values()].map(({ hash }) => hash)));
}
