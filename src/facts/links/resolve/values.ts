import { type Entity, isData, isFunction, isType } from './unit';

/** What an expression or a type stands for; undefined where the code does not say. */
export type Value = Named | Instance | Foreign | Module | Union | undefined;

/** Types refer to themselves, so their arguments are worked out only when they are needed. */
export type Later = () => Value;

/** What type parameters stand for. The key `this` is for the type of the receiver. */
export type Bindings = ReadonlyMap<Entity | string, Later>;

/** What a name leads to: a variable, a function with its overloads, or a type in all its parts. */
export interface Named {
  readonly kind: 'named';
  readonly entities: readonly [Entity, ...Entity[]];
  readonly bindings: Bindings;
}

/** A value of a type that the area declares. */
export interface Instance {
  readonly kind: 'instance';
  readonly parts: readonly [Entity, ...Entity[]];
  readonly args: readonly Later[];
  /** For a type without a name: the bindings where it is written. */
  readonly outer?: Bindings;
}

/** A value of a type from outside the area, or of a form such as `[]` (see type-text.ts). */
export interface Foreign {
  readonly kind: 'foreign';
  readonly name: string;
  readonly args: readonly Later[];
}

export interface Module {
  readonly kind: 'module';
  readonly find: (name: string, want: Want) => Value;
}

interface Union {
  readonly kind: 'union';
  readonly options: readonly NonNullable<Value>[];
}

/** The position in which a name is written. One name may be a type, a field and a method at once. */
export type Want = 'type' | 'value' | 'callee';

export const NO_BINDINGS: Bindings = new Map();

/** A name that is taken by something outside the area, so that the search for it ends. */
export const OUTSIDE: Module = { kind: 'module', find: () => undefined };

export function named(entities: readonly Entity[], bindings = NO_BINDINGS): Named | undefined {
  return isSome(entities) ? { kind: 'named', entities, bindings } : undefined;
}

export function instance(entities: readonly Entity[], args: readonly Later[] = []): Instance | undefined {
  return isSome(entities) ? { kind: 'instance', parts: entities, args } : undefined;
}

function isSome(entities: readonly Entity[]): entities is readonly [Entity, ...Entity[]] {
  return entities.length > 0;
}

export function foreign(name: string, args: readonly Later[] = []): Foreign {
  return { kind: 'foreign', name, args };
}

const NOTHING = new Set(['null', 'undefined', 'None', 'void', 'never']);
const MAX_OPTIONS = 16;

export function union(values: readonly Value[]): Value {
  const options = values
    .flatMap((value) => (value?.kind === 'union' ? value.options : (value ?? [])))
    .filter((value) => value.kind !== 'foreign' || !NOTHING.has(value.name));
  if (options.length > MAX_OPTIONS) return undefined;
  return options.length > 1 ? { kind: 'union', options } : options[0];
}

/** The first answer that any item gives. */
export function firstOf<T, R>(items: Iterable<T>, find: (item: T) => R | undefined): R | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

const MAX_NAMESAKES = 64;

const isClass = (entity: Entity): boolean =>
  isType(entity) && entity.kind !== 'interface' && entity.kind !== 'alias';

/** What a name may mean in each position, the likeliest first: where a language keeps the kinds apart, and elsewhere. */
const NARROW = { type: [isType], value: [isData, isType], callee: [isFunction] };
const WIDE = {
  type: [isType, isData, isFunction],
  value: [isData, isClass, isFunction, isType],
  callee: [isFunction, isData, isClass, isType],
};

/** Of the entities that share a name, those that it means in a position. */
export function choose(group: readonly Entity[] | undefined, want: Want): Named | undefined {
  const rules = group?.[0]?.unit.rules;
  if (!group || !rules) return undefined;
  const isNarrow = want === 'type' ? !rules.isDynamic : rules.hasMethodsApart;
  const namesakes = group.length > MAX_NAMESAKES ? group.slice(0, MAX_NAMESAKES) : group;
  const test = (isNarrow ? NARROW : WIDE)[want].find((candidate) => namesakes.some(candidate));
  return test && named(namesakes.filter(test));
}
