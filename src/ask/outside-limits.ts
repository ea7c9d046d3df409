import { groupBy } from '../system/collections';
import { SEPARATOR, splitList } from './entries';
import type { Limit } from './limits';
import { findConstructed, isDefaultExport, type Item } from './model';
import { findFamily } from './names/code';
import { findModuleName } from './names/written';
import type { Outside } from './outside';

/** Beyond this many words to look for, it is quicker to go through those that a file has. */
const MANY = 40;

/** The code that no index holds, as far as it names one of the items reached. */
export function findOutsideLimits(
  outside: Outside,
  targets: readonly Item[],
  reached: readonly Item[],
): Limit[] {
  const named = reached.filter(({ role }) => role !== 'endpoint' && role !== 'other');
  const wanted = groupBy(
    named.flatMap((item) =>
      listWords(item).map((word) => ({ word, item, family: findFamily(item.file.path) })),
    ),
    ({ word }) => word,
  );
  const files = outside.read(new Set(named.map(({ file }) => findFamily(file.path))));
  const isTarget = new Set(targets);
  const naming = files.flatMap(({ path, family, words = '' }) => {
    const has = (word: string): boolean => words.includes(SEPARATOR + word + SEPARATOR);
    return (wanted.size > MANY ? splitList(words) : [...wanted.keys()].filter(has))
      .flatMap((word) => wanted.get(word) ?? [])
      .filter((found) => family === '' || family === found.family)
      .filter(({ word, item }) => mayMean(word, item, isTarget.has(item), has))
      .map(({ item }) => ({ path, name: item.name }));
  });
  const [paths, names] = [naming.map(({ path }) => path), naming.map(({ name }) => name)];
  const unread = files.flatMap(({ path, words }) => (words === undefined ? [path] : []));
  return [
    ...(paths.length > 0 ? [{ kind: 'outside', paths, names } as const] : []),
    ...(unread.length > 0 ? [{ kind: 'outside-not-read', paths: unread } as const] : []),
  ];
}

/** The ways in which an outside file's words may hold an item. */
function listWords(item: Item): string[] {
  const module = `/${findModuleName(item.file.fromRoot)}`;
  if (item.role === 'file') return [module];
  const { word } = findConstructed(item) ?? item;
  return [word, `.${word}`, ...(isDefaultExport(item) ? [module] : [])];
}

/** Names after a dot are common, so the file must also name what could stand before it. */
function mayMean(
  word: string,
  { owner, file }: Item,
  isTarget: boolean,
  has: (word: string) => boolean,
): boolean {
  const isMember = word.startsWith('.');
  if (owner) return has(owner.word) || (isTarget && isMember);
  const places = [...file.fromRoot.split('/'), findModuleName(file.fromRoot)];
  return !isMember || places.some((place) => has(place) || has(`/${place}`));
}
