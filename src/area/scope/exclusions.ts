// Why a path is not in an area's scope. Nothing is to be left out of a graph in silence.
import path from 'node:path';
import { groupBy } from '../../system/collections';
import { readNames, readStats } from '../../system/files';
import { Git } from '../../system/git/git';
import { readGitIgnoreRule } from '../../system/git/queries';
import { relativeWithin } from '../../system/paths';
import {
  type Area,
  dataPath,
  gitPath,
  IGNORE_FILE,
  isInDataFolder,
  locateDataFolder,
  rootPath,
} from '../area';
import { isSource } from '../file-kinds';
import { isOtherWorktree } from '../locate';
import { type IgnoreRules, readIgnoreRules } from './ignore-rules';
import { type AreaListing, readListing } from './listing';
import { WorkTree } from '../tree/work-tree';

/** Its paths are from the root. */
export type Exclusion =
  | { readonly cause: 'data-folder' }
  /** A symbolic link, a pipe or the like, at the path or on the way to it. */
  | { readonly cause: 'special-file'; readonly path: string }
  | { readonly cause: 'rule'; readonly rule: string; readonly file: string; readonly line: number }
  | DefaultExclusion
  | InnerRepository;

interface DefaultExclusion {
  readonly cause: 'default';
  readonly rule: string;
  /** The lines that take the path back in, and the ignore file for them. */
  readonly keep: readonly string[];
  readonly file: string;
}

/** A clone, a submodule or another worktree. Git lists none of its files, and the plugin reads none. */
interface InnerRepository {
  readonly cause: 'clone' | 'missing-submodule' | 'worktree';
  readonly path: string;
}

/** What a graph lacks although no rule of the user's says so. */
export interface LeftOut {
  /** Source files that git tracks, from the root, by what keeps them. The largest group comes first. */
  readonly source: readonly { readonly exclusion: DefaultExclusion; readonly files: readonly string[] }[];
  /** Those that are no area of their own. */
  readonly repositories: readonly InnerRepository[];
}

export async function readLeftOut(area: Area): Promise<LeftOut> {
  const rules = readIgnoreRules(area);
  const listing = await readListing(area);
  const tree = new WorkTree(area.dir);
  const file = locateLastIgnoreFile(area);
  const dropped = listing.paths
    .filter((name) => isSource(name) && (listing.isTracked(name) || !listing.byGit) && rules.excludes(name))
    .flatMap((name) => {
      const exclusion = findRule(rules, name, file);
      return exclusion?.cause === 'default' && tree.stat(name) ? { exclusion, name } : [];
    });
  const source = [...groupBy(dropped, ({ exclusion }) => exclusion.keep.join('\n')).values()]
    .map((group) => ({ exclusion: group[0].exclusion, files: group.map(({ name }) => rootPath(area, name)) }))
    .sort((a, b) => b.files.length - a.files.length);
  const repositories = listing.paths
    .map((name) => name.replace(/\/$/, ''))
    .filter((name) => tree.readKind(name) === 'folder' && findRule(rules, `${name}/`, file)?.cause !== 'rule')
    .flatMap((name) =>
      locateDataFolder(tree.pathOf(name)) ? [] : (readRepository(area, listing, name) ?? []),
    )
    .filter(({ cause }) => cause !== 'worktree');
  return { source, repositories };
}

/** All that keeps a file or a folder out of scope. It need not exist. */
export async function readExclusions(area: Area, name: string): Promise<Exclusion[]> {
  if (name === '') return [];
  const tree = new WorkTree(area.dir);
  const typed = tree.readKind(name) === 'folder' ? `${name}/` : name;
  if (isInDataFolder(typed)) return [{ cause: 'data-folder' }];
  const listing = await readListing(area);
  for (const { 0: last, index } of name.matchAll(/[^/]+/g)) {
    const step = name.slice(0, index) + last;
    const kind = tree.readKind(step);
    if (kind === 'other') return [{ cause: 'special-file', path: rootPath(area, step) }];
    const repository = kind === 'folder' && readRepository(area, listing, step);
    if (repository) return [repository];
  }
  const own = findRule(readIgnoreRules(area), typed, locateLastIgnoreFile(area));
  return [own, listing.byGit ? await readGitRule(area, name) : undefined].flatMap((found) => found ?? []);
}

function findRule(rules: IgnoreRules, name: string, file: string): Exclusion | undefined {
  const rule = rules.excludes(name) ? rules.findRule(name) : undefined;
  if (!rule) return undefined;
  return rule.origin
    ? { cause: 'rule', rule: rule.text, ...rule.origin }
    : { cause: 'default', rule: rule.text, keep: rules.findKeepers(name), file };
}

async function readGitRule(area: Area, name: string): Promise<Exclusion | undefined> {
  const top = area.repository?.top ?? area.root;
  const rule = await readGitIgnoreRule(new Git(top), gitPath(area, name));
  if (!rule) return undefined;
  const file = path.resolve(top, rule.file);
  return { cause: 'rule', rule: rule.text, file: relativeWithin(area.root, file) ?? file, line: rule.line };
}

/** Git lists a submodule as one entry, and a clone as one with a `/`. */
function readRepository(area: Area, listing: AreaListing, folder: string): InnerRepository | undefined {
  if (!listing.has(folder) && !listing.has(`${folder}/`)) return undefined;
  const dir = path.join(area.dir, folder);
  if (readStats(path.join(dir, '.git')))
    return { cause: isOtherWorktree(dir) ? 'worktree' : 'clone', path: rootPath(area, folder) };
  // A tracked file that a folder has replaced is listed too, but that folder holds something.
  return readNames(dir).length === 0
    ? { cause: 'missing-submodule', path: rootPath(area, folder) }
    : undefined;
}

/** The ignore file whose rules have the last word, from the root. */
function locateLastIgnoreFile(area: Area): string {
  return rootPath(
    area,
    readStats(path.join(area.dir, IGNORE_FILE)) ? IGNORE_FILE : dataPath(area, IGNORE_FILE),
  );
}
