import { BATCH_BYTES, BATCH_FILES } from '../../report/cost';
import { groupBy } from '../../system/collections';
import { folderOf } from '../../system/paths';
import { compareText } from '../../system/text';
import type { Question } from './questions';

/** A model is asked about no more symbols at once: each lengthens its answer, and answers get cut off. */
export const BATCH_SYMBOLS = 250;
/** What a prompt takes before any file is in it. */
const INSTRUCTION_BYTES = 5000;
/** The rest of a prompt goes to the lists of nodes. */
const TEXT_SHARE = 0.5;

/** How much of files' texts fits into one prompt. */
export function countBatchBytes(maxPromptBytes: number): number {
  return Math.min(BATCH_BYTES, Math.max(500, Math.floor((maxPromptBytes - INSTRUCTION_BYTES) * TEXT_SHARE)));
}

/**
 * Packs files into batches. A folder's files stay together where they fit, and the batch that has room
 * left is filled with the folder that it shares the most imports with. A piece of a file goes alone.
 */
export function packBatches(
  questions: readonly Question[],
  listImports: (path: string) => readonly string[],
  maxBytes: number,
): Question[][] {
  const fits = (batch: readonly Question[]): boolean => {
    const sum = (amount: (question: Question) => number): number =>
      batch.reduce((total, file) => total + amount(file), 0);
    const symbols = sum(({ asked }) => asked.length - 1);
    return (
      batch.length <= BATCH_FILES &&
      sum(({ bytes }) => bytes) <= maxBytes &&
      symbols <= Math.min(BATCH_SYMBOLS, maxBytes / 100)
    );
  };
  const split = (folder: readonly Question[]): Question[][] => {
    const parts: Question[][] = [];
    for (const question of folder) {
      const last = parts.at(-1);
      if (last && fits([...last, question])) last.push(question);
      else parts.push([question]);
    }
    return parts;
  };
  /** The index of the best part to add; -1 if none fits. On a tie the next by path wins. */
  const findClosest = (batch: readonly Question[], waiting: readonly Question[][]): number => {
    const paths = new Set(batch.map(({ source }) => source.path));
    const imported = new Set([...paths].flatMap(listImports));
    let best = { index: -1, ties: -1 };
    for (const [index, part] of waiting.entries()) {
      if (batch.length + part.length > BATCH_FILES || !fits([...batch, ...part])) continue;
      const ties = part.filter(
        ({ source: { path } }) => imported.has(path) || listImports(path).some((other) => paths.has(other)),
      ).length;
      if (ties > best.ties) best = { index, ties };
    }
    return best.index;
  };

  const sorted = questions
    .filter(({ piece }) => !piece)
    .sort((a, b) => compareText(a.source.path, b.source.path));
  const waiting = [...groupBy(sorted, ({ source }) => folderOf(source.path)).values()].flatMap(split);
  const batches: Question[][] = [];
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    for (let next = findClosest(batch, waiting); next >= 0; next = findClosest(batch, waiting))
      batch.push(...waiting.splice(next, 1).flat());
    batches.push(batch);
  }
  return [...batches, ...questions.filter(({ piece }) => piece).map((question) => [question])];
}
