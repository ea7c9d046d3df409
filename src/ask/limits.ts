import { groupBy } from '../system/collections';
import type { Atlas } from './atlas';
import type { BlindSpot, IndexedFile, Item } from './model';

/** Something that an answer cannot know. */
export type Limit =
  | { readonly kind: 'area'; readonly area: string; readonly problem: string }
  | { readonly kind: BlindSpot; readonly files: readonly IndexedFile[] }
  | { readonly kind: 'mentions-not-read' | 'reads-not-followed' | 'bodies-not-searched' };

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
  const own = new Set(items.flatMap((item) => [item, ...atlas.parts(item)]).flatMap(findNames));
  const reached = new Set([...own, ...dependants.flatMap(findNames)]);
  const languages = new Set(items.map(({ file }) => file.language));
  const homes = new Set(items.map(({ file }) => file.fromRoot));
  // A warning that is always there is none, so a file counts only if it could name one of them.
  const matters = (file: IndexedFile): boolean =>
    homes.has(file.fromRoot) ||
    mentionsAny(file, languages.has(file.language) ? reached : own) ||
    (languages.has(file.language) && file.blindSpot !== 'partly-parsed');
  const hasValue = items.some(({ role }) => role === 'data' || role === 'type');
  return [
    ...findLimits(atlas, matters),
    ...(hasValue ? [{ kind: 'mentions-not-read' } as const] : []),
    ...(items.some(({ file }) => file.isData) ? [{ kind: 'reads-not-followed' } as const] : []),
  ];
}

/** The words by which code may name an item: a file goes by its name without the extension. */
function findNames({ role, word }: Item): string[] {
  return role === 'file' ? (/[\p{L}\p{N}_$]+/u.exec(word) ?? []) : [word];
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
