import { lazy } from '../../../system/collections';
import { declaredValue } from './expressions';
import { firstInLineage, lineage } from './members';
import type { Search } from './search';
import type { Type } from './type-text';
import { parsed } from './types';
import { type Entity, isFunction } from './unit';
import {
  type Bindings,
  firstOf,
  type Foreign,
  type Instance,
  type Later,
  type Named,
  NO_BINDINGS,
  type Value,
} from './values';

/** The overloads that can take the arguments, the best fit first. */
export function rankOverloads(
  search: Search,
  { entities }: Named,
  args: readonly Later[],
): readonly Entity[] {
  const { hasOverloads } = entities[0].unit.rules;
  const fitting = entities.filter((entity) => takes(entity, args.length));
  // Without overloading, a name means its function whatever the arguments are.
  if (fitting.length === 0) return hasOverloads && entities[0].unit.rules.hasMethodsApart ? [] : entities;
  if (fitting.length === 1 || !hasOverloads) return fitting;
  return fitting
    .map((entity) => ({ entity, distance: distanceOfCall(search, entity, args) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ entity }) => entity);
}

function takes({ parameters }: Entity, count: number): boolean {
  const needed = parameters.filter(({ trait }) => !trait).length;
  return count >= needed && (count <= parameters.length || parameters.at(-1)?.trait === 'rest');
}

/** How far an argument's type is from a parameter's. Near bases lie between the first two. */
const DISTANCE = { same: 0, unknown: 10, anything: 12, doubtful: 14, impossible: 1000 };

function distanceOfCall(search: Search, { parameters }: Entity, args: readonly Later[]): number {
  const distances = args.map((arg, position) => {
    const parameter = parameters[position];
    if (!parameter || parameter.trait === 'rest') return DISTANCE.doubtful;
    return distanceBetween(search, arg(), declaredValue(search, parameter, NO_BINDINGS));
  });
  return distances.reduce((a, b) => a + b, parameters.at(-1)?.trait === 'rest' ? 1 : 0);
}

function distanceBetween(search: Search, given: Value, wanted: Value): number {
  if (wanted?.kind !== 'instance' && wanted?.kind !== 'foreign') return DISTANCE.anything;
  if (wanted.kind === 'foreign' && /^(object|any)$/i.test(wanted.name)) return DISTANCE.anything;
  if (given?.kind === 'named' && isFunction(given.entities[0]))
    return wanted.kind === 'foreign' && isClosed(wanted.name) ? DISTANCE.impossible : DISTANCE.unknown;
  if (given?.kind !== 'instance' && given?.kind !== 'foreign') return DISTANCE.unknown;
  const distances = [...lineage(search, given)].map(
    (type, steps) => steps / 4 + distanceOfTypes(type, wanted),
  );
  return Math.min(...distances);
}

/** Each can be widened to those after it. */
const NUMBERS = ['byte', 'short', 'char', 'int', 'long', 'float', 'double'];
const BOXED = new Map(Object.entries({ integer: 'int', character: 'char', bool: 'boolean' }));

function unboxed(name: string): string {
  return BOXED.get(name.toLowerCase()) ?? name.toLowerCase();
}

/** Whether a type has no subtypes. */
function isClosed(name: string): boolean {
  return [...NUMBERS, 'boolean', 'string', 'class', '[]'].includes(unboxed(name));
}

function distanceOfTypes(given: Instance | Foreign, wanted: Instance | Foreign): number {
  if (given.kind === 'instance' || wanted.kind === 'instance') {
    const isSame =
      given.kind === 'instance' && wanted.kind === 'instance' && given.parts[0] === wanted.parts[0];
    return isSame ? DISTANCE.same : DISTANCE.impossible;
  }
  if (given.name === wanted.name) return DISTANCE.same;
  const [from, to] = [unboxed(given.name), unboxed(wanted.name)];
  const widening = NUMBERS.indexOf(to) - NUMBERS.indexOf(from);
  if (from === to) return 8;
  if (NUMBERS.includes(from) && NUMBERS.includes(wanted.name) && widening > 0) return widening;
  if (isClosed(wanted.name) || given.name === 'Object') return DISTANCE.impossible;
  // A library names a type after its base, as with `StringReader`.
  if (given.name.endsWith(wanted.name) || (to === 'number' && NUMBERS.includes(from))) return 9;
  return DISTANCE.doubtful;
}

/** Binds a function's type parameters to what its arguments show them to be. */
export function inferBindings(
  search: Search,
  entity: Entity,
  args: readonly Later[],
  outer: Bindings,
): Bindings {
  if (entity.generics.length === 0) return outer;
  const bindings = new Map(outer);
  for (const generic of entity.generics) {
    const infer = (): Value =>
      firstOf(entity.parameters.entries(), ([position, { type }]) => {
        const arg = args[position];
        return type && arg ? match(search, parsed(search, type), arg, generic.name) : undefined;
      });
    bindings.set(
      generic,
      lazy(() => search.deeper(infer)),
    );
  }
  return bindings;
}

/** The part of a value that stands where a type names a type parameter. */
function match(search: Search, type: Type, value: Later, generic: string): Value {
  if (type.name === generic) return value();
  return firstOf(type.args.entries(), ([index, arg]) => {
    if (type.name === '|') return match(search, arg, value, generic);
    const inner = (): Value =>
      firstInLineage(search, value(), (found) => {
        const name = found.kind === 'instance' ? found.parts[0].name : found.name;
        return name === type.name ? found.args[index]?.() : undefined;
      });
    return match(search, arg, inner, generic);
  });
}
