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

export type Bases = readonly (readonly [Relation, string])[];

/** An `Entity` (resolve/entity.ts), with indexes for its kind and its scope. Nulls at its end are left off. */
export type EntityData = readonly [
  kind: number,
  name: string,
  start: number,
  length: number,
  scope: number,
  holder: number,
  value?: Term,
  type?: string | null,
  trait?: Trait | null,
  owner?: string | null,
  bases?: Bases | null,
];

/**
 * A parameter may be `optional` or take the `rest`. An `unbound` function has a `this` of its own, and a
 * `private` one is not inherited.
 */
export const TRAITS = ['optional', 'rest', 'unbound', 'private'] as const;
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
  | readonly ['member' | 'labelled', Term, string]
  | readonly ['entity', number]
  | readonly ['typed' | 'new' | 'module', string]
  | readonly ['await' | 'enter' | 'element' | 'index', Term]
  | readonly ['item' | 'result', Term, number]
  | readonly ['either' | 'tuple' | 'list', readonly Term[]];

/** The value of an argument that may be given by name. */
export function withoutLabel(term: Term): Term {
  return typeof term === 'object' && term?.[0] === 'labelled' ? term[1] : term;
}

/** The name of a constructor that has none of its own. */
export const CONSTRUCTOR = '#new';

/** One string takes a fraction of the objects' memory, and is quick to store. Each part has a line. */
export function packReferences({ entities, calls, outer }: References): string {
  return [entities, outer, calls].map((part) => JSON.stringify(part)).join('\n');
}

/** Of most files that a search passes through, it needs no calls. */
export function unpackReferences<Part extends keyof References>(
  packed: string,
  part: Part,
): References[Part] | [] {
  const line = packed.split('\n')[['entities', 'outer', 'calls'].indexOf(part)];
  const value: unknown = line && JSON.parse(line);
  const isPart = (list: unknown): list is References[Part] => Array.isArray(list);
  return isPart(value) ? value : [];
}
