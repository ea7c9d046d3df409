import { findMember } from '../resolve/members';
import { findInFile } from '../resolve/names';
import type { Search } from '../resolve/search';
import type { Unit } from '../resolve/unit';
import { firstOf, type Module, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

export const PYTHON: Rules = {
  keywords: new Map([
    ['Self', 'this'],
    ['super', 'super'],
  ]),
  constructs: 'class',
  isDynamic: true,
  findOutside,
  openModule,
};

function findOutside(search: Search, unit: Unit, name: string, want: Want): Value {
  const bindings = unit.imported().get(name);
  if (bindings) {
    return firstOf(bindings, ({ from, name: taken }) => {
      const module = openModule(search, unit, from.source);
      return taken === '*' ? module : findMember(search, module, taken, want);
    });
  }
  const isRoot = unit.outline.imports.some(
    ({ source, localNames }) => localNames.length === 0 && `${source}.`.startsWith(`${name}.`),
  );
  if (isRoot) return openModule(search, unit, name);
  return firstOf(unit.imported().get('*')?.toReversed() ?? [], ({ from }) => {
    const [module] = search.units.imported(unit, from.source);
    const isHidden = name.startsWith('_') || (module?.names.has(name) && !module.exportedNames().has(name));
    return isHidden ? undefined : findInFile(search, module, name, want);
  });
}

/** A package has the names of its `__init__.py`, and then its modules. Its folder need not hold such a file. */
function openModule(search: Search, from: Unit, source: string): Module {
  const [unit] = search.units.imported(from, source);
  const find = (name: string, want: Want): Value => {
    const path = source.endsWith('.') ? source + name : `${source}.${name}`;
    const isThere = !unit || search.units.imported(from, path).length > 0;
    return (
      findInFile(search, unit, name, want) ??
      (isThere && name !== 'default' ? openModule(search, from, path) : undefined)
    );
  };
  return { kind: 'module', find };
}
