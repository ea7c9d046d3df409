import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { UserError } from '../system/errors';
import { statOf } from '../system/files';
import { relativeWithin } from '../system/paths';
import { findRepository } from '../system/repository';
import { compareText, someOf } from '../system/text';
import { type Area, areaAt, DATA_FOLDERS, dataFolderOf, isInDataFolder } from './area';

export const DEFAULT_DEPTH = 4;

/** The top of the repository that holds a folder; outside git, the folder itself. */
export function findRoot(folder: string): string {
  const real = fs.realpathSync.native(folder);
  return findRepository(real)?.top ?? real;
}

/** The areas at most `depth` levels below the root, sorted by name. */
export function findAreas(root: string, depth = DEFAULT_DEPTH): Area[] {
  const dataFolders = glob.sync(`**/{${DATA_FOLDERS.join()}}`, {
    cwd: root,
    deep: depth + 1,
    dot: true,
    onlyDirectories: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore: ['**/node_modules/**', '**/.git/**'],
  });
  const names = new Set(
    dataFolders.filter((found) => !isInDataFolder(found)).map((found) => path.posix.dirname(found)),
  );
  return [...names]
    .filter((name) => dataFolderOf(path.join(root, name)))
    .sort(compareText)
    .map((name) => areaAt(root, name));
}

/**
 * What a path that the user typed may mean, as paths from the root: first as an area's printed name
 * is meant, then as seen from the working folder. A path that starts with a dot means the latter.
 */
export function readingsOf(root: string, cwd: string, typed: string): string[] {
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
  const name = readingsOf(root, cwd, typed).find((reading) => isArea(root, reading));
  if (name) return areaAt(root, name);
  const known = findAreas(root).map((area) => area.name);
  const advice = known.length > 0 ? `The areas are ${someOf(known, 10)}.` : `There is none in ${root}.`;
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
  return statOf(dir)?.isDirectory() === true && dataFolderOf(dir) !== undefined;
}

/** Resolves links on the way to a path, and its letter case, but not a link that the path itself is. */
function realParent(target: string): string {
  return statOf(target)?.isSymbolicLink()
    ? path.join(fs.realpathSync.native(path.dirname(target)), path.basename(target))
    : fs.realpathSync.native(target);
}
