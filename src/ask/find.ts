import MiniSearch from 'minisearch';
import type { Atlas } from './atlas';
import { type IndexedFile, isField, type Item } from './model';

const BOOSTS = { name: 4, path: 1.2, tags: 1.5, summary: 1 };
const MAX_WORDS = 16;
const INEXACT = 8;
/** They are in every question and every summary. */
const FILLER = new Set(
  'a an and are does for how in is of on or that the to what where which who'.split(' '),
);

/** An index of every item would fill the memory. Beyond this many files, the best files are found first. */
const MAX_FILES = 1000;
const BEST_FILES = 200;

type Texts = Record<keyof typeof BOOSTS, string>;

/** Ranks the things that it was made of, the best first. */
type Search<T> = (words: readonly string[]) => T[];

/** Of an atlas's items, or if it is large of its files. */
const searches = new WeakMap<Atlas, { items: Search<Item> } | { files: Search<IndexedFile> }>();

/** The items that fit the words, best first, and whether they are all. An exact name comes before all else. */
export function find(atlas: Atlas, query: string): { items: Item[]; isWhole: boolean } {
  const typed = query.trim().normalize('NFC');
  const all = splitWords(typed).slice(0, MAX_WORDS);
  const telling = all.filter((word) => !FILLER.has(word));
  const words = telling.length > 0 ? telling : all;
  const search = searchFor(atlas);
  const files = 'files' in search ? search.files(words) : [];
  const ranked = ('items' in search ? search.items : indexItems(atlas, files.slice(0, BEST_FILES)))(words);
  const lower = typed.toLowerCase();
  const exactness = (item: Item): number => {
    const { name, word, graphName } = item;
    const rank = [
      name === typed,
      word === typed,
      name.toLowerCase() === lower,
      word.toLowerCase() === lower || (graphName !== '' && graphName.toLowerCase() === lower),
    ].indexOf(true);
    return rank < 0 ? INEXACT : 2 * rank + Number(isField(item));
  };
  // The search may miss one: it looks into the best files alone, and `$` or `<=>` has no letters.
  const named =
    words.length === 0 || files.length > BEST_FILES
      ? atlas.findNaming(typed).filter((item) => exactness(item) < INEXACT)
      : [];
  const items = [...new Set([...ranked, ...named])].sort((a, b) => exactness(a) - exactness(b));
  return { items, isWhole: files.length <= BEST_FILES };
}

/** Most who search want the code itself. */
function weigh({ isTest, isData }: IndexedFile): number {
  return isTest ? 0.35 : isData ? 0.5 : 1;
}

/** `execute`, `executes`, `executed` and `executing` are one word. */
function stem(word: string): string {
  return word.replace(/(?<=.{4})(?:ing|e[ds]?|(?<!s)s)$/, '');
}

/** `parseHTTPHeader` gives `parsehttpheader`, `parse`, `http` and `header`. */
function splitWords(text: string): string[] {
  return (text.match(/[\p{L}\p{N}_]{1,100}/gu) ?? []).flatMap((word) => {
    const parts = word.split(/_+|(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u).filter(Boolean);
    return (parts.length > 1 ? [parts.join(''), ...parts] : parts).map((part) => part.toLowerCase());
  });
}

/** The word with each pair of neighbouring letters swapped. */
function listSwaps(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}

function searchFor(atlas: Atlas): { items: Search<Item> } | { files: Search<IndexedFile> } {
  const search =
    searches.get(atlas) ??
    (atlas.files.length > MAX_FILES
      ? { files: indexFiles(atlas) }
      : { items: indexItems(atlas, atlas.files) });
  searches.set(atlas, search);
  return search;
}

function indexItems(atlas: Atlas, files: readonly IndexedFile[]): Search<Item> {
  return createSearch(
    files.flatMap(({ fromRoot }) => atlas.inFile(fromRoot)),
    (item) => ({
      ...item,
      name: `${item.name} ${item.graphName}`,
      path: isField(item) ? '' : item.file.fromRoot,
    }),
    (item) => (isField(item) ? 0.5 : weigh(item.file)),
  );
}

function indexFiles(atlas: Atlas): Search<IndexedFile> {
  const describe = ({ fromRoot: path }: IndexedFile): Texts => {
    const items = atlas.skim(path);
    const join = (field: 'name' | 'graphName' | 'tags' | 'summary'): string =>
      [...new Set(items.flatMap((item) => item[field].split(' ')))].join(' ');
    return {
      path,
      name: `${join('name')} ${join('graphName')}`,
      tags: join('tags'),
      summary: join('summary'),
    };
  };
  return createSearch(atlas.files, describe, weigh);
}

function createSearch<T>(
  things: readonly T[],
  describe: (thing: T) => Texts,
  boost: (thing: T) => number,
): Search<T> {
  const search = new MiniSearch({ fields: Object.keys(BOOSTS), tokenize: splitWords, processTerm: stem });
  things.forEach((thing, id) => search.add({ ...describe(thing), id }));
  const weights = things.map(boost);
  // A word that the repository has is no typo.
  const isKnown = (term: string): boolean => search.search(term).length > 0;
  // Two swapped letters are two edits, and a word of four letters is allowed only one.
  const unswap = (word: string): string[] =>
    word.length === 4 && !isKnown(word) ? listSwaps(word).filter(isKnown) : [];
  return (words) =>
    search
      .search(
        { queries: [...words, ...words.flatMap(unswap)] },
        {
          boost: BOOSTS,
          prefix: (term) => term.length > 2,
          fuzzy: (term) => (term.length < 4 || isKnown(term) ? false : term.length < 5 ? 1 : 2),
          weights: { fuzzy: 0.2, prefix: 0.4 },
          boostDocument: (id) => weights[Number(id)] ?? 1,
        },
      )
      .flatMap(({ id }) => things[Number(id)] ?? []);
}
