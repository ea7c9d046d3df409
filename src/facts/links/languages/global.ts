import { posix } from 'node:path';
import { findMember, ownMembers } from '../resolve/members';
import { selfIn } from '../resolve/names';
import { Memo, type Search } from '../resolve/search';
import { findPath } from '../resolve/types';
import type { Entity, Unit } from '../resolve/unit';
import type { Group } from '../resolve/units';
import { choose, firstOf, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

// The languages in which a file sees all the names of many others.

type FindGroups = (search: Search, unit: Unit) => readonly Group[];

/** The rules for a language whose files see the given groups, the first of them best. */
function seeing(findGroups: FindGroups): Pick<Rules, 'findOutside' | 'findExtensions'> {
  return {
    findOutside: (search, unit, name, want) =>
      firstOf(findGroups(search, unit), ({ names }) => chooseSole(names.get(name), want)),
    findExtensions: (search, unit, name) =>
      findGroups(search, unit).flatMap(({ extensions }) => extensions.get(name) ?? []),
  };
}

/** If several files declare a function or a variable of one name, the build decides which is meant. */
function chooseSole(group: readonly Entity[] | undefined, want: Want): Value {
  const found = choose(group, want);
  const [first] = found?.entities ?? [];
  const stem = ({ unit }: Entity): string => unit.source.path.replace(/\.\w+$|.*\//g, '');
  const isOpen =
    first?.kind === 'namespace' || (first?.kind === 'class' && first.unit.rules.findOtherParts === REOPENED);
  return first && (isOpen || found?.entities.every((entity) => stem(entity) === stem(first)))
    ? found
    : undefined;
}

/** The scopes of the same kind and full name, which add up to one. */
function findReopened(search: Search, scope: Entity, top: readonly Group[]): Entity[] {
  const around = scope.scope && selfIn(search, scope.scope);
  const namesakes =
    around?.kind === 'instance'
      ? ownMembers(search, around, scope.name)
      : top.flatMap(({ names }) => names.get(scope.name) ?? []);
  return namesakes.filter(({ kind }) => kind === scope.kind);
}

const filesLike = (search: Search, pattern: RegExp, key: string, test: (path: string) => boolean): Group =>
  search.units.group(`${pattern.source} ${key}`, () =>
    search.units.all(search.units.files.all.filter(({ path }) => pattern.test(path) && test(path))),
  );

const findRubyFiles: FindGroups = (search) => [filesLike(search, /\.(rb|rake)$/, '', () => true)];
const REOPENED: Rules['findOtherParts'] = (search, type) =>
  findReopened(search, type, findRubyFiles(search, type.unit));

export const RUBY: Rules = {
  keywords: new Map([['self', 'this']]),
  constructs: 'class',
  hasImplicitThis: true,
  isDynamic: true,
  ...seeing(findRubyFiles),
  findOtherParts: REOPENED,
};

/** A package's modules are the folders in `Sources` and `Tests`. All other files count as one module. */
const moduleOf = (path: string): string => /(?:^|\/)(?:Sources|Tests)\/([^/]+)\//.exec(path)?.[1] ?? '';

const findSwiftModules: FindGroups = (search, { source, outline }) =>
  [moduleOf(source.path), ...outline.imports.map((found) => found.source), ''].map((name) =>
    filesLike(search, /\.swift$/, name, (path) => moduleOf(path) === name),
  );

export const SWIFT: Rules = {
  keywords: new Map([
    ['self', 'this'],
    ['Self', 'class'],
    ['super', 'super'],
  ]),
  constructs: 'class',
  hasImplicitThis: true,
  hasOverloads: true,
  ...seeing(findSwiftModules),
};

const MAX_HEADERS = 300;
const HEADERS = new Memo<Group[]>();

/** The headers that a file includes, at any depth. */
function listHeaders(search: Search, unit: Unit): Unit[] {
  const headers = new Set([unit]);
  for (const header of headers) {
    if (headers.size > MAX_HEADERS) break;
    for (const { kind, source } of header.outline.imports)
      if (kind !== 'import')
        for (const next of search.units.imported(header, source, kind)) headers.add(next);
  }
  return [...headers];
}

/** The file that has the code for what a header declares. */
function findCompanions({ units }: Search, { source }: Unit): Unit[] {
  const { dir, name } = posix.parse(source.path);
  const namesakes = ['c', 'cc', 'cpp', 'cxx'].flatMap((extension) =>
    units.files.named(`${name}.${extension}`),
  );
  return units.all(
    namesakes.length > 1 ? namesakes.filter(({ path }) => posix.parse(path).dir === dir) : namesakes,
  );
}

/** The groups are small and many, so that each is indexed once for all the files that include it. */
const findIncluded: FindGroups = (search) =>
  HEADERS.get(search, search.unit, () =>
    listHeaders(search, search.unit).map((header) =>
      search.units.group(`c ${header.source.path}`, () => [
        ...new Set([header, ...findCompanions(search, header)]),
      ]),
    ),
  ) ?? [];

export const C: Rules = {
  keywords: new Map([['this', 'this']]),
  constructs: 'class',
  hasImplicitThis: true,
  ...seeing(findIncluded),
  findOutside: (search, unit, name, want) => {
    // What a companion alone declares is its own business.
    const declaring = findIncluded(search, unit).find(({ units }) => units[0]?.names.has(name));
    const top = { unit, scope: undefined, start: Infinity };
    const usings = unit.outline.imports.filter(
      ({ kind, source }) => kind === 'import' && !source.startsWith(name),
    );
    return (
      choose(declaring?.names.get(name), want) ??
      firstOf(usings, ({ source }) =>
        findMember(search, findPath(search, source.replaceAll('::', '.'), top, 'type'), name, want),
      )
    );
  },
  findOtherParts: (search, scope) =>
    scope.kind === 'namespace' ? findReopened(search, scope, findIncluded(search, scope.unit)) : [],
};

/** A script sees the functions of those that it sources. */
export const SHELL: Rules = {
  keywords: new Map(),
  constructs: 'nothing',
  ...seeing((search, unit) => [
    search.units.group(`shell ${unit.source.path}`, () => listHeaders(search, unit)),
  ]),
};
