import { UserError } from '../errors';
import { type Git, pathspecs } from './git';

/** A commit id as it may be written in a data file, or undefined. Nothing else is passed to git. */
export function asCommitId(value: unknown): string | undefined {
  const id = typeof value === 'string' ? value.trim().toLowerCase() : '';
  return /^[0-9a-f]{4,64}$/.test(id) ? id : undefined;
}

/** Null before the first commit. */
export async function headCommit(git: Git): Promise<string | null> {
  return asCommitId(await git.text(['rev-parse', '--quiet', '--verify', 'HEAD'], { accept: [1] })) ?? null;
}

/** The full ids of those commits that the repository holds, by the ids asked for. */
export async function resolveCommits(git: Git, ids: readonly string[]): Promise<Map<string, string>> {
  const input = ids.map((id) => `${id}^{commit}\n`).join('');
  const lines = (await git.text(['cat-file', '--batch-check=%(objectname)'], { input })).split('\n');
  return new Map(
    ids.flatMap((id, index) => {
      const full = asCommitId(lines[index]);
      return full ? [[id, full]] : [];
    }),
  );
}

/** Tracked files, and untracked ones that git does not ignore. */
export interface Listing {
  /** Sorted. */
  readonly paths: readonly string[];
  readonly untracked: ReadonlySet<string>;
  /** Files that a sparse checkout may leave out. */
  readonly sparse: ReadonlySet<string>;
}

export async function listFiles(git: Git, folders: readonly string[]): Promise<Listing> {
  const records = await git.records([
    'ls-files',
    '-z',
    '-t',
    '-co',
    '--exclude-standard',
    ...pathspecs(folders),
  ]);
  const listing = { paths: new Array<string>(), untracked: new Set<string>(), sparse: new Set<string>() };
  for (const record of records) {
    if (record[1] !== ' ') throw new UserError('git ls-files gave an answer that is no list of files');
    const file = record.slice(2);
    // A file in conflict is listed once for each side.
    if (file !== listing.paths.at(-1)) listing.paths.push(file);
    if (record.startsWith('?')) listing.untracked.add(file);
    else if (record.startsWith('S')) listing.sparse.add(file);
  }
  listing.paths.sort();
  return listing;
}

/** The regular files of a commit below a folder: blob ids by path from the repository's top. */
export async function readFilesOfCommit(
  git: Git,
  commit: string,
  folder: string,
): Promise<Map<string, string>> {
  const records = await git.records(['ls-tree', '-r', '-z', commit, ...pathspecs([folder])]);
  return new Map(
    records.flatMap((record) => {
      const [, blob, file] = /^100\d+ blob ([0-9a-f]+)\t(.+)$/s.exec(record) ?? [];
      return blob && file ? [[file, blob]] : [];
    }),
  );
}

/** Those of the paths that git's ignore rules exclude. Tracked files are never among them. */
export async function ignoredByGit(git: Git, paths: readonly string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  // check-ignore has no literal mode; "./" keeps a leading colon from being read as magic.
  const input = paths.map((file) => `./${file}\0`).join('');
  const records = await git.records(['check-ignore', '-z', '--stdin'], { input, accept: [1] });
  return new Set(records.map((record) => record.replace(/^\.\//, '')));
}

/** The rule of git's that excludes a path, if one does. */
export async function readGitIgnoreRule(
  git: Git,
  path: string,
): Promise<{ text: string; file: string; line: number } | undefined> {
  const options = { input: `./${path}\0`, accept: [1] };
  const [file, line, text] = await git.records(['check-ignore', '-z', '-v', '--stdin'], options);
  return file && text && !text.startsWith('!') ? { text, file, line: Number(line) } : undefined;
}

/** What `git status` lists of these paths, and perhaps more of the folders that hold them. */
export async function uncommittedFiles(
  git: Git,
  paths: readonly string[],
  folders: readonly string[] = [],
): Promise<Set<string>> {
  const status = ['status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules=all'];
  const records = await git.records([...status, ...pathspecs(paths, folders)]);
  return new Set(records.map((record) => record.slice(3)));
}

/** Bounds the search, which would otherwise walk all of a large history on every save. */
const HISTORY_DEPTH = 5000;

/** The blobs that these paths have held on any branch or in the reflog, newest first. */
export async function pastBlobs(
  git: Git,
  paths: readonly string[],
  folder: string,
): Promise<Map<string, Set<string>>> {
  const input = await git.text(['rev-list', '--all', '--reflog', `--max-count=${HISTORY_DEPTH}`]);
  const diff = ['diff-tree', '--stdin', '-r', '-m', '-z', '--root', '--no-commit-id', '--no-renames'];
  const records = await git.records([...diff, ...pathspecs(paths, [folder])], { input });
  const blobs = new Map(paths.map((file) => [file, new Set<string>()]));
  for (let index = 0; index + 1 < records.length; index += 2) {
    const [, , before = '', after = ''] = records[index]?.split(' ') ?? [];
    for (const blob of [after, before]) {
      if (/^[0-9a-f]+$/.test(blob) && /[^0]/.test(blob)) blobs.get(records[index + 1] ?? '')?.add(blob);
    }
  }
  return blobs;
}

/** The commits of any branch, of the reflog or of a merge under way that changed these paths, newest first. */
export async function listCommitsChanging(git: Git, paths: readonly string[]): Promise<string[]> {
  const tips = ['--all', '--reflog', '--ignore-missing', 'MERGE_HEAD', 'FETCH_HEAD'];
  const input = await git.text(['rev-list', '--date-order', `--max-count=${HISTORY_DEPTH}`, ...tips, '--']);
  const changed = await git.text(['diff-tree', '--stdin', '-r', '-m', '-s', '--root', ...pathspecs(paths)], {
    input,
  });
  return [...new Set(changed.split('\n').flatMap((line) => asCommitId(line.split(' ')[0]) ?? []))];
}

/** Those of the paths that are in conflict, each with the blobs of the base, our side and their side. */
export async function listUnmerged(
  git: Git,
  paths: readonly string[],
): Promise<Map<string, (string | undefined)[]>> {
  const stages = new Map<string, (string | undefined)[]>();
  for (const record of await git.records(['ls-files', '-z', '--unmerged', ...pathspecs(paths)])) {
    const [, blob, stage, file = ''] = /^\d+ ([0-9a-f]+) ([123])\t(.+)$/s.exec(record) ?? [];
    stages.set(file, (stages.get(file) ?? [undefined, undefined, undefined]).with(Number(stage) - 1, blob));
  }
  return stages;
}

/** The commit that a user's word names, if any. */
export async function resolveRef(git: Git, ref: string): Promise<string | undefined> {
  return /[\n\0]/.test(ref) ? undefined : (await resolveCommits(git, [ref])).get(ref);
}

export async function isTracked(git: Git, file: string): Promise<boolean> {
  return (await git.records(['ls-files', '-z', ...pathspecs([file])])).length > 0;
}
