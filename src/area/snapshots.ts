import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { messageOf, UserError } from '../system/errors';
import { readNames, readStats, remove, rename, sweepTempFiles, tempPathIn, writeFile } from '../system/files';
import { compress } from '../system/packed-file';
import { type JsonObject, stringsOf, textOf } from '../system/json';
import { type Area, areaTitle, STATE_FOLDER } from './area';
import {
  type DataFiles,
  MAX_DATA_BYTES,
  readDataFile,
  SAVED_FILES,
  versionId,
  versionOf,
} from './data-files';
import { makeStateFolder, readState, stateFolder } from './state';

// The states that `undo` can go back to.

const FOLDER = 'snapshots';
const MANIFEST = 'snapshot.json';
const MAX_COUNT = 50;
const MAX_BYTES = 200 * 2 ** 20;
/** These stay whatever their size: the state before the last command, and the one after it. */
const ALWAYS_KEPT = 2;

// A snapshot's cause is the command that followed it, or one of these.
/** Someone else changed the graph. */
export const OUTSIDE_CHANGE = 'change';
/** A repair followed that was part of a refresh. */
export const MID_REFRESH = 'mid-refresh';
/** The user took this version back. */
export const UNDONE = 'undo';
/** Format 1: a check found the area stale. */
export const SEEN_STALE = 'stale';
/** Format 1: a check found damage, and this is the graph as a repair would leave it. */
export const MENDED = 'mended';

/** A folder `<id>-<cause>-<version>` that holds each saved file, compressed with gzip. */
export interface Snapshot {
  readonly name: string;
  readonly id: number;
  readonly cause: string;
  readonly version: string;
}

/** What a snapshot says about the command that followed it. */
export interface SnapshotNotes {
  /** The version that the command left. */
  readonly after?: string | undefined;
  /** If a model was at work: since when, as from `Date.now()`. */
  readonly paidSince?: number | undefined;
  /** The files could not be read as a graph. */
  readonly broken?: boolean | undefined;
}

export interface Manifest extends SnapshotNotes {
  /** ISO time. */
  readonly createdAt: string;
  /** Format 1 kept its analyses in snapshots: whether this is one of those, and whether it was damaged. */
  readonly legacy: 'sound' | 'damaged' | undefined;
}

/** Newest first. */
export function listSnapshots(area: Area): Snapshot[] {
  return readNames(stateFolder(area, FOLDER))
    .flatMap((name) => {
      const [, id, cause, version] = /^(\d{1,9})-([a-z-]+)-(\w+\.\w+)$/.exec(name) ?? [];
      return cause && version ? [{ name, id: Number(id), cause, version }] : [];
    })
    .sort((a, b) => b.id - a.id);
}

export async function takeSnapshot(
  area: Area,
  files: DataFiles,
  cause: string,
  notes: SnapshotNotes = {},
): Promise<Snapshot> {
  const folder = makeStateFolder(area, FOLDER);
  const version = versionId(versionOf(files));
  const id = (listSnapshots(area)[0]?.id ?? 0) + 1;
  const name = `${String(id).padStart(6, '0')}-${cause}-${version}`;
  const present = SAVED_FILES.filter((file) => files[file]);
  const temp = tempPathIn(folder);
  try {
    const compressed = await Promise.all(present.map((file) => compress(files[file] ?? Buffer.alloc(0))));
    fs.mkdirSync(temp);
    present.forEach((file, index) =>
      writeFile(path.join(temp, packedName(file)), compressed[index] ?? '', { durable: true }),
    );
    const manifest = { format: 2, createdAt: new Date().toISOString(), files: present, ...notes };
    writeFile(path.join(temp, MANIFEST), JSON.stringify(manifest), { durable: true });
    rename(temp, path.join(folder, name));
  } catch (error) {
    remove(temp);
    // Two checks at once take the same snapshot under the same name.
    if (!readStats(path.join(folder, name))) throw error;
  }
  prune(area, folder);
  return { name, id, cause, version };
}

export function readSnapshot(area: Area, snapshot: Snapshot): DataFiles {
  try {
    const listed = stringsOf(readRawManifest(area, snapshot).files);
    const files: DataFiles = Object.fromEntries(
      SAVED_FILES.filter((file) => listed.includes(file)).map((file) => {
        const packed = readDataFile(area, `${STATE_FOLDER}/${FOLDER}/${snapshot.name}/${packedName(file)}`);
        if (!packed) throw new Error(`${file} is missing`);
        return [file, zlib.gunzipSync(packed, { maxOutputLength: MAX_DATA_BYTES })];
      }),
    );
    if (versionId(versionOf(files)) !== snapshot.version) throw new Error('its content has changed');
    return files;
  } catch (error) {
    throw new UserError(
      `Snapshot ${snapshot.id} of ${areaTitle(area)} cannot be read (${messageOf(error)}).`,
    );
  }
}

/** No files if the snapshot is damaged. */
export function tryReadSnapshot(area: Area, snapshot: Snapshot): DataFiles {
  try {
    return readSnapshot(area, snapshot);
  } catch {
    return {};
  }
}

/** Format 1 kept the last sound graph as a snapshot, and named it in a file. No files if there is none. */
export function readWatchedSnapshot(area: Area): DataFiles {
  const { version } = readState(area, 'watch.json');
  const snapshot = version ? listSnapshots(area).find((found) => found.version === version) : undefined;
  return snapshot ? tryReadSnapshot(area, snapshot) : {};
}

export function readManifest(area: Area, snapshot: Snapshot): Manifest {
  const { format, createdAt, after, paidSince, broken, watch } = readRawManifest(area, snapshot);
  // Format 1 noted no time for a model's run.
  const isOldRun = format === 1 && ['build', 'refresh'].includes(snapshot.cause);
  return {
    createdAt: textOf(createdAt),
    after: textOf(after) || undefined,
    paidSince:
      typeof paidSince === 'number' ? paidSince : isOldRun ? Date.parse(textOf(createdAt)) || 0 : undefined,
    broken: broken === true,
    legacy: format === 1 ? (watch ? 'damaged' : 'sound') : undefined,
  };
}

/** For a command whose result is known only later. */
export function addNotes(area: Area, snapshot: Snapshot, notes: SnapshotNotes): void {
  const folder = stateFolder(area, `${FOLDER}/${snapshot.name}`);
  const manifest = { ...readRawManifest(area, snapshot), ...notes };
  if (readStats(folder)) writeFile(path.join(folder, MANIFEST), JSON.stringify(manifest), { durable: true });
}

function readRawManifest(area: Area, { name }: Snapshot): JsonObject {
  return readState(area, `${FOLDER}/${name}/${MANIFEST}`);
}

function packedName(file: string): string {
  return `${path.posix.basename(file)}.gz`;
}

function prune(area: Area, folder: string): void {
  sweepTempFiles(folder);
  let total = 0;
  listSnapshots(area).forEach((snapshot, index) => {
    const dir = path.join(folder, snapshot.name);
    total += readNames(dir).reduce((sum, name) => sum + (readStats(path.join(dir, name))?.size ?? 0), 0);
    if (index >= ALWAYS_KEPT && (index >= MAX_COUNT || total > MAX_BYTES)) remove(dir);
  });
}
