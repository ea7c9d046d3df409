import { type Lookups, RepositoryFiles } from '../../facts/imports/configs';
import type { Scan } from '../../facts/scan';
import type { Source } from '../../facts/source';

// A file's trail lists the files that were read to work out its edges. An edit then costs the linking of
// the files whose trails it lies on, and not of the whole area.

/** A file that reads more than this many others is taken to read them all. */
const MAX_CONSULTED = 200;

/** The trails behind one graph. Plain data, fit for the cache. */
export interface Trails {
  /** All files of the scan. A trail names them by their position here. */
  readonly paths: readonly string[];
  /** In the same order; undefined for a file that has not been linked. */
  readonly consulted: readonly (readonly number[] | 'all' | undefined)[];
  /** In the same order: whether the file's part holds all of its facts, as a model's does not. */
  readonly whole: readonly boolean[];
  readonly lookups: Lookups;
}

export const NO_TRAILS: Trails = { paths: [], consulted: [], whole: [], lookups: new Map() };

/** One file's trail, as it was just found. */
export interface Trail {
  readonly consulted: ReadonlySet<string>;
  readonly isWhole: boolean;
}

/** What has happened to the files since the trails were laid. Paths are the scan's. */
export interface Upheaval {
  /** Files whose code or nodes have changed. */
  readonly recoded: ReadonlySet<string>;
  /** A file's structure has changed, which may matter to the files that have no trail. */
  readonly isReshaped: boolean;
  /** Any import may now lead elsewhere. */
  readonly isRewired: boolean;
}

/** The files whose parts hold all of their facts. */
export function listWhole({ paths, whole }: Trails): Set<string> {
  return new Set(paths.filter((_, index) => whole[index]));
}

/** The files whose edges may be others now. */
export function findAffected(trails: Trails, scan: Scan, upheaval: Upheaval): Source[] {
  const { paths, consulted, lookups } = trails;
  const { recoded, isReshaped, isRewired } = upheaval;
  const { all } = scan.files;
  if (isRewired || !isLaidOn(trails, scan) || !new RepositoryFiles(scan.area, scan.files).confirms(lookups)) {
    const linked = new Set(paths.filter((_, index) => consulted[index]));
    return all.filter(({ path }) => isReshaped || linked.has(path));
  }
  const isRecoded = paths.map((path) => recoded.has(path));
  return all.filter((_, index) => {
    const trail = consulted[index];
    if (!trail) return isReshaped;
    return trail === 'all' ? recoded.size > 0 : trail.some((other) => isRecoded[other]);
  });
}

/** @param found The new trail of each affected file; undefined for one that could not be linked. */
export function updateTrails(
  trails: Trails,
  scan: Scan,
  found: ReadonlyMap<string, Trail | undefined>,
  lookups: Lookups,
): Trails {
  const old = isLaidOn(trails, scan) ? trails : NO_TRAILS;
  const paths = scan.files.all.map(({ path }) => path);
  const positions = new Map(paths.map((path, index) => [path, index]));
  const consulted = paths.map((_, index) => old.consulted[index]);
  const whole = paths.map((_, index) => old.whole[index] ?? false);
  for (const [path, trail] of found) {
    const index = positions.get(path) ?? -1;
    const isLong = trail && trail.consulted.size > MAX_CONSULTED;
    consulted[index] = isLong
      ? 'all'
      : trail && [...trail.consulted].flatMap((other) => positions.get(other) ?? []);
    whole[index] = trail?.isWhole ?? false;
  }
  const hasOld = paths.some((path, index) => consulted[index] && !found.has(path));
  return { paths, consulted, whole, lookups: new Map([...(hasOld ? old.lookups : []), ...lookups]) };
}

function isLaidOn({ paths }: Trails, { files: { all } }: Scan): boolean {
  return paths.length === all.length && all.every(({ path }, index) => paths[index] === path);
}
