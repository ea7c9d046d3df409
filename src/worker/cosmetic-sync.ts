import { type Area, dataPath, gitPath } from '../area/area';
import { SAVED_FILES } from '../area/data-files';
import { syncArea } from '../update/sync';
import { describeSync } from '../update/wording';
import { Git, pathspecs } from '../system/git/git';
import { isMidOperation } from '../system/git/repository';
import { isCommittedCosmetic } from './committed-cosmetic';

/** Takes committed cosmetic edits into a graph, where nobody can mind. Says what it did, or why it did not. */
export async function syncCosmetic(area: Area): Promise<{ synced: boolean; outcome: string }> {
  const { repository } = area;
  if (!repository) return { synced: false, outcome: 'skipped, because the area is not in git' };
  const saved = SAVED_FILES.map((name) => gitPath(area, dataPath(area, name)));
  const tracked = await new Git(repository.top).records(['ls-files', '-z', ...pathspecs(saved)]);
  if (tracked.length > 0) return { synced: false, outcome: 'skipped, because git tracks the data folder' };
  if (isMidOperation(repository))
    return { synced: false, outcome: 'skipped, because a git operation is under way' };
  const result = await syncArea(area, { only: isCommittedCosmetic });
  return { synced: true, outcome: describeSync(result) || 'nothing was left to do' };
}
