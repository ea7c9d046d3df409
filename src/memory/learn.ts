import path from 'node:path';
import { type Area, DATA_FOLDERS, gitPath, GRAPH_FILE, META_FILE, STORE_FILE } from '../area/area';
import { listTwins } from '../area/checkouts';
import { findGraphCommit, readCommittedFiles, withCommittedHashes } from '../area/committed';
import {
  computeSeal,
  type DataFiles,
  type Edition,
  parseOptionalObject,
  readDataFiles,
  tryParseEdition,
  versionId,
  versionOf,
} from '../area/data-files';
import { listSnapshots, readManifest, tryReadSnapshot, UNDONE } from '../area/snapshots';
import { hasStateFolder } from '../area/state';
import { readWiki } from '../area/wiki';
import { splitGraph } from '../graph/parts';
import { uniqueBy } from '../system/collections';
import { UserError } from '../system/errors';
import { readStats } from '../system/files';
import { Git } from '../system/git/git';
import { listCommitsChanging } from '../system/git/queries';
import type { Origin } from './analysis';
import { type Comparison, findDamage, type Judge } from './damage';
import type { Learning, Memory } from './memory';

// Memory learns from every graph that it meets together with its fingerprints.

/** How many of a committed graph's versions are read back: fewer of a large one, but three at least. */
const MAX_COMMITS = 40;
const MAX_HISTORY_BYTES = 100 * 2 ** 20;

export interface Pupil {
  readonly area: Area;
  readonly memory: Memory;
  readonly judge?: Judge | undefined;
}

/** Files are `pathKey`s. */
interface EditionLearning extends Learning, Partial<Pick<Comparison, 'writtenFor' | 'doubtful'>> {
  readonly only?: ReadonlySet<string> | undefined;
  /** The files whose nodes assembly has just fitted to their texts. */
  readonly fitted?: ReadonlySet<string>;
}

/** Learns each file's part of a graph that is known to be sound. */
export function learnEdition(memory: Memory, { graph, store }: Edition, learning: EditionLearning): void {
  for (const [file, part] of splitGraph(graph, learning.only)) {
    const { hash: text, raw: entry } = store.get(file) ?? {};
    if (!text || learning.doubtful?.has(file)) continue;
    const writtenFor = learning.fitted?.has(file)
      ? undefined
      : (learning.writtenFor?.get(file) ?? memory.findWrittenFor(file, text, part.nodes));
    memory.learn({ ...part, path: file, hash: text, entry, writtenFor }, learning);
  }
}

/** Learns a graph from another checkout or from the past, less whatever is damaged in it. */
export async function learnFiles(
  { area, memory, judge }: Pupil,
  files: DataFiles,
  at: number,
  origin: Origin = 'fetched',
): Promise<void> {
  const version = versionId(versionOf(files));
  const parsed = memory.knowsVersion(version) ? undefined : tryParseEdition(area, files);
  if (!parsed || readWiki(area, parsed.graph)) return;
  const edition = await withCommittedHashes(area, parsed, findGraphCommit(parsed, files));
  if (parseOptionalObject(files[META_FILE]).seal === computeSeal(version)) {
    learnEdition(memory, edition, { origin, at });
    return;
  }
  const comparison = await findDamage(edition, memory, { judge });
  learnEdition(memory, comparison.mended, { ...comparison, origin, at });
}

/** False if the area has a graph in no other checkout. */
export async function learnOtherCheckouts(pupil: Pupil): Promise<boolean> {
  const twins = listTwins(pupil.area);
  for (const twin of twins) {
    try {
      await learnFiles(pupil, readDataFiles(twin), 0);
    } catch (error) {
      // What is wrong there is reported there.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return twins.length > 0;
}

/** Learns the committed versions of a graph, on any branch, oldest first: each is compared with those before. */
export async function learnHistory(pupil: Pupil, deadline?: number): Promise<void> {
  const { area, memory } = pupil;
  if (!area.repository) return;
  const git = new Git(area.repository.top, deadline);
  const paths = DATA_FOLDERS.flatMap((folder) =>
    [GRAPH_FILE, STORE_FILE].map((name) => gitPath(area, `${folder}/${name}`)),
  );
  const size = readStats(path.join(area.dataDir, GRAPH_FILE))?.size ?? 0;
  const most = Math.min(MAX_COMMITS, Math.max(3, Math.floor(MAX_HISTORY_BYTES / size)));
  const commits = (await listCommitsChanging(git, paths)).slice(0, most).reverse();
  for (const [index, commit] of commits.entries()) {
    if (memory.knowsVersion(commit)) continue;
    await learnFiles(pupil, await readCommittedFiles(git, area, commit), index);
    memory.noteVersion(commit);
  }
}

/** Format 1 kept its analyses in snapshots. Those of a damaged state and those that were undone do not count. */
export async function learnOldSnapshots({ area, memory }: Pupil): Promise<void> {
  const newest = hasStateFolder(area) ? uniqueBy(listSnapshots(area), ({ version }) => version) : [];
  for (const snapshot of newest.reverse()) {
    if (snapshot.cause === UNDONE || memory.knowsVersion(snapshot.version)) continue;
    const { legacy, createdAt } = readManifest(area, snapshot);
    const files = legacy === 'sound' ? tryReadSnapshot(area, snapshot) : {};
    const parsed = tryParseEdition(area, files);
    if (!parsed) continue;
    const edition = await withCommittedHashes(area, parsed, findGraphCommit(parsed, files));
    learnEdition(memory, edition, { origin: 'met', at: Date.parse(createdAt) || 0 });
    memory.noteVersion(snapshot.version);
  }
}
