import { CONSTRUCTOR, type Relation } from '../references/references';
import { addName } from './entity';
import { findInLibrary } from './library';
import { selfIn, withOtherParts } from './names';
import { Memo, type Search } from './search';
import { bind, instantiate, resolveType } from './types';
import { type Entity, headOf, isFunction } from './unit';
import {
  choose,
  firstOf,
  type Foreign,
  type Instance,
  instance,
  named,
  type Value,
  type Want,
} from './values';

export interface Base {
  readonly relation: Relation;
  readonly value: Value;
}

/** What `value.name` leads to. */
export function findMember(search: Search, value: Value, name: string, want: Want): Value {
  if (!value) return undefined;
  switch (value.kind) {
    case 'module':
      return value.find(name, want);
    case 'named':
      return findStatic(search, value.entities, name, want);
    case 'union': {
      // The code may have narrowed the type down to any of the options, so they must agree.
      const [first, ...others] = value.options.flatMap(
        (option) => findMember(search, option, name, want) ?? [],
      );
      const key = (found: Value): unknown => (found?.kind === 'named' ? found.entities[0] : found?.kind);
      return others.every((other) => key(other) === key(first)) ? first : undefined;
    }
    default:
      return findInherited(search, value, name, want);
  }
}

function findStatic(search: Search, entities: readonly Entity[], name: string, want: Want): Value {
  const isAlias = entities[0]?.kind === 'alias' || entities[0]?.kind === 'generic';
  return findMember(
    search,
    isAlias ? instantiate(search, named(entities), []) : instance(withOtherParts(search, entities)),
    name,
    want,
  );
}

const isInherited = ({ trait }: Entity): boolean => trait !== 'private';

function findInherited(search: Search, value: Instance | Foreign, name: string, want: Want): Value {
  const found: Entity[] = [];
  const assigned: Entity[] = [];
  const bindings = new Map<Entity | string, () => Value>([['this', () => value]]);
  for (const type of lineage(search, value)) {
    const members = ownMembers(search, type, name);
    const own = choose(type === value ? members : members.filter(isInherited), want)?.entities;
    if (!own) {
      const known = type.kind === 'foreign' && found.length === 0 && findInLibrary(search, type, name);
      if (known) return known;
      continue;
    }
    if (found.length > 0 && !isFunction(own[0])) continue;
    // An assignment to `this.name` yields to a base type's declaration of the name.
    if (own.every((member) => member.kind === 'property' && !member.type)) {
      assigned.push(...own);
      continue;
    }
    found.push(...own);
    if (type.kind === 'instance')
      for (const [key, arg] of bind(type.parts[0], type.args, type.outer)) bindings.set(key, arg);
    // A base type may hold further overloads.
    if (!own[0].unit.rules.hasOverloads || own[0].kind !== 'function') break;
  }
  return named(isFunction(found[0]) ? found : [...found, ...assigned], bindings);
}

/** The members that a type declares itself, or is given from outside. */
export function ownMembers(search: Search, type: Instance | Foreign, name: string): Entity[] {
  const members: Entity[] = [];
  for (const part of type.kind === 'instance' ? type.parts : []) {
    // What a function declares is local to it.
    const declared = isFunction(part) ? undefined : part.names.get(name);
    if (declared) for (const member of declared) if (member.kind !== 'generic') members.push(member);
  }
  return members.concat(addedMembers(search, type).get(name) ?? []);
}

export function findConstructors(search: Search, type: Instance): Entity[] {
  return ownMembers(search, type, CONSTRUCTOR);
}

const EXTENSIONS = new Memo<readonly Entity[]>();
const ADDED = new Memo<Map<string, Entity[]>>();

function extensionsOf(search: Search, type: Instance | Foreign): readonly Entity[] {
  const [entity] = type.kind === 'instance' ? type.parts : [];
  const name = type.kind === 'instance' ? type.parts[0].name : type.name;
  const find = (): Entity[] => {
    const units = new Set([entity?.unit ?? search.unit, search.unit]);
    const all = new Set(
      [...units].flatMap(
        (unit) => unit.rules.findExtensions?.(search, unit, name) ?? unit.extensions.get(name) ?? [],
      ),
    );
    // Many methods name their owner alike, and in one scope that means the same type.
    const verdicts = new Map<unknown, boolean>();
    return [...all].filter((extension) => {
      const key = extension.scope ?? `${extension.unit.source.path} ${extension.owner ?? ''}`;
      const isMeant = (): boolean => {
        const owner = selfIn(search, extension);
        return owner?.kind === 'instance' ? !!entity && owner.parts.includes(entity) : !!owner && !entity;
      };
      if (!verdicts.has(key)) verdicts.set(key, isMeant());
      return verdicts.get(key);
    });
  };
  return name ? (EXTENSIONS.get(search, entity ?? name, find) ?? []) : [];
}

/** By name. */
export function addedMembers(
  search: Search,
  type: Instance | Foreign,
): ReadonlyMap<string, readonly Entity[]> {
  const extensions = extensionsOf(search, type);
  const index = (): Map<string, Entity[]> => {
    const members = new Map<string, Entity[]>();
    for (const extension of extensions) {
      const added = extension.kind === 'extension' ? [...extension.names.values()].flat() : [extension];
      for (const member of added) addName({ names: members }, member);
    }
    return members;
  };
  return (extensions.length > 0 ? ADDED.get(search, extensions, index) : undefined) ?? NO_MEMBERS;
}

const NO_MEMBERS = new Map<string, Entity[]>();

/** The direct bases of a type. */
export function basesOf(search: Search, type: Instance): Base[] {
  const bases: Base[] = [];
  for (const parts of [type.parts, extensionsOf(search, type)])
    for (const part of parts) if (part.bases) bases.push(...declaredBases(search, part, type));
  return bases;
}

const BASES = new Memo<Base[]>();

export function declaredBases(search: Search, part: Entity, type?: Instance): Base[] {
  const args = type?.args ?? [];
  const resolve = (): Base[] =>
    (part.bases ?? []).map(([relation, text]) => ({
      relation,
      value: resolveType(search, text, headOf(part), bind(part, args)),
    }));
  if (!part.bases) return [];
  return args.length > 0 ? search.deeper(resolve) : (BASES.get(search, part, resolve) ?? []);
}

/** A type and all its bases, once each, in the order in which members are looked for. */
export function* lineage(search: Search, value: Value): Generator<Instance | Foreign> {
  const seen = new Set<Entity>();
  const pending = [value];
  const implemented: Value[] = [];
  while (pending.length + implemented.length > 0) {
    search.step();
    const type = pending.length > 0 ? pending.shift() : implemented.shift();
    if (type?.kind === 'union') pending.push(...type.options);
    if (type?.kind === 'foreign') yield type;
    if (type?.kind !== 'instance' || seen.has(type.parts[0])) continue;
    const [entity] = type.parts;
    // A base that several share comes after the last of them, which may override it.
    if (!entity.unit.rules.prefersShallow && pending.some((other) => descends(search, other, entity)))
      continue;
    seen.add(entity);
    yield type;
    const inherited: Value[] = [];
    for (const base of basesOf(search, type))
      (base.relation === 'implements' ? implemented : inherited).push(base.value);
    pending.splice(entity.unit.rules.prefersShallow ? pending.length : 0, 0, ...inherited);
    // Go's `type Handlers []Handler` has the elements of the type that it is made from.
    const underlying =
      entity.kind === 'class' && entity.type && resolveType(search, entity.type, headOf(entity));
    if (underlying && underlying.kind === 'foreign') pending.push(underlying);
  }
}

function descends(search: Search, value: Value, base: Entity): boolean {
  const isBase = (type: Instance | Foreign): boolean => type.kind === 'instance' && type.parts[0] === base;
  return search.deeper(() => [...lineage(search, value)].some(isBase));
}

/** The first thing that any type of a value's lineage gives. */
export function firstInLineage<T>(
  search: Search,
  value: Value,
  find: (type: Instance | Foreign) => T | undefined,
): T | undefined {
  return firstOf(lineage(search, value), find);
}
