import { groupBy, lazy, uniqueBy } from '../system/collections';
import type { AreaIndex } from './area-index';
import { findMentioning } from './mentions';
import {
  type Address,
  type Crossing,
  type Dependency,
  findAround,
  findUser,
  type IndexedFile,
  type Item,
  type LooseCall,
  type Mention,
  newDependency,
} from './model';
import { Outside } from './outside';

/** One file of the repository. Where areas nest it is in several, and one item stands for its copies. */
interface Sheet {
  readonly items: readonly Item[];
  readonly standIns: ReadonlyMap<Item, Item>;
  readonly members: () => ReadonlyMap<Item, readonly Item[]>;
  readonly dependencies: () => Readonly<Record<'from' | 'to', ReadonlyMap<Item, readonly Dependency[]>>>;
}

interface Copy {
  readonly index: AreaIndex;
  readonly file: IndexedFile;
}

const isInheritance = ({ relation }: Dependency): boolean =>
  relation === 'inherits' || relation === 'implements';

/** The indexes of several areas, and what ties them together, as one thing to look into. */
export class Atlas {
  /** Each file once, and for each area one with the path '' for its nodes that belong to none. */
  readonly files: readonly IndexedFile[];
  private readonly copies: ReadonlyMap<string, readonly [Copy, ...Copy[]]>;
  private readonly sheets = new Map<string, Sheet>();
  private readonly crossings: readonly ReadonlyMap<string, readonly Crossing[]>[];

  constructor(
    readonly indexes: readonly AreaIndex[],
    crossings: readonly Crossing[] = [],
    readonly outside = new Outside(undefined, [], indexes),
  ) {
    const copies = indexes.flatMap((index) => index.files.map((file) => ({ index, file })));
    this.copies = groupBy(copies, ({ file }) => file.fromRoot);
    this.files = [...this.copies.values()].map(([{ file }]) => file);
    this.crossings = (['from', 'to'] as const).map((end) =>
      groupBy(crossings, (found) => found[end].fromRoot),
    );
  }

  withId(id: string): Item[] {
    const found = this.indexes.flatMap((index) =>
      [...index.files.filter(({ path }) => id.includes(path)), ...index.findNaming(id)]
        .flatMap((file) => index.itemsIn(file))
        .filter((item) => item.id === id),
    );
    return [...new Set(found.map((item) => this.standIn(item)))];
  }

  /** The items of all files that have an item of one of these names. */
  findNaming(...texts: string[]): Item[] {
    const files = texts.flatMap((text) => this.indexes.flatMap((index) => index.findNaming(text)));
    return [...new Set(files.map(({ fromRoot }) => fromRoot))].flatMap((fromRoot) => this.inFile(fromRoot));
  }

  inFile(fromRoot: string): readonly Item[] {
    return this.copies.has(fromRoot) ? this.open(fromRoot).items : [];
  }

  /** Copies of a file's items that are not kept, for going through all files. */
  skim(fromRoot: string): Item[] {
    return (this.copies.get(fromRoot) ?? []).flatMap(({ index, file }) => index.skim(file));
  }

  /** The item that stands for a whole file. */
  fileItem(fromRoot: string): Item | undefined {
    return this.inFile(fromRoot).find(({ role }) => role === 'file');
  }

  /** All that a file declares, or a type's members. */
  parts(item: Item): readonly Item[] {
    if (item.role === 'file') return this.inFile(item.file.fromRoot).filter((part) => part !== item);
    return this.open(item.file.fromRoot).members().get(item) ?? [];
  }

  into(item: Item): readonly Dependency[] {
    return this.open(item.file.fromRoot).dependencies().to.get(item) ?? [];
  }

  outOf(item: Item): readonly Dependency[] {
    return this.open(item.file.fromRoot).dependencies().from.get(item) ?? [];
  }

  /** The methods of base types that a method stands in for. A call of one of them may end up in it. */
  overridden({ owner, word, role, kind }: Item): Item[] {
    if (!owner || role !== 'callable' || kind === 'constructor') return [];
    const types = new Set([this.standIn(owner)]);
    for (const type of types) for (const { to } of this.outOf(type).filter(isInheritance)) types.add(to);
    return [...types].slice(1).flatMap((type) => this.parts(type).filter((member) => member.word === word));
  }

  /** Where code may mean an item without showing it. */
  looseCalls(item: Item): LooseCall[] {
    return [...this.unplaced(item), ...findMentioning(this, item)];
  }

  mentions(word: string): Mention[] {
    const found = this.indexes.flatMap((index) => index.findMentions(word));
    return found.map((mention) => ({ ...mention, from: this.standIn(mention.from) }));
  }

  crossingsFrom({ fromRoot }: IndexedFile): readonly Crossing[] {
    return this.crossings[0]?.get(fromRoot) ?? [];
  }

  /** Where an item's name is called as a member of a value of unknown type, or a file's name stands in a string. */
  unplaced({ word, role, kind }: Item): LooseCall[] {
    if (role === 'endpoint' || role === 'other' || kind === 'constructor') return [];
    const calls = this.indexes.flatMap((index) => index.findLoose(word));
    return calls.map(({ from, line }) => ({ from: this.standIn(from), line }));
  }

  private standIn(item: Item): Item {
    return this.open(item.file.fromRoot).standIns.get(item) ?? item;
  }

  private at({ fromRoot, name }: Address): Item | undefined {
    const items = this.inFile(fromRoot);
    return (
      findAround(name, (wanted) => items.find((item) => addressName(item) === wanted)) ??
      this.fileItem(fromRoot)
    );
  }

  private open(fromRoot: string): Sheet {
    const known = this.sheets.get(fromRoot);
    if (known) return known;
    const copies = this.copies.get(fromRoot) ?? [];
    const all = copies.flatMap(({ index, file }) => index.itemsIn(file));
    const standIns = findStandIns(copies.length > 1 ? all : []);
    const items = all.filter((item) => !standIns.has(item));
    const sheet = {
      items,
      standIns,
      members: lazy(() => groupBy(items, ({ owner }) => owner && this.standIn(owner))),
      dependencies: lazy(() => {
        const found = this.findDependencies(fromRoot, copies);
        return { from: groupBy(found, ({ from }) => from), to: groupBy(found, ({ to }) => to) };
      }),
    };
    this.sheets.set(fromRoot, sheet);
    return sheet;
  }

  /** Those with an end in a file. */
  private findDependencies(fromRoot: string, copies: readonly Copy[]): Dependency[] {
    const crossing = this.crossings
      .flatMap((byEnd) => byEnd.get(fromRoot) ?? [])
      .flatMap(({ relation, line, ...ends }) => {
        const [from, to] = [this.at(ends.from), this.at(ends.to)];
        const user = from && findUser(this.inFile(ends.from.fromRoot), from, line);
        return user && to ? [newDependency(user, to, relation, line)] : [];
      });
    const own = copies.flatMap(({ index, file }) =>
      index.findNear(file).filter(({ from, to }) => from.file === file || to.file === file),
    );
    const all = [...own, ...crossing].map((found) => {
      const [from, to] = [this.standIn(found.from), this.standIn(found.to)];
      return from === found.from && to === found.to ? found : { ...found, from, to };
    });
    return copies.length > 1
      ? uniqueBy(all, ({ from, to, relation, line }) =>
          [addressKey(from), addressKey(to), relation, line].join('\0'),
        )
      : all;
  }
}

function addressName({ role, name }: Item): string {
  return role === 'file' ? '' : name;
}

function addressKey(item: Item): string {
  return `${item.file.fromRoot}\0${addressName(item)}`;
}

/** For each item that several areas hold, the one to use: the innermost that has a summary, if any has. */
function findStandIns(items: readonly Item[]): Map<Item, Item> {
  const standIns = new Map<Item, Item>();
  for (const copies of groupBy(items, addressKey).values()) {
    const [best] = copies.sort(
      (a, b) =>
        Number(a.trust === 'none') - Number(b.trust === 'none') || a.file.path.length - b.file.path.length,
    );
    for (const copy of copies) if (copy.file.area !== best.file.area) standIns.set(copy, best);
  }
  return standIns;
}
