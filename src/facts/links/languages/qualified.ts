import { posix } from 'node:path';
import { folderOf } from '../../../system/paths';
import type { Import } from '../../outline/outline';
import { dereference } from '../resolve/expressions';
import { findMember } from '../resolve/members';
import type { Search } from '../resolve/search';
import type { Entity, Unit } from '../resolve/unit';
import { choose, firstOf, type Module, OUTSIDE, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

// The languages that find a declaration by its package and name, wherever its file lies.

export const JAVA: Rules = {
  keywords: new Map([
    ['this', 'this'],
    ['super', 'super'],
  ]),
  constructs: 'constructor',
  hasImplicitThis: true,
  hasOverloads: true,
  hasMethodsApart: true,
  findOutside,
};

const dotted = (name: string): string => name.replaceAll('\\', '.').replace(/^\./, '');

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
  const found = inJava.flatMap(({ names }) => names.get(name) ?? []);
  return found.length > 0 || !isIn(from) ? nearest(found, from) : (beside() ?? []);
}

/** Several modules of one build may declare the same name. Those that share most of the path are meant. */
function nearest(entities: readonly Entity[], from: Unit): readonly Entity[] {
  const stepsUp = ({ unit }: Entity): number =>
    posix.relative(`/${from.source.path}`, `/${unit.source.path}`).lastIndexOf('../');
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
  const declared = (path: string): Value => {
    const found = findQualified(search, unit, path, want);
    return found?.kind === 'module' ? undefined : found;
  };
  const imports = unit.outline.imports.filter(({ kind }) => kind === 'import');
  const localName = ({ source, localNames }: Import): string =>
    localNames[0] ?? dotted(source).replace(/.*\./, '');
  const single = imports.filter((found) => localName(found) === name);
  if (single.length > 0) return firstOf(single, ({ source }) => declared(dotted(source))) ?? OUTSIDE;
  const wildcards = imports
    .filter(({ source }) => source.endsWith('.*'))
    .map(({ source }) => source.slice(0, -2));
  return (
    choose(listDeclared(search, unit, dotted(unit.outline.packageName), name), want) ??
    firstOf(wildcards, (path) => declared(`${path}.${name}`)) ??
    (want === 'callee' ? undefined : openPackage(search, unit, name))
  );
}
