import { PLUGIN_HASH_LENGTH, pluginHash } from '../../graph/content-hash';

/** Files and their hashes. The hashes are one string, which loads from the cache at no cost per file. */
export interface HashList {
  /** Sorted. */
  readonly paths: readonly string[];
  readonly hashes: string;
  /** By index, the few that are longer than the plugin's. */
  readonly longHashes: ReadonlyMap<number, string>;
}

export function listHashes(paths: readonly string[], hashes: readonly string[]): HashList {
  const longHashes = new Map<number, string>();
  hashes.forEach((hash, index) => hash.length > PLUGIN_HASH_LENGTH && longHashes.set(index, hash));
  return { paths, hashes: hashes.map(pluginHash).join(''), longHashes };
}

export function hashAt({ hashes, longHashes }: HashList, index: number): string {
  return longHashes.get(index) ?? hashes.slice(index * PLUGIN_HASH_LENGTH, (index + 1) * PLUGIN_HASH_LENGTH);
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
