import { type Area, dataPath, DOMAIN_FILE, gitPath, GRAPH_FILE, SCAN_FILE, STORE_FILE } from '../area/area';
import {
  type DataFiles,
  hasConflictMarkers,
  MAX_DATA_BYTES,
  parseDataFile,
  parseGraph,
  SAVED_FILES,
  type SavedFile,
} from '../area/data-files';
import { mapSides, mergeGraphs, mergeObjects, mergeScans, mergeStores, type Sides } from '../graph/merge';
import { emptyGraph } from '../graph/model';
import { Store } from '../graph/store';
import { readBlobs } from '../system/git/blobs';
import { Git } from '../system/git/git';
import { listUnmerged } from '../system/git/queries';
import type { JsonObject } from '../system/json';
import { formatLike } from './render';

/** A conflict in the domain graph is left to the user, since the plugin may have written either side anew. */
export const MERGED_FILES = SAVED_FILES.filter((name) => name !== DOMAIN_FILE);

/** Merges one data file, for git's merge driver and for `sync` alike. A side that lacks it is empty. */
export function mergeDataFile(area: Area, name: SavedFile, sides: Sides<Buffer | undefined>): Buffer {
  const parse = <T>(read: (bytes: Buffer) => T, empty: T): Sides<T> =>
    mapSides(sides, (bytes) => (bytes?.length ? read(bytes) : empty));
  const objects = (): Sides<JsonObject> => parse((bytes) => parseDataFile(area, name, bytes), {});
  const merge = (): JsonObject => {
    if (name === GRAPH_FILE) return mergeGraphs(parse((bytes) => parseGraph(area, bytes), emptyGraph()));
    if (name === STORE_FILE) return mergeStores(mapSides(objects(), (raw) => new Store(raw))).raw;
    return (name === SCAN_FILE ? mergeScans : mergeObjects)(objects());
  };
  return formatLike(sides.ours, merge());
}

/** The data files, with a merge of git's stages in place of each that has conflict markers. Undefined if git has none. */
export async function mergeConflicted(area: Area, files: DataFiles): Promise<DataFiles | undefined> {
  const conflicted = MERGED_FILES.filter((name) => hasConflictMarkers(files[name] ?? ''));
  if (!area.repository || conflicted.length === 0) return undefined;
  const git = new Git(area.repository.top);
  const inGit = (name: string): string => gitPath(area, dataPath(area, name));
  const stages = await listUnmerged(git, conflicted.map(inGit));
  if (conflicted.some((name) => !stages.has(inGit(name)))) return undefined;
  const contents = new Map<string | undefined, Buffer>();
  const blobs = [...stages.values()].flat().filter((blob) => blob !== undefined);
  await readBlobs(git, blobs, MAX_DATA_BYTES, (blob, bytes) => contents.set(blob, bytes));
  const merged = conflicted.map((name) => {
    const [base, ours, theirs] = stages.get(inGit(name)) ?? [];
    return [
      name,
      mergeDataFile(
        area,
        name,
        mapSides({ base, ours, theirs }, (blob) => contents.get(blob)),
      ),
    ] as const;
  });
  return { ...files, ...Object.fromEntries(merged) };
}

/** The data files that git still counts as in conflict, from the repository's top. */
export async function listUnmergedFiles(area: Area): Promise<string[]> {
  const paths = MERGED_FILES.map((name) => gitPath(area, dataPath(area, name)));
  return area.repository ? [...(await listUnmerged(new Git(area.repository.top), paths)).keys()] : [];
}
