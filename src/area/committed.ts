import { ContentHasher } from '../graph/content-hash';
import { nodesByFile } from '../graph/model';
import { newEntry } from '../graph/store';
import { readBlobs, streamBlobs } from '../system/git/blobs';
import { Git } from '../system/git/git';
import { asCommitId, readFilesOfCommit } from '../system/git/queries';
import { pathKey } from '../system/paths';
import { type Area, DATA_FOLDERS, gitPath, GRAPH_FILE, META_FILE } from './area';
import { type DataFiles, type Edition, MAX_DATA_BYTES, parseOptionalObject, SAVED_FILES } from './data-files';

// An area as git's commits hold it.

/** Blob ids of an area's files at a commit, by `pathKey` from the area. */
export async function readBlobIds(git: Git, area: Area, commit: string): Promise<Map<string, string>> {
  const skip = gitPath(area, '').length;
  const files = await readFilesOfCommit(git, commit, area.gitFolder);
  return new Map([...files].map(([file, blob]) => [pathKey(file.slice(skip)), blob]));
}

/** A partial clone has a commit without its files. */
export class MissingBlobs extends Error {}

/** The `Hashes` of git's copies of these files; none for a file that `blobs` lacks. */
export async function hashBlobs(
  git: Git,
  blobs: ReadonlyMap<string, string>,
  files: readonly string[],
): Promise<Map<string, readonly string[]>> {
  const hashes = new Map<string, readonly string[]>();
  const wanted = files.flatMap((file) => blobs.get(file) ?? []);
  await streamBlobs(git, wanted, (blob) => {
    const hasher = new ContentHasher();
    return { write: (chunk) => hasher.write(chunk), end: () => hashes.set(blob, hasher.digest()) };
  });
  if (wanted.some((blob) => !hashes.has(blob)))
    throw new MissingBlobs("this clone lacks files of the graph's commit");
  return new Map(files.map((file) => [file, hashes.get(blobs.get(file) ?? '') ?? []]));
}

/** The data files of a commit; none if it holds no graph. */
export async function readCommittedFiles(git: Git, area: Area, commit: string): Promise<DataFiles> {
  for (const folder of DATA_FOLDERS) {
    const blobs = await readFilesOfCommit(git, commit, gitPath(area, folder));
    const findBlob = (name: string): string | undefined => blobs.get(gitPath(area, `${folder}/${name}`));
    if (!findBlob(GRAPH_FILE)) continue;
    const contents = new Map<string | undefined, Buffer>();
    const wanted = SAVED_FILES.flatMap((name) => findBlob(name) ?? []);
    await readBlobs(git, wanted, MAX_DATA_BYTES, (blob, bytes) => contents.set(blob, bytes));
    return Object.fromEntries(SAVED_FILES.map((name) => [name, contents.get(findBlob(name))]));
  }
  return {};
}

/** The commit that a graph was built from: the store's, else that of `meta.json`. */
export function findGraphCommit({ store }: Edition, files: DataFiles): string | undefined {
  return (
    asCommitId(store.raw.gitCommitHash) ?? asCommitId(parseOptionalObject(files[META_FILE]).gitCommitHash)
  );
}

/** Gives each file that has nodes and no fingerprint the hash of git's copy at the graph's commit. */
export async function withCommittedHashes(
  area: Area,
  edition: Edition,
  commit: string | undefined,
): Promise<Edition> {
  const { graph, store } = edition;
  const pending = new Set(store.pending.map(pathKey));
  const unhashed = [...nodesByFile(graph).keys()].filter(
    (file) => !store.get(file)?.hash && !pending.has(file),
  );
  if (!area.repository || !commit || unhashed.length === 0) return edition;
  try {
    const git = new Git(area.repository.top);
    const copies = await hashBlobs(git, await readBlobIds(git, area, commit), unhashed);
    const entries = [...copies].flatMap(([file, [hash]]) =>
      hash ? [[file, newEntry(file, hash, 0)] as const] : [],
    );
    return entries.length > 0 ? { graph, store: store.patched(new Map(entries), store.pending) } : edition;
  } catch {
    // The clone lacks the commit, which a check reports.
    return edition;
  }
}
