import { lazy } from '../../../system/collections';
import type { Term } from '../references/references';
import { awaited, declaredValue, dereference, evaluate, inferredValue, refer } from './expressions';
import { findConstructors, findMember, firstInLineage } from './members';
import { selfIn } from './names';
import { inferBindings, rankOverloads } from './overloads';
import { Memo, type Search } from './search';
import { bind, findPath, instantiate, parsed, resolveType } from './types';
import { type Call, enclosing, type Entity, hasMembers, headOf, isData, isFunction, isType } from './unit';
import {
  type Bindings,
  firstOf,
  type Foreign,
  type Instance,
  type Later,
  named,
  type Named,
  NO_BINDINGS,
  type Value,
} from './values';

/** The member that makes a value callable. */
const CALL = '()';

export interface Resolution {
  /** What is called, if the area declares it. */
  readonly target: () => Entity | undefined;
  readonly result: Later;
  /** The values that the callee may expect at a position, the likeliest first. */
  readonly expects: (position: number) => Iterable<Value>;
}

const CALLS = new Memo<Resolution | undefined>();

export function resolveCall(search: Search, call: Call): Resolution | undefined {
  return CALLS.get(search, call, () => {
    let callee = refer(search, call.callee, call, 'callee');
    if (typeof call.callee === 'object' && call.callee?.[0] === 'new') {
      // In Dart, what follows `new` may be a named constructor.
      const constructor = findPath(search, call.callee[1], call, 'callee');
      if (constructor?.kind !== 'named' || constructor.entities[0].kind !== 'constructor')
        return construct(search, call, callee);
      callee = constructor;
    }
    if (!callee) return undefined;
    const value = dereference(search, callee);
    const isClass = value?.kind === 'named' && isType(value.entities[0]);
    const type = isClass ? instantiate(search, value, typeArguments(search, call)) : undefined;
    // Where types have no constructors, this is a conversion.
    if (isClass && call.unit.rules.constructs === 'nothing') return { ...UNRESOLVED, result: () => type };
    if (isClass) return construct(search, call, type);
    const resolution = invoke(search, call, findSignatures(search, value));
    const isDirect =
      callee.kind === 'named' && isFunction(callee.entities[0]) && callee.entities[0].kind !== 'getter';
    return isDirect ? resolution : { ...resolution, target: () => findTarget(search, callee) };
  });
}

const UNRESOLVED: Resolution = { target: () => undefined, result: () => undefined, expects: () => [] };

function isForm(term: Term | undefined, form: string): boolean {
  return typeof term === 'object' && term?.[0] === form;
}

/** The declaration that a name stands for when it is called, through any other names for it. */
export function findTarget(search: Search, callee: Value): Entity | undefined {
  if (callee?.kind === 'module')
    return search.deeper(() => findTarget(search, callee.find('default', 'callee')));
  if (callee?.kind !== 'named') return undefined;
  const [entity] = callee.entities;
  if (!isData(entity)) return entity.kind === 'getter' || entity.kind === 'generic' ? undefined : entity;
  const { kind, unit, holder, name, type, value } = entity;
  if (kind === 'parameter' || kind === 'property' || kind === 'narrowing') return undefined;
  const isAlias = !type && (typeof value === 'string' || isForm(value, 'member') || isForm(value, 'module'));
  const aliased = isAlias
    ? search.deeper(() => findTarget(search, refer(search, value, entity, 'callee')))
    : undefined;
  const isDeclared = unit.rules.callsData && unit.outline.declarations[holder]?.name === name;
  return aliased ?? (isDeclared || isForm(value, 'entity') ? entity : undefined);
}

function construct(search: Search, call: Call, type: Value): Resolution {
  if (type?.kind !== 'instance') return { ...UNRESOLVED, result: () => type };
  const [entity] = type.parts;
  const constructors = named(findConstructors(search, type), bind(entity, type.args));
  const { target, expects } = invoke(search, call, constructors);
  const isPrecise = entity.unit.rules.constructs === 'constructor';
  return { target: () => (isPrecise ? target() : undefined) ?? entity, result: () => type, expects };
}

/** The functions, or the type of function, that calling a value comes down to. */
function findSignatures(search: Search, value: Value): Named | Foreign | undefined {
  if (value?.kind === 'named') return isFunction(value.entities[0]) ? value : undefined;
  if (value?.kind === 'union') return firstOf(value.options, (option) => findSignatures(search, option));
  if (value?.kind === 'module')
    return search.deeper(() => findSignatures(search, dereference(search, value.find('default', 'callee'))));
  const called = findMember(search, value, CALL, 'callee');
  if (called?.kind === 'named' || called?.kind === 'foreign') return called;
  return firstInLineage(search, value, (type) =>
    type.kind === 'foreign' ? (type.name === '=>' ? type : undefined) : onlyMethod(type),
  );
}

/** A Java lambda stands for the one method of an interface. */
function onlyMethod({ parts: [type], args }: Instance): Named | undefined {
  if (type.kind !== 'interface' || !type.unit.rules.hasMethodsApart) return undefined;
  const methods = [...type.names.values()].flat().filter(isFunction);
  return methods.length === 1 ? named(methods, bind(type, args)) : undefined;
}

function invoke(search: Search, call: Call, signatures: Named | Foreign | undefined): Resolution {
  if (!signatures) return UNRESOLVED;
  if (signatures.kind === 'foreign') {
    const [result = () => undefined, ...parameters] = signatures.args;
    return { ...UNRESOLVED, result, expects: (position) => [parameters[position]?.()] };
  }
  const args = call.args.map((term) => lazy(() => evaluate(search, term, call)));
  const ranked = lazy(() => rankOverloads(search, signatures, args));
  const bindingsFor = (chosen: Entity): Bindings =>
    bind(chosen, typeArguments(search, call), inferBindings(search, chosen, args, signatures.bindings));
  return {
    // Where overloads are only signatures, the last declaration has the code.
    target: () => (call.unit.rules.hasOverloads ? ranked()[0] : signatures.entities.at(-1)),
    result: lazy(() => {
      const [chosen] = ranked();
      return chosen && resultOf(search, chosen, bindingsFor(chosen));
    }),
    *expects(position) {
      const arg = call.args[position];
      const label = typeof arg === 'object' && arg?.[0] === 'labelled' ? arg[2] : undefined;
      for (const chosen of ranked()) {
        const index = label ? chosen.parameters.findIndex(({ name }) => name === label) : position;
        yield parameterValue(search, chosen, index, bindingsFor(chosen));
      }
    },
  };
}

function typeArguments(search: Search, call: Call): Later[] {
  if (!call.typeArguments) return [];
  return parsed(search, `_${call.typeArguments}`).args.map((type) =>
    lazy(() => resolveType(search, type, call)),
  );
}

const RESULTS = new Memo<Value>();

/** What a function returns: what it declares, or else the first of its results that is known. */
export function resultOf(search: Search, entity: Entity, bindings: Bindings): Value {
  if (entity.kind === 'constructor') return entity.scope && selfIn(search, entity.scope);
  // Python's older spelling of `Self`: `def __enter__(self: T) -> T`.
  const [first] = entity.parameters;
  if (entity.type && first?.name === 'self' && first.type === entity.type) return bindings.get('this')?.();
  if (entity.type) return resolveType(search, entity.type, headOf(entity), bindings);
  return RESULTS.get(
    search,
    entity,
    () =>
      evaluate(search, entity.value, { ...headOf(entity), start: entity.end }) ??
      firstOf(entity.results, (result) => inferredValue(search, result)),
  );
}

function parameterValue(search: Search, { parameters }: Entity, position: number, bindings: Bindings): Value {
  const index = Math.min(position, parameters.length - 1);
  const parameter = parameters[index];
  const value =
    parameter &&
    (parameter.type
      ? declaredValue(search, parameter, bindings)
      : evaluate(search, parameter.value, parameter));
  if (parameter?.trait !== 'rest') return index === position ? value : undefined;
  if (value?.kind !== 'foreign') return undefined;
  const item = value.args[value.name === '()' ? Math.min(position - index, value.args.length - 1) : 0]?.();
  return item?.kind === 'foreign' && item.name === '[]' && value.name === '()' ? item.args[0]?.() : item;
}

/** The type of a parameter that has none written, from where its function is passed or assigned. */
export function expectedParameter(search: Search, parameter: Entity): Value {
  const { scope } = parameter;
  if (!scope) return undefined;
  const position = scope.parameters.indexOf(parameter);
  return firstOf(expectedTypes(search, scope), (expected) => {
    const signatures = findSignatures(search, expected);
    if (signatures?.kind !== 'named') return signatures?.args[position + 1]?.();
    return parameterValue(search, signatures.entities[0], position, signatures.bindings);
  });
}

/** The types that the code around a function or an object expects it to have. */
function* expectedTypes(search: Search, entity: Entity): Generator<Value> {
  search.step();
  const use = entity.unit.uses().get(entity) ?? { entity };
  if ('call' in use) {
    yield* resolveCall(search, use.call)?.expects(use.position) ?? [];
    return;
  }
  const { kind, name, scope, type } = use.entity;
  const returning = kind === 'result' ? enclosing(scope, isFunction) : use.entity;
  if (returning !== entity && returning && isFunction(returning)) {
    if (returning.type) yield awaited(search, resultOf(search, returning, NO_BINDINGS));
  } else if (type && use.entity !== entity) {
    yield declaredValue(search, use.entity, NO_BINDINGS);
  } else if (scope && hasMembers(scope) && !scope.name) {
    for (const whole of expectedTypes(search, scope))
      yield dereference(search, findMember(search, whole, name, 'value'));
  }
}
