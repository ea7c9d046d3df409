import { groupBy, lazy } from '../../../system/collections';
import type { Declaration, Import, Outline } from '../../outline/outline';
import type { Source } from '../../source';
import type { Rules } from '../languages/rules';
import {
  DATA_KINDS,
  FUNCTION_KINDS,
  type Term,
  TYPE_KINDS,
  unpackReferences,
  withoutLabel,
} from '../references/references';
import { addName, addPart, createEntity, type Entity, type Place } from './entity';
import { parseType } from './type-text';

export type { Entity, Place };

export interface Call extends Place {
  readonly callee: Term;
  readonly args: readonly Term[];
  readonly holder: number;
  readonly typeArguments: string | undefined;
}

/** Where a function or an object is written: as an argument, or as the value of an entity. */
export type Use = { readonly call: Call; readonly position: number } | { readonly entity: Entity };

const isAmong =
  (kinds: readonly string[]) =>
  (entity: Entity | undefined): boolean =>
    entity !== undefined && kinds.includes(entity.kind);

export const hasMembers = isAmong(TYPE_KINDS);
export const isFunction = isAmong(FUNCTION_KINDS);
export const isData = isAmong([...DATA_KINDS, 'narrowing']);
export const isType = isAmong([...TYPE_KINDS, 'alias', 'generic', 'namespace']);

/** One file's references, unpacked and indexed. */
export class Unit {
  readonly entities: Entity[] = [];
  readonly calls = lazy(() => this.unpackCalls());
  /** What is declared at the top level. */
  readonly names = new Map<string, Entity[]>();
  /** What export statements name. */
  readonly exports = new Map<string, Entity[]>();
  /** The entities that add members to a type from outside, by the type's last name. */
  readonly extensions: ReadonlyMap<string, readonly Entity[]>;
  readonly uses = lazy(() => this.findUses());
  readonly exportedNames = lazy(() => new Set(this.outline.exports));
  /** By the name that this file gives each; `*` for those that take all names. */
  readonly imported = lazy(() => groupBy(this.outline.imports.flatMap(listTaken), ({ alias }) => alias));
  private readonly outer: readonly number[];

  constructor(
    readonly source: Source,
    readonly outline: Outline,
    readonly rules: Rules,
  ) {
    this.outer = unpackReferences(outline.references, 'outer');
    for (const data of unpackReferences(outline.references, 'entities'))
      this.declare(createEntity(this, data));
    this.extensions = groupBy(
      this.entities.filter(({ owner }) => owner),
      ({ owner }) => owner && parseType(owner).name.replace(/.*\./, ''),
    );
  }

  /** A declaration of the outline and those around it, innermost first. */
  holders(index: number): Declaration[] {
    const holders: Declaration[] = [];
    for (let at = index; at >= 0; at = this.outer[at] ?? -1)
      holders.push(...this.outline.declarations.slice(at, at + 1));
    return holders;
  }

  placeAt(offset: number): Place {
    const isAround = (entity: Entity): boolean =>
      entity.start <= offset && offset < entity.end && (entity.kind === 'narrowing' || !isData(entity));
    return { unit: this, scope: this.entities.findLast(isAround), start: offset };
  }

  private declare(entity: Entity): void {
    const { kind, scope } = entity;
    this.entities.push(entity);
    if (kind === 'parameter') addPart(scope, 'parameters', entity);
    if (kind === 'generic') addPart(scope, 'generics', entity);
    if (kind === 'result') addPart(enclosing(scope, isFunction), 'results', entity);
    if (kind === 'export') addName({ names: this.exports }, entity);
    else if (kind === 'narrowing') addName(entity, entity);
    else if (kind === 'property') addName(findReceiver(scope), entity);
    else if (entity.owner === undefined) addName(scope ?? this, entity);
  }

  private unpackCalls(): readonly Call[] {
    return unpackReferences(this.outline.references, 'calls').map((data) => ({
      unit: this,
      callee: data[0],
      args: data[1],
      start: data[2],
      scope: data[3] < 0 ? undefined : this.entities[data[3]],
      holder: data[4],
      typeArguments: data[5],
    }));
  }

  private findUses(): Map<Entity | undefined, Use> {
    const uses = new Map<Entity | undefined, Use>();
    const note = (term: Term | undefined, use: Use): void => {
      if (typeof term === 'object' && term?.[0] === 'entity') uses.set(this.entities[term[1]], use);
    };
    for (const call of this.calls())
      call.args.forEach((term, position) => note(withoutLabel(term), { call, position }));
    for (const entity of this.entities) note(entity.value, { entity });
    return uses;
  }
}

function listTaken(from: Import): { from: Import; name: string; alias: string }[] {
  return from.specifiers.map((name, index) => ({ from, name, alias: from.localNames[index] ?? name }));
}

/** The innermost scope that passes a test, starting with the given one. */
export function enclosing(scope: Entity | undefined, test: (entity: Entity) => boolean): Entity | undefined {
  let found = scope;
  while (found && !test(found)) found = found.scope;
  return found;
}

/** The place of an entity's own head, where its type parameters are in scope. */
export function headOf(entity: Entity): Place {
  return { unit: entity.unit, scope: entity, start: entity.start, isHead: true };
}

/** The type, or what adds members to one, that `this` stands for in a scope. */
export function findReceiver(scope: Entity | undefined): Entity | undefined {
  const found = enclosing(
    scope,
    (around) =>
      (hasMembers(around) && around.kind !== 'object') || !!around.owner || around.trait === 'unbound',
  );
  if (found?.trait !== 'unbound' || found.owner) return found;
  return hasMembers(found.scope) ? found.scope : undefined;
}
