import path from 'node:path';
import zlib from 'node:zlib';
import { namesIn, readPlainFile, remove, statOf, writeFile } from '../system/files';
import type { Area } from './area';
import { makeStateFolder, stateFolder } from './state';

// Fingerprinted texts that git may not hold, by hash. They keep later comparisons exact.

const FOLDER = 'texts';
export const MAX_KEPT_TEXT_BYTES = 2 * 2 ** 20;
const MAX_SPARE_BYTES = 20 * 2 ** 20;
const MAX_SPARE_COUNT = 2000;

export function keepText(area: Area, hash: string, bytes: Buffer, folder = FOLDER): void {
  writeFile(path.join(makeStateFolder(area, folder), `${hash}.gz`), zlib.gzipSync(bytes), { mode: 0o600 });
}

export function readKeptText(area: Area, hash: string, folder = FOLDER): Buffer | undefined {
  try {
    const packed = readPlainFile(path.join(stateFolder(area, folder), `${hash}.gz`));
    return packed && zlib.gunzipSync(packed, { maxOutputLength: MAX_KEPT_TEXT_BYTES });
  } catch {
    return undefined;
  }
}

/** Keeps the texts that the store names and, for an undo, the newest of the others. */
export function pruneKeptTexts(area: Area, inUse: ReadonlySet<string | undefined>): void {
  const folder = stateFolder(area, FOLDER);
  const spare = namesIn(folder)
    .filter((name) => !inUse.has(path.basename(name, '.gz')))
    .map((name) => ({ name, stats: statOf(path.join(folder, name)) }))
    .sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0));
  let total = 0;
  spare.forEach(({ name, stats }, index) => {
    total += stats?.size ?? 0;
    if (total > MAX_SPARE_BYTES || index >= MAX_SPARE_COUNT) remove(path.join(folder, name));
  });
}
