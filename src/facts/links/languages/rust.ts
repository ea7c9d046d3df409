import type { Import } from '../../outline/outline';
import { findMember } from '../resolve/members';
import { findInFile } from '../resolve/names';
import type { Search } from '../resolve/search';
import type { Unit } from '../resolve/unit';
import { firstOf, OUTSIDE, union, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

export const RUST: Rules = {
  keywords: new Map([
    ['self', 'this'],
    ['Self', 'class'],
  ]),
  constructs: 'class',
  findOutside,
};

function openFile(search: Search, unit: Unit | undefined): Value {
  return unit && { kind: 'module', find: (name, want) => findInFile(search, unit, name, want) };
}

function findOutside(search: Search, unit: Unit, name: string, want: Want): Value {
  const open = (source: string, kind?: Import['kind']): Value =>
    openFile(search, search.units.imported(unit, source, kind)[0]);
  if (name === 'crate') return open(name);
  if (name === 'super') {
    // Inside `mod tests { … }` it is the file itself.
    const hasModules = unit.entities.some(({ kind }) => kind === 'namespace');
    return union([open(name), hasModules ? openFile(search, unit) : undefined]);
  }
  const { imports } = unit.outline;
  if (want !== 'callee' && imports.some(({ kind, source }) => kind === 'module' && source === name))
    return open(name, 'module');
  const uses = imports.filter(({ kind }) => kind !== 'module');
  const named = uses.filter(
    ({ source, localNames }) => (localNames[0] ?? source.replace(/.*::/, '')) === name,
  );
  if (named.length > 0)
    return firstOf(named, (use) => findUsed(search, unit, use, use.source, want)) ?? OUTSIDE;
  const globs = uses.filter(({ source }) => source.endsWith('::*'));
  return (
    firstOf(globs, (use) => findUsed(search, unit, use, use.source.slice(0, -1) + name, want)) ??
    (want === 'callee' ? undefined : open(name))
  );
}

function findUsed(search: Search, unit: Unit, { line }: Import, path: string, want: Want): Value {
  const [head = '', ...rest] = path.split('::').filter(Boolean);
  const start = ['self', 'super'].includes(head)
    ? openFile(search, head === 'self' ? unit : search.units.imported(unit, head, 'import', line)[0])
    : (findInFile(search, unit, head, 'type') ?? openFile(search, search.units.imported(unit, head)[0]));
  return rest.reduce(
    (value, name, index) => findMember(search, value, name, index < rest.length - 1 ? 'type' : want),
    start,
  );
}
