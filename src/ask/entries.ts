import type { Import } from '../facts/outline/outline';
import type { LineRange } from '../graph/model';
import { deflate, inflate } from '../system/deflate';
import type { IndexedFile, Item, Relation } from './model';

// An area's index as it is cached. An entry names what lies in other files and points to none of it, so
// after an edit only the entries that the edit reaches are made again.

export interface Entries {
  /** By the path from the area; '' for the nodes that belong to no file. */
  readonly files: ReadonlyMap<string, StoredEntry>;
  /** Identifies the configs above the area, which say how its imports resolve. */
  readonly configs: string;
  /** What could not be read, as sentences. */
  readonly problems: readonly string[];
}

export interface StoredEntry {
  /** As deflated JSON, so that it takes little memory while an index is brought up to date. */
  readonly packed: Uint8Array;
  /** What the file imports that the area does not hold. Another area may. */
  readonly openImports: readonly Import[];
  readonly basis: Basis;
}

/** All that is known of one file. */
export interface Entry {
  readonly file: IndexedFile;
  readonly items: readonly Item[];
  readonly links: readonly Link[];
  readonly claims: readonly Claim[];
  /** The nodes that an item of another id stands for. */
  readonly aliases: readonly (readonly [id: string, item: Item])[];
  /** The names that could not be placed, one a line, each followed by tabs and `<item's index>:<line>`. */
  readonly loose: string;
}

/** One line's use of a declaration in the area, or with the name '' of a whole file. */
export type Link = readonly [from: Item, line: number, relation: Relation, path: string, name: string];

/** An edge of the graph, between two ids. */
export interface Claim {
  readonly from: string;
  readonly to: string;
  readonly relation: Relation;
  readonly byModel: boolean;
  /** The code of `from` holds the name of `to`, or that is not known. */
  readonly mayName: boolean;
}

/** What an entry was made from. */
export interface Basis {
  readonly hash: string;
  /** Identifies the file's nodes, edges, layer and drift. */
  readonly part: string;
  readonly packageName: string;
  /** Identifies where its imports lead. */
  readonly targets: string;
  /** The other files that were read to link it; undefined if they were too many to list. */
  readonly consulted: readonly string[] | undefined;
}

/** An item's values without their keys, and with its owner as an index. JSON has null for what is undefined. */
type Row = readonly [
  ...Values<['id', 'name', 'word', 'kind', 'role', 'signature', 'summary', 'trust', 'tags']>,
  owner: number,
  lines: LineRange | null,
  headEnd: number | null,
];
type Values<Keys extends (keyof Item)[]> = { [At in keyof Keys]: Item[Keys[At]] };

interface Packed extends Pick<Entry, 'file' | 'claims' | 'loose'> {
  readonly rows: readonly Row[];
  readonly links: readonly (readonly [
    from: number,
    line: number,
    relation: Relation,
    path: string,
    name: string,
  ])[];
  readonly aliases: readonly (readonly [id: string, item: number])[];
}

export function packEntry({ items, links, aliases, ...rest }: Entry): Uint8Array {
  const positions = new Map<Item | undefined, number>(items.map((item, index) => [item, index]));
  const at = (item: Item | undefined): number => positions.get(item) ?? -1;
  const packed: Packed = {
    ...rest,
    rows: items.map(
      ({ id, name, word, kind, role, signature, summary, trust, tags, owner, lines, headEnd }) => [
        id,
        name,
        word,
        kind,
        role,
        signature,
        summary,
        trust,
        tags,
        at(owner),
        lines ?? null,
        headEnd ?? null,
      ],
    ),
    links: links.map(([from, ...link]) => [at(from), ...link]),
    aliases: aliases.map(([id, item]) => [id, at(item)]),
  };
  return deflate(JSON.stringify(packed));
}

export function unpackEntry(packed: Uint8Array): Entry {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- packEntry() wrote it.
  const { file, rows, links, claims, aliases, loose }: Packed = JSON.parse(inflate(packed).toString());
  const items = rows.map(
    ([id, name, word, kind, role, signature, summary, trust, tags, , lines, headEnd]): Item => ({
      id,
      name,
      word: word === name ? name : word,
      kind,
      role,
      file,
      owner: undefined,
      lines: lines ?? undefined,
      headEnd: headEnd ?? undefined,
      signature,
      summary,
      trust,
      tags,
    }),
  );
  // An owner may stand after its member.
  items.forEach((item, index) => Object.assign(item, { owner: items[rows[index]?.[9] ?? -1] }));
  return {
    file,
    items,
    links: links.flatMap(([from, ...link]): Link[] => (items[from] ? [[items[from], ...link]] : [])),
    claims,
    aliases: aliases.flatMap(([id, item]) => (items[item] ? [[id, items[item]] as const] : [])),
    loose,
  };
}
