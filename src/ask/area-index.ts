import { LINK_TYPES } from '../graph/edge-types';
import { groupBy, lazy } from '../system/collections';
import { pathKey } from '../system/paths';
import {
  type Claim,
  type Entries,
  type Entry,
  type NodeName,
  SEPARATOR,
  splitList,
  type StoredEntry,
  unpackEntry,
  unpackMentions,
} from './entries';
import {
  type Dependency,
  findAround,
  type IndexedFile,
  type Item,
  type LooseCall,
  type Mention,
  newDependency,
} from './model';

/** To look through a list of every entry this many times costs as much as to invert it. */
const SCANS = 20;

interface Opened extends Entry {
  readonly named: () => ReadonlyMap<string, Item>;
  readonly dependencies: () => readonly Dependency[];
  readonly mentions: () => ReadonlyMap<string, readonly Mention[]>;
}

/** One area as the work tree has it now. An entry is unpacked when a question first meets it. */
export class AreaIndex {
  readonly files: readonly IndexedFile[];
  /** What could not be read, as sentences. */
  readonly problems: readonly string[];
  private readonly stored: ReadonlyMap<string, StoredEntry>;
  private readonly opened = new Map<string, Opened>();
  private readonly byNeighbour = this.invert('neighbours');
  private readonly byLooseName = this.invert('looseNames');
  private readonly byMention = this.invert('mentionedNames');

  constructor(
    readonly area: string,
    { files, problems }: Omit<Entries, 'configs'>,
  ) {
    this.stored = files;
    this.files = [...files.values()].map(({ file }) => file);
    this.problems = problems;
  }

  itemsIn({ path }: IndexedFile): readonly Item[] {
    return this.open(pathKey(path))?.items ?? [];
  }

  /** Copies of a file's items that are not kept, for going through all files. */
  skim({ path }: IndexedFile): readonly Item[] {
    const stored = this.stored.get(pathKey(path));
    return stored ? unpackEntry(stored).items : [];
  }

  /** The files with an item of this name, with or without its owners and in any letter case. */
  findNaming(text: string): IndexedFile[] {
    const endings = [SEPARATOR, '.'].map((start) => `${start}${text.toLowerCase()}${SEPARATOR}`);
    return [...this.stored.values()].flatMap(({ file, names }) =>
      endings.some((ending) => names.includes(ending)) ? [file] : [],
    );
  }

  /** The dependencies with an end in a file, among others. */
  findNear({ path }: IndexedFile): Dependency[] {
    const paths = new Set([pathKey(path), ...this.byNeighbour(pathKey(path))]);
    return [...paths].flatMap((near) => this.open(near)?.dependencies() ?? []);
  }

  /** By the name that is called, or by the name of a file that stands in a string. */
  findLoose(word: string): LooseCall[] {
    return this.byLooseName(word)
      .flatMap((path) => this.open(path)?.loose ?? [])
      .flatMap(([from, line, name]) => (name === word ? [{ from, line }] : []));
  }

  findMentions(word: string): Mention[] {
    return this.byMention(word).flatMap((path) => this.open(path)?.mentions().get(word) ?? []);
  }

  private open(path: string): Opened | undefined {
    const [stored, known] = [this.stored.get(path), this.opened.get(path)];
    if (known ?? !stored) return known;
    const entry = unpackEntry(stored);
    const opened = {
      ...entry,
      named: lazy(() => nameItems(entry.items)),
      dependencies: lazy(() => this.link(entry)),
      mentions: lazy(() => groupBy(unpackMentions(stored, entry.items), ({ word }) => word)),
    };
    this.opened.set(path, opened);
    return opened;
  }

  private link({ links, claims }: Entry): Dependency[] {
    const linked = links.flatMap(([from, line, relation, path, name]) => {
      const named = this.open(path)?.named();
      const to = findAround(name, (wanted) => named?.get(wanted)) ?? named?.get('');
      return to ? [newDependency(from, to, relation, line)] : [];
    });
    const findNode = ([path, wanted]: NodeName): Item | undefined => {
      const { aliases = [], items = [] } = this.open(path) ?? {};
      return aliases.find(([id]) => id === wanted)?.[1] ?? items.find(({ id }) => id === wanted);
    };
    return [...linked, ...claims.flatMap((claim) => judgeClaim(claim, findNode, linked) ?? [])];
  }

  /** Gives, for an element of one of the entries' lists, the paths of the entries that have it. */
  private invert(
    list: 'neighbours' | 'looseNames' | 'mentionedNames',
  ): (element: string) => readonly string[] {
    const inverted = lazy(() => {
      const paths = new Map<string, string[]>();
      for (const [path, stored] of this.stored) {
        for (const element of splitList(stored[list])) {
          if (!paths.get(element)?.push(path)) paths.set(element, [path]);
        }
      }
      return paths;
    });
    let scans = 0;
    return (element) => {
      if (++scans > SCANS) return inverted().get(element) ?? [];
      const [wanted, paths] = [SEPARATOR + element + SEPARATOR, new Array<string>()];
      this.stored.forEach((stored, path) => stored[list].includes(wanted) && paths.push(path));
      return paths;
    };
  }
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
  findNode: (name: NodeName) => Item | undefined,
  linked: readonly Dependency[],
): Dependency | undefined {
  const { relation, byModel } = claim;
  const [from, to] = [findNode(claim.from), findNode(claim.to)];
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
