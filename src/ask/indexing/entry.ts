import type { Area } from '../../area/area';
import { type Imports, isCode, listImports } from '../../facts/imports/import-map';
import type { Source } from '../../facts/source';
import type { Contents } from '../../graph/packed';
import { groupBy } from '../../system/collections';
import { type Basis, type Link, packEntry, type StoredEntry } from '../entries';
import { findUser, type IndexedFile } from '../model';
import { findClaims } from './claims';
import { describeNode, FileItems } from './items';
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
  { nodes, edges }: Contents,
  { imports, finder }: Linking,
  basis: Omit<Basis, 'consulted'>,
): StoredEntry {
  const own = new FileItems(file, source, nodes);
  const { references = [], consulted = new Set<string>() } = isCode(source.path) ? finder.find(source) : {};
  const endpoints = own.all.filter(({ role }) => role === 'endpoint');
  const positions = new Map(own.all.map((item, index) => [item, index]));
  const links: Link[] = [];
  const loose: { name: string; place: string }[] = [];
  for (const { from: holder, line, relation, path, name } of references) {
    const from = findUser(endpoints, own.around(holder), line);
    if (path !== undefined) links.push([from, line, relation, path, name]);
    else loose.push({ name, place: `${positions.get(from) ?? 0}:${line}` });
  }
  const importLines = new Set(listImports(source).map(({ line }) => line));
  for (const { name, line } of isCode(source.path) ? findFileNames(source.text) : []) {
    if (!importLines.has(line)) loose.push({ name, place: `${positions.get(own.at(line)) ?? 0}:${line}` });
  }
  consulted.delete(source.path);
  const packed = packEntry({
    file,
    items: own.all,
    links,
    claims: findClaims(edges, own.byNode, source),
    aliases: [...own.byNode].filter(([id, item]) => id !== item.id),
    loose: [...groupBy(loose, ({ name }) => name)]
      .map(([name, found]) => [name, ...new Set(found.map(({ place }) => place))].join('\t'))
      .join('\n'),
  });
  return {
    packed,
    openImports: listImports(source).filter((imported) => imports.resolve(imported, source).length === 0),
    basis: { ...basis, consulted: consulted.size > MAX_CONSULTED ? undefined : [...consulted] },
  };
}

/** The entry of the nodes that belong to no file. */
export function describeConcepts({ name }: Area, { nodes, edges }: Contents): StoredEntry {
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
  const packed = packEntry({
    file,
    items: nodes.map((node) => describeNode(node, file)),
    links: [],
    claims: findClaims(edges, new Map()),
    aliases: [],
    loose: '',
  });
  return {
    packed,
    openImports: [],
    basis: { hash: '', part: '', packageName: '', targets: '', consulted: [] },
  };
}

function findFileNames(text: string): { name: string; line: number }[] {
  return text
    .split('\n')
    .flatMap((written, index) =>
      (written.match(FILE_IN_STRING) ?? []).map((name) => ({ name, line: index + 1 })),
    );
}
