import path from 'node:path';
import {
  type Area,
  areaAt,
  CONFIG_FILE,
  dataPath,
  DOMAIN_FILE,
  gitPath,
  GRAPH_FILE,
  IGNORE_FILE,
  locateDataFolder,
} from '../area/area';
import { hasGraph, listTwins, locateInheritableAreas } from '../area/checkouts';
import { readCommittedFiles } from '../area/committed';
import {
  dataFilePath,
  type DataFiles,
  parseEdition,
  readDataFile,
  readDataFiles,
  tryParseEdition,
} from '../area/data-files';
import { makeStateFolder } from '../area/state';
import { readOthersCopies } from '../memory/copies';
import { UserError } from '../system/errors';
import { readStats, writeFile } from '../system/files';
import { Git } from '../system/git/git';
import { ignoredByGit, resolveRef } from '../system/git/queries';
import { saveFiles } from './save-files';

/** A graph of the same area from elsewhere. */
export interface Bequest {
  readonly files: DataFiles;
  /** The checkout that it is from, if that is one of this clone's. */
  readonly twin?: Area;
}

/** The first graph that can be read in the clone's other checkouts. */
export function readTwinsGraph(area: Area): Bequest | undefined {
  for (const twin of listTwins(area)) {
    const files = readDataFiles(twin);
    if (tryParseEdition(twin, files)) return { files, twin };
  }
  return undefined;
}

/** The last graph of a checkout that is gone. */
export function readLeftGraph(area: Area): Bequest | undefined {
  for (const files of readOthersCopies(area)) if (tryParseEdition(area, files)) return { files };
  return undefined;
}

/** The graph that a user names: by a checkout's folder, the area's own folder there, or a ref. */
export async function readNamedGraph(area: Area, from: string): Promise<Bequest> {
  const folder = path.resolve(from);
  const isFolder = readStats(path.join(folder, '.'))?.isDirectory() ?? false;
  const places = isFolder ? [area.name, '.'].filter((name) => locateDataFolder(path.join(folder, name))) : [];
  const other = places
    .map((name) => areaAt(folder, name))
    .find((found) => hasGraph(found) && found.dir !== area.dir);
  const git = area.repository && new Git(area.repository.top);
  const commit = other ? undefined : await (git && resolveRef(git, from));
  if (!other && !isFolder && !commit)
    throw new UserError(`${from} is neither a folder nor a commit of this repository.`);
  const files = other
    ? readDataFiles(other)
    : git && commit
      ? await readCommittedFiles(git, area, commit)
      : {};
  if (!files[GRAPH_FILE]) throw new UserError(`${from} holds no graph of ${area.name}.`);
  parseEdition({ ...(other ?? area), name: `${from}: ${area.name}` }, files);
  return { files };
}

/** Copies the settings that say what a graph covers and in which language, unless the area has its own. */
export function inheritSettings(area: Area, twin: Area): void {
  makeStateFolder(area);
  for (const name of [CONFIG_FILE, IGNORE_FILE]) {
    const bytes = readDataFile(area, name) ? undefined : readDataFile(twin, name);
    if (bytes) writeFile(dataFilePath(area, name), bytes);
  }
}

/** Gives a new worktree the graphs that git ignores, as the other checkouts have them. Returns their areas. */
export async function inheritIgnoredGraphs(root: string, depth: number, deadline: number): Promise<Area[]> {
  const inherited: Area[] = [];
  for (const area of locateInheritableAreas(root, depth)) {
    const git = new Git(area.repository?.top ?? root, deadline);
    const isIgnored = (await ignoredByGit(git, [gitPath(area, dataPath(area, GRAPH_FILE))])).size > 0;
    if (!isIgnored) continue;
    const { files, twin } = readTwinsGraph(area) ?? {};
    if (!files || !twin) continue;
    inheritSettings(area, twin);
    const before = readDataFiles(area);
    const after = { ...files, [DOMAIN_FILE]: before[DOMAIN_FILE] ?? files[DOMAIN_FILE] };
    await saveFiles(area, { cause: 'sync', before, after });
    inherited.push(area);
  }
  return inherited;
}
