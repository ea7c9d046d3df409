import { posix } from 'node:path';
import { folderOf } from '../../../system/paths';
import { groupBy } from '../../../system/collections';
import type { AreaFiles } from '../../imports/area-files';
import type { Source } from '../../source';
import type { Group } from '../resolve/units';
import type { Import } from '../../outline/outline';
import { dereference } from '../resolve/expressions';
import { findMember } from '../resolve/members';
import type { Search } from '../resolve/search';
import type { Entity, Unit } from '../resolve/unit';
import { choose, firstOf, type Module, OUTSIDE, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

// The languages that find a declaration by its package and name, wherever its file lies.

const TYPED: Rules = {
  keywords: new Map([
    ['this', 'this'],
    ['super', 'super'],
  ]),
  constructs: 'constructor',
  hasImplicitThis: true,
  hasOverloads: true,
  findOutside,
  findExtensions,
};

export const JAVA: Rules = { ...TYPED, hasMethodsApart: true, findExtensions: () => [] };
export const KOTLIN: Rules = { ...TYPED, constructs: 'class' };
export const SCALA: Rules = KOTLIN;

export const CSHARP: Rules = {
  ...TYPED,
  keywords: new Map([
    ['this', 'this'],
    ['base', 'super'],
  ]),
  findOtherParts: (search, { unit, name, scope, generics }) =>
    (scope ? [] : listDeclared(search, unit, unit.outline.packageName, name)).filter(
      (part) => part.generics.length === generics.length,
    ),
};

export const PHP: Rules = {
  keywords: new Map([
    ['$this', 'this'],
    ['self', 'class'],
    ['static', 'class'],
    ['parent', 'super'],
  ]),
  constructs: 'class',
  isDynamic: true,
  findOutside,
};

const dotted = (name: string): string => name.replaceAll('\\', '.').replace(/^\./, '');

const PACKAGES = new WeakMap<AreaFiles, ReadonlyMap<string, readonly Source[]>>();

/** A package's files in the languages where any file may declare any name. All of those have to be read. */
function findPackage({ units }: Search, name: string): Group | undefined {
  const packages =
    PACKAGES.get(units.files) ??
    groupBy(
      units.files.all.filter(({ path }) => /\.(kts?|scala|sc|cs|php)$/i.test(path)),
      ({ outline }) => outline && dotted(outline.packageName),
    );
  PACKAGES.set(units.files, packages);
  const sources = packages.get(name);
  return sources && units.group(`package ${name}`, () => units.all(sources));
}

/** A Java class has a file of its name, or else serves only its own folder. */
function listDeclared(search: Search, from: Unit, packageName: string, name: string): readonly Entity[] {
  const { units } = search;
  const isIn = ({ outline }: Unit): boolean => dotted(outline.packageName) === packageName;
  const inJava = units.all(units.files.named(`${name}.java`)).filter(isIn);
  const folder = folderOf(from.source.path);
  const beside = (): readonly Entity[] | undefined =>
    units
      .group(`java ${folder} ${packageName}`, () =>
        units.all(units.files.inFolder(folder).filter(({ path }) => path.endsWith('.java'))).filter(isIn),
      )
      .names.get(name);
  const found = [...inJava, findPackage(search, packageName)].flatMap((file) => file?.names.get(name) ?? []);
  // A library's class has no file either, so the folder is read last.
  return found.length > 0 || !isIn(from) ? nearest(found, from) : (beside() ?? []);
}

/** Several modules of one build may declare the same name. Those that share most of the path are meant. */
function nearest(entities: readonly Entity[], from: Unit): readonly Entity[] {
  const stepsUp = ({ unit }: Entity): number =>
    posix.relative(`/${folderOf(from.source.path)}`, `/${unit.source.path}`).lastIndexOf('../');
  const least = Math.min(...entities.map(stepsUp));
  return entities.filter((entity) => stepsUp(entity) === least);
}

/** Any name that a package does not declare may be a package within it. */
function openPackage(search: Search, from: Unit, path: string): Module {
  return {
    kind: 'module',
    find: (name, want) =>
      choose(listDeclared(search, from, path, name), want) ??
      (want === 'callee' || name === 'default'
        ? undefined
        : openPackage(search, from, path ? `${path}.${name}` : name)),
  };
}

function findQualified(search: Search, from: Unit, path: string, want: Want): Value {
  const names = path.split('.');
  return names.reduce<Value>(
    (value, name, index) =>
      findMember(search, dereference(search, value), name, index === names.length - 1 ? want : 'type'),
    openPackage(search, from, ''),
  );
}

function findOutside(search: Search, unit: Unit, name: string, want: Want): Value {
  // A path from the root, as in PHP's `\Exception`.
  if (name === '') return openPackage(search, unit, '');
  const declared = (path: string): Value => {
    const found = findQualified(search, unit, path, want);
    return found?.kind === 'module' ? undefined : found;
  };
  const imports = unit.outline.imports.filter(({ kind }) => kind === 'import');
  const localName = ({ source, localNames }: Import): string =>
    localNames[0] ?? dotted(source).replace(/.*\./, '');
  // C#'s `using` opens a namespace, unless it gives a name.
  const isSingle = (found: Import): boolean =>
    unit.outline.language !== 'csharp' || found.localNames.length > 0;
  const single = imports.filter((found) => isSingle(found) && localName(found) === name);
  if (single.length > 0) return firstOf(single, ({ source }) => declared(dotted(source))) ?? OUTSIDE;
  return (
    firstOf(listOpen(unit), (path) => declared(path ? `${path}.${name}` : name)) ??
    (want === 'callee' ? undefined : openPackage(search, unit, name))
  );
}

/** The packages and types whose members a file sees without naming them, the nearest first. */
function listOpen({ outline: { language, packageName, imports } }: Unit): string[] {
  const names = dotted(packageName).split('.');
  const around = names.map((_, cut) => names.slice(0, names.length - cut).join('.'));
  if (language === 'php') return [dotted(packageName)];
  if (language === 'csharp')
    return [
      ...around,
      ...imports.flatMap(({ source, localNames }) => (localNames.length > 0 ? [] : source)),
      '',
    ];
  return [
    packageName,
    ...imports.flatMap(({ source }) => (source.endsWith('.*') ? source.slice(0, -2) : [])),
  ];
}

/** An extension is in sight if its package is, or if it is imported by name. */
function findExtensions(search: Search, unit: Unit, name: string): Entity[] {
  const inPackage = (path: string): readonly Entity[] =>
    findPackage(search, path)?.extensions.get(name) ?? [];
  return [
    ...listOpen(unit).flatMap(inPackage),
    ...unit.outline.imports.flatMap(({ source }) =>
      inPackage(source.replace(/\.\w+$/, '')).filter((extension) => source.endsWith(`.${extension.name}`)),
    ),
  ];
}
