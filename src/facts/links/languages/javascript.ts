import { dereference } from '../resolve/expressions';
import { findMember } from '../resolve/members';
import { Memo, type Search } from '../resolve/search';
import type { Unit } from '../resolve/unit';
import { choose, firstOf, OUTSIDE, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

export const JAVASCRIPT: Rules = {
  keywords: new Map([
    ['this', 'this'],
    ['super', 'super'],
  ]),
  constructs: 'class',
  isDynamic: true,
  callsData: true,
  findOutside: (search, unit, name, want) => findImported(search, unit, 'import', name, want),
  openModule,
};

function openModule(search: Search, from: Unit, source: string): Value {
  const [unit] = search.units.imported(from, source);
  return unit ? { kind: 'module', find: (name, want) => findExport(search, unit, name, want) } : OUTSIDE;
}

/** What an import or a re-export gives a name. */
function findImported(
  search: Search,
  unit: Unit,
  kind: 'import' | 'reexport',
  name: string,
  want: Want,
): Value {
  const taken = unit
    .imported()
    .get(name)
    ?.find(({ from }) => from.kind === kind);
  if (!taken) return undefined;
  const module = openModule(search, unit, taken.from.source);
  if (taken.name === '*') return module;
  // The default export of a CommonJS module may be the module itself.
  return findMember(search, module, taken.name, want) ?? (taken.name === 'default' ? module : undefined);
}

const EXPORTS = new Memo<Value>();

function findExport(search: Search, unit: Unit, name: string, want: Want): Value {
  const inStars = (): Value =>
    firstOf(unit.imported().get('*') ?? [], ({ from }) =>
      findMember(search, openModule(search, unit, from.source), name, want),
    );
  const inDefault = (): Value =>
    unit.outline.indirectExports.length > 0
      ? findMember(search, dereference(search, choose(unit.exports.get('default'), 'value')), name, want)
      : undefined;
  return EXPORTS.get(
    search,
    `${want} ${name} ${unit.source.path}`,
    () =>
      choose(unit.exports.get(name), want) ??
      choose(
        unit.names.get(name)?.filter(() => unit.exportedNames().has(name)),
        want,
      ) ??
      findImported(search, unit, 'reexport', name, want) ??
      (name === 'default' ? undefined : (inStars() ?? inDefault())),
  );
}
