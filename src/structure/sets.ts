/** The items by key, in the order in which the keys first occur. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The items that `pool` lacks. Each item of the pool stands for one item at most. */
export function missingFrom<T>(pool: readonly T[], items: readonly T[], keyOf: (item: T) => string): T[] {
  const left = groupBy(pool, keyOf);
  return items.filter((item) => left.get(keyOf(item))?.pop() === undefined);
}
