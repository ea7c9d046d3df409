import path from 'node:path';
import { type Area, areaAt, pathInArea } from '../area/area';
import { inheritFolderName, listTwins, locateInheritableAreas } from '../area/checkouts';
import { areaToBuild, locateAreas, locateRoot, resolveArea, resolveReadings } from '../area/locate';
import { hasOthersCopy } from '../memory/copies';
import { uniqueBy } from '../system/collections';
import { UserError } from '../system/errors';
import { readStats } from '../system/files';
import { cleanPath } from '../system/paths';
import { compareText } from '../system/text';

/** The area that an argument names. Its graph may be yet to be inherited, from a worktree that is there or gone. */
export function areaNamed(typed: string): Area {
  const root = locateRoot(process.cwd());
  try {
    return resolveArea(root, process.cwd(), typed);
  } catch (error) {
    const readings = resolveReadings(root, process.cwd(), typed);
    const depth = Math.max(...readings.map((name) => name.split('/').length), 0);
    const heir = locateInheritableAreas(root, depth).find(({ name }) => readings.includes(name));
    if (heir) return heir;
    const orphan = readings.map((name) => areaAt(root, name)).find(hasOthersCopy);
    if (orphan && readStats(orphan.dir)?.isDirectory()) return orphan;
    throw error;
  }
}

/** The areas that the arguments name, or all of them. */
export function selectAreas(root: string, typed: readonly string[], depth: number): Area[] {
  if (typed.length === 0) return locateAreas(root, depth);
  return uniqueBy(typed.map(areaNamed), (area) => area.name).sort((a, b) => compareText(a.name, b.name));
}

/**
 * What an argument may mean, as paths from the area: it may start there, at the working folder or at the
 * root.
 */
export function listReadings(area: Area, typed: string): string[] {
  const readings = resolveReadings(area.root, process.cwd(), typed).map((reading) =>
    pathInArea(area, reading),
  );
  return [cleanPath(typed), ...readings]
    .filter((file) => file !== undefined)
    .filter((file) => !file.startsWith('../'));
}

export function resolveFile(area: Area, typed: string): string {
  return listReadings(area, typed).find((file) => readStats(path.join(area.dir, file))?.isFile()) ?? typed;
}

/** The area that a folder is, or will be once it is built. */
export function areaToBe(typed: string): Area {
  const root = locateRoot(process.cwd());
  const name = resolveReadings(root, process.cwd(), typed).find((reading) =>
    readStats(path.join(root, reading))?.isDirectory(),
  );
  if (!name) throw new UserError(`${typed} is not a folder in ${root}.`);
  const area = areaToBuild(root, name);
  return inheritFolderName(area, listTwins(area)[0]);
}
