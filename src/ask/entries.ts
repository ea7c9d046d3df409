import type { Import } from '../facts/outline/outline';
import type { LineRange } from '../graph/model';
import { deflate, inflate } from '../system/deflate';
import type { IndexedFile, Item, Meaning, Mention, Relation } from './model';

// An area's index as it is cached. An entry names what lies in other files and points to none of it, so
// after an edit only the entries that the edit reaches are made again, and a question unpacks only those it meets.

export interface Entries {
  /** By the `pathKey` of the path from the area; '' for the nodes that belong to no file. */
  readonly files: ReadonlyMap<string, StoredEntry>;
  /** Identifies the configs above the area, which say how its imports resolve. */
  readonly configs: string;
  /** What could not be read, as sentences. */
  readonly problems: readonly string[];
}

/** Its lists are joined into strings, which load from the cache at no cost per element. */
export interface StoredEntry extends Basis {
  readonly file: IndexedFile;
  /** The entry as deflated JSON. */
  readonly packed: Uint8Array;
  /** The names of its items, and those of their ids that lack the path, in lower case. */
  readonly names: string;
  /** The names that it uses and that could not be placed. */
  readonly looseNames: string;
  /** The names of its mentions. */
  readonly mentionedNames: string;
  /** Its mentions as deflated JSON. Few questions need them. */
  readonly packedMentions: Uint8Array;
  /** The files that its links and claims touch. */
  readonly neighbours: string;
  /** What the file imports, as JSON. */
  readonly imports: string;
  /** Those of them that the area does not hold. Another area may. */
  readonly openImports: string;
}

/** Stands before and after each element of a joined list. */
export const SEPARATOR = '\0';

export function splitList(list: string): string[] {
  return list.split(SEPARATOR).slice(1, -1);
}

export function joinList(list: Iterable<string>): string {
  return ['', ...new Set(list), ''].join(SEPARATOR);
}

/** All that is known of one file. */
export interface Entry {
  readonly file: IndexedFile;
  readonly items: readonly Item[];
  readonly links: readonly Link[];
  readonly claims: readonly Claim[];
  /** The nodes that an item of another id stands for. */
  readonly aliases: readonly (readonly [id: string, item: Item])[];
  readonly loose: readonly (readonly [from: Item, line: number, name: string])[];
}

/** One line's use of a declaration in the area, or with the name '' of a whole file. */
export type Link = readonly [from: Item, line: number, relation: Relation, path: string, name: string];

/** A node of the graph. */
export type NodeName = readonly [path: string, id: string];

/** An edge of the graph. */
export interface Claim {
  readonly from: NodeName;
  readonly to: NodeName;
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
  readonly consulted: string | undefined;
}

/** An item's values without their keys, and with its owner as an index. JSON has null for what is undefined. */
type Row = readonly [
  ...Values<['id', 'name', 'word', 'kind', 'role', 'signature', 'summary', 'trust', 'tags']>,
  owner: number,
  lines: LineRange | null,
  headEnd: number | null,
  graphName: string,
];
type Values<Keys extends (keyof Item)[]> = { [At in keyof Keys]: Item[Keys[At]] };

interface Packed extends Pick<Entry, 'claims'> {
  readonly loose: readonly (readonly [from: number, line: number, name: string])[];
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

export function storeEntry(
  entry: Entry,
  basis: Basis,
  mentions: readonly Mention[] = [],
  imports: readonly Import[] = [],
  openImports: readonly Import[] = [],
): StoredEntry {
  const { file, items, links, claims, loose } = entry;
  const names = items.flatMap(({ id, name, word, graphName }) => [
    name,
    word,
    graphName || name,
    id.includes(file.path) ? name : id,
  ]);
  const paths = [...links.map(([, , , path]) => path), ...claims.flatMap(({ from, to }) => [from[0], to[0]])];
  return {
    ...basis,
    file,
    packed: packEntry(entry),
    names: joinList(names).toLowerCase(),
    looseNames: joinList(loose.map(([, , name]) => name)),
    mentionedNames: joinList(mentions.map(({ word }) => word)),
    packedMentions: packMentions(mentions, items),
    neighbours: joinList(paths),
    imports: JSON.stringify(imports),
    openImports: JSON.stringify(openImports),
  };
}

export function parseImports(json: string): Import[] {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- storeEntry() wrote it.
  return JSON.parse(json);
}

type MentionRow = readonly [
  from: number,
  line: number,
  word: string,
  means: Meaning['means'],
  detail: string,
];

function packMentions(mentions: readonly Mention[], items: readonly Item[]): Uint8Array {
  const positions = new Map(items.map((item, index) => [item, index]));
  const rows = mentions.map(({ from, line, word, means, detail }): MentionRow => [
    positions.get(from) ?? -1,
    line,
    word,
    means,
    detail,
  ]);
  return deflate(JSON.stringify(rows));
}

export function unpackMentions({ packedMentions }: StoredEntry, items: readonly Item[]): Mention[] {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- packMentions() wrote it.
  const rows: MentionRow[] = JSON.parse(inflate(packedMentions).toString());
  return rows.flatMap(([at, line, word, means, detail]) =>
    items[at] ? [{ from: items[at], line, word, means, detail }] : [],
  );
}

function packEntry({ items, links, claims, aliases, loose }: Entry): Uint8Array {
  const positions = new Map<Item | undefined, number>(items.map((item, index) => [item, index]));
  const at = (item: Item | undefined): number => positions.get(item) ?? -1;
  const packed: Packed = {
    claims,
    loose: loose.map(([from, ...use]) => [at(from), ...use]),
    rows: items.map(
      ({ id, name, word, kind, role, signature, summary, trust, tags, owner, lines, headEnd, graphName }) => [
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
        graphName,
      ],
    ),
    links: links.map(([from, ...link]) => [at(from), ...link]),
    aliases: aliases.map(([id, item]) => [id, at(item)]),
  };
  return deflate(JSON.stringify(packed));
}

export function unpackEntry({ file, packed }: StoredEntry): Entry {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- packEntry() wrote it.
  const { rows, links, claims, aliases, loose }: Packed = JSON.parse(inflate(packed).toString());
  const items = rows.map(
    ([id, name, word, kind, role, signature, summary, trust, tags, , lines, headEnd, graphName]): Item => ({
      id,
      name,
      word: word === name ? name : word,
      graphName,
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
    loose: loose.flatMap(([from, ...use]) => (items[from] ? [[items[from], ...use] as const] : [])),
  };
}
