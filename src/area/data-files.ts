import { hash } from 'node:crypto';
import path from 'node:path';
import { type Graph, isGraph } from '../graph/model';
import { emptyStore, Store } from '../graph/store';
import { perObject } from '../system/collections';
import { decodeText, isUnicode } from '../system/encoding';
import { codeOf, messageOf, UserError } from '../system/errors';
import { folderBelow, readPlainFile } from '../system/files';
import { isObject, type JsonObject, parseObject } from '../system/json';
import { folderOf } from '../system/paths';
import {
  type Area,
  areaTitle,
  dataPath,
  DOMAIN_FILE,
  GRAPH_FILE,
  META_FILE,
  rootPath,
  SCAN_FILE,
  STORE_FILE,
} from './area';

export const MAX_DATA_BYTES = 400 * 2 ** 20;
/**
 * What is wrong with a data folder, where we have a cure.
 * - `broken`: a file is missing, cut off or no JSON.
 * - `conflict`: git left conflict markers in one.
 * - `interrupted`: a save has not ended.
 * - `foreign`: the graph is in another schema.
 */
export type Fault = 'broken' | 'conflict' | 'interrupted' | 'foreign';

/** A data file that cannot be used. Without a fault, only the user can mend it, and the message says how. */
export class DataError extends UserError {
  constructor(
    message: string,
    readonly fault?: Fault,
  ) {
    super(message);
  }
}

/** A graph with the fingerprints of the texts that it describes. */
export interface Edition {
  readonly graph: Graph;
  readonly store: Store;
}

/** The files that a save replaces and a snapshot keeps, in the order in which they are put in place. */
export const SAVED_FILES = [GRAPH_FILE, STORE_FILE, SCAN_FILE, DOMAIN_FILE, META_FILE] as const;
export type SavedFile = (typeof SAVED_FILES)[number];
export type DataFiles = Readonly<Partial<Record<SavedFile, Buffer | undefined>>>;

/** Identifies the content of a graph and its store. */
export interface Version {
  readonly graph: string;
  readonly store: string;
}

/** The digest of a file that does not exist. */
export const ABSENT = 'none';

const digestBytes = perObject((bytes: Buffer) => hash('sha256', bytes).slice(0, 16));

export function digestOf(bytes: Buffer | undefined): string {
  return bytes ? digestBytes(bytes) : ABSENT;
}

export function versionOf(files: DataFiles): Version {
  return { graph: digestOf(files[GRAPH_FILE]), store: digestOf(files[STORE_FILE]) };
}

export function versionId({ graph, store }: Version): string {
  return `${graph}.${store}`;
}

/**
 * A digest of a graph and its store, which we write into `meta.json` when we save them. In any clone it tells
 * our own pair of files from one that the plugin, a merge or a person has changed since.
 */
export function computeSeal(version: string): string {
  return hash('sha256', `sealed ${version}`).slice(0, 16);
}

/** The path of a file in the data folder. Throws if a link is on the way. */
export function dataFilePath(area: Area, name: string, { create = false } = {}): string {
  return path.join(folderBelow(area.dataDir, folderOf(name), { create }), path.basename(name));
}

/** A file of the data folder, or undefined if there is none. */
export function readDataFile(area: Area, name: string): Buffer | undefined {
  try {
    return readPlainFile(dataFilePath(area, name), MAX_DATA_BYTES);
  } catch (error) {
    const advice = codeOf(error) ? 'Check its permissions.' : 'Restore it from git, or rebuild the graph.';
    throw unreadable(area, name, `cannot be read: ${codeOf(error) ?? messageOf(error)}`, advice);
  }
}

export function readDataFiles(area: Area): DataFiles {
  return Object.fromEntries(SAVED_FILES.map((name) => [name, readDataFile(area, name)]));
}

/** A file that the product can do without, such as `config.json`: empty if it is missing or unreadable. */
export function readOptionalObject(area: Area, name: string): JsonObject {
  try {
    return parseOptionalObject(readDataFile(area, name));
  } catch {
    return {};
  }
}

export function parseOptionalObject(bytes: Buffer | undefined): JsonObject {
  return (bytes && parseObject(decodeText(bytes))) ?? {};
}

/** Parses a data file. The error names the file, the cause and the next step. */
export function parseDataFile(area: Area, name: string, bytes: Buffer): JsonObject {
  const text = decodeText(bytes);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const fault = diagnose(area, name, text, messageOf(error));
    // Each of our cures would make it a graph of code.
    if (!fault.fault || !/^\s*\{[^{[]{0,200}"kind":\s*"knowledge"/.test(text)) throw fault;
    throw new DataError(
      `${fault.message} It is a wiki's graph. Restore it from git, or have the plugin write it anew.`,
    );
  }
  if (!isObject(value)) throw broken(area, name, 'does not hold a JSON object');
  // To save it again would turn each of its accents into U+FFFD.
  if (!isUnicode(bytes)) throw unreadable(area, name, 'is not saved as UTF-8', 'Convert it to UTF-8.');
  const major = Number.parseInt(String(value.version).replace(/^v/, ''));
  if (name === STORE_FILE && major > 1) {
    throw unreadable(area, name, `has version ${major}, and only version 1 is known`, 'Update Graph Drift.');
  }
  return value;
}

export function parseStore(area: Area, bytes: Buffer): Store {
  const store = new Store(parseDataFile(area, STORE_FILE, bytes));
  for (const entry of store.entries.values()) if (entry.hash) return store;
  // A sync after every file was deleted leaves only their names.
  if (store.entries.size === 0 && store.pending.length > 0) return store;
  throw broken(area, STORE_FILE, 'holds no usable hashes');
}

export function parseGraph(area: Area, bytes: Buffer): Graph {
  const value = parseDataFile(area, GRAPH_FILE, bytes);
  if (isGraph(value)) return value;
  throw foreignGraph(area);
}

/** Throws unless there is a graph in the plugin's schema, and any store can be read. */
export function parseEdition(area: Area, files: DataFiles): Edition {
  const { [GRAPH_FILE]: graph, [STORE_FILE]: store } = files;
  if (!graph) throw broken(area, GRAPH_FILE, 'is missing');
  return { graph: parseGraph(area, graph), store: store ? parseStore(area, store) : emptyStore() };
}

/** Undefined if the files cannot be used. */
export function tryParseEdition(area: Area, files: DataFiles): Edition | undefined {
  try {
    return parseEdition(area, files);
  } catch (error) {
    if (error instanceof DataError) return undefined;
    throw error;
  }
}

export function hasConflictMarkers(content: Buffer | string): boolean {
  // The first search skips ahead to each `<`, where the second would stop at every line.
  if (!content.includes('<<<<<<<')) return false;
  return content.includes('\n<<<<<<<') || content.slice(0, 7).toString() === '<<<<<<<';
}

/** The area's graph; undefined if it has none. */
export function readGraph(area: Area): Graph | undefined {
  const bytes = readDataFile(area, GRAPH_FILE);
  return bytes && parseGraph(area, bytes);
}

export function rewrittenMeanwhile(area: Area): UserError {
  return new UserError(
    `The graph of ${areaTitle(area)} is being rewritten by someone else. Try again in a moment.`,
  );
}

export function foreignGraph(area: Area): DataError {
  return faulty(area, GRAPH_FILE, "is not in Understand-Anything's schema", 'foreign');
}

export function broken(area: Area, name: string, cause: string): DataError {
  return faulty(area, name, cause, 'broken');
}

function diagnose(area: Area, name: string, text: string, parserSays: string): DataError {
  if (text.trim() === '') return broken(area, name, 'is empty');
  if (text.startsWith('version https://git-lfs'))
    return unreadable(area, name, 'is a Git LFS pointer', 'Run `git lfs pull`.');
  if (hasConflictMarkers(text)) return faulty(area, name, 'has merge-conflict markers', 'conflict');
  const closed = /^\s*\{\r?\n/.test(text) ? /\n\}\s*$/ : /\}\s*$/;
  if (text.trimStart().startsWith('{') && !closed.test(text))
    return broken(area, name, 'is cut off (invalid JSON)');
  const [, position] = /at position (\d+)/.exec(parserSays) ?? [];
  const where = position
    ? `line ${text.slice(0, Number(position)).split('\n').length}`
    : parserSays.split(', ')[0];
  return broken(area, name, `is not valid JSON (${where ?? ''})`);
}

function unreadable(area: Area, name: string, cause: string, advice: string): DataError {
  return faulty(area, name, `${cause}. ${advice.replace(/\.$/, '')}`);
}

function faulty(area: Area, name: string, cause: string, fault?: Fault): DataError {
  return new DataError(`${rootPath(area, dataPath(area, name))} ${cause}.`, fault);
}
