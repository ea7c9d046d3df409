import type { Import } from '../../outline/outline';
import { Memo, type Search } from '../resolve/search';
import type { Entity, Unit } from '../resolve/unit';
import type { Group } from '../resolve/units';
import { choose, firstOf, type Value, type Want } from '../resolve/values';
import type { Rules } from './rules';

export const DART: Rules = {
  keywords: new Map([
    ['this', 'this'],
    ['super', 'super'],
  ]),
  constructs: 'constructor',
  hasImplicitThis: true,
  findOutside,
  findExtensions: (search, unit, name) =>
    [...librariesInSight(search, unit)].flatMap(
      ({ extensions }): readonly Entity[] => extensions.get(name) ?? [],
    ),
};

/** A library's main file and its parts. */
function findLibrary(search: Search, unit: Unit): Group {
  const linked = (from: Unit, kind: Import['kind']): Unit[] =>
    from.outline.imports.flatMap((found) =>
      found.kind === kind ? search.units.imported(from, found.source) : [],
    );
  return search.units.group(`dart ${unit.source.path}`, () => {
    const [main = unit] = linked(unit, 'library');
    return [...new Set([main, ...linked(main, 'part'), unit])];
  });
}

interface Directive {
  readonly prefix: string | undefined;
  readonly admits: (name: string) => boolean;
  readonly library: () => Group | undefined;
}

const DIRECTIVES = { import: new Memo<Directive[]>(), reexport: new Memo<Directive[]>() };

/** Of a conditional import only the default counts. */
function listDirectives(search: Search, { units: [main] }: Group, kind: 'import' | 'reexport'): Directive[] {
  if (!main) return [];
  const toDirective = ({ source, specifiers, localNames }: Import): Directive => {
    const shown = specifiers.filter((name) => name !== '*' && !name.startsWith('hide '));
    return {
      prefix: localNames[specifiers.indexOf('*')],
      admits: (name) =>
        !name.startsWith('_') &&
        !specifiers.includes(`hide ${name}`) &&
        (shown.length === 0 || shown.includes(name)),
      library: () => firstOf(search.units.imported(main, source), (unit) => findLibrary(search, unit)),
    };
  };
  const list = (): Directive[] =>
    main.outline.imports.filter((found) => found.kind === kind && !found.indirect).map(toDirective);
  return DIRECTIVES[kind].get(search, main, list) ?? [];
}

function findOutside(search: Search, unit: Unit, name: string, want: Want): Value {
  const library = findLibrary(search, unit);
  const imports = listDirectives(search, library, 'import');
  const under = (prefix: string | undefined): Directive[] =>
    imports.filter((found) => found.prefix === prefix);
  if (under(name).length > 0)
    return { kind: 'module', find: (member, wanted) => findThrough(search, under(name), member, wanted) };
  return choose(library.names.get(name), want) ?? findThrough(search, under(undefined), name, want);
}

/** A set grows while it is iterated over, so each library is searched once, whatever cycles there are. */
function findThrough(search: Search, directives: readonly Directive[], name: string, want: Want): Value {
  const open = (list: readonly Directive[]): Group[] =>
    list.flatMap(({ admits, library }) => (admits(name) ? (library() ?? []) : []));
  const libraries = new Set(open(directives));
  return firstOf(libraries, (library) => {
    search.step();
    const own = choose(library.names.get(name), want);
    if (!own) for (const next of open(listDirectives(search, library, 'reexport'))) libraries.add(next);
    return own;
  });
}

const IN_SIGHT = new Memo<Set<Group>>();

function librariesInSight(search: Search, unit: Unit): ReadonlySet<Group> {
  const own = findLibrary(search, unit);
  const list = (): Set<Group> => {
    const libraries = new Set([own]);
    for (const library of libraries) {
      const directives = listDirectives(search, library, library === own ? 'import' : 'reexport');
      for (const next of directives.flatMap((directive) => directive.library() ?? [])) libraries.add(next);
    }
    return libraries;
  };
  return (unit === search.unit ? IN_SIGHT.get(search, unit, list) : undefined) ?? new Set([own]);
}
