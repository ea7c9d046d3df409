import { posix } from 'node:path';
import type { Area } from '../../area/area';
import { type Imports, isCode, listImports } from '../../facts/imports/imports';
import type { Source } from '../../facts/source';
import type { Contents } from '../../graph/packed';
import { pathKey } from '../../system/paths';
import { type Basis, joinList, type Link, type StoredEntry, storeEntry } from '../entries';
import { findUser, type IndexedFile, type Item } from '../model';
import { isMarkup } from '../names/code';
import { findClaims } from './claims';
import { describeNode, FileItems } from './items';
import { findMentions } from './mentions';
import type { ReferenceFinder } from './references';

/** A file that reads more than this many others is taken to read them all, which keeps its entry small. */
const MAX_CONSULTED = 200;

/** The last part of a path that ends a string. */
const FILE_IN_STRING = /(?<=["'`/\\])[\w.-]{1,80}\.[a-z]\w{0,9}(?=["'`])/gi;

export interface Linking {
  readonly imports: Imports;
  readonly finder: ReferenceFinder;
}

/** References are tied to declarations, not to nodes: a short function has no node, yet calls and is called. */
export function describeEntry(
  file: IndexedFile,
  source: Source,
  contents: Contents,
  { imports, finder }: Linking,
  basis: Omit<Basis, 'consulted'>,
): StoredEntry {
  const own = new FileItems(file, source, contents.nodes);
  const { references = [], consulted = new Set<string>() } = isCode(source.path) ? finder.find(source) : {};
  const endpoints = own.all.filter(({ role }) => role === 'endpoint');
  const links: Link[] = [];
  const loose: [from: Item, line: number, name: string][] = [];
  for (const { from: holder, line, relation, path, name } of references) {
    const from = findUser(endpoints, own.around(holder), line);
    if (path !== undefined) links.push([from, line, relation, pathKey(path), name]);
    else loose.push([from, line, name]);
  }
  const importLines = new Set(listImports(source).map(({ line }) => line));
  for (const { name, line } of isCode(source.path) ? findFileNames(source.text) : []) {
    if (!importLines.has(line)) loose.push([own.at(line), line, name]);
  }
  // Where no call is read, a limit says so.
  const isRead =
    (isCode(source.path) || isMarkup(source.path)) && (!file.blindSpot || file.blindSpot === 'partly-parsed');
  const mentions = (isRead ? findMentions(source, references, imports, (line) => own.at(line)) : []).map(
    (mention) =>
      mention.means === 'bound'
        ? { ...mention, detail: pathKey(posix.join(file.area, mention.detail)) }
        : mention,
  );
  consulted.delete(source.path);
  const claims = findClaims(pathKey(source.path), contents, own.byNode, source);
  const aliases = [...own.byNode].filter(([id, item]) => id !== item.id);
  return storeEntry(
    { file, items: own.all, links, claims, aliases, loose },
    { ...basis, consulted: consulted.size > MAX_CONSULTED ? undefined : joinList(consulted) },
    mentions,
    listImports(source),
    listImports(source).filter((imported) => imports.resolve(imported, source).length === 0),
  );
}

/** The entry of the nodes that belong to no file. */
export function describeConcepts({ name }: Area, contents: Contents): StoredEntry {
  const file: IndexedFile = {
    area: name,
    path: '',
    fromRoot: name,
    language: '',
    layer: '',
    isTest: false,
    isData: false,
    drifted: false,
    blindSpot: undefined,
  };
  const items = contents.nodes.map((node) => describeNode(node, file));
  return storeEntry(
    { file, items, links: [], claims: findClaims('', contents, new Map()), aliases: [], loose: [] },
    { hash: '', part: '', packageName: '', targets: '', consulted: '' },
  );
}

function findFileNames(text: string): { name: string; line: number }[] {
  return text
    .split('\n')
    .flatMap((written, index) =>
      (written.match(FILE_IN_STRING) ?? []).map((name) => ({ name, line: index + 1 })),
    );
}
