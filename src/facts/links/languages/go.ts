import { posix } from 'node:path';
import { folderOf } from '../../../system/paths';
import { addedMembers, lineage } from '../resolve/members';
import type { Search } from '../resolve/search';
import { parseType, type Type } from '../resolve/type-text';
import type { Entity, Unit } from '../resolve/unit';
import type { Group } from '../resolve/units';
import { choose, firstOf, instance, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

export const GO: Rules = {
  keywords: new Map(),
  constructs: 'nothing',
  prefersShallow: true,
  findOutside,
  findExtensions: (search, unit, name) => findPackage(search, unit, search.unit).extensions.get(name) ?? [],
  findSatisfied,
};

const OTHER_BUILD = new RegExp(
  String.raw`_(aix|android|darwin|dragonfly|illumos|ios|js|plan9|solaris|wasip1|windows|zos|[a-z]+bsd` +
    String.raw`|386|arm|arm64|loong64|mips\w*|ppc\w*|riscv64|s390x|wasm)(_amd64)?(_test)?\.go$`,
);

const isTest = ({ source }: Unit): boolean => source.path.endsWith('_test.go');

/** The files of a unit's package. Only tests in the same folder see its tests. */
function findPackage(search: Search, unit: Unit, viewer = unit): Group {
  const folder = folderOf(unit.source.path);
  const { packageName } = unit.outline;
  const withTests = isTest(viewer) && folderOf(viewer.source.path) === folder;
  return search.units.group(`go ${folder} ${packageName} ${String(withTests)}`, () => {
    const sources = search.units.files.inFolder(folder).filter(({ path }) => path.endsWith('.go'));
    return search.units
      .all(sources.filter(({ path }) => withTests || !path.endsWith('_test.go')))
      .filter(({ outline }) => outline.packageName === packageName)
      .sort((a, b) => Number(isVariant(a)) - Number(isVariant(b)));
  });
}

/** Files for different builds declare the same names. Those for a plain build on Linux come first. */
function isVariant({ source, entities }: Unit): boolean {
  if (OTHER_BUILD.test(source.path)) return true;
  const constraint = entities.find(({ name }) => name.startsWith('//go:build '))?.name.slice(11) ?? '';
  const holds = (tag: string): boolean =>
    tag.includes('!') !== /\b(linux|unix|amd64|gc|go1\.\d+)\b/.test(tag);
  return constraint !== '' && !constraint.split('||').some((option) => option.split('&&').every(holds));
}

function importedPackage(search: Search, from: Unit, source: string): Group | undefined {
  const units = search.units.imported(from, source);
  const unit = units.find(({ outline }) => outline.packageName !== 'main');
  return unit && findPackage(search, unit, from);
}

function findIn(group: Group | undefined, name: string, want: Want): Value {
  return choose(group?.names.get(name)?.slice(0, 1), want);
}

function findOutside(search: Search, unit: Unit, name: string, want: Want): Value {
  const own = findIn(findPackage(search, unit), name, want);
  if (own) return own;
  // A package is mostly named after its folder, so the others are opened only when that fails.
  const imports = unit.outline.imports.toSorted(
    (a, b) => Number(posix.basename(b.source) === name) - Number(posix.basename(a.source) === name),
  );
  return firstOf(imports, ({ source, localNames: [alias] }) => {
    if (alias && alias !== name && alias !== '.') return undefined;
    const group = importedPackage(search, unit, source);
    if (alias === '.') return findIn(group, name, want);
    const isMeant = (alias ?? group?.units[0]?.outline.packageName ?? posix.basename(source)) === name;
    return isMeant ? { kind: 'module', find: (member, wanted) => findIn(group, member, wanted) } : undefined;
  });
}

/** The interfaces of its own and of the imported packages whose methods a type has, with the same signatures. */
function findSatisfied(search: Search, type: Entity): Entity[] {
  const { unit } = type;
  const methods = type.kind === 'class' && !type.scope && search.attempt(() => listMethods(search, type));
  if (!methods || methods.size === 0) return [];
  const imported = unit.outline.imports.flatMap(({ source }) => importedPackage(search, unit, source) ?? []);
  return [findPackage(search, unit), ...imported]
    .flatMap((group) => group.interfaces())
    .filter((contract) => {
      // Most interfaces fail on a name, which needs no search.
      if ([...contract.names.keys()].some((name) => !methods.has(name))) return false;
      const wanted = search.attempt(() => listMethods(search, contract));
      return !!wanted?.size && [...wanted].every(([name, signature]) => methods.get(name) === signature);
    });
}

/** Signatures by name. An interface that embeds one from outside the area has methods that nothing is known to match. */
function listMethods(search: Search, entity: Entity): Map<string, string> {
  const methods = new Map<string, string>();
  for (const type of lineage(search, instance([entity]))) {
    if (type.kind === 'foreign') {
      if (entity.kind === 'interface') methods.set('?', type.name);
      continue;
    }
    for (const [name, [member]] of [...type.parts[0].names, ...addedMembers(search, type)])
      if (member?.kind === 'function' && !methods.has(name)) methods.set(name, describeSignature(member));
  }
  return methods;
}

function describeSignature({ parameters, type: result = '' }: Entity): string {
  const describe = ({ name, args }: Type): string =>
    `${name.replace(/.*\./, '')}(${args.map(describe).join()})`;
  return [...parameters.map(({ type = '' }) => type), result]
    .map((text) => describe(parseType(text)) + text.replace(/[^*]/g, ''))
    .join();
}
