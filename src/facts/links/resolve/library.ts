import type { Search } from './search';
import { parseType, type Type } from './type-text';
import { type Foreign, foreign, type Value } from './values';

/** Members that stand for iterating over a value, indexing it and awaiting it. */
export const STEPS = { element: '#element', index: '#index', await: '#await' } as const;

/** Types by members' names. `T` and `U` are the container's type arguments. */
type Members = Readonly<Record<string, string>>;

const SEQUENCE: Members = {
  '#element #index __enter__ first last single': 'T',
  'get at pop shift next poll peek remove removeLast removeFirst getFirst getLast elementAt': '() => T',
  'find findLast firstWhere lastWhere singleWhere': '((T) => ?) => T',
  'filter where sort toSorted sorted': '((T, T) => ?) => T[]',
  'forEach map flatMap some every any anyMatch allMatch findIndex removeWhere removeIf listen':
    '((T) => ?) => ?',
  'slice concat reverse toList toSet values iterator stream iter iter_mut into_iter copy': '() => T[]',
  reversed: 'T[]',
};

const MAP: Members = {
  '#index': 'U',
  'get remove pop setdefault getOrDefault computeIfAbsent putIfAbsent': '() => U',
  values: '() => U[]',
  'keys keySet': '() => T[]',
  'items entries': '() => (T, U)[]',
  entrySet: '() => Entry<T, U>[]',
};

const TYPES: Readonly<Record<string, Members>> = {
  '[] Array ReadonlyArray List list ArrayList LinkedList MutableList IList IEnumerable Vec vector Seq':
    SEQUENCE,
  'Set set HashSet LinkedHashSet TreeSet Collection Sequence Queue Deque ArrayDeque deque': SEQUENCE,
  'Iterable Iterator IterableIterator AsyncIterable AsyncIterator Generator Stream': SEQUENCE,
  'Map WeakMap ReadonlyMap HashMap LinkedHashMap TreeMap ConcurrentMap ConcurrentHashMap': MAP,
  'Record dict Dict Mapping MutableMapping defaultdict Dictionary BTreeMap': MAP,
  'Entry MapEntry': { getKey: '() => T', getValue: '() => U', key: 'T', value: 'U' },
  'Promise PromiseLike Future Awaitable Task CompletableFuture': {
    '#await': 'T',
    then: '((T) => ?) => ?',
    'get join': '() => T',
  },
  'Option Result': { '#await': 'T', 'unwrap expect': '() => T' },
  'Supplier ThreadLocal AtomicReference WeakReference': { get: '() => T' },
  'Consumer Function Predicate': { '()': '(T) => U', apply: '(T) => U' },
  'Object String': { getClass: '() => Class', toString: '() => String' },
};

function spread<T>(table: Readonly<Record<string, T>>): [string, T][] {
  return Object.entries(table).flatMap(([names, value]) =>
    names.split(' ').map((name): [string, T] => [name, value]),
  );
}

const LIBRARY = new Map(spread(TYPES).map(([name, members]) => [name, new Map(spread(members))]));

/** A member of one of the standard libraries' containers, through which values of the area's types pass. */
export function findInLibrary(search: Search, type: Foreign, name: string): Value {
  const text = LIBRARY.get(type.name)?.get(name);
  const build = ({ name: written, args }: Type): Value => {
    search.step();
    if (written === 'T' || written === 'U') return type.args[written === 'T' ? 0 : 1]?.();
    return written === '?'
      ? undefined
      : foreign(
          written,
          args.map((arg) => () => build(arg)),
        );
  };
  return text === undefined ? undefined : build(parseType(text));
}
