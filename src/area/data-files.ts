import { hash } from 'node:crypto';
import path from 'node:path';
import { type Graph, isGraph } from '../graph/model';
import { Store } from '../graph/store';
import { codeOf, messageOf, UserError } from '../system/errors';
import { folderBelow, readPlainFile } from '../system/files';
import { isObject, type JsonObject, parseObject } from '../system/json';
import { folderOf } from '../system/paths';
import { decodeText } from '../system/text';
import { type Area, dataPath, GRAPH_FILE, META_FILE, rootPath, SCAN_FILE, STORE_FILE } from './area';

const MAX_BYTES = 400 * 2 ** 20;
const RESTORE = 'Restore it from git or with `ua-drift undo`, or rebuild the graph.';

/** The files that a save replaces and a snapshot keeps, in the order in which they are put in place. */
export const SAVED_FILES = [GRAPH_FILE, STORE_FILE, SCAN_FILE, META_FILE] as const;
export type SavedFile = (typeof SAVED_FILES)[number];
export type DataFiles = Readonly<Partial<Record<SavedFile, Buffer | undefined>>>;

/** Identifies the content of a graph and its store. */
export interface Version {
  readonly graph: string;
  readonly store: string;
}

/** The digest of a file that does not exist. */
export const ABSENT = 'none';

export function digestOf(bytes: Buffer | undefined): string {
  return bytes ? hash('sha256', bytes).slice(0, 16) : ABSENT;
}

export function versionOf(files: DataFiles): Version {
  return { graph: digestOf(files[GRAPH_FILE]), store: digestOf(files[STORE_FILE]) };
}

export function versionId({ graph, store }: Version): string {
  return `${graph}.${store}`;
}

/** The path of a file in the data folder. Throws if a link is on the way. */
export function dataFilePath(area: Area, name: string, { create = false } = {}): string {
  return path.join(folderBelow(area.dataDir, folderOf(name), { create }), path.basename(name));
}

/** A file of the data folder, or undefined if there is none. */
export function readDataFile(area: Area, name: string): Buffer | undefined {
  try {
    return readPlainFile(dataFilePath(area, name), MAX_BYTES);
  } catch (error) {
    const advice = codeOf(error) ? 'Check its permissions.' : RESTORE;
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
    throw unreadable(area, name, ...diagnose(text, messageOf(error)));
  }
  if (!isObject(value)) throw unreadable(area, name, 'does not hold a JSON object');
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
  throw unreadable(area, STORE_FILE, 'holds no usable hashes');
}

export function parseGraph(area: Area, bytes: Buffer): Graph {
  const value = parseDataFile(area, GRAPH_FILE, bytes);
  if (isGraph(value)) return value;
  throw foreignGraph(area);
}

/** The area's graph; undefined if it has none. */
export function readGraph(area: Area): Graph | undefined {
  const bytes = readDataFile(area, GRAPH_FILE);
  return bytes && parseGraph(area, bytes);
}

export function rewrittenMeanwhile(area: Area): UserError {
  return new UserError(
    `The graph of ${area.name} is being rewritten by someone else. Try again in a moment.`,
  );
}

export function foreignGraph(area: Area): UserError {
  return unreadable(
    area,
    GRAPH_FILE,
    "is not in Understand-Anything's schema",
    'Rebuild the graph to replace it.',
  );
}

function diagnose(text: string, parserSays: string): [cause: string, advice?: string] {
  if (text.trim() === '') return ['is empty'];
  if (text.startsWith('version https://git-lfs')) return ['is a Git LFS pointer', 'Run `git lfs pull`.'];
  if (/^<{7}/m.test(text)) return ['has merge-conflict markers', 'Resolve the conflict by taking one side.'];
  const closed = /^\s*\{\r?\n/.test(text) ? /\n\}\s*$/ : /\}\s*$/;
  if (text.trimStart().startsWith('{') && !closed.test(text)) return ['is cut off (invalid JSON)'];
  const [, position] = /at position (\d+)/.exec(parserSays) ?? [];
  const where = position
    ? `line ${text.slice(0, Number(position)).split('\n').length}`
    : parserSays.split(', ')[0];
  return [`is not valid JSON (${where ?? ''})`];
}

function unreadable(area: Area, name: string, cause: string, advice = RESTORE): UserError {
  return new UserError(`${rootPath(area, dataPath(area, name))} ${cause}. ${advice}`);
}
