import type { Area } from '../area/area';
import { findAreas, findRoot, resolveArea } from '../area/find';
import { uniqueBy } from '../system/collections';
import { compareText } from '../system/text';

/** The area that an argument names. */
export function areaNamed(typed: string): Area {
  return resolveArea(findRoot(process.cwd()), process.cwd(), typed);
}

/** The areas that the arguments name, or all of them. */
export function selectAreas(root: string, typed: readonly string[], depth: number): Area[] {
  if (typed.length === 0) return findAreas(root, depth);
  const named = typed.map((name) => resolveArea(root, process.cwd(), name));
  return uniqueBy(named, (area) => area.name).sort((a, b) => compareText(a.name, b.name));
}
