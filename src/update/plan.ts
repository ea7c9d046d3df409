import { isInDataFolder } from '../area/area';
import { categoryOf } from '../area/file-kinds';
import type { Change } from '../drift/types';
import { type Scan, scanArea } from '../facts/scan';
import type { Source } from '../facts/source';
import { fileOf, nodesByFile } from '../graph/model';
import { NO_PART, type Part, splitGraph } from '../graph/parts';
import { judgeSummary } from '../graph/tags';
import { digestWords } from '../memory/analysis';
import { readTexts } from '../memory/texts';
import { readOldTexts } from '../report/old-text';
import type { AssessedChange } from '../report/types';
import { pathKey } from '../system/paths';
import { assemble, type Assembly, type Take } from './assembly/assemble';
import { listWhole, NO_TRAILS, type Trails } from './assembly/trails';
import type { Draft } from './draft';
import { readTrails } from './kept-trails';

/** What a command wants of the next graph, beyond the free fixes. Files are paths from the area. */
export interface Wishes {
  /**
   * Files to take in as they are, with whatever is known of them; `all` is every file in scope, and `rest`
   * leaves out those that are known to have all of their facts.
   */
  readonly take?: readonly string[] | 'all' | 'rest';
  /**
   * Of the files to take, the texts that are meant. Where the work tree has another, and `read` has not, the
   * file is not taken.
   */
  readonly wanted?: {
    readonly hashes: ReadonlyMap<string, string>;
    read(hash: string, path: string): Buffer | undefined;
  };
  /** Limits the free fixes to these changes. */
  readonly only?: ((change: AssessedChange) => boolean) | undefined;
  /** Work out the nodes alone. Edges take most of the time. */
  readonly keepEdges?: boolean;
  readonly paidSince?: number | undefined;
  readonly deadline?: number | undefined;
}

/** The next graph, and how it came about. */
export interface Proposal extends Assembly {
  /** The texts that it describes. */
  readonly scan: Scan;
  readonly taken: readonly Source[];
  /** The changes that it settles. */
  readonly settled: readonly AssessedChange[];
  /** Files that the ignore rules now exclude, and whose nodes it has lost. */
  readonly ignored: readonly string[];
  /** Unchanged files for which memory may know more than the graph did. */
  readonly improvable: readonly string[];
  /** It describes the work tree as it is. */
  readonly isComplete: boolean;
}

/** Works out the next graph from the draft's changes. It writes nothing but the cache. */
export async function propose(
  draft: Draft,
  changes: readonly AssessedChange[],
  wishes: Wishes = {},
): Promise<Proposal> {
  const { area, memory, edition, drift } = draft;
  const { only, paidSince, deadline } = wishes;
  const [tree, trails] = [await scanDraft(draft, deadline), readTrails(draft)];
  const { wanted, pinned } = resolveTakes(tree, listTakes(wishes, tree, changes, trails), wishes);
  const isSettled = (change: AssessedChange): boolean =>
    wanted.has(change.path) || (change.freeFix !== null && (only?.(change) ?? true));
  const [settled, open] = [changes.filter(isSettled), changes.filter((change) => !isSettled(change))];
  const oldTexts = await readOldTexts(drift, open, { deadline });
  // A file that has moved takes its nodes along, even if a model has yet to read its new text.
  const carried = only ? [] : open.filter((change) => isMove(change) && oldTexts.has(change.path));
  const improvable = only
    ? []
    : findImprovable(draft, changes, settled, tree).filter((path) => !wishes.wanted?.hashes.has(path));
  const ignored = only ? [] : await listIgnored(draft, tree);

  const takes = new Map<string, Take>([...wanted, ...improvable].map((path) => [path, { path }]));
  for (const change of [...settled, ...carried]) {
    const { path, kind, from, recalled } = change;
    if (kind !== 'deleted' || pinned.has(path))
      takes.set(path, { path, recalled, from: isMove(change) ? from : undefined });
  }
  const removals = [
    ...ignored,
    ...settled.flatMap(({ path, kind }) => (kind === 'deleted' && !pinned.has(path) ? [path] : [])),
    ...(only ? settled : changes).flatMap((change) =>
      change.from && !takes.get(change.path)?.from ? [change.from] : [],
    ),
  ];

  // Facts are those of the texts that the graph describes, so what stays stale keeps its old text.
  const described = new Map<string, Buffer | null>();
  for (const { path, kind } of open) {
    const old = kind === 'moved' && !takes.has(path) ? undefined : oldTexts.get(path);
    if (old ?? kind !== 'modified') described.set(path, old ?? null);
  }
  for (const [path, bytes] of pinned) described.set(path, bytes);
  const scan = tree.with(described);
  const unlinked = wishes.keepEdges ? scan.files.all : open.filter(({ path }) => !described.has(path));
  const frozen = new Set(unlinked.map(({ path }) => path));
  const commits = [drift.graphCommit, drift.headCommit];
  const planned = [...takes.values()].map((take) => ({ ...take, isSparing: !wanted.has(take.path) }));
  const assembly = await assemble(
    edition,
    { takes: planned, removals, frozen, paidSince },
    {
      scan,
      memory,
      trails,
      readTexts: (names) => readTexts(area, names, { commits, deadline, mustFinish: true }),
    },
  );
  const taken = [...takes.keys()].flatMap((path) => scan.files.get(path) ?? []);
  const isComplete = open.length + pinned.size === 0 && !drift.degraded;
  return { ...assembly, scan, taken, settled, ignored, improvable, isComplete };
}

/** The check has just seen the files that are in sync, so they are not looked for again. */
function scanDraft({ area, edition, drift, scope }: Draft, deadline: number | undefined): Promise<Scan> {
  const listing = scope?.listing;
  const drifted = listDrifted(drift.changes);
  const isThere = (file: string): boolean =>
    listing?.isSparse(file) === false &&
    edition.store.entries.get(file)?.hash !== undefined &&
    !drifted.has(pathKey(file));
  return scanArea(area, { deadline, listing, isThere });
}

function listDrifted(changes: readonly Change[]): Set<string> {
  return new Set(changes.flatMap(({ path, from = path }) => [pathKey(path), pathKey(from)]));
}

function listTakes(
  { take = [] }: Wishes,
  tree: Scan,
  changes: readonly Change[],
  trails: Trails,
): readonly string[] {
  if (typeof take !== 'string') return take;
  const [whole, drifted] = [listWhole(take === 'rest' ? trails : NO_TRAILS), listDrifted(changes)];
  return tree.files.all
    .map(({ path }) => path)
    .filter((path) => !whole.has(path) || drifted.has(pathKey(path)));
}

/** The files to take, and those of their texts that are not the work tree's. */
function resolveTakes(
  tree: Scan,
  take: readonly string[],
  { wanted }: Wishes,
): { wanted: Set<string>; pinned: Map<string, Buffer> } {
  const result = { wanted: new Set<string>(), pinned: new Map<string, Buffer>() };
  for (const path of take) {
    // A file that cannot be read has no hash.
    const [present, meant] = [tree.files.get(path)?.hash, wanted?.hashes.get(path)];
    const bytes = meant && meant !== present ? wanted?.read(meant, path) : undefined;
    if (bytes) result.pinned.set(path, bytes);
    if (bytes ?? (present && present === (meant ?? present))) result.wanted.add(path);
  }
  return result;
}

/** Whether a file has moved and can keep its nodes. One that has become another kind of file needs others. */
function isMove({ path, from }: AssessedChange): boolean {
  return from !== undefined && categoryOf(from) === categoryOf(path);
}

/** The unchanged files that another analysis may improve, or whose nodes were written for another text. */
function findImprovable(
  { edition, memory, drift }: Draft,
  changes: readonly AssessedChange[],
  settled: readonly AssessedChange[],
  tree: Scan,
): string[] {
  const { graph, store } = edition;
  const drifted = listDrifted(changes);
  const lacking = new Set(
    graph.nodes.filter((node) => judgeSummary(node) !== 'current').flatMap((node) => fileOf(node) ?? []),
  );
  const findHash = (file: string): string => store.get(file)?.hash ?? '';
  const recall = (file: string): ReturnType<typeof memory.recall> =>
    memory.recall(file, [findHash(file)]).filter(({ provisional, words }) => !provisional && words !== '');
  const arriving = new Set(settled.flatMap(({ hashes }) => hashes));
  const likely = [
    ...[...lacking].filter((file) => arriving.has(findHash(file)) || recall(file).length > 0),
    ...memory
      .search(({ path, hash, writtenFor }) => !!writtenFor && hash === findHash(path))
      .map(({ path }) => path),
  ].filter((file) => !drifted.has(file));
  const parts = likely.length > 0 ? [...splitGraph(graph, new Set(likely))] : [];
  const mayGain = (file: string, part: Part): boolean =>
    memory.findWrittenFor(file, findHash(file), part.nodes) !== undefined ||
    (lacking.has(file) &&
      (arriving.has(findHash(file)) ||
        recall(file).some(
          (found) => found.words !== digestWords(part) || countCurrent(found.read()) > countCurrent(part),
        )));
  return [
    ...parts.flatMap(([file, part]) => (mayGain(file, part) ? [file] : [])),
    ...drift.uncovered.filter((file) => memory.knowsText(file, [tree.files.get(file)?.hash ?? ''])),
  ].flatMap((file) => tree.files.get(file)?.path ?? []);
}

function countCurrent({ nodes }: Part = NO_PART): number {
  return nodes.filter((node) => judgeSummary(node) === 'current').length;
}

async function listIgnored({ edition: { graph }, scope }: Draft, tree: Scan): Promise<string[]> {
  const unlisted = [...nodesByFile(graph).keys()].filter(
    (file) => !tree.files.get(file) && !isInDataFolder(file),
  );
  const counted = await scope?.within(unlisted);
  const isIgnored = (file: string): boolean =>
    scope?.listing?.isSparse(file) ? scope.rules.excludes(file) : counted?.has(file) === false;
  return unlisted.filter(isIgnored);
}
