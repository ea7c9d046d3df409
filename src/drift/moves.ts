import path from 'node:path';
import { categoryOf } from '../area/file-kinds';
import { WorkTree } from '../area/tree/work-tree';
import { contentHash, isAmong, pluginHash } from '../graph/content-hash';
import { MAX_KEPT_TEXT_BYTES, readTexts, type TextSearch } from '../memory/texts';
import { type Cache, remembered } from '../system/cache';
import { groupBy } from '../system/collections';
import { decodeText } from '../system/encoding';
import type { AreaDrift, Change, ChangeKind } from './types';

// The one place where a deleted and an added file become a move.

/** Beyond this many files with one text or one line, the likest is not worth the search. */
const MAX_CANDIDATES = 200;
/** Beyond this many deleted or added files, only those with the very same text are paired. */
const MAX_COMPARED = 1000;
/** The share of their lines that two texts must have in common. Git draws the line there too. */
const MIN_SIMILARITY = 0.5;
const BLANK_HASHES = ['', '\n', '\r\n'].map(contentHash);

interface Pair {
  readonly from: string;
  readonly to: string;
  readonly similarity: number;
}

type Site = Pick<AreaDrift, 'area' | 'graphCommit' | 'headCommit'>;

/** Replaces each deleted file that lives on as an added one, edited or not, with one move. */
export async function pairMoves(
  site: Site,
  changes: readonly Change[],
  cache: Cache,
  search: TextSearch,
): Promise<readonly Change[]> {
  const exact = applyPairs(changes, findIdentical(changes));
  const deleted = exact.filter(({ kind, graphHash }) => kind === 'deleted' && graphHash);
  const added = exact.filter(({ kind }) => kind === 'added');
  if ([deleted, added].some(({ length }) => length === 0 || length > MAX_COMPARED)) return exact;
  const key = JSON.stringify([deleted, added]);
  return applyPairs(
    exact,
    await remembered(cache.slot('moves'), key, () => readSimilar(site, deleted, added, search)),
  );
}

/** Whether a file has the very text that the graph describes, under another path. */
export function isPlainMove({ kind, hashes, graphHash }: Change): boolean {
  return kind === 'moved' && isAmong(hashes, graphHash);
}

/** The changes as scripts know them, where a move is a deleted and an added file. */
export function splitMoves<C extends Change>(changes: readonly C[]): (C & { movedTo?: string })[] {
  const halves = changes.flatMap((change): (C & { movedTo?: string })[] =>
    change.from === undefined
      ? [change]
      : [
          { ...change, kind: 'added' },
          { ...change, kind: 'deleted', path: change.from, from: undefined, movedTo: change.path },
        ],
  );
  return halves.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function findIdentical(changes: readonly Change[]): Pair[] {
  const deleted = groupBy(changes, (change) => (change.kind === 'deleted' ? change.graphHash : undefined));
  return changes
    .filter(({ kind }) => kind === 'added')
    .flatMap(({ path: to, hashes }) =>
      [...new Set([...hashes, ...hashes.map(pluginHash)])].flatMap((hash) =>
        (deleted.get(hash)?.slice(0, MAX_CANDIDATES) ?? [])
          // Blank files have nothing in common but their names.
          .filter(
            ({ path: from }) =>
              !BLANK_HASHES.includes(hash) || path.posix.basename(from) === path.posix.basename(to),
          )
          .map(({ path: from }) => ({ from, to, similarity: 1 })),
      ),
    );
}

async function readSimilar(
  site: Site,
  deleted: readonly Change[],
  added: readonly Change[],
  search: TextSearch,
): Promise<Pair[]> {
  const wanted = deleted.map(({ path: file, graphHash }) => ({ path: file, hash: graphHash ?? '' }));
  const texts = await readTexts(site.area, wanted, {
    ...search,
    commits: [site.graphCommit, site.headCommit],
  });
  const olds = wanted.map(({ path: file, hash }) => ({ file, lines: listLines(texts.get(hash)) }));
  const holders = groupBy(
    olds.flatMap((old) => old.lines.map((line) => ({ line, old }))),
    ({ line }) => line,
  );
  const tree = new WorkTree(site.area.dir);
  return added.flatMap(({ path: to }) => {
    const lines = listLines(tree.tryRead(to, MAX_KEPT_TEXT_BYTES));
    const shared = groupBy(
      lines.flatMap((line) => holders.get(line)?.slice(0, MAX_CANDIDATES) ?? []),
      ({ old }) => old,
    );
    return [...shared]
      .map(([old, { length }]) => ({
        from: old.file,
        to,
        similarity: (2 * length) / (old.lines.length + lines.length),
      }))
      .filter(({ from, similarity }) => similarity >= MIN_SIMILARITY && categoryOf(from) === categoryOf(to));
  });
}

/** The distinct lines that say something: a closing brace is in every file. */
function listLines(bytes: Buffer | undefined): string[] {
  const lines = bytes ? decodeText(bytes).split('\n') : [];
  return [...new Set(lines.map((line) => line.trim()).filter((line) => /[\p{L}\p{N}]/u.test(line)))];
}

/** A file takes part in one move at most: the one with the likest text, and then the likest path. */
function applyPairs(changes: readonly Change[], pairs: readonly Pair[]): readonly Change[] {
  const origins = new Map<string, string>();
  const claimed = new Set<string>();
  for (const { from, to } of pairs.toSorted(
    (a, b) => b.similarity - a.similarity || countCommonEnding(b) - countCommonEnding(a),
  )) {
    if (origins.has(to) || claimed.has(from)) continue;
    origins.set(to, from);
    claimed.add(from);
  }
  const hashes = new Map(changes.map((change) => [change.path, change.graphHash]));
  return changes.flatMap((change): Change[] => {
    const from = origins.get(change.path);
    if (from) return [{ ...change, kind: 'moved', from, graphHash: hashes.get(from) ?? null }];
    return claimed.has(change.path) ? [] : [change];
  });
}

function countCommonEnding({ from, to }: Pair): number {
  let length = 0;
  while (length < from.length && from.at(-1 - length) === to.at(-1 - length)) length++;
  return length;
}

/** The kinds of change that scripts know. */
type FileKind = Exclude<ChangeKind, 'moved'>;

export function filesByKind(changes: readonly Change[]): Record<FileKind, string[]> {
  const halves = groupBy(splitMoves(changes), ({ kind }) => kind);
  const list = (kind: FileKind): string[] => halves.get(kind)?.map(({ path }) => path) ?? [];
  return { added: list('added'), modified: list('modified'), deleted: list('deleted') };
}

export function countsByKind(changes: readonly Change[]): Record<FileKind, number> {
  const { added, modified, deleted } = filesByKind(changes);
  return { added: added.length, modified: modified.length, deleted: deleted.length };
}
