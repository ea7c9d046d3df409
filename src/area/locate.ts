import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../system/errors';
import { readStats } from '../system/files';
import { relativeWithin } from '../system/paths';
import { locateRepository } from '../system/git/repository';
import { compareText, someOf } from '../system/text';
import { type Area, areaAt, DATA_FOLDERS, locateDataFolder } from './area';

export const DEFAULT_DEPTH = 4;

/** The top of the repository that holds a folder; outside git, the folder itself. */
export function locateRoot(folder: string): string {
  const real = fs.realpathSync.native(folder);
  return locateRepository(real)?.top ?? real;
}

/** The areas at most `depth` levels below the root, sorted by name. */
export function locateAreas(root: string, depth = DEFAULT_DEPTH): Area[] {
  const names: string[] = [];
  // Not a glob: loading and compiling one takes a quarter of a repeat check's time.
  const visit = (name: string, levelsLeft: number): void => {
    const dir = name === '.' ? root : root + path.sep + name;
    if (levelsLeft === 0) {
      const hasData = DATA_FOLDERS.some((data) => fs.existsSync(dir + path.sep + data));
      if (hasData && locateDataFolder(dir) && (dir === root || !isOtherWorktree(dir))) names.push(name);
      return;
    }
    const entries = readFolder(dir);
    if (dir !== root && entries.some((entry) => entry.name === '.git') && isOtherWorktree(dir)) return;
    const folders = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
    if (folders.some(isDataFolderName) && locateDataFolder(dir)) names.push(name);
    for (const folder of folders) {
      if (!holdsNoSource(folder)) visit(name === '.' ? folder : `${name}/${folder}`, levelsLeft - 1);
    }
  };
  visit('.', depth);
  return names.sort(compareText).map((name) => areaAt(root, name));
}

/** The area that a folder is, or would be once built. Throws for a folder in which no area is looked for. */
export function areaToBuild(root: string, name: string): Area {
  const refuse = (why: string): UserError => new UserError(`${name} cannot be an area. ${why}`);
  if (name.split('/').some(holdsNoSource)) throw refuse('Name a folder of source code.');
  if (isInOtherWorktree(root, name)) throw refuse('It lies in another worktree: build it from there.');
  return areaAt(root, name);
}

/**
 * What a path that the user typed may mean, as paths from the root: first as an area's printed name
 * is meant, then as seen from the working folder. A path that starts with a dot means the latter.
 */
export function resolveReadings(root: string, cwd: string, typed: string): string[] {
  const written = typed.replaceAll('\\', '/');
  const here = fs.realpathSync.native(cwd);
  const bases = /^\.\.?(\/|$)/.test(written) ? [here, root] : [root, here];
  return bases.flatMap((base) => {
    const target = path.resolve(base, written);
    const relative = relativeWithin(root, fs.existsSync(target) ? realParent(target) : target);
    return relative === undefined ? [] : [relative || '.'];
  });
}

/** The area that the user named. It may lie deeper than areas are looked for. */
export function resolveArea(root: string, cwd: string, typed: string): Area {
  const name = resolveReadings(root, cwd, typed).find((reading) => isArea(root, reading));
  if (name) return areaAt(root, name);
  const known = locateAreas(root).map((area) => area.name);
  const listed = someOf(
    known.map((area) => (area === '.' ? '. (the whole repository)' : area)),
    10,
  );
  const some = known.length === 1 ? `The only one is ${listed}.` : `The areas are ${listed}.`;
  const advice = known.length > 0 ? some : `There is none in ${root}.`;
  throw new UserError(`${typed} is not an area. ${advice}`);
}

/** The areas that hold a path from the root, innermost first. */
export function areasAround(root: string, file: string): Area[] {
  const names = [file];
  for (let name = file; name !== '.';) names.push((name = path.posix.dirname(name)));
  return names.filter((name) => isArea(root, name)).map((name) => areaAt(root, name));
}

function isArea(root: string, name: string): boolean {
  const dir = path.join(root, name);
  const hasData = readStats(dir)?.isDirectory() === true && locateDataFolder(dir) !== undefined;
  return hasData && !isInOtherWorktree(root, name);
}

function isInOtherWorktree(root: string, name: string): boolean {
  if (name === '.') return false;
  return isOtherWorktree(path.join(root, name)) || isInOtherWorktree(root, path.posix.dirname(name));
}

/** Whether a folder is a second checkout of the repository around it, as `git worktree add` makes one. */
export function isOtherWorktree(dir: string): boolean {
  const inner = locateRepository(dir);
  const outer = inner?.top === dir ? locateRepository(path.dirname(dir)) : undefined;
  if (!inner || !outer) return false;
  const [ours, theirs] = [outer, inner].map(({ commonDir }) =>
    fs.existsSync(commonDir) ? fs.realpathSync.native(commonDir) : commonDir,
  );
  return ours === theirs;
}

/** Resolves links on the way to a path, and its letter case, but not a link that the path itself is. */
function realParent(target: string): string {
  return readStats(target)?.isSymbolicLink()
    ? path.join(fs.realpathSync.native(path.dirname(target)), path.basename(target))
    : fs.realpathSync.native(target);
}

function isDataFolderName(name: string): boolean {
  return DATA_FOLDERS.some((data) => data === name);
}

function holdsNoSource(folder: string): boolean {
  return folder === 'node_modules' || folder === '.git' || isDataFolderName(folder);
}

/** A folder's entries; none if it cannot be read. */
function readFolder(dir: string): fs.Dirent[] {
  try {
    return fs.readdirSync(dir, { withFileTypes: true });
  } catch {
    return [];
  }
}
