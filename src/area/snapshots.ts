import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { messageOf, UserError } from '../system/errors';
import { namesIn, remove, rename, statOf, sweepTempFiles, tempPathIn, writeFile } from '../system/files';
import { isObject, stringsOf, textOf } from '../system/json';
import { stampOf } from '../system/stamp';
import { type Area, GRAPH_FILE, STATE_FOLDER, STORE_FILE } from './area';
import { type DataFiles, readDataFile, SAVED_FILES, versionId, versionOf } from './data-files';
import { makeStateFolder, readState, stateFolder } from './state';
import { parseWatch, readWatch, type Watch } from './watch';

const FOLDER = 'snapshots';
const MANIFEST = 'snapshot.json';
const MAX_COUNT = 50;
const MAX_BYTES = 200 * 2 ** 20;
/** These stay whatever their size: the state before the last command, and the one after it. */
const ALWAYS_KEPT = 2;
const MAX_SPARE = 10;

// A snapshot's cause is the command that followed it, or one of these.
/** A check found the area stale. */
export const SEEN_STALE = 'stale';
/** A check found damage. This is the graph as a repair would leave it. */
export const MENDED = 'mended';
/** A repair followed that was part of a refresh. */
export const MID_REFRESH = 'mid-refresh';
/** The user took this version back. */
export const UNDONE = 'undo';

/** A folder `<id>-<cause>-<version>` that holds each saved file, compressed with gzip. */
export interface Snapshot {
  readonly name: string;
  readonly id: number;
  readonly cause: string;
  readonly version: string;
}

export interface SnapshotNotes {
  /** Set if the state was damaged, so that its fingerprints prove nothing: the watch that goes with it. */
  readonly watch?: Watch | undefined;
  /** The save that followed took no analysis out of the graph, so this snapshot is among the first to go. */
  readonly spare?: boolean | undefined;
  /** The text that the graph describes, for files that the store has no entry for. */
  readonly hashes?: Readonly<Record<string, string>> | undefined;
}

/** Newest first. */
export function listSnapshots(area: Area): Snapshot[] {
  return namesIn(stateFolder(area, FOLDER))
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
  // A check's snapshot only copies files that stay where they are, and a hook should not wait for the disk.
  const durable = cause !== SEEN_STALE;
  const temp = tempPathIn(folder);
  try {
    const compressed = await Promise.all(present.map((file) => compress(files[file] ?? Buffer.alloc(0))));
    fs.mkdirSync(temp);
    present.forEach((file, index) =>
      writeFile(path.join(temp, packedName(file)), compressed[index] ?? '', { durable }),
    );
    const manifest = { format: 1, createdAt: new Date().toISOString(), files: present, ...notes };
    writeFile(path.join(temp, MANIFEST), JSON.stringify(manifest), { durable });
    rename(temp, path.join(folder, name));
  } catch (error) {
    remove(temp);
    // Two checks at once take the same snapshot under the same name.
    if (!statOf(path.join(folder, name))) throw error;
  }
  prune(area, folder);
  return { name, id, cause, version };
}

export function readSnapshot(area: Area, snapshot: Snapshot): DataFiles {
  try {
    const listed = stringsOf(readState(area, `${FOLDER}/${snapshot.name}/${MANIFEST}`).files);
    const files: DataFiles = Object.fromEntries(
      SAVED_FILES.filter((file) => listed.includes(file)).map((file) => {
        const packed = readDataFile(area, `${STATE_FOLDER}/${FOLDER}/${snapshot.name}/${packedName(file)}`);
        if (!packed) throw new Error(`${file} is missing`);
        return [file, zlib.gunzipSync(packed, { maxOutputLength: 400 * 2 ** 20 })];
      }),
    );
    if (versionId(versionOf(files)) !== snapshot.version) throw new Error('its content has changed');
    return files;
  } catch (error) {
    throw new UserError(`Snapshot ${snapshot.id} of ${area.name} cannot be read (${messageOf(error)}).`);
  }
}

export function notesOf(area: Area, snapshot: Snapshot): SnapshotNotes & { readonly createdAt: string } {
  const { createdAt, watch, spare, hashes } = readState(area, `${FOLDER}/${snapshot.name}/${MANIFEST}`);
  return {
    createdAt: textOf(createdAt),
    watch: parseWatch(watch),
    spare: spare === true,
    hashes: Object.fromEntries(
      Object.entries(isObject(hashes) ? hashes : {}).map(([file, hash]) => [file, textOf(hash)]),
    ),
  };
}

/** Changes if the snapshot is replaced or tampered with. */
export function stampOfSnapshot(area: Area, { name }: Snapshot): string {
  const dir = path.join(stateFolder(area, FOLDER), name);
  return (
    name + [GRAPH_FILE, STORE_FILE].map((file) => stampOf(statOf(path.join(dir, packedName(file))))).join()
  );
}

function compress(bytes: Buffer): Promise<Buffer> {
  // One large chunk lets the thread pool finish without waiting for turns of a busy event loop.
  return promisify(zlib.gzip)(bytes, { level: 1, chunkSize: Math.max(16_384, bytes.length >> 1) });
}

function packedName(file: string): string {
  return `${path.posix.basename(file)}.gz`;
}

function prune(area: Area, folder: string): void {
  sweepTempFiles(folder);
  const snapshots = listSnapshots(area);
  const watched = readWatch(area)?.version;
  const needed = snapshots.find((snapshot) => snapshot.version === watched);
  const kept = { count: 0, spare: 0, bytes: 0 };
  snapshots.forEach((snapshot, index) => {
    const dir = path.join(folder, snapshot.name);
    const bytes = namesIn(dir).reduce((sum, name) => sum + (statOf(path.join(dir, name))?.size ?? 0), 0);
    // A command's snapshot makes the one that a check took just before it a duplicate.
    const duplicate = snapshot.cause === SEEN_STALE && snapshots[index - 1]?.version === snapshot.version;
    const surplus = notesOf(area, snapshot).spare === true && ++kept.spare > MAX_SPARE;
    const overLimit = surplus || kept.count >= MAX_COUNT || kept.bytes + bytes > MAX_BYTES;
    if (snapshot !== needed && (duplicate || (overLimit && kept.count >= ALWAYS_KEPT))) {
      remove(dir);
    } else {
      kept.count++;
      kept.bytes += bytes;
    }
  });
}
