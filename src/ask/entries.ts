import type { Import } from '../facts/outline/outline';
import type { IndexedFile, Item, Relation } from './model';

// An area's index as it is cached. An entry names what lies in other files and points to none of it, so
// after an edit only the entries that the edit reaches are made again.

export interface Entries {
  /** By the path from the area; '' for the nodes that belong to no file. */
  readonly files: ReadonlyMap<string, Entry>;
  /** Identifies the configs above the area, which say how its imports resolve. */
  readonly configs: string;
  /** What could not be read, as sentences. */
  readonly problems: readonly string[];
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
  /** What it imports that the area does not hold. Another area may. */
  readonly openImports: readonly Import[];
  readonly basis: Basis;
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
