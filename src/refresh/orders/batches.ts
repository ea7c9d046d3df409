import { BATCH_BYTES, BATCH_FILES, FILE_BYTES } from '../../report/cost';
import { groupBy } from '../../system/collections';
import { folderOf } from '../../system/paths';
import { compareText } from '../../system/text';
import type { ImportMap } from '../../facts/imports/import-map';
import type { Skeleton } from '../../facts/skeleton';

/** A model is asked about no more symbols at once: each lengthens its answer, and answers get cut off. */
export const BATCH_SYMBOLS = 250;

/**
 * Packs files into batches. A folder's files stay together where they fit, and the batch that has room
 * left is filled with the folder that it shares the most imports with.
 */
export function batchesOf(skeletons: readonly Skeleton[], imports: ImportMap): Skeleton[][] {
  const sorted = skeletons.toSorted((a, b) => compareText(a.source.path, b.source.path));
  const waiting = [...groupBy(sorted, ({ source }) => folderOf(source.path)).values()].flatMap(split);
  const batches: Skeleton[][] = [];
  for (let batch = waiting.shift(); batch; batch = waiting.shift()) {
    for (let next = closest(batch, waiting, imports); next >= 0; next = closest(batch, waiting, imports))
      batch.push(...waiting.splice(next, 1).flat());
    batches.push(batch);
  }
  return batches;
}

function split(folder: readonly Skeleton[]): Skeleton[][] {
  const parts: Skeleton[][] = [];
  for (const skeleton of folder) {
    const last = parts.at(-1);
    if (last && fits([...last, skeleton])) last.push(skeleton);
    else parts.push([skeleton]);
  }
  return parts;
}

/** The index of the best part to add; -1 if none fits. On a tie the next by path wins. */
function closest(batch: readonly Skeleton[], waiting: readonly Skeleton[][], imports: ImportMap): number {
  const importsOf = ({ source }: Skeleton): readonly string[] => imports.get(source.path) ?? [];
  const paths = new Set(batch.map(({ source }) => source.path));
  const imported = new Set(batch.flatMap(importsOf));
  let best = { index: -1, ties: -1 };
  for (const [index, part] of waiting.entries()) {
    if (!fits([...batch, ...part])) continue;
    const ties = part.filter(
      (file) => imported.has(file.source.path) || importsOf(file).some((path) => paths.has(path)),
    ).length;
    if (ties > best.ties) best = { index, ties };
  }
  return best.index;
}

function fits(batch: readonly Skeleton[]): boolean {
  const sum = (amount: (skeleton: Skeleton) => number): number =>
    batch.reduce((total, file) => total + amount(file), 0);
  return (
    batch.length <= BATCH_FILES &&
    sum(({ source }) => Math.min(source.size, FILE_BYTES)) <= BATCH_BYTES &&
    sum(({ symbols }) => symbols.length) <= BATCH_SYMBOLS
  );
}
