import { type Area, GRAPH_FILE, META_FILE, STORE_FILE } from '../area/area';
import { readCommittedFiles } from '../area/committed';
import {
  DataError,
  type DataFiles,
  parseGraph,
  parseOptionalObject,
  parseStore,
  SAVED_FILES,
  tryParseEdition,
} from '../area/data-files';
import { listSnapshots, tryReadSnapshot } from '../area/snapshots';
import { hasStateFolder } from '../area/state';
import { Git } from '../system/git/git';
import { headCommit } from '../system/git/queries';
import { readCopies } from './copies';

const MAX_SNAPSHOTS = 10;

/**
 * The data files, with a good one in place of each that is missing or cannot be parsed. It comes from the
 * version that the other file belongs to, or else from the latest. Undefined if no such version is left.
 */
export async function readIntactFiles(area: Area, files: DataFiles): Promise<DataFiles | undefined> {
  const kept: DataFiles = {
    ...files,
    [GRAPH_FILE]: ifIntact(files[GRAPH_FILE], (bytes) => parseGraph(area, bytes)),
    [STORE_FILE]: ifIntact(files[STORE_FILE], (bytes) => parseStore(area, bytes)),
    [META_FILE]: Object.keys(parseOptionalObject(files[META_FILE])).length > 0 ? files[META_FILE] : undefined,
  };
  const anchor = kept[GRAPH_FILE] ? GRAPH_FILE : STORE_FILE;
  let donor: DataFiles | undefined;
  for await (const version of readVersions(area)) {
    const isMatch = kept[anchor] === undefined || version[anchor]?.equals(kept[anchor]) === true;
    // A graph may have been written without a store, and another's would not fit it.
    const mayServe = isMatch || (!donor && files[STORE_FILE] !== undefined);
    if (mayServe && version[STORE_FILE] && tryParseEdition(area, version)) donor = version;
    if (isMatch && donor === version) break;
  }
  return donor && Object.fromEntries(SAVED_FILES.map((name) => [name, kept[name] ?? donor[name]]));
}

/** Whole versions of an area's data files, the likeliest first. */
async function* readVersions(area: Area): AsyncGenerator<DataFiles> {
  const copies = readCopies(area);
  yield copies.next().value ?? {};
  const git = area.repository && new Git(area.repository.top);
  const head = await (git && headCommit(git).catch(() => null));
  if (git && head) yield await readCommittedFiles(git, area, head);
  for (const snapshot of hasStateFolder(area) ? listSnapshots(area).slice(0, MAX_SNAPSHOTS) : [])
    yield tryReadSnapshot(area, snapshot);
  yield* copies;
}

/** Throws where the file is not broken, and only the user can say what is to become of it. */
function ifIntact(bytes: Buffer | undefined, parse: (bytes: Buffer) => unknown): Buffer | undefined {
  try {
    if (bytes) parse(bytes);
    return bytes;
  } catch (error) {
    if (error instanceof DataError && (error.fault === 'broken' || error.fault === 'conflict'))
      return undefined;
    throw error;
  }
}
