import fs from 'node:fs';
import path from 'node:path';
import { type Area, areaAt } from '../area/area';
import { locateInheritableAreas } from '../area/checkouts';
import { areasAround, areaToBuild, locateAreas, locateRoot } from '../area/locate';
import { uniqueBy } from '../system/collections';
import { UserError } from '../system/errors';
import { locateRepository, type Repository } from '../system/git/repository';
import { relativeWithin } from '../system/paths';

/** A workspace folder, as the editor has it. */
interface OpenedFolder {
  readonly opened: string;
  /** What the Explorer calls it. */
  readonly name: string;
}

/** A workspace folder. The engine knows it by its real path, the editor by the one that was opened. */
export interface Folder extends OpenedFolder {
  readonly real: string;
  readonly root: string;
  readonly repository: Repository | undefined;
}

export interface Layout {
  readonly folders: readonly Folder[];
  readonly areas: readonly Area[];
}

/** Where to look for areas. */
export interface Search {
  readonly folders: readonly OpenedFolder[];
  readonly depth: number;
  /** The real paths of folders that were built from this workspace. They are areas at any depth. */
  readonly built: readonly string[];
}

/** The areas in the workspace folders, and those that hold one. Their siblings belong to another window. */
export function discover(search: Search): Layout {
  const folders = search.folders
    .filter(({ opened }) => fs.existsSync(opened))
    .map((folder): Folder => {
      const real = fs.realpathSync.native(folder.opened);
      return { ...folder, real, root: locateRoot(real), repository: locateRepository(real) };
    });
  const areas = folders.flatMap(({ real, root, repository }) => [
    ...areasAround(root, nameFrom(root, real)),
    ...locateAreas(real, search.depth).map(({ dir }) => areaAt(root, nameFrom(root, dir))),
    ...search.built
      .filter((dir) => relativeWithin(real, dir) !== undefined)
      .flatMap((dir) => areasAround(root, nameFrom(root, dir))),
    // Git usually ignores the graphs, so a new worktree has none until it inherits them.
    ...(repository && repository.gitDir !== repository.commonDir
      ? locateInheritableAreas(root, search.depth)
      : []
    ).filter(({ dir }) => (relativeWithin(real, dir) ?? relativeWithin(dir, real)) !== undefined),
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
