import type { Area } from '../area/area';
import { filesInScope } from '../area/listing';
import { estimateCost, withOverview } from '../report/cost';
import type { Cost } from '../report/types';
import { groupBy } from '../system/collections';
import { topFolderOf } from '../system/paths';

/** What a first graph would cost, in all and by top-level folder, dearest first. */
export async function buildCost(
  area: Area,
): Promise<{ files: number; cost: Cost; folders: [name: string, cost: Cost][] }> {
  const files = await filesInScope(area);
  const folders = [...groupBy(files, topFolderOf)]
    .map(([folder, own]): [string, Cost] => [`${folder || '.'}/`, estimateCost(area, own)])
    .sort(([, a], [, b]) => b.inputTokens - a.inputTokens);
  return { files: files.length, cost: withOverview(estimateCost(area, files)), folders };
}
