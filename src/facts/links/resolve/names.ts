import { basesOf, findMember } from './members';
import { Memo, type Search } from './search';
import { resolveType } from './types';
import { type Entity, findReceiver, hasMembers, headOf, type Place, type Unit } from './unit';
import { choose, firstOf, instance, named, type Value, type Want } from './values';

const OUTER_NAMES = new Memo<Value>();

/** What a bare name means at a place: the scopes around it decide, then the language's rules. */
export function findName(search: Search, name: string, place: Place, want: Want): Value {
  const { unit } = place;
  const { rules } = unit;
  const keyword = rules.keywords.get(name);
  if (keyword) return findKeyword(search, keyword, place);
  for (let scope = place.scope; scope; scope = scope.scope) {
    search.step();
    const isHead = place.isHead && scope === place.scope;
    const found = findInScope(search, scope, name, place, want, isHead ?? false);
    if (found) return found;
  }
  const own = unit.names.get(name);
  const isScript = rules.isDynamic && own?.at(-1)?.kind === 'variable' && !place.scope;
  return (
    choose(isScript ? visibleAt(own, place) : own, want) ??
    OUTER_NAMES.get(search, `${want} ${name} ${unit.source.path}`, () =>
      rules.findOutside(search, unit, name, want),
    )
  );
}

/** What a name means at the end of a file, and so to those that import it. */
export function findInFile(search: Search, unit: Unit | undefined, name: string, want: Want): Value {
  return unit && findName(search, name, { unit, scope: undefined, start: Infinity }, want);
}

function findInScope(
  search: Search,
  scope: Entity,
  name: string,
  place: Place,
  want: Want,
  isHead: boolean,
): Value {
  const group = scope.names.get(name);
  if (!group && !scope.unit.rules.hasImplicitThis) return undefined;
  const isType = hasMembers(scope) || scope.kind === 'extension';
  const own = isType ? group?.filter(({ kind }) => kind === 'generic') : visibleAt(group, place);
  const found = choose(own, want);
  if (found || isHead || !scope.unit.rules.hasImplicitThis) return found;
  const member =
    isType || scope.owner || scope.kind === 'namespace'
      ? findMember(search, selfIn(search, scope), name, want)
      : undefined;
  if (member?.kind === 'named' && member.entities[0].kind === 'constructor') return undefined;
  return member ?? (isType ? choose(group, want) : undefined);
}

/** Of several variables of one name, the last that is declared before the place is meant. */
function visibleAt(group: readonly Entity[] | undefined, place: Place): readonly Entity[] | undefined {
  if (group?.at(-1)?.kind !== 'variable') return group;
  let [low, high] = [0, group.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((group[middle]?.end ?? 0) <= place.start) low = middle + 1;
    else high = middle;
  }
  const [first, last] = [group.slice(0, 1), group.slice(Math.max(0, low - 1), low)];
  if (!place.unit.rules.isDynamic) return last;
  // An assignment does not undo the type that the name was declared with.
  return low === 0 || first[0]?.type ? [...last, ...first] : last;
}

function findKeyword(search: Search, keyword: 'this' | 'class' | 'super', place: Place): Value {
  const scope = findReceiver(place.scope);
  const self = scope && selfIn(search, scope);
  if (keyword === 'this') return self;
  if (self?.kind !== 'instance') return undefined;
  if (keyword === 'class') return named(self.parts);
  const bases = basesOf(search, self).filter(({ relation }) => relation !== 'implements');
  // To call several bases, as `super()` does, is to call the first.
  const find = (name: string, want: Want): Value =>
    name === 'default'
      ? bases[0]?.value
      : firstOf(bases, ({ value }) => findMember(search, value, name, want));
  return bases.length > 1 ? { kind: 'module', find } : bases[0]?.value;
}

/** The value of `this` in a type, or in what adds members to one. */
export function selfIn(search: Search, scope: Entity): Value {
  if (scope.owner) return resolveType(search, scope.owner, headOf(scope));
  return instance(withOtherParts(search, [scope]));
}

const PARTS = new Memo<readonly Entity[]>();

/** All declarations of a type, where a language lets one be spread over several files. */
export function withOtherParts(search: Search, known: readonly Entity[]): readonly Entity[] {
  const [first] = known;
  const find = first?.name ? first.unit.rules.findOtherParts : undefined;
  const others = first && find && PARTS.get(search, first, () => find(search, first));
  return others?.length ? [...new Set([...others, ...known])] : known;
}
