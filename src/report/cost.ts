import type { Area } from '../area/area';
import { categoryOf } from '../area/file-kinds';
import { filesInScope } from '../area/scope/listing';
import { WorkTree } from '../area/tree/work-tree';
import { languageOf, MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import type { Cost } from './types';

export const BATCH_FILES = 25;
export const BATCH_BYTES = 120_000;
/**
 * Larger code is split over several orders. Of any other file that is larger, only its outline and its start
 * are sent.
 */
export const FILE_BYTES = 40_000;
/** How much of a graph and of its files one review shows. */
export const REVIEW_BYTES = 160_000;

export const FREE: Cost = { files: 0, batches: 0, inputTokens: 0 };

export const BYTES_PER_TOKEN = 4;
/** A file's node list and imports in the prompt. */
const TOKENS_PER_FILE = 150;
/** The instructions. */
const TOKENS_PER_BATCH = 900;

/** A rough estimate of what a model reads to analyse these files. */
export function estimateCost(area: Area, files: readonly string[]): Cost {
  const tree = new WorkTree(area.dir);
  const sizes = files.map((file) => countBytesSent(file, readSize(tree, file)));
  const batches = Math.max(Math.ceil(files.length / BATCH_FILES), Math.ceil(sum(sizes) / BATCH_BYTES));
  return { files: files.length, batches, inputTokens: fileTokens(sizes) + batches * TOKENS_PER_BATCH };
}

export function countBytesSent(file: string, size: number): number {
  const isSplit = size <= MAX_OUTLINE_BYTES && categoryOf(file) === 'code' && languageOf(file) !== undefined;
  return isSplit ? size : Math.min(size, FILE_BYTES);
}

/** What files add to the prompts, of which so many bytes each are sent. */
export function fileTokens(sizes: readonly number[]): number {
  return Math.ceil(sum(sizes) / BYTES_PER_TOKEN) + sizes.length * TOKENS_PER_FILE;
}

/** What a model reads to name the layers of a graph with so many files. Of a large one it sees a sample. */
export function layersTokens(files: number): number {
  return TOKENS_PER_BATCH + 65 * Math.min(files, 330);
}

/** Likewise, to write its tour. */
export function tourTokens(files: number): number {
  return 2 * TOKENS_PER_BATCH + 110 * Math.min(files, 80);
}

/** Likewise, to review it. */
export function reviewTokens(files: number): number {
  return TOKENS_PER_BATCH + Math.min(600 * files, REVIEW_BYTES / BYTES_PER_TOKEN);
}

/** Adds the layers and the tour of a graph with so many files. */
export function withOverview(cost: Cost, files = cost.files): Cost {
  return { ...cost, inputTokens: cost.inputTokens + layersTokens(files) + tourTokens(files) };
}

export async function estimateRebuild(area: Area): Promise<Cost> {
  return withOverview(estimateCost(area, await filesInScope(area)));
}

function sum(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}

function readSize(tree: WorkTree, file: string): number {
  try {
    return tree.stat(file)?.size ?? 0;
  } catch {
    return 0;
  }
}
