import fs from 'node:fs';
import path from 'node:path';
import { readNames, readStats } from '../system/files';
import { locateRepository, type Repository } from '../system/git/repository';
import { relativeWithin } from '../system/paths';
import { type Area, areaAt, GRAPH_FILE, locateDataFolder } from './area';
import { locateAreas } from './locate';

/** The top folders of a repository's other checkouts that still exist, the main one first. */
function listOtherCheckouts({ top, commonDir }: Repository): string[] {
  const worktrees = path.join(commonDir, 'worktrees');
  const linked = readNames(worktrees).flatMap((name) => {
    const pointer = path.join(worktrees, name, 'gitdir');
    if (!readStats(pointer)?.isFile()) return [];
    return [path.dirname(path.resolve(worktrees, name, fs.readFileSync(pointer, 'utf8').trim()))];
  });
  const real = (folder: string): string => fs.realpathSync.native(folder);
  return [path.dirname(commonDir), ...linked]
    .filter((folder) => {
      const repository = locateRepository(folder);
      return repository?.top === folder && real(repository.commonDir) === real(commonDir);
    })
    .map(real)
    .filter((folder) => folder !== real(top));
}

/** The same area in the other checkouts that have a graph of it. */
export function listTwins({ repository, gitFolder }: Area): Area[] {
  return (repository ? listOtherCheckouts(repository) : [])
    .map((top) => areaAt(top, gitFolder || '.'))
    .filter(hasGraph);
}

/** The folders below a root that have no graph, where another checkout has one. Each names its data folder alike. */
export function locateInheritableAreas(root: string, depth?: number): Area[] {
  const repository = locateRepository(root);
  const areas = new Map<string, Area>();
  for (const top of repository ? listOtherCheckouts(repository) : []) {
    for (const twin of locateAreas(top, depth).filter(
      (area) => area.repository?.top === top && hasGraph(area),
    )) {
      const dir = path.join(repository?.top ?? root, twin.name);
      const name = relativeWithin(root, dir);
      if (name === undefined || areas.has(dir) || !readStats(dir)?.isDirectory()) continue;
      const area = inheritFolderName(areaAt(root, name || '.'), twin);
      if (!hasGraph(area)) areas.set(dir, area);
    }
  }
  return [...areas.values()];
}

/** An area that has no data folder yet gets one of its twin's name, which is the one that git ignores. */
export function inheritFolderName(area: Area, twin: Area | undefined): Area {
  if (!twin || locateDataFolder(area.dir)) return area;
  return { ...area, dataDir: path.join(area.dir, path.basename(twin.dataDir)) };
}

export function hasGraph(area: Area): boolean {
  return readStats(path.join(area.dataDir, GRAPH_FILE)) !== undefined;
}
