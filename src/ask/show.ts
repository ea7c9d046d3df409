import { groupBy, uniqueBy } from '../system/collections';
import { compareText } from '../system/text';
import type { Atlas } from './atlas';
import { findMentioning } from './mentions';
import { type Dependency, findConstructed, type Item, type Relation } from './model';

/** An item at the other end of a dependency. */
export interface Neighbour {
  readonly item: Item;
  /** The line of that item on which it names the one that was asked about. */
  readonly line?: number | undefined;
  /** The further lines on which it does. */
  readonly moreLines?: readonly number[];
  /** What it names instead: a method that the one asked about overrides, or a constructor. */
  readonly through?: Item | undefined;
  readonly byModel?: boolean;
}

export const NEIGHBOUR_LISTS = [
  'callers',
  'possibleCallers',
  'namedBy',
  'passedBy',
  'callees',
  'passes',
  'bases',
  'subtypes',
  'routes',
  'tests',
  'importers',
  'imports',
  'usedBy',
  'uses',
  'members',
] as const;

export type NeighbourList = (typeof NEIGHBOUR_LISTS)[number];

/** An item with all that touches it. */
export type Details = { readonly item: Item } & Readonly<Record<NeighbourList, readonly Neighbour[]>>;

export function show(atlas: Atlas, item: Item): Details {
  const into = (...relations: Relation[]): Neighbour[] =>
    inOrder(
      atlas.into(item).flatMap((found) => (relations.includes(found.relation) ? [dependant(found)] : [])),
    );
  const outOf = (...relations: Relation[]): Neighbour[] =>
    once(
      atlas
        .outOf(item)
        .flatMap(({ relation, to, byModel }) =>
          relations.includes(relation) ? [{ item: to, byModel }] : [],
        ),
    );

  const calls = findCalls(atlas, item);
  const callers = inOrder(calls);
  const importers = into('imports', 'reexports');
  const fileTests = atlas
    .into(atlas.fileItem(item.file.fromRoot) ?? item)
    .filter(({ relation }) => relation === 'tests');
  const testFiles = [...callers, ...importers, ...into('tests'), ...fileTests.map(dependant)]
    .filter((neighbour) => neighbour.item.file.isTest && neighbour.item.file !== item.file)
    .flatMap((neighbour) => atlas.fileItem(neighbour.item.file.fromRoot) ?? []);
  return {
    item,
    callers,
    possibleCallers: inOrder(
      findPossible(atlas, item, [...callers, ...into('passes', 'routes', 'inherits', 'implements')]),
    ),
    namedBy: inOrder(
      (item.role === 'file' ? atlas.unplaced(item) : []).flatMap(({ from, line }) =>
        from.file === item.file ? [] : [{ item: from, line }],
      ),
    ),
    passedBy: into('passes'),
    callees: outOf('calls', 'routes'),
    passes: outOf('passes'),
    bases: [...outOf('inherits', 'implements'), ...atlas.overridden(item).map((base) => ({ item: base }))],
    subtypes: [...into('inherits', 'implements'), ...findOverriders(atlas, item)],
    routes: into('routes'),
    tests: inOrder(testFiles.map((test) => ({ item: test }))),
    importers,
    imports: outOf('imports').filter((imported) => imported.item.role === 'file'),
    usedBy: into('uses'),
    uses: outOf('uses'),
    members: atlas
      .parts(item)
      .flatMap((part) => (item.role === 'file' && part.owner ? [] : [{ item: part }])),
  };
}

/** Every call that can end up in an item, one for each line. A file is called through what it declares. */
export function findCalls(atlas: Atlas, item: Item): Neighbour[] {
  const entrances =
    item.role === 'file'
      ? atlas.parts(item)
      : [
          ...atlas.overridden(item),
          ...[findConstructed(item) ?? []].flat(),
          ...atlas.parts(item).filter(({ kind }) => kind === 'constructor'),
        ];
  return [item, ...entrances].flatMap((called) =>
    atlas
      .into(called)
      .filter(
        ({ relation, from }) => relation === 'calls' && (item.role !== 'file' || from.file !== item.file),
      )
      .map((call) => ({ ...dependant(call), through: called === item ? undefined : called })),
  );
}

/** The loose uses of an item, or of a file's parts from outside it, by others than its known callers. */
function findPossible(atlas: Atlas, item: Item, known: readonly Neighbour[]): Neighbour[] {
  const isKnown = new Set(known.map((caller) => caller.item));
  return [item, ...(item.role === 'file' ? atlas.parts(item) : [])].flatMap((part) =>
    (part.role === 'file' ? findMentioning(atlas, part) : atlas.looseCalls(part))
      .filter(({ from }) => !isKnown.has(from) && (item.role !== 'file' || from.file !== item.file))
      .map(({ from, line }) => ({ item: from, line, through: part === item ? undefined : part })),
  );
}

function findOverriders(atlas: Atlas, { owner, word, kind }: Item): Neighbour[] {
  if (!owner || kind === 'constructor') return [];
  const types = new Set([owner]);
  for (const type of types) {
    for (const { from, relation } of atlas.into(type))
      if (relation === 'inherits' || relation === 'implements') types.add(from);
  }
  const members = [...types].slice(1).flatMap((type) => atlas.parts(type));
  return members.flatMap((member) => (member.word === word ? [{ item: member }] : []));
}

function dependant({ from, line, byModel }: Dependency): Neighbour {
  return { item: from, line, byModel };
}

function once(neighbours: readonly Neighbour[]): Neighbour[] {
  return uniqueBy(neighbours, ({ item }) => item);
}

/** Each item once, with all its lines; by path, with the tests last. */
function inOrder(neighbours: readonly Neighbour[]): Neighbour[] {
  const sorted = neighbours.toSorted(
    (a, b) =>
      Number(a.item.file.isTest) - Number(b.item.file.isTest) ||
      compareText(a.item.file.fromRoot, b.item.file.fromRoot) ||
      (a.line ?? Number.MAX_SAFE_INTEGER) - (b.line ?? Number.MAX_SAFE_INTEGER),
  );
  return [...groupBy(sorted, ({ item }) => item).values()].map((own) => ({
    ...own[0],
    moreLines: [...new Set(own.flatMap(({ line }) => line ?? []))].slice(1),
  }));
}
