import { lazy } from '../../../system/collections';
import type { Term } from '../references/references';
import { expectedParameter, resolveCall, resultOf } from './calls';
import { STEPS } from './library';
import { findMember } from './members';
import { findName } from './names';
import { Memo, type Search } from './search';
import { resolveType } from './types';
import { type Entity, isData, type Place } from './unit';
import { type Bindings, firstOf, foreign, instance, named, union, type Value, type Want } from './values';

/** The value of an expression. */
export function evaluate(search: Search, term: Term, place: Place): Value {
  return dereference(search, refer(search, term, place, 'value'));
}

/** Like `evaluate`, but a variable stays the variable and is not replaced with its value. */
export function refer(search: Search, term: Term, place: Place, want: Want): Value {
  if (term === null) return undefined;
  if (typeof term === 'string') return findName(search, term, place, want);
  const { unit } = place;
  if (typeof term === 'number') {
    const call = unit.calls()[term];
    return call && resolveCall(search, call)?.result();
  }
  const valueOf = (operand: Term): Value => evaluate(search, operand, place);
  switch (term[0]) {
    case 'member':
      return findMember(search, valueOf(term[1]), term[2], want);
    case 'labelled':
      return refer(search, term[1], place, want);
    case 'entity': {
      const entity = unit.entities[term[1]];
      return entity && (entity.kind === 'object' ? instance([entity]) : named([entity]));
    }
    case 'typed':
    case 'new':
      return resolveType(search, term[1], place);
    case 'module':
      return unit.rules.openModule?.(search, unit, term[1]);
    case 'await':
      return awaited(search, valueOf(term[1]));
    case 'enter': {
      const manager = valueOf(term[1]);
      const enter = firstOf(['__enter__', '__aenter__'], (name) =>
        findMember(search, manager, name, 'callee'),
      );
      return enter?.kind === 'named' ? resultOf(search, enter.entities[0], enter.bindings) : enter;
    }
    case 'element':
    case 'index':
      return dereference(search, findMember(search, valueOf(term[1]), STEPS[term[0]], 'value'));
    case 'item':
    case 'result': {
      const whole = valueOf(term[1]);
      if (whole?.kind === 'foreign' && ['()', 'tuple', 'Tuple'].includes(whole.name))
        return whole.args[term[2]]?.();
      if (term[0] === 'item') return findMember(search, whole, STEPS.element, 'value');
      // As in Go's `value, ok := cache[key]`.
      return term[2] === 0 ? whole : undefined;
    }
    case 'either':
      return union(term[1].map(valueOf));
    case 'tuple':
    case 'list':
      return foreign(
        term[0] === 'list' ? '[]' : '()',
        term[1].map((item) => lazy(() => valueOf(item))),
      );
  }
}

export function awaited(search: Search, value: Value): Value {
  if (value?.kind === 'union') return union(value.options.map((option) => awaited(search, option)));
  return (value?.kind === 'foreign' ? findMember(search, value, STEPS.await, 'value') : undefined) ?? value;
}

/** The value that a variable holds, or a getter gives. Any other value stays as it is. */
export function dereference(search: Search, value: Value): Value {
  if (value?.kind !== 'named') return value;
  const { entities, bindings } = value;
  const getter = entities.find(({ kind }) => kind === 'getter');
  if (getter) return resultOf(search, getter, bindings);
  if (!isData(entities[0])) return value;
  const typed = entities.find(({ type }) => type);
  return typed
    ? declaredValue(search, typed, bindings)
    : firstOf(entities, (entity) => inferredValue(search, entity));
}

export function declaredValue(search: Search, entity: Entity, bindings: Bindings): Value {
  return entity.type ? resolveType(search, entity.type, entity, bindings) : undefined;
}

const INFERRED = new Memo<Value>();

export function inferredValue(search: Search, entity: Entity): Value {
  return INFERRED.get(search, entity, () => {
    const expected = entity.kind === 'parameter' ? expectedParameter(search, entity) : undefined;
    return expected ?? evaluate(search, entity.value, entity);
  });
}
