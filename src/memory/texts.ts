import path from 'node:path';
import zlib from 'node:zlib';
import { type Area, gitPath } from '../area/area';
import { readBlobIds } from '../area/committed';
import { stateFolder } from '../area/state';
import { WorkTree } from '../area/tree/work-tree';
import { hasHash } from '../graph/content-hash';
import { groupBy } from '../system/collections';
import { readNames, readPlainFile, readStats, remove, writeFile } from '../system/files';
import { readBlobs } from '../system/git/blobs';
import { Git } from '../system/git/git';
import { pastBlobs } from '../system/git/queries';
import { pathKey } from '../system/paths';
import { ProcessError } from '../system/programs/process';
import { memoryFolder } from './folder';

// The texts that analyses were written for. Git holds most. The others are kept, so that the next edit can
// be compared exactly.

export const MAX_KEPT_TEXT_BYTES = 2 * 2 ** 20;
const MAX_SPARE_BYTES = 20 * 2 ** 20;
const MAX_SPARE_COUNT = 2000;

/** One text of one file. */
export interface TextName {
  readonly path: string;
  readonly hash: string;
}

export interface TextSearch {
  /** Where to look before all of git's history. */
  readonly commits?: readonly (string | null | undefined)[];
  /** Throw if git runs out of time in those commits, since what is not found will be taken for lost. */
  readonly mustFinish?: boolean;
  /** Start no process. */
  readonly restricted?: boolean | undefined;
  readonly deadline?: number | undefined;
}

type Place = (files: readonly string[]) => Promise<{ file: string; blob: string }[]>;

/**
 * Those of the texts that are to be had, by hash. A text is taken only if its hash matches: many stores do
 * not match their own commit. It takes a few git processes, however many files there are.
 */
export async function readTexts(
  area: Area,
  wanted: readonly TextName[],
  { commits = [], mustFinish = false, restricted = false, deadline }: TextSearch = {},
): Promise<Map<string, Buffer>> {
  const texts = new Map<string, Buffer>();
  const byFile = groupBy(wanted, (name) => name.path);
  const offer = (file: string, bytes: Buffer | undefined): void => {
    for (const { hash } of byFile.get(file) ?? [])
      if (bytes && !texts.has(hash) && hasHash(bytes, hash)) texts.set(hash, bytes);
  };
  const listOpen = (): string[] => [
    ...new Set(wanted.flatMap(({ path: file, hash }) => (texts.has(hash) ? [] : [file]))),
  ];

  const tree = new WorkTree(area.dir);
  for (const { path: file, hash } of wanted) {
    offer(
      file,
      readKeptText(() => memoryFolder(area, 'texts'), hash),
    );
    // Format 1 kept them in the data folder.
    offer(
      file,
      readKeptText(() => stateFolder(area, 'texts'), hash),
    );
  }
  for (const file of listOpen()) offer(file, tree.tryRead(file, MAX_KEPT_TEXT_BYTES));
  if (!area.repository || restricted) return texts;

  const git = new Git(area.repository.top, deadline);
  const named = [...new Set(commits)].flatMap((commit) => (commit ? [inCommit(git, area, commit)] : []));
  for (const place of [...named, inHistory(git, area)]) {
    const open = listOpen();
    if (open.length === 0) break;
    try {
      const candidates = groupBy(await place(open), ({ blob }) => blob);
      await readBlobs(git, candidates.keys(), MAX_KEPT_TEXT_BYTES, (blob, bytes) => {
        for (const { file } of candidates.get(blob) ?? []) offer(file, bytes);
      });
    } catch (error) {
      if (mustFinish && named.includes(place) && error instanceof ProcessError) throw error;
      // A shallow clone lacks the graph's commit. The next place may still have the text.
    }
  }
  return texts;
}

/** Keeps texts by hash, and of the earlier ones those that are in use and the newest of the others. */
export function keepTexts(area: Area, texts: ReadonlyMap<string, Buffer>, inUse: ReadonlySet<unknown>): void {
  if (texts.size === 0) return;
  const folder = memoryFolder(area, 'texts', { create: true });
  for (const [hash, bytes] of texts) writeKeptText(folder, hash, bytes);
  const spare = readNames(folder)
    .filter((name) => !inUse.has(path.basename(name, '.gz')))
    .map((name) => ({ name, stats: readStats(path.join(folder, name)) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  let total = 0;
  spare.forEach(({ name, stats }, index) => {
    total += stats?.size ?? 0;
    if (total > MAX_SPARE_BYTES || index >= MAX_SPARE_COUNT) remove(path.join(folder, name));
  });
}

export function writeKeptText(folder: string, hash: string, bytes: Buffer): void {
  if (bytes.length <= MAX_KEPT_TEXT_BYTES)
    writeFile(path.join(folder, `${hash}.gz`), zlib.gzipSync(bytes), { mode: 0o600 });
}

/** Undefined if the text, or the folder, cannot be read. */
export function readKeptText(findFolder: () => string, hash: string): Buffer | undefined {
  try {
    const packed = /^\w+$/.test(hash) ? readPlainFile(path.join(findFolder(), `${hash}.gz`)) : undefined;
    return packed && zlib.gunzipSync(packed, { maxOutputLength: MAX_KEPT_TEXT_BYTES });
  } catch {
    return undefined;
  }
}

function inCommit(git: Git, area: Area, commit: string): Place {
  return async (files) => {
    const blobs = await readBlobIds(git, area, commit);
    return files.flatMap((file) => {
      const blob = blobs.get(pathKey(file));
      return blob ? [{ file, blob }] : [];
    });
  };
}

function inHistory(git: Git, area: Area): Place {
  return async (files) => {
    const paths = files.map((file) => gitPath(area, file));
    const blobs = await pastBlobs(git, paths, area.gitFolder);
    return files.flatMap((file) =>
      [...(blobs.get(gitPath(area, file)) ?? [])].map((blob) => ({ file, blob })),
    );
  };
}
