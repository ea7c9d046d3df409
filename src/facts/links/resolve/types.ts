import { lazy } from '../../../system/collections';
import { dereference } from './expressions';
import { findMember } from './members';
import { findName, withOtherParts } from './names';
import { Memo, type Search } from './search';
import { parseType, type Type, UNKNOWN } from './type-text';
import { type Entity, headOf, type Place } from './unit';
import {
  type Bindings,
  foreign,
  instance,
  type Later,
  named,
  NO_BINDINGS,
  union,
  type Value,
  type Want,
} from './values';

const PARSED = new Memo<Type>();

/** Types from outside the area that have the members of their first argument. */
const TRANSPARENT = new Set(
  'Optional Readonly Required Partial NonNullable Omit Pick Final ClassVar Annotated FutureOr Box Rc Arc unique_ptr shared_ptr'.split(
    ' ',
  ),
);

export function parsed(search: Search, text: string): Type {
  return PARSED.get(search, text, () => parseType(text)) ?? UNKNOWN;
}

/** A value of the type that is written at a place. */
export function resolveType(
  search: Search,
  type: string | Type,
  place: Place,
  bindings = NO_BINDINGS,
): Value {
  if (typeof type === 'string') return resolveType(search, parsed(search, type), place, bindings);
  const { name } = type;
  const args = type.args.map((arg) => lazy(() => resolveType(search, arg, place, bindings)));
  const bound = bindings.get(place.unit.rules.keywords.has(name) ? 'this' : name);
  return search.deeper(() => {
    if (bound) return bound();
    if (name === '?') return undefined;
    if (name === '|') return union(args.map((arg) => arg()));
    if (name === 'typeof')
      return dereference(search, findPath(search, type.args[0]?.name ?? '', place, 'value'));
    const unnamed = name.startsWith('#') && place.unit.entities[Number(name.slice(1))];
    if (unnamed) return { kind: 'instance', parts: [unnamed], args: [], outer: bindings };
    const found = /^[[(=]/.test(name) ? undefined : findPath(search, name, place, 'type');
    return instantiate(search, found, args, bindings) ?? resolveForeign(search, name, args, found, place);
  });
}

/** What a dotted name leads to. */
export function findPath(search: Search, path: string, place: Place, want: Want): Value {
  const [first = '', ...rest] = path.split('.');
  const wanted = (index: number): Want => (index < rest.length && want !== 'type' ? 'value' : want);
  return rest.reduce(
    (value, name, index) => findMember(search, dereference(search, value), name, wanted(index + 1)),
    findName(search, first, place, wanted(0)),
  );
}

/** A value of the type that a name has led to. */
export function instantiate(
  search: Search,
  found: Value,
  args: readonly Later[],
  bindings = NO_BINDINGS,
): Value {
  if (found?.kind === 'instance') return found;
  if (found?.kind === 'module')
    return search.deeper(() => instantiate(search, found.find('default', 'type'), args));
  if (found?.kind !== 'named') return undefined;
  const [entity] = found.entities;
  switch (entity.kind) {
    case 'generic':
      return bindings.get(entity)?.() ?? (entity.type ? resolveType(search, entity.type, entity) : undefined);
    case 'alias':
      return resolveType(search, entity.type ?? '?', headOf(entity), bind(entity, args));
    case 'class':
    case 'interface':
    case 'object':
    case 'function':
      return instance(withOtherParts(search, found.entities), args);
    default: {
      const value = dereference(search, found);
      return value === found || value?.kind === 'instance'
        ? undefined
        : search.deeper(() => instantiate(search, value, args));
    }
  }
}

function resolveForeign(
  search: Search,
  path: string,
  args: readonly Later[],
  found: Value,
  place: Place,
): Value {
  if (found?.kind === 'named') return undefined;
  const name = path.replace(/.*\./, '');
  if (TRANSPARENT.has(name)) return args[0]?.();
  if (name === 'Union') return union(args.map((arg) => arg()));
  if (name === 'Self') return findName(search, name, place, 'value');
  if (name === 'type' || (name === 'Type' && args.length > 0)) {
    const value = args[0]?.();
    return value?.kind === 'instance' ? named(value.parts) : undefined;
  }
  return foreign(name, args);
}

/** Binds an entity's type parameters to arguments, in order. */
export function bind(entity: Entity, args: readonly Later[], outer = NO_BINDINGS): Bindings {
  if (args.length === 0) return outer;
  const bindings = new Map(outer);
  entity.generics.forEach((generic, index) => {
    const arg = args[index];
    if (arg) bindings.set(generic, arg);
  });
  return bindings;
}
