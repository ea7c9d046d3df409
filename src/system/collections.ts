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
