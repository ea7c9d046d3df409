import path from 'node:path';
import { type Cache, diskCache, userCacheFolder } from '../system/cache';
import { readNames, readStats } from '../system/files';
import { relativeWithin } from '../system/paths';
import { locateRepository, type Repository } from '../system/git/repository';

const DATA_FOLDER = '.ua';
const OLD_DATA_FOLDER = '.understand-anything';
export const DATA_FOLDERS = [OLD_DATA_FOLDER, DATA_FOLDER] as const;

export const GRAPH_FILE = 'knowledge-graph.json';
export const STORE_FILE = 'fingerprints.json';
export const META_FILE = 'meta.json';
export const DOMAIN_FILE = 'domain-graph.json';
export const SCAN_FILE = 'intermediate/scan-result.json';
export const CONFIG_FILE = 'config.json';
export const IGNORE_FILE = '.understandignore';
export const MARKER_FILE = 'STALE.json';
/** Our own lasting state, inside the data folder. */
export const STATE_FOLDER = 'drift';
const CACHE_FOLDER = 'ua-drift-cache';

/** A folder with a data folder. Plain data, so that it can cross to a worker. */
export interface Area {
  /** The folder that the area was found from. */
  readonly root: string;
  /** Its path from the root, with `/`; `.` for the root itself. */
  readonly name: string;
  readonly dir: string;
  readonly dataDir: string;
  /** The innermost repository that holds the area, which may be a submodule of the root's. */
  readonly repository: Repository | undefined;
  /** Its path from that repository's top; '' at the top, and outside git. */
  readonly gitFolder: string;
}

/** The area that a folder is, or would be once built. */
export function areaAt(root: string, name: string): Area {
  const dir = path.join(root, name);
  const repository = locateRepository(dir);
  const gitFolder = (repository && relativeWithin(repository.top, dir)) ?? '';
  return {
    root,
    name,
    dir,
    dataDir: locateDataFolder(dir) ?? path.join(dir, DATA_FOLDER),
    repository,
    gitFolder,
  };
}

/** The data folder that makes a folder an area, if it has one. */
export function locateDataFolder(dir: string): string | undefined {
  const candidates = DATA_FOLDERS.map((name) => path.join(dir, name)).flatMap((folder) => {
    const rank = readRank(folder);
    return rank > 0 ? [{ folder, rank }] : [];
  });
  return candidates.sort((a, b) => b.rank - a.rank)[0]?.folder;
}

function readRank(folder: string): number {
  try {
    if (!readStats(folder)?.isDirectory()) return 0;
    const names = readNames(folder);
    if (names.includes(GRAPH_FILE)) return 3;
    if (names.includes(STORE_FILE)) return 2;
    const onlyOurs = names.length > 0 && names.every((name) => name === MARKER_FILE || name === STATE_FOLDER);
    return onlyOurs ? 0 : 1;
  } catch {
    // It cannot be read, which the check of the area will report.
    return 1;
  }
}

/** What a sentence calls an area. The root's own goes by its folder's name, since "." reads as a full stop. */
export function areaTitle({ root, name }: Pick<Area, 'root' | 'name'>): string {
  return name === '.' ? path.basename(root) || root : name;
}

export function isInDataFolder(file: string): boolean {
  return /(^|\/)\.(ua|understand-anything)\//.test(file);
}

/** A file of the area, as git names it. */
export function gitPath(area: Area, file: string): string {
  return area.gitFolder ? `${area.gitFolder}/${file}` : file;
}

/** A file of the data folder, by its path from the area. */
export function dataPath(area: Area, name: string): string {
  return `${path.basename(area.dataDir)}/${name}`;
}

/** A file of the area, by its path from the root. */
export function rootPath(area: Area, file: string): string {
  return area.name === '.' ? file : `${area.name}/${file}`;
}

/** The reverse of `rootPath`: '' for the area itself. */
export function pathInArea(area: Area, fromRoot: string): string {
  return path.posix.relative(`/${area.name}`, `/${fromRoot}`);
}

export function cacheOf(area: Area): Cache {
  const folder = area.repository ? path.join(area.repository.gitDir, CACHE_FOLDER) : userCacheFolder();
  return diskCache(folder, area.dataDir);
}

/** For what depends on texts alone, and so holds in every worktree. */
export function sharedCacheOf(area: Area): Cache {
  const { repository, gitFolder } = area;
  return repository ? diskCache(path.join(repository.commonDir, CACHE_FOLDER), gitFolder) : cacheOf(area);
}
