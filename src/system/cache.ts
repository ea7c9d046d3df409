import { hash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import v8 from 'node:v8';
import { readNames, readPlainFile, readStats, remove, sweepTempFiles, writeFile } from './files';
import { isWindows } from './platform';

/** Set by the build: a digest of the source. No build reads what another one cached. */
declare const BUILD_ID: string;

const CHECKSUM_BYTES = 20;
const MAX_AGE_MS = 14 * 86_400_000;
const MAX_BYTES = 256 * 2 ** 20;

/** One remembered value. It may be gone at any time. */
export interface Slot<T> {
  /** The value, if it was stored under this key. */
  read(key: string): T | undefined;
  write(key: string, value: T): void;
}

export interface Cache {
  slot<T>(name: string): Slot<T>;
}

export const NO_CACHE: Cache = { slot: () => ({ read: () => undefined, write: () => undefined }) };

let isOff = false;

/** From now on, this process neither reads nor writes a cache. */
export function turnCachesOff(): void {
  isOff = true;
}

/** The slots of one owner, as files in `folder`. A file that is damaged or cannot be written is a miss. */
export function diskCache(folder: string, owner: string): Cache {
  if (isOff) return NO_CACHE;
  return {
    slot<T>(name: string): Slot<T> {
      const file = path.join(folder, hash('sha1', `${BUILD_ID}\0${owner}\0${name}`));
      return {
        read(key) {
          try {
            const bytes = readPlainFile(file, MAX_BYTES);
            const payload = bytes?.subarray(CHECKSUM_BYTES);
            if (!payload || !bytes?.subarray(0, CHECKSUM_BYTES).equals(checksum(key, payload)))
              return undefined;
            // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- The checksum proves that write() made it.
            return v8.deserialize(payload);
          } catch {
            return undefined;
          }
        },
        write(key, value) {
          try {
            fs.mkdirSync(folder, { recursive: true });
            const payload = v8.serialize(value);
            writeFile(file, Buffer.concat([checksum(key, payload), payload]));
            pruneDaily(folder);
          } catch {
            // The next check does the work again.
          }
        },
      };
    },
  };
}

/** The value for a key, from the slot if it is there. */
export async function remembered<T>(slot: Slot<T>, key: string, compute: () => T | Promise<T>): Promise<T> {
  const known = slot.read(key);
  if (known !== undefined) return known;
  const value = await compute();
  slot.write(key, value);
  return value;
}

/** The cache folder for what belongs to no repository. */
export function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const standard = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  const configured = isWindows() ? LOCALAPPDATA : XDG_CACHE_HOME;
  const base = configured && path.isAbsolute(configured) ? configured : path.join(homeFolder(), standard);
  return path.join(base, 'ua-drift');
}

/** An account may have no home, as in a container. Its cache is then one that cannot be written. */
function homeFolder(): string {
  try {
    return os.homedir() || path.sep;
  } catch {
    return path.sep;
  }
}

function checksum(key: string, payload: Buffer): Buffer {
  return hash('sha1', `${key}\0${hash('sha1', payload)}`, 'buffer');
}

function pruneDaily(folder: string): void {
  const stamp = path.join(folder, 'pruned');
  if ((readStats(stamp)?.mtimeMs ?? 0) > Date.now() - 86_400_000) return;
  writeFile(stamp, '');
  sweepTempFiles(folder);
  const newestFirst = readNames(folder)
    .flatMap((name) => {
      const stats = readStats(path.join(folder, name));
      return stats ? [{ name, stats }] : [];
    })
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let total = 0;
  for (const { name, stats } of newestFirst) {
    total += stats.size;
    if (total > MAX_BYTES || stats.mtimeMs < Date.now() - MAX_AGE_MS) remove(path.join(folder, name));
  }
}
