import fs from 'node:fs';
import path from 'node:path';
import { type Area, areaAt } from '../area/area';
import { areasAround, areaToBuild, findAreas, findRoot } from '../area/find';
import { uniqueBy } from '../system/collections';
import { UserError } from '../system/errors';
import { relativeWithin } from '../system/paths';

/** A workspace folder. The engine knows it by its real path, the editor by the one that was opened. */
export interface Folder {
  readonly opened: string;
  readonly real: string;
  readonly root: string;
}

export interface Layout {
  readonly folders: readonly Folder[];
  readonly areas: readonly Area[];
}

/** The areas in the workspace folders, and those that hold one. Their siblings belong to another window. */
export function discover(opened: readonly string[], depth: number): Layout {
  const folders = opened
    .filter((folder) => fs.existsSync(folder))
    .map((folder) => ({ opened: folder, real: fs.realpathSync.native(folder), root: findRoot(folder) }));
  const areas = folders.flatMap(({ real, root }) => [
    ...areasAround(root, nameFrom(root, real)),
    ...findAreas(real, depth).map(({ dir }) => areaAt(root, nameFrom(root, dir))),
  ]);
  return { folders, areas: uniqueBy(areas, (area) => area.dir) };
}

/** The area that a folder of the workspace is, or would be once built. */
export function areaOfFolder(folder: string, { folders }: Pick<Layout, 'folders'>): Area {
  const real = fs.realpathSync.native(folder);
  const [home] = folders
    .filter(({ root }) => relativeWithin(root, real) !== undefined)
    .sort((a, b) => b.root.length - a.root.length);
  if (!home) throw new UserError(`${real} is outside this workspace. Open it first.`);
  return areaToBuild(home.root, nameFrom(home.root, real));
}

function nameFrom(root: string, dir: string): string {
  return path.posix.normalize(relativeWithin(root, dir) ?? '');
}
