import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, isMissing, UserError } from './errors';
import { isWindows } from './platform';

/** A virus scanner can hold a large new file for many seconds. */
const RENAME_PATIENCE_MS = 30_000;

/** `lstat`, with undefined for a path that is not there. */
export function readStats(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error) || codeOf(error) === 'ENAMETOOLONG') return undefined;
    throw error;
  }
}

/** The names in a folder; none if it is not there. */
export function readNames(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** Opens for reading. Should a link or a pipe have just taken the file's place, it neither follows nor waits. */
export function openPlain(file: string): number {
  return fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
}

/** The bytes of a regular file, or undefined if there is none. Anything else in its place is an error. */
export function readPlainFile(file: string, maxBytes = Infinity): Buffer | undefined {
  const stats = readStats(file);
  if (!stats) return undefined;
  if (!stats.isFile())
    throw new UserError(`it is ${stats.isSymbolicLink() ? 'a link' : 'not a regular file'}`);
  if (stats.size > maxBytes) throw new UserError(`it is over ${Math.round(maxBytes / 2 ** 20)} MB`);
  const descriptor = openPlain(file);
  try {
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Whether a regular file holds exactly these bytes; without any, whether it is absent. It is read in pieces. */
export function hasContent(file: string, expected: Buffer | undefined): boolean {
  const stats = readStats(file);
  if (!expected || !stats?.isFile() || stats.size !== expected.length) return !expected && !stats;
  const [descriptor, piece] = [openPlain(file), Buffer.allocUnsafe(2 ** 18)];
  try {
    for (let at = 0; ;) {
      const length = fs.readSync(descriptor, piece);
      if (length === 0) return at === expected.length;
      if (!piece.subarray(0, length).equals(expected.subarray(at, (at += length)))) return false;
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

export interface WriteOptions {
  readonly mode?: number;
  /** Reach the disk before the rename, so that a power cut cannot leave an empty file. */
  readonly durable?: boolean;
  /** Where the temporary file goes, if it must not be seen beside the target. */
  readonly tempFolder?: string;
}

/** Replaces a file in one step. A link in its place is replaced, never followed. */
export function writeFile(file: string, data: string | Uint8Array, options: WriteOptions = {}): void {
  const temp = tempPathIn(options.tempFolder ?? path.dirname(file));
  try {
    fs.writeFileSync(temp, data, { flag: 'wx', flush: options.durable ?? false });
    if (options.mode !== undefined) fs.chmodSync(temp, options.mode);
    rename(temp, file);
  } catch (error) {
    remove(temp);
    throw error;
  }
}

export function tempPathIn(folder: string): string {
  return path.join(folder, `.${randomBytes(6).toString('hex')}.tmp`);
}

/** Removes the temporary files that killed processes left in a folder. */
export function sweepTempFiles(folder: string): void {
  const anHourAgo = Date.now() - 3_600_000;
  for (const name of readNames(folder)) {
    const file = path.join(folder, name);
    if (name.endsWith('.tmp') && (readStats(file)?.mtimeMs ?? Infinity) < anHourAgo) remove(file);
  }
}

/** Windows refuses to rename over a file while a reader or a virus scanner has it open, so this waits. */
export function rename(from: string, to: string): void {
  for (let waitedMs = 0; ;) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      const busy = isWindows() && ['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '');
      if (!busy || waitedMs >= RENAME_PATIENCE_MS) throw error;
      const pauseMs = Math.min(waitedMs + 10, 250);
      waitedMs += pauseMs;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
    }
  }
}

/** Removes a file or folder, if it is there. Links are removed, not followed. */
export function remove(target: string): void {
  if (readStats(target)) fs.rmSync(target, { recursive: true, force: true, maxRetries: 3 });
}

/** The path of a folder below `base`. Throws if the way there passes a link or a file. */
export function folderBelow(base: string, relative: string, { create = false } = {}): string {
  let folder = base;
  for (const name of relative.split('/').filter(Boolean)) {
    folder = path.join(folder, name);
    const stats = readStats(folder);
    if (stats && !stats.isDirectory()) {
      throw new UserError(`${folder} is a link or a file where a folder belongs. Remove it.`);
    }
    if (!stats && create) fs.mkdirSync(folder, { recursive: true });
  }
  return folder;
}
