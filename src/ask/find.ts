import MiniSearch from 'minisearch';
import type { Atlas } from './atlas';
import type { Item } from './model';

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
  const hits = searchFor(atlas).search(
    { queries: telling.length > 0 ? telling : all },
    {
      boost: BOOSTS,
      prefix: (term) => term.length > 2,
      fuzzy: (term) => (term.length < 4 ? false : term.length < 5 ? 1 : 2),
      weights: { fuzzy: 0.2, prefix: 0.4 },
      boostDocument: (id) => (atlas.items[Number(id)]?.file.isTest ? 0.5 : 1),
    },
  );
  const ranked = hits.flatMap(({ id }) => atlas.items[Number(id)] ?? []);
  const lower = typed.toLowerCase();
  const exactness = ({ name, word }: Item): number =>
    [
      name === typed,
      word === typed,
      name.toLowerCase() === lower,
      word.toLowerCase() === lower,
      true,
    ].indexOf(true);
  // The search knows only letters and digits, and a name such as `$` or `<=>` has none.
  const unsearchable = all.length === 0 ? atlas.items.filter(({ word }) => word === typed) : [];
  return [...unsearchable, ...ranked].sort((a, b) => exactness(a) - exactness(b));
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
    processTerm: (term) => term,
    extractField(index, field) {
      const item = atlas.items[index];
      if (field === 'name' || field === 'tags' || field === 'summary') return item?.[field];
      return field === 'path' ? item?.file.fromRoot : index;
    },
  });
  search.addAll([...atlas.items.keys()]);
  searches.set(atlas, search);
  return search;
}
