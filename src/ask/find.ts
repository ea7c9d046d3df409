import MiniSearch from 'minisearch';
import type { Atlas } from './atlas';
import { isField, type Item } from './model';

const BOOSTS = { name: 4, path: 1.2, tags: 1.5, summary: 1 };
const MAX_WORDS = 16;
/** They are in every question and every summary. */
const FILLER = new Set(
  'a an and are does for how in is of on or that the to what where which who'.split(' '),
);

const searches = new WeakMap<Atlas, MiniSearch<number>>();

/** The items that fit the words, best first. An exact name comes before all else. */
export function find(atlas: Atlas, query: string): Item[] {
  const typed = query.trim().normalize('NFC');
  const all = splitWords(typed).slice(0, MAX_WORDS);
  const telling = all.filter((word) => !FILLER.has(word));
  const search = searchFor(atlas);
  // A word that the repository has is no typo.
  const isKnown = (term: string): boolean => search.search(term).length > 0;
  const hits = search.search(
    { queries: telling.length > 0 ? telling : all },
    {
      boost: BOOSTS,
      prefix: (term) => term.length > 2,
      fuzzy: (term) => (term.length < 4 || isKnown(term) ? false : term.length < 5 ? 1 : 2),
      weights: { fuzzy: 0.2, prefix: 0.4 },
      boostDocument: (id) => weigh(atlas.items[Number(id)]),
    },
  );
  const ranked = hits.flatMap(({ id }) => atlas.items[Number(id)] ?? []);
  const lower = typed.toLowerCase();
  const exactness = (item: Item): number => {
    const { name, word } = item;
    const rank = [
      name === typed,
      word === typed,
      name.toLowerCase() === lower,
      word.toLowerCase() === lower,
    ].indexOf(true);
    return rank < 0 ? 8 : 2 * rank + Number(isField(item));
  };
  // The search knows only letters and digits, and a name such as `$` or `<=>` has none.
  const unsearchable = all.length === 0 ? atlas.items.filter(({ word }) => word === typed) : [];
  return [...unsearchable, ...ranked].sort((a, b) => exactness(a) - exactness(b));
}

/** Most who search want the code itself. */
function weigh(item: Item | undefined): number {
  return item && (item.file.isTest || item.file.isData || isField(item)) ? 0.5 : 1;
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

function searchFor(atlas: Atlas): MiniSearch<number> {
  const known = searches.get(atlas);
  if (known) return known;
  const search = new MiniSearch<number>({
    fields: Object.keys(BOOSTS),
    tokenize: splitWords,
    processTerm: stem,
    extractField(index, field) {
      const item = atlas.items[index];
      if (field === 'name' || field === 'tags' || field === 'summary') return item?.[field];
      if (field === 'path') return item && !isField(item) ? item.file.fromRoot : undefined;
      return index;
    },
  });
  search.addAll([...atlas.items.keys()]);
  searches.set(atlas, search);
  return search;
}
