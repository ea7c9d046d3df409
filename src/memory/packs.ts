import { randomBytes } from 'node:crypto';
import path from 'node:path';
import zlib from 'node:zlib';
import { type Area, STORE_FILE } from '../area/area';
import { listTwins } from '../area/checkouts';
import { readOptionalObject } from '../area/data-files';
import { Store } from '../graph/store';
import { groupBy, lazy, uniqueBy } from '../system/collections';
import { isMissing } from '../system/errors';
import { readNames, readStats, remove, sweepTempFiles } from '../system/files';
import { objectsOf, parseObject, stringsOf } from '../system/json';
import { decompress, readPackedFile, writePackedFile } from '../system/packed-file';
import { pathKey } from '../system/paths';
import { parseAnalysis, parseLabel } from './analysis';
import { memoryFolder } from './folder';
import { type Lesson, Memory, type Recollection } from './memory';

// Memory on disk: a folder of packs, each one lesson. A pack appears in one rename and never changes, and
// packs are deleted only once one that holds the same has appeared. So no writer needs a lock.

const FORMAT = 1;
const BLOCK_ANALYSES = 32;
/** Above this many, the newer packs are joined. */
const MAX_PACKS = 16;
const MAX_MEMORY_BYTES = 64 * 2 ** 20;
const MAX_VERSIONS = 2000;

export function openMemory(area: Area): Memory {
  const folder = memoryFolder(area, 'packs');
  for (;;) {
    const names = listPacks(folder);
    const lessons = names.flatMap((name) => readPack(path.join(folder, name)) ?? []);
    // A pack that is gone was joined into one that our listing may have missed.
    if (names.every((name) => readStats(path.join(folder, name)))) return new Memory(lessons);
  }
}

/** Changes whenever memory has learned something. */
export function stampMemory(area: Area): string {
  return listPacks(memoryFolder(area, 'packs')).join();
}

/** Writes what memory has learned since it was opened or last saved. */
export function saveMemory(area: Area, memory: Memory, maxBytes = MAX_MEMORY_BYTES): void {
  const news = memory.takeNews();
  if (news.analyses.length + news.versions.length + news.rejections.length === 0) return;
  const folder = memoryFolder(area, 'packs', { create: true });
  writePack(folder, news);
  const packs = listPacks(folder).map((name) => {
    const file = path.join(folder, name);
    return { file, size: readStats(file)?.size ?? 0 };
  });
  const total = packs.reduce((sum, { size }) => sum + size, 0);
  if (total > maxBytes) {
    joinPacks(folder, packs, (lesson) => shrink(area, lesson, (0.75 * maxBytes) / total));
  } else if (packs.length > MAX_PACKS) {
    // The large ones stay as they are, so that an edit does not cost the rewriting of a whole area.
    const small = packs.sort((a, b) => a.size - b.size).slice(0, -MAX_PACKS / 4);
    joinPacks(folder, small, (lesson) => lesson);
  }
}

/** Oldest first. */
function listPacks(folder: string): string[] {
  return readNames(folder)
    .filter((name) => name.endsWith('.pack'))
    .sort();
}

function writePack(folder: string, { analyses, versions, rejections }: Lesson): void {
  const blocks: Buffer[] = [];
  const labels: object[] = [];
  const readable = analyses.filter((found) => found.read());
  for (let start = 0; start < readable.length; start += BLOCK_ANALYSES) {
    const own = readable.slice(start, start + BLOCK_ANALYSES);
    labels.push(...own.map((label, slot) => ({ ...label, block: blocks.length, slot })));
    blocks.push(zlib.gzipSync(JSON.stringify({ analyses: own.map((found) => found.read()) }), { level: 3 }));
  }
  const name = `${Date.now()}-${randomBytes(6).toString('hex')}.pack`;
  writePackedFile(path.join(folder, name), {
    header: { format: FORMAT, versions, rejections, labels },
    blocks,
  });
}

/** Undefined for a pack that is gone, damaged or of a later format. Such a one is left alone. */
function readPack(file: string): Lesson | undefined {
  let packed;
  try {
    packed = readPackedFile(file);
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
  if (packed?.header.format !== FORMAT) return undefined;
  const { labels, versions, rejections } = packed.header;
  const blocks = packed.blocks.map((block) =>
    lazy(() => objectsOf(parseObject(decompress(block)?.toString() ?? '')?.analyses).map(parseAnalysis)),
  );
  return {
    analyses: objectsOf(labels).map((label) =>
      Object.assign(parseLabel(label), { read: () => blocks[Number(label.block)]?.()[Number(label.slot)] }),
    ),
    versions: stringsOf(versions),
    rejections: objectsOf(rejections).map(({ words, from, to }) => ({
      words: stringsOf(words),
      from: Number(from),
      to: Number(to),
    })),
  };
}

function joinPacks(
  folder: string,
  packs: readonly { file: string }[],
  edit: (lesson: Lesson) => Lesson,
): void {
  const read = packs
    .map(({ file }) => file)
    .sort()
    .flatMap((file) => {
      const lesson = readPack(file);
      return lesson ? [{ file, lesson }] : [];
    });
  const all = read.flatMap(({ lesson }) => lesson.analyses);
  const joined = {
    analyses: uniqueBy(all, ({ path: file, hash, digest, at }) => `${file}\0${hash}${digest}${at}`),
    versions: [...new Set(read.flatMap(({ lesson }) => lesson.versions))].slice(-MAX_VERSIONS),
    rejections: uniqueBy(
      read.flatMap(({ lesson }) => lesson.rejections),
      ({ to }) => to,
    ),
  };
  writePack(folder, edit(joined));
  for (const { file } of read) remove(file);
  sweepTempFiles(folder);
}

/**
 * Keeps a share of the analyses. The first to go are those that a later one of the same text has replaced or
 * that hold no summary, then the oldest. The newest of a text that a checkout's graph describes always stays.
 */
function shrink(area: Area, lesson: Lesson, share: number): Lesson {
  const inUse = new Set(
    [area, ...listTwins(area)].flatMap((checkout) =>
      [...new Store(readOptionalObject(checkout, STORE_FILE)).entries].map(
        ([file, { hash }]) => `${pathKey(file)}\0${hash ?? ''}`,
      ),
    ),
  );
  const memory = new Memory([lesson]);
  const newestFirst = lesson.analyses
    .filter((found) => !memory.isRejected(found))
    .sort((a, b) => b.at - a.at);
  const ranks = new Map<Recollection, number>();
  for (const [text, own] of groupBy(newestFirst, (found) => `${found.path}\0${found.hash}`)) {
    const best = own.find(({ words }) => words !== '') ?? own[0];
    for (const found of own)
      ranks.set(found, found !== best ? 0 : inUse.has(text) ? 2 : Number(found.words !== ''));
  }
  const most = lesson.analyses.length * share;
  const analyses = newestFirst
    .sort((a, b) => (ranks.get(b) ?? 0) - (ranks.get(a) ?? 0))
    .filter((found, index) => index < most || ranks.get(found) === 2);
  return { ...lesson, analyses };
}
