import { groupBy } from '../system/collections';
import type { Atlas } from './atlas';
import { type BlindSpot, type IndexedFile, isDefaultExport, isField, type Item } from './model';
import { findModuleName } from './names/written';
import { findOutsideLimits } from './outside-limits';

/** Something that an answer cannot know. */
export type Limit =
  | { readonly kind: 'area'; readonly area: string; readonly problem: string }
  | { readonly kind: BlindSpot; readonly files: readonly IndexedFile[] }
  | { readonly kind: 'outside'; readonly paths: readonly string[]; readonly names: readonly string[] }
  | { readonly kind: 'outside-not-read'; readonly paths: readonly string[] }
  | { readonly kind: 'reads-not-followed' | 'bodies-not-searched' };

/** What a search by name may have missed: the files that hold the name, and whose declarations are not known. */
export function findSearchLimits(atlas: Atlas, query: string): Limit[] {
  const words = query.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  const names = new Set(words.slice(-1));
  return findLimits(atlas, (file) => file.blindSpot !== 'calls-not-read' && mentionsAny(file, names));
}

/** What may depend on some items, or on their known dependants, without being listed. */
export function findDependantLimits(
  atlas: Atlas,
  items: readonly Item[],
  dependants: readonly Item[] = [],
): Limit[] {
  // A field's name is too common to go by, unless the field itself is asked about.
  const changed = items.flatMap((item) => [item, ...atlas.parts(item).filter((part) => !isField(part))]);
  const own = new Set(changed.flatMap(findNames));
  const reached = new Set([...own, ...dependants.flatMap(findNames)]);
  const languages = new Set(items.map(({ file }) => file.language));
  const homes = new Set(items.map(({ file }) => file.fromRoot));
  // A warning that is always there is none, so a file counts only if it could name one of them.
  const matters = (file: IndexedFile): boolean =>
    homes.has(file.fromRoot) || mentionsAny(file, languages.has(file.language) ? reached : own);
  return [
    ...findLimits(atlas, matters),
    ...findOutsideLimits(atlas.outside, items, [...changed, ...dependants]),
    ...(items.some(({ file }) => file.isData) ? [{ kind: 'reads-not-followed' } as const] : []),
  ];
}

/** The words by which code may name an item: a file goes by its name without the extension. */
function findNames(item: Item): string[] {
  const stem = /[\p{L}\p{N}_$]+/u.exec(findModuleName(item.file.fromRoot)) ?? [];
  return item.role === 'file' ? stem : [item.word, ...(isDefaultExport(item) ? stem : [])];
}

/** What could not be read in each area, and the blind spots of the files that matter. */
export function findLimits(atlas: Atlas, matters: (file: IndexedFile) => boolean): Limit[] {
  const areas = atlas.indexes.flatMap(({ area, problems }) =>
    problems.map((problem): Limit => ({ kind: 'area', area, problem })),
  );
  const files = atlas.files.filter((file) => file.blindSpot && matters(file));
  return [
    ...areas,
    ...[...groupBy(files, (file) => file.blindSpot)].map(([kind, own]) => ({ kind, files: own })),
  ];
}

function mentionsAny({ words }: IndexedFile, wanted: ReadonlySet<string>): boolean {
  return words === undefined || words.split(' ').some((word) => wanted.has(word));
}
