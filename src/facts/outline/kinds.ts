import type { Declaration, DeclarationKind } from './outline';

type Family = 'callable' | 'type' | 'scope' | 'data';

const FAMILIES: Readonly<Record<DeclarationKind, Family>> = {
  function: 'callable',
  method: 'callable',
  constructor: 'callable',
  macro: 'callable',
  class: 'type',
  interface: 'type',
  trait: 'type',
  struct: 'type',
  enum: 'type',
  type: 'type',
  object: 'type',
  module: 'type',
  extension: 'scope',
  implementation: 'scope',
  namespace: 'scope',
  invocation: 'scope',
  field: 'data',
  member: 'data',
  constant: 'data',
  variable: 'data',
};

type Kinded = Pick<Declaration, 'kind'>;

export function isDeclarationKind(name: string): name is DeclarationKind {
  return Object.hasOwn(FAMILIES, name);
}

/** Whether it can be a `function:` node of a graph. */
export function isCallable({ kind }: Kinded): boolean {
  return FAMILIES[kind] === 'callable';
}

/** Whether it can be a `class:` node of a graph. */
export function isTypeLike({ kind }: Kinded): boolean {
  return FAMILIES[kind] === 'type';
}

export function isData({ kind }: Kinded): boolean {
  return FAMILIES[kind] === 'data';
}

/** The name with its owner, as in `Pool.acquire`. */
export function qualifiedName({ owner, name }: Pick<Declaration, 'owner' | 'name'>): string {
  return owner ? `${owner}.${name}` : name;
}
