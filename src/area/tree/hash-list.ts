const HASH_LENGTH = 64;

/** Files and their hashes. The hashes are one string, which loads from the cache at no cost per file. */
export interface HashList {
  /** Sorted. */
  readonly paths: readonly string[];
  readonly hashes: string;
}

export function hashAt({ hashes }: HashList, index: number): string {
  return hashes.slice(index * HASH_LENGTH, (index + 1) * HASH_LENGTH);
}

/** A list as the cache holds it: with its paths as one string too. */
export type Packed<T extends HashList> = Omit<T, 'paths'> & { readonly paths: string };

export function pack<T extends HashList>(list: T): Packed<T> {
  return { ...list, paths: list.paths.join('\0') };
}

export function unpack<T extends { readonly paths: string }>(
  packed: T,
): Omit<T, 'paths'> & { paths: string[] } {
  return { ...packed, paths: packed.paths === '' ? [] : packed.paths.split('\0') };
}
