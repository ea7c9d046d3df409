// Lookups in lists that are sorted by code unit. For 50,000 paths, building a Set costs more than all
// the lookups that a check makes.

/** The index of the first item that does not sort before `wanted`. */
export function firstFrom<T extends string | number>(sorted: readonly T[], wanted: T): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? wanted) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function sortedIncludes(sorted: readonly string[], wanted: string): boolean {
  return sorted[firstFrom(sorted, wanted)] === wanted;
}

/** The items of one list that another lacks. */
export function sortedDifference(sorted: readonly string[], others: readonly string[]): string[] {
  let next = 0;
  return sorted.filter((item) => {
    if (others[next] !== item) next = firstFrom(others, item);
    if (others[next] !== item) return true;
    next++;
    return false;
  });
}
