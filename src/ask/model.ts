import type { LineRange } from '../graph/model';
import type { Trust } from '../graph/tags';

// What questions are answered from. It is plain data, so that it can be cached and cross to a worker.

/** Why calls from a file may have been missed. */
export type BlindSpot = 'calls-not-read' | 'not-parsed' | 'partly-parsed';

export interface IndexedFile {
  readonly area: string;
  /** From the area; '' for the nodes that belong to no file. */
  readonly path: string;
  readonly fromRoot: string;
  readonly language: string;
  /** '' if it is in none. */
  readonly layer: string;
  readonly isTest: boolean;
  /** It is no program: a config, a document or the like. */
  readonly isData: boolean;
  /** It has changed since the graph was last saved. */
  readonly drifted: boolean;
  readonly blindSpot: BlindSpot | undefined;
  /** For a file with a blind spot, its distinct words with spaces between; absent if it is too large to read. */
  readonly words?: string;
}

/** A thing that can be asked about: a node of the graph, or a declaration too small to have one. */
export interface Item {
  readonly id: string;
  /** With its owner, as in `Pool.acquire`. */
  readonly name: string;
  /** The name as the code writes it: `acquire`. */
  readonly word: string;
  /** What the graph calls it, where that is neither of those; else ''. */
  readonly graphName: string;
  /** A declaration's kind, else the node's type. */
  readonly kind: string;
  readonly role: 'file' | 'callable' | 'type' | 'data' | 'endpoint' | 'other';
  readonly file: IndexedFile;
  /** The type that it is a member of. */
  readonly owner: Item | undefined;
  readonly lines: LineRange | undefined;
  /** The last line that can hold its name. */
  readonly headEnd: number | undefined;
  readonly signature: string;
  /** '' if there is none. */
  readonly summary: string;
  readonly trust: Trust;
  readonly tags: string;
}

/**
 * How one item depends on another. To pass a function is to hand it on as an argument, as a callback is.
 * `uses` stands for every kind that only a model finds.
 */
export type Relation =
  'calls' | 'passes' | 'inherits' | 'implements' | 'routes' | 'imports' | 'reexports' | 'tests' | 'uses';

/** `from` depends on `to`. */
export interface Dependency {
  readonly from: Item;
  readonly to: Item;
  readonly relation: Relation;
  /** Where `from` names `to`, if that is known. */
  readonly line: number | undefined;
  /** A model said so, and the code neither confirms nor contradicts it. */
  readonly byModel: boolean;
}

/** A call whose target the code does not give away, such as a method of an untyped value. */
export interface LooseCall {
  readonly from: Item;
  readonly line: number;
}

/** What a name that is written in code can stand for. */
export interface Meaning {
  readonly word: string;
  /**
   * - `bound`: the declaration in the file `detail`, given from the root
   * - `free`: any declaration that the file can see
   * - `member`: a member of something, which goes by the name `detail`
   * - `open`: what an import that leads nowhere brings in
   * - `imported`: a member of that; `detail` has the last words of the import
   * - `called`: a method that is called in a file with such an import, and so may be of a type that it brings in
   * - `any`: whatever has the name
   * - `module`: the file that an import which leads nowhere may mean; `detail` is `default` for its default export
   */
  readonly means: 'bound' | 'free' | 'member' | 'open' | 'imported' | 'called' | 'any' | 'module';
  readonly detail: string;
}

/** A name in code that no link accounts for: a type, a value, a call in markup, an import that leads nowhere. */
export interface Mention extends LooseCall, Meaning {}

/** Names an item in any area. */
export interface Address {
  readonly fromRoot: string;
  /** '' for the file itself. */
  readonly name: string;
}

/** A dependency of one area on another. */
export interface Crossing {
  readonly from: Address;
  readonly to: Address;
  readonly relation: Relation;
  readonly line: number;
}

/** `api/src/db.ts:12`: where an item is, in a form that is also a target. */
export function formatPlace({ file, lines, role }: Item, line?: number): string {
  const at = line ?? (role === 'file' ? undefined : lines?.[0]);
  return at === undefined ? file.fromRoot : `${file.fromRoot}:${at}`;
}

/** A field or an enum's member. There are many, with common names, so they give way to other items. */
export function isField({ role, owner }: Item): boolean {
  return role === 'data' && owner !== undefined;
}

/** An outline takes these for methods, though code calls them by their type's name. */
const CONSTRUCTORS = ['constructor', '__init__', '__construct'];

/** The type that an item is the constructor of. */
export function findConstructed({ kind, word, owner }: Item): Item | undefined {
  return kind === 'constructor' || CONSTRUCTORS.includes(word) ? owner : undefined;
}

/** Importers choose their own name for it. */
export function isDefaultExport({ signature }: Item): boolean {
  return signature.startsWith('export default ');
}

export function holdsLine({ lines }: Item, line: number): boolean {
  return lines !== undefined && lines[0] <= line && line <= lines[1];
}

/** Of a file's items, the one with the fewest lines that holds this line; else the file's own. */
export function findInnermost(items: readonly Item[], line: number): Item | undefined {
  const size = ({ lines = [0, 0], role }: Item): number =>
    lines[1] - lines[0] + (role === 'callable' ? 0 : 0.5);
  const around = items.filter((item) => item.role !== 'file' && holdsLine(item, line));
  return around.sort((a, b) => size(a) - size(b))[0] ?? items.find((item) => item.role === 'file');
}

/** A dependency that the code shows. What a route passes on is its handler. */
export function newDependency(from: Item, to: Item, relation: Relation, line: number): Dependency {
  return {
    from,
    to,
    relation: relation === 'passes' && from.role === 'endpoint' ? 'routes' : relation,
    line,
    byModel: false,
  };
}

/** Whose code a line is: that of a route among `items` whose handler is written in place, else the declaration's around it. */
export function findUser(items: readonly Item[], holder: Item, line: number): Item {
  const [first, last] = holder.lines ?? [0, Infinity];
  const isInHolder = ({ lines = [0, 0] }: Item): boolean =>
    holder.role !== 'callable' || (first < lines[0] && lines[1] <= last);
  return (
    items.findLast((item) => item.role === 'endpoint' && holdsLine(item, line) && isInHolder(item)) ?? holder
  );
}

/** What a dotted name stands for, or else the nearest of its owners. */
export function findAround(name: string, lookUp: (name: string) => Item | undefined): Item | undefined {
  return name === ''
    ? undefined
    : (lookUp(name) ?? findAround(name.slice(0, Math.max(0, name.lastIndexOf('.'))), lookUp));
}
