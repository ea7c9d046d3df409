import { hash } from 'node:crypto';
import path from 'node:path';
import type { Area } from '../area/area';
import { makeStateFolder, stateFolder } from '../area/state';
import { folderBelow } from '../system/files';

const FOLDER = 'ua-drift-memory';

/**
 * A folder of an area's memory. That lies in git's common folder, so that all worktrees share it, and
 * outside git in the data folder.
 */
export function memoryFolder(
  area: Area,
  name: 'packs' | 'copies' | 'texts',
  { create = false } = {},
): string {
  const { repository, gitFolder } = area;
  if (!repository) return (create ? makeStateFolder : stateFolder)(area, `memory/${name}`);
  const readable =
    path.posix
      .basename(gitFolder)
      .replace(/[^\w-]/g, '')
      .slice(0, 40) || 'root';
  const own = `${readable}-${hash('sha1', gitFolder.normalize()).slice(0, 12)}`;
  return folderBelow(repository.commonDir, `${FOLDER}/${own}/${name}`, { create });
}
