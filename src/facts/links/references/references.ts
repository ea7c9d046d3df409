import { isObject } from '../../../system/json';

/** What one file names and calls, with all that its own text says about types. Plain data. */
export interface References {
  /** In source order, each scope before what it holds. */
  readonly entities: readonly EntityData[];
  /** Each call after those that it is made of. */
  readonly calls: readonly CallData[];
  /** For each declaration of the outline, the index of the one that holds it, or -1. */
  readonly outer: readonly number[];
}

/** The kinds of entity whose members are reached with a dot. */
export const TYPE_KINDS = ['class', 'interface', 'object'] as const;
export const FUNCTION_KINDS = ['function', 'constructor', 'getter'] as const;
/** The kinds that hold other entities. */
export const SCOPE_KINDS = [
  ...TYPE_KINDS,
  ...FUNCTION_KINDS,
  'namespace',
  'extension',
  'alias',
  'scope',
  'narrowing',
] as const;
export const DATA_KINDS = ['variable', 'parameter', 'field', 'property', 'result', 'export'] as const;
export const ENTITY_KINDS = [...SCOPE_KINDS, ...DATA_KINDS, 'generic'] as const;

/** docs/calls.md explains each kind. */
export type EntityKind = (typeof ENTITY_KINDS)[number];

/** `base` is for languages that write both of the others alike. */
export const RELATIONS = ['extends', 'implements', 'base'] as const;
export type Relation = (typeof RELATIONS)[number];

/** Anything that has a name or is a scope, locals included. Types are kept as they are written. */
export interface EntityData {
  readonly kind: EntityKind;
  readonly name: string;
  readonly start: number;
  /** For a variable, the end of its value: from there on its name means it. */
  readonly end: number;
  /** The index of the entity around it, or -1. */
  readonly scope: number;
  /** The index of the outline's innermost declaration around its name, or -1. */
  readonly holder: number;
  /** Its type, return type or bound. `#3` in it stands for the unnamed type that is entity 3. */
  readonly type?: string;
  readonly value?: Term;
  /** The type that it adds members to from outside, as a Go method or a Rust `impl` does. */
  readonly owner?: string;
  readonly bases?: readonly (readonly [Relation, string])[];
  readonly trait?: Trait;
}

/** A parameter may be `optional` or take the `rest`; an `unbound` function has a `this` of its own. */
export const TRAITS = ['optional', 'rest', 'unbound'] as const;
export type Trait = (typeof TRAITS)[number];

export type CallData = readonly [
  callee: Term,
  args: readonly Term[],
  start: number,
  scope: number,
  holder: number,
  typeArguments?: string,
];

/** An expression, as far as it bears on types: a name, the index of a call, a form, or null for any other. */
export type Term =
  | null
  | string
  | number
  | readonly ['member', Term, string]
  | readonly ['entity', number]
  | readonly ['typed' | 'new' | 'module', string]
  | readonly ['await' | 'enter' | 'element' | 'index', Term]
  | readonly ['item' | 'result', Term, number]
  | readonly ['either' | 'tuple' | 'list', readonly Term[]];

/** The name of a constructor that has none of its own. */
export const CONSTRUCTOR = '#new';

/** One string takes a fraction of the objects' memory, and is quick to store. */
export function packReferences(references: References): string {
  return JSON.stringify(references);
}

export function unpackReferences(packed: string): References {
  const value: unknown = packed && JSON.parse(packed);
  return isReferences(value) ? value : { entities: [], calls: [], outer: [] };
}

function isReferences(value: unknown): value is References {
  return isObject(value) && 'entities' in value;
}
