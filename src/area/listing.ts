import glob from 'fast-glob';
import { UserError } from '../system/errors';
import { Git } from '../system/git';
import { listFiles, type Listing } from '../system/git-queries';
import { type Area, gitPath } from './area';
import { readIgnoreRules } from './ignore-rules';
import { WorkTree } from './work-tree';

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
export function listArea(area: Area, repository: Listing | undefined): AreaListing {
  const listed = repository ? below(repository.paths, area.gitFolder) : [];
  const byGit = listed.length > 0;
  const paths = byGit ? listed : walk(area.dir);
  const has = (file: string): boolean => paths[firstFrom(paths, file)] === file;
  return {
    paths,
    byGit,
    has,
    isTracked: (file) => byGit && has(file) && !repository?.untracked.has(gitPath(area, file)),
    isSparse: (file) => repository?.sparse.has(gitPath(area, file)) ?? false,
  };
}

/** The files that a graph of the area covers, sorted. */
export async function filesInScope(area: Area): Promise<string[]> {
  const rules = readIgnoreRules(area);
  if (rules.problem) throw new UserError(rules.problem);
  const listing = area.repository && (await listFiles(new Git(area.repository.top), [area.gitFolder]));
  const tree = new WorkTree(area.dir);
  return listArea(area, listing).paths.filter(
    (file) => !rules.excludes(file) && tree.kindOf(file) === 'file',
  );
}

function below(sorted: readonly string[], folder: string): readonly string[] {
  if (folder === '') return sorted;
  // '0' is the character after '/'.
  const range = sorted.slice(firstFrom(sorted, `${folder}/`), firstFrom(sorted, `${folder}0`));
  return range.map((file) => file.slice(folder.length + 1));
}

/** The index of the first item that does not sort before `wanted`. */
function firstFrom(sorted: readonly string[], wanted: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? '') < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

function walk(dir: string): string[] {
  const ignore = ['node_modules', '.git', '.svn', '.hg', '__pycache__'].map((name) => `**/${name}/**`);
  return glob.sync('**', { cwd: dir, dot: true, followSymbolicLinks: false, ignore }).sort();
}
