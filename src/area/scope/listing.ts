import { UserError } from '../../system/errors';
import { Git } from '../../system/git/git';
import { listFiles, type Listing } from '../../system/git/queries';
import { firstFrom, sortedIncludes } from '../../system/sorted';
import { type Area, cacheOf, gitPath } from '../area';
import { readIgnoreRules } from './ignore-rules';
import { WorkTree } from '../tree/work-tree';

/** The paths of an area before its ignore rules apply. Some may be gone, or be no regular file. */
export interface AreaListing {
  /** Sorted. */
  readonly paths: readonly string[];
  /** False if the folder was walked, so that git's ignore rules had no say. */
  readonly byGit: boolean;
  has(file: string): boolean;
  isTracked(file: string): boolean;
  isSparse(file: string): boolean;
}

/** The area's share of its repository's listing. Where that is empty, the plugin walks, and so do we. */
export async function listArea(area: Area, repository: Listing | undefined): Promise<AreaListing> {
  const listed = repository ? below(repository.paths, area.gitFolder) : [];
  const byGit = listed.length > 0;
  const paths = byGit ? listed : await walk(area.dir);
  const has = (file: string): boolean => sortedIncludes(paths, file);
  return {
    paths,
    byGit,
    has,
    isTracked: (file) => byGit && has(file) && !repository?.untracked.has(gitPath(area, file)),
    isSparse: (file) => repository?.sparse.has(gitPath(area, file)) ?? false,
  };
}

/** Lists one area by itself. */
export async function readListing(area: Area): Promise<AreaListing> {
  return listArea(area, area.repository && (await listFiles(new Git(area.repository.top), [area.gitFolder])));
}

/** What a check has found out already. */
export interface KnownFiles {
  readonly listing?: AreaListing | undefined;
  /** True for a path that is known to be a regular file. */
  readonly isThere?: (file: string) => boolean;
}

/** The files that a graph of the area covers, sorted. */
export async function filesInScope(area: Area, { listing, isThere }: KnownFiles = {}): Promise<string[]> {
  const rules = readIgnoreRules(area, cacheOf(area), 'scope');
  if (rules.problem) throw new UserError(rules.problem);
  const tree = new WorkTree(area.dir);
  const { paths } = listing ?? (await readListing(area));
  const files = paths.filter(
    (file) => !rules.excludes(file) && (isThere?.(file) === true || tree.readKind(file) === 'file'),
  );
  rules.save();
  return files;
}

function below(sorted: readonly string[], folder: string): readonly string[] {
  if (folder === '') return sorted;
  // '0' is the character after '/'.
  const range = sorted.slice(firstFrom(sorted, `${folder}/`), firstFrom(sorted, `${folder}0`));
  return range.map((file) => file.slice(folder.length + 1));
}

async function walk(dir: string): Promise<string[]> {
  const { default: glob } = await import('fast-glob');
  const ignore = ['node_modules', '.git', '.svn', '.hg', '__pycache__'].map((name) => `**/${name}/**`);
  return glob.sync('**', { cwd: dir, dot: true, followSymbolicLinks: false, ignore }).sort();
}
