import { isObject, type JsonObject, objectsOf, stringsOf, textOf } from '../system/json';
import { cleanPath, pathKey } from '../system/paths';
import { isHash, pluginHash } from './content-hash';
import type { Signatures } from './signatures';

/** One file's fingerprint. */
export interface StoreEntry {
  /** Undefined if the entry holds no usable hash. */
  readonly hash: string | undefined;
  /** The entry as it was written. */
  readonly raw: JsonObject | string;
}

/** The version of the plugin's formats that new files get. */
export const FORMAT_VERSION = '1.0.0';

/** `fingerprints.json`: which text of each file the graph describes. */
export class Store {
  readonly entries = new Map<string, StoreEntry>();
  /** Files that the graph ought to cover and does not. */
  readonly pending: readonly string[];
  private spellings: Map<string, string> | undefined;

  constructor(readonly raw: JsonObject) {
    // An entry at the top level was patched in later than its counterpart under `files`, so it is read last.
    for (const holder of [filesOf(raw), raw]) {
      for (const key of Object.keys(holder)) {
        const entry = entryAt(holder, key, holder === raw);
        const file = entry && cleanPath(key);
        if (file) this.entries.set(file, entry);
      }
    }
    this.pending = stringsOf(raw.pending).flatMap((file) => cleanPath(file) ?? []);
  }

  /** A file's entry, under either spelling of its name. */
  get(file: string): StoreEntry | undefined {
    return this.entries.get(this.spellingOf(file));
  }

  /**
   * A copy with these entries set, or removed where the value is null. Every other entry stays as it
   * was written, in its place.
   */
  patched(changes: ReadonlyMap<string, JsonObject | null>, pending: readonly string[]): Store {
    const wanted = new Map([...changes].map(([file, entry]) => [this.spellingOf(file), entry]));
    const placed = new Set<string>();
    const patch = (holder: JsonObject): [string, unknown][] =>
      Object.entries(holder).flatMap(([key, value]): [string, unknown][] => {
        const file = entryAt(holder, key, holder === this.raw) && cleanPath(key);
        if (!file || !wanted.has(file)) return [[key, value]];
        const entry = wanted.get(file);
        // The plugin reads only `files`, so that is where a changed entry goes.
        if (entry === null || holder === this.raw) return [];
        placed.add(file);
        return [[key, entry]];
      });

    const kept = patch(filesOf(this.raw));
    const added = [...wanted].filter(([file, entry]) => entry !== null && !placed.has(file));
    const raw = Object.fromEntries(patch(this.raw));
    raw.files = Object.fromEntries(insertSorted(kept, added));
    if (pending.length > 0) raw.pending = [...new Set(pending)].sort();
    else delete raw.pending;
    return new Store(raw);
  }

  private spellingOf(file: string): string {
    if (this.entries.has(file)) return file;
    this.spellings ??= new Map([...this.entries.keys()].map((known) => [pathKey(known), known]));
    return this.spellings.get(pathKey(file)) ?? file;
  }
}

export function emptyStore(): Store {
  return new Store({
    version: FORMAT_VERSION,
    gitCommitHash: '',
    generatedAt: new Date().toISOString(),
    files: {},
  });
}

/** An entry as it reads under a path. Where there was only a hash, it records no more. */
export function adoptEntry(file: string, hash: string, raw: unknown): JsonObject {
  return isObject(raw) && parseEntry(raw).hash === hash
    ? { ...raw, ...('filePath' in raw && { filePath: file }) }
    : newEntry(file, hash, 0);
}

/** Whether an entry was made from a hash alone. It then counts 0 lines, where even an empty text has 1. */
export function isMereHash(entry: StoreEntry | undefined): boolean {
  return isObject(entry?.raw) && entry.raw.totalLines === 0;
}

export function parseEntry(raw: JsonObject): StoreEntry {
  const hash = asHash(raw.contentHash) ?? asHash(raw.sha256) ?? asHash(raw.hash);
  // Someone may have renewed the plugin's hash, and left ours.
  const { exactHash } = raw;
  return { hash: isHash(exactHash) && pluginHash(exactHash) === hash ? exactHash : hash, raw };
}

/** The store with these files' exact hashes beside the plugin's. */
export function withExactHashes(store: Store, hashes: ReadonlyMap<string, string>): Store {
  const entries = [...hashes].flatMap(([file, hash]) => {
    const entry = store.get(file);
    if (entry?.hash !== pluginHash(hash)) return [];
    return [[file, { ...adoptEntry(file, entry.hash, entry.raw), exactHash: hash }] as const];
  });
  return entries.length > 0 ? store.patched(new Map(entries), store.pending) : store;
}

/** A new entry in the plugin's shape. */
export function newEntry(
  file: string,
  hash: string,
  totalLines: number,
  signatures?: Signatures,
): JsonObject {
  return {
    filePath: file,
    contentHash: pluginHash(hash),
    ...(pluginHash(hash) !== hash && { exactHash: hash }),
    functions: signatures?.functions ?? [],
    classes: signatures?.classes ?? [],
    imports: signatures?.imports ?? [],
    exports: signatures?.exports ?? [],
    totalLines,
    hasStructuralAnalysis: signatures !== undefined,
  };
}

/** The structure that an entry records, if it records any. */
export function recordedSignatures({ raw }: StoreEntry): Signatures | undefined {
  if (!isObject(raw) || raw.hasStructuralAnalysis !== true) return undefined;
  const common = (item: JsonObject): { name: string; exported: boolean; lineCount: number } => ({
    name: textOf(item.name),
    exported: item.exported === true,
    lineCount: typeof item.lineCount === 'number' ? item.lineCount : 0,
  });
  return {
    functions: objectsOf(raw.functions).map((item) => ({
      ...common(item),
      params: stringsOf(item.params),
      ...(typeof item.returnType === 'string' && { returnType: item.returnType }),
    })),
    classes: objectsOf(raw.classes).map((item) => ({
      ...common(item),
      methods: stringsOf(item.methods),
      properties: stringsOf(item.properties),
    })),
    imports: objectsOf(raw.imports).map((item) => ({
      source: textOf(item.source),
      specifiers: stringsOf(item.specifiers),
    })),
    exports: stringsOf(raw.exports),
  };
}

const OWN_KEYS = new Set(['files', 'version', 'gitCommitHash', 'generatedAt', 'pending']);

function filesOf(raw: JsonObject): JsonObject {
  if (isObject(raw.files)) return raw.files;
  return Object.fromEntries(objectsOf(raw.files).map((item) => [textOf(item.filePath ?? item.path), item]));
}

function entryAt(holder: JsonObject, key: string, atTopLevel: boolean): StoreEntry | undefined {
  const raw = holder[key];
  if (!isObject(raw)) return atTopLevel ? undefined : { hash: asHash(raw), raw: textOf(raw) };
  const entry = parseEntry(raw);
  const isOtherKey = atTopLevel && (OWN_KEYS.has(key) || (!entry.hash && !('contentHash' in raw)));
  return isOtherKey ? undefined : entry;
}

function asHash(value: unknown): string | undefined {
  return typeof value === 'string' && /^(sha256:)?[0-9a-f]{64}$/i.test(value)
    ? value.slice(-64).toLowerCase()
    : undefined;
}

/** Puts each addition before the first entry that sorts after it, which keeps a sorted store sorted. */
function insertSorted(entries: [string, unknown][], additions: [string, unknown][]): [string, unknown][] {
  const waiting = additions.sort(([a], [b]) => (a < b ? 1 : -1));
  const merged: [string, unknown][] = [];
  for (const entry of entries) {
    while ((waiting.at(-1)?.[0] ?? entry[0]) < entry[0]) merged.push(...waiting.splice(-1));
    merged.push(entry);
  }
  return merged.concat(waiting.reverse());
}
