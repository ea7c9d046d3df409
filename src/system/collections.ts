/** Groups items by key, in their order. An item without a key is left out. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | undefined): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item of each key. */
export function uniqueBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[] {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** A function that computes its value on the first call. */
export function lazy<T>(compute: () => T): () => T {
  let computed: { value: T } | undefined;
  return () => (computed ??= { value: compute() }).value;
}

/** The items that `pool` lacks. Each item of the pool stands for one item at most. */
export function missingFrom<T>(pool: readonly T[], items: readonly T[], keyOf: (item: T) => string): T[] {
  const left = groupBy(pool, keyOf);
  return items.filter((item) => left.get(keyOf(item))?.pop() === undefined);
}

/** A function that computes its value once for each object. The objects must never change. */
export function perObject<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const known = new WeakMap<K, { value: T }>();
  return (key) => {
    let computed = known.get(key);
    if (!computed) known.set(key, (computed = { value: compute(key) }));
    return computed.value;
  };
}

/** Two lists, less the items with which both start and those with which both end. */
export function withoutCommonEnds<T>(a: readonly T[], b: readonly T[]): [T[], T[]] {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < Math.min(endA, endB) && a[start] === b[start]) start++;
  while (start < Math.min(endA, endB) && a[endA - 1] === b[endB - 1]) {
    endA--;
    endB--;
  }
  return [a.slice(start, endA), b.slice(start, endB)];
}
