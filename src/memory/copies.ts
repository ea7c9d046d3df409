import { hash } from 'node:crypto';
import path from 'node:path';
import type { Area } from '../area/area';
import { type DataFiles, SAVED_FILES } from '../area/data-files';
import { readNames, readStats, remove, sweepTempFiles } from '../system/files';
import { stringsOf } from '../system/json';
import { compress, decompress, readPackedFile, writePackedFile } from '../system/packed-file';
import { memoryFolder } from './folder';

// Each checkout's last sound data files, whole. They hold what belongs to no source file, such as the layers,
// the tour and the order of all items.

const MAX_COPIES = 8;

export async function keepCopy(area: Area, files: DataFiles): Promise<void> {
  const folder = memoryFolder(area, 'copies', { create: true });
  const names = SAVED_FILES.filter((name) => files[name]);
  const blocks = await Promise.all(names.map((name) => compress(files[name] ?? Buffer.alloc(0))));
  writePackedFile(ownCopy(area), { header: { format: 1, names }, blocks });
  for (const surplus of listCopies(area).slice(MAX_COPIES)) remove(surplus);
  sweepTempFiles(folder);
}

export function dropCopy(area: Area): void {
  remove(ownCopy(area));
}

export function hasOwnCopy(area: Area): boolean {
  return readStats(ownCopy(area)) !== undefined;
}

export function hasOthersCopy(area: Area): boolean {
  return listCopies(area).some((file) => file !== ownCopy(area));
}

/** This checkout's copy; no files if it has none. */
export function readOwnCopy(area: Area): DataFiles {
  return readCopy(ownCopy(area));
}

/** This checkout's copy, then the others', newest first. Their checkouts may be gone. */
export function* readCopies(area: Area): Generator<DataFiles, undefined> {
  yield readOwnCopy(area);
  yield* readOthersCopies(area);
}

export function* readOthersCopies(area: Area): Generator<DataFiles, undefined> {
  for (const file of listCopies(area)) if (file !== ownCopy(area)) yield readCopy(file);
}

function ownCopy(area: Area): string {
  const { repository } = area;
  const checkout = repository ? path.relative(repository.commonDir, repository.gitDir) : '';
  return path.join(memoryFolder(area, 'copies'), `${hash('sha1', checkout).slice(0, 12)}.copy`);
}

function listCopies(area: Area): string[] {
  const folder = memoryFolder(area, 'copies');
  return readNames(folder)
    .filter((name) => name.endsWith('.copy'))
    .map((name) => ({
      file: path.join(folder, name),
      time: readStats(path.join(folder, name))?.mtimeMs ?? 0,
    }))
    .sort((a, b) => b.time - a.time)
    .map(({ file }) => file);
}

function readCopy(file: string): DataFiles {
  const { header = {}, blocks = [] } = readPackedFile(file) ?? {};
  const contents = blocks.map(decompress);
  if (header.format !== 1 || contents.includes(undefined)) return {};
  const names = stringsOf(header.names);
  return Object.fromEntries(SAVED_FILES.map((name) => [name, contents[names.indexOf(name)]]));
}
