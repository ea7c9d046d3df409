import { groupBy, lazy, uniqueBy } from '../system/collections';
import {
  type Address,
  type AreaIndex,
  type Crossing,
  type Dependency,
  findAround,
  findUser,
  type Item,
  type LooseCall,
  newDependency,
} from './model';

const isInheritance = ({ relation }: Dependency): boolean =>
  relation === 'inherits' || relation === 'implements';

/** The indexes of several areas, and what ties them together, as one thing to look into. */
export class Atlas {
  /** Where areas nest, a file is in several. The item of the innermost then stands for the others. */
  private readonly standIns: ReadonlyMap<Item, Item>;
  readonly items: readonly Item[];

  private readonly byFile = lazy(() => groupBy(this.items, (item) => item.file.fromRoot));
  private readonly byOwner = lazy(() =>
    groupBy(this.items, (item) => item.owner && this.standIn(item.owner)),
  );
  private readonly dependencies = lazy(() => this.joinDependencies());
  private readonly byTarget = lazy(() => groupBy(this.dependencies(), ({ to }) => to));
  private readonly bySource = lazy(() => groupBy(this.dependencies(), ({ from }) => from));

  constructor(
    readonly indexes: readonly AreaIndex[],
    private readonly crossings: readonly Crossing[] = [],
  ) {
    this.standIns = findStandIns(indexes);
    this.items = indexes.flatMap(({ items }) => items).filter((item) => !this.standIns.has(item));
  }

  withId(id: string): Item[] {
    const found = this.indexes.flatMap(({ items }) => items.filter((item) => item.id === id));
    return [...new Set(found.map((item) => this.standIn(item)))];
  }

  inFile(fromRoot: string): readonly Item[] {
    return this.byFile().get(fromRoot) ?? [];
  }

  /** The item that stands for a whole file. */
  fileItem(fromRoot: string): Item | undefined {
    return this.inFile(fromRoot).find(({ role }) => role === 'file');
  }

  /** All that a file declares, or a type's members. */
  parts(item: Item): readonly Item[] {
    if (item.role === 'file') return this.inFile(item.file.fromRoot).filter((part) => part !== item);
    return this.byOwner().get(item) ?? [];
  }

  into(item: Item): readonly Dependency[] {
    return this.byTarget().get(item) ?? [];
  }

  outOf(item: Item): readonly Dependency[] {
    return this.bySource().get(item) ?? [];
  }

  /** The methods of base types that a method stands in for. A call of one of them may end up in it. */
  overridden({ owner, word, role, kind }: Item): Item[] {
    if (!owner || role !== 'callable' || kind === 'constructor') return [];
    const types = new Set([this.standIn(owner)]);
    for (const type of types) for (const { to } of this.outOf(type).filter(isInheritance)) types.add(to);
    return [...types].slice(1).flatMap((type) => this.parts(type).filter((member) => member.word === word));
  }

  /** Where code may mean an item without showing it: a member of a value of unknown type, or a file's name in a string. */
  looseCalls({ word, role, kind }: Item): LooseCall[] {
    if (role === 'endpoint' || role === 'other' || kind === 'constructor') return [];
    const calls = this.indexes.flatMap(({ looseCalls }) => looseCalls.get(word) ?? []);
    return calls.map(({ from, line }) => ({ from: this.standIn(from), line }));
  }

  private standIn(item: Item): Item {
    return this.standIns.get(item) ?? item;
  }

  private at({ fromRoot, name }: Address): Item | undefined {
    const items = this.inFile(fromRoot);
    return (
      findAround(name, (wanted) => items.find((item) => addressName(item) === wanted)) ??
      this.fileItem(fromRoot)
    );
  }

  private joinDependencies(): Dependency[] {
    const crossing = this.crossings.flatMap((found) => {
      const [from, to] = [found.from, found.to].map((end) => this.at(end));
      return from && to
        ? [
            newDependency(
              findUser(this.inFile(found.from.fromRoot), from, found.line),
              to,
              found.relation,
              found.line,
            ),
          ]
        : [];
    });
    const all = [...this.indexes.flatMap(({ dependencies }) => dependencies), ...crossing];
    if (this.standIns.size === 0) return all;
    return uniqueBy(
      all.map((found) => ({ ...found, from: this.standIn(found.from), to: this.standIn(found.to) })),
      ({ from, to, relation, line }) => [addressKey(from), addressKey(to), relation, line].join('\0'),
    );
  }
}

function addressName({ role, name }: Item): string {
  return role === 'file' ? '' : name;
}

function addressKey(item: Item): string {
  return `${item.file.fromRoot}\0${addressName(item)}`;
}

/** For each item that several areas hold, the one to use: the innermost that has a summary, if any has. */
function findStandIns(indexes: readonly AreaIndex[]): Map<Item, Item> {
  const nests = indexes.some(({ area: outer }) =>
    indexes.some(({ area }) => area !== outer && (outer === '.' || area.startsWith(`${outer}/`))),
  );
  const items = nests ? indexes.flatMap((index) => index.items).filter(({ file }) => file.path !== '') : [];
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
