import {
  type Bases,
  ENTITY_KINDS,
  type EntityData,
  type EntityKind,
  type Term,
  type Trait,
} from '../references/references';
import type { Unit } from './unit';

/** Where a name is written, which decides what it means. */
export interface Place {
  readonly unit: Unit;
  readonly scope: Entity | undefined;
  readonly start: number;
  /** Set in the head of a type, where its members are not yet in scope. */
  readonly isHead?: true;
}

/** Anything that has a name or is a scope, locals included. Types are kept as they are written. */
export interface Entity extends Place {
  readonly kind: EntityKind;
  readonly name: string;
  /** For a variable, the end of its value: from there on its name means it. */
  readonly end: number;
  /** The index of the outline's innermost declaration around its name, or -1. */
  readonly holder: number;
  readonly value: Term;
  /** Its type, return type or bound. `#3` in it stands for the unnamed type that is entity 3. */
  readonly type: string | undefined;
  readonly trait: Trait | undefined;
  /** The type that it adds members to from outside, as a Go method or a Rust `impl` does. */
  readonly owner: string | undefined;
  readonly bases: Bases | undefined;
  /** What is declared in it, by name. */
  names: Map<string, Entity[]>;
  parameters: Entity[];
  generics: Entity[];
  /** The values that a function returns. */
  results: Entity[];
}

// Most entities hold nothing, so they share these until they do.
const NO_NAMES = new Map<string, Entity[]>();
const NONE: Entity[] = [];

export function createEntity(unit: Unit, data: EntityData): Entity {
  return {
    unit,
    kind: ENTITY_KINDS[data[0]] ?? 'scope',
    name: data[1],
    start: data[2],
    end: data[2] + data[3],
    scope: data[4] < 0 ? undefined : unit.entities[data[4]],
    holder: data[5],
    value: data[6] ?? null,
    type: data[7] ?? undefined,
    trait: data[8] ?? undefined,
    owner: data[9] ?? undefined,
    bases: data[10] ?? undefined,
    names: NO_NAMES,
    parameters: NONE,
    generics: NONE,
    results: NONE,
  };
}

export function addName(scope: Pick<Entity, 'names'> | undefined, entity: Entity): void {
  if (!scope || !entity.name) return;
  if (scope.names === NO_NAMES) scope.names = new Map();
  const group = scope.names.get(entity.name);
  if (group) group.push(entity);
  else scope.names.set(entity.name, [entity]);
}

export function addPart(
  scope: Entity | undefined,
  list: 'parameters' | 'generics' | 'results',
  part: Entity,
): void {
  if (scope?.[list] === NONE) scope[list] = [part];
  else scope?.[list].push(part);
}
