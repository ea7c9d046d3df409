import { LINK_TYPES } from '../graph/edge-types';
import { groupBy, lazy } from '../system/collections';
import { type Claim, type Entries, type Entry, unpackEntry } from './entries';
import {
  type AreaIndex,
  type Dependency,
  findAround,
  type Item,
  type LooseCall,
  newDependency,
} from './model';

/** Ties an area's entries together: each name that one of them gives becomes an item. */
export function joinEntries(area: string, { files: stored, problems }: Entries): AreaIndex {
  const files = new Map([...stored].map(([path, { packed }]) => [path, unpackEntry(packed)]));
  const entries = [...files.values()];
  const items = entries.flatMap((entry) => entry.items);
  const names = new Map<Entry, ReadonlyMap<string, Item>>();
  const findItem = (entry: Entry, name: string): Item | undefined => {
    const known = names.get(entry) ?? nameItems(entry.items);
    names.set(entry, known);
    return findAround(name, (wanted) => known.get(wanted)) ?? known.get('');
  };
  const byId = lazy(() => {
    const wanted = new Set(entries.flatMap(({ claims }) => claims.flatMap(({ from, to }) => [from, to])));
    const own = items.filter(({ id }) => wanted.has(id)).map((item) => [item.id, item] as const);
    return new Map([...own, ...entries.flatMap(({ aliases }) => aliases)]);
  });

  const dependencies = entries.flatMap(({ links, claims }) => {
    const linked = links.flatMap(([from, line, relation, path, name]) => {
      const entry = files.get(path);
      const to = entry && findItem(entry, name);
      return to ? [newDependency(from, to, relation, line)] : [];
    });
    return [...linked, ...claims.flatMap((claim) => judgeClaim(claim, byId(), linked) ?? [])];
  });
  names.clear();
  return {
    area,
    items,
    dependencies,
    looseCalls: indexLoose(entries.map(({ loose, items }) => ({ loose, items }))),
    problems,
  };
}

/** A file's items by name, and its own under ''. A declaration goes before a mere node of its name. */
function nameItems(items: readonly Item[]): Map<string, Item> {
  const named = new Map<string, Item>();
  for (const item of items) {
    const name = item.role === 'file' ? '' : item.name;
    if (item.role !== 'other' || !named.has(name)) named.set(name, item);
  }
  return named;
}

/** What an edge of the graph adds to the links that were read from its file's code. */
function judgeClaim(
  claim: Claim,
  items: ReadonlyMap<string, Item>,
  linked: readonly Dependency[],
): Dependency | undefined {
  const { relation, byModel } = claim;
  const [from, to] = [items.get(claim.from), items.get(claim.to)];
  if (!from || !to || from === to) return undefined;
  if (relation === 'tests') {
    // Models write this edge either way round.
    const [test, subject] = from.file.isTest && !to.file.isTest ? [from, to] : [to, from];
    return { from: test, to: subject, relation, line: undefined, byModel };
  }
  const isLinked = linked.some(
    (link) =>
      isWithin(link.from, from) &&
      isWithin(link.to, to) &&
      (link.relation !== 'imports' || relation === 'imports' || relation === 'uses'),
  );
  // A function cannot be called without its name. Anything else may be used without it.
  const needsName = LINK_TYPES.includes(relation) && to.role === 'callable' && to.kind !== 'constructor';
  // A model's word on code that has changed since is no evidence.
  const isOutdated = (from.file.drifted && relation !== 'uses') || (byModel && from.trust === 'outdated');
  return isLinked || isOutdated || (needsName && !claim.mayName)
    ? undefined
    : { from, to, relation, line: undefined, byModel };
}

function isWithin(part: Item | undefined, whole: Item): boolean {
  return (
    part !== undefined &&
    (part === whole || (whole.role === 'file' ? part.file === whole.file : isWithin(part.owner, whole)))
  );
}

/** Most of these names are a library's, and never asked for. So a name's places are read only when it is. */
function indexLoose(entries: readonly Pick<Entry, 'loose' | 'items'>[]): AreaIndex['looseCalls'] {
  const byName = lazy(() =>
    groupBy(
      entries.flatMap(({ loose, items }) => (loose ? loose.split('\n').map((row) => ({ row, items })) : [])),
      ({ row }) => row.slice(0, row.indexOf('\t')),
    ),
  );
  const parseRow = ({ row, items }: { row: string; items: readonly Item[] }): LooseCall[] =>
    [...row.matchAll(/\t(\d+):(\d+)/g)].flatMap(([, index, line]) => {
      const from = items[Number(index)];
      return from ? [{ from, line: Number(line) }] : [];
    });
  return { get: (name) => byName().get(name)?.flatMap(parseRow) };
}
