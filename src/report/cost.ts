import type { Area } from '../area/area';
import { filesInScope } from '../area/listing';
import { WorkTree } from '../area/work-tree';
import type { Cost } from './types';

export const BATCH_FILES = 25;
export const BATCH_BYTES = 120_000;
/** Of a larger file, only its outline and its start are sent. */
export const FILE_BYTES = 40_000;

const BYTES_PER_TOKEN = 4;
/** A file's node list and imports in the prompt. */
const TOKENS_PER_FILE = 150;
/** The instructions. */
const TOKENS_PER_BATCH = 900;

/** A rough estimate of what a model reads to analyse these files. */
export function estimateCost(area: Area, files: readonly string[]): Cost {
  const tree = new WorkTree(area.dir);
  const bytes = files.reduce((sum, file) => sum + Math.min(sizeOf(tree, file), FILE_BYTES), 0);
  const batches = Math.max(Math.ceil(files.length / BATCH_FILES), Math.ceil(bytes / BATCH_BYTES));
  const inputTokens =
    Math.ceil(bytes / BYTES_PER_TOKEN) + files.length * TOKENS_PER_FILE + batches * TOKENS_PER_BATCH;
  return { files: files.length, batches, inputTokens };
}

export async function estimateRebuild(area: Area): Promise<Cost> {
  return estimateCost(area, await filesInScope(area));
}

function sizeOf(tree: WorkTree, file: string): number {
  try {
    return tree.stat(file)?.size ?? 0;
  } catch {
    return 0;
  }
}
