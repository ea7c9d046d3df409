import type { Area } from '../area/area';
import { keepText, MAX_KEPT_TEXT_BYTES } from '../area/kept-texts';
import { contentHash } from '../graph/content-hash';
import type { Signatures } from '../graph/signatures';
import { newEntry, parseEntry, type Store, type StoreEntry } from '../graph/store';
import { isObject, type JsonObject } from '../system/json';
import { pathKey } from '../system/paths';
import { countLines } from '../system/text';

/** Changes to a store that are not saved yet. */
export class FingerprintPatch {
  private readonly entries = new Map<string, JsonObject | null>();
  private readonly pending: Set<string>;
  private readonly texts = new Map<string, Buffer>();

  constructor(private readonly base: Store) {
    this.pending = new Set(base.pending.map(pathKey));
  }

  /** A file's entry, with the changes so far. */
  get(file: string): StoreEntry | undefined {
    const raw = this.entries.get(file);
    if (raw === undefined) return this.base.get(file);
    return raw === null ? undefined : parseEntry(raw);
  }

  isPending(file: string): boolean {
    return this.pending.has(pathKey(file));
  }

  /** Fingerprints exactly this text. Keys of the old entry that we do not know stay. */
  record(file: string, bytes: Buffer, signatures: Signatures | undefined): void {
    const old = this.base.get(file)?.raw;
    const unknown = Object.entries(isObject(old) ? old : {}).filter(
      ([key]) => key !== 'hash' && key !== 'sha256',
    );
    const entry = newEntry(file, contentHash(bytes), countLines(bytes) + 1, signatures);
    this.set(file, { ...Object.fromEntries(unknown), ...entry });
    if (bytes.length <= MAX_KEPT_TEXT_BYTES) this.texts.set(file, bytes);
  }

  /** Takes over an entry from another store or another path. Without one, only the hash is recorded. */
  adopt(file: string, hash: string, raw: unknown): void {
    this.set(
      file,
      isObject(raw) ? { ...raw, ...('filePath' in raw && { filePath: file }) } : newEntry(file, hash, 0),
    );
  }

  /** Drops a fingerprint. The file reads as added whenever it is there. */
  forget(file: string): void {
    this.entries.set(file, null);
    this.texts.delete(file);
    this.pending.add(pathKey(file));
  }

  /** The files whose fingerprints change: the number of their lines, or null for a dropped one. */
  get touched(): Map<string, number | null> {
    return new Map(
      [...this.entries].map(([file, entry]) => {
        const totalLines = isObject(entry) && typeof entry.totalLines === 'number' ? entry.totalLines : 0;
        return [file, entry === null ? null : Math.max(0, totalLines - 1)];
      }),
    );
  }

  result(): Store {
    return this.entries.size === 0 ? this.base : this.base.patched(this.entries, [...this.pending]);
  }

  /** Keeps the recorded texts that git cannot be relied on to hold. */
  keepTexts(area: Area, isInGit: (file: string) => boolean): void {
    for (const [file, bytes] of this.texts) if (!isInGit(file)) keepText(area, contentHash(bytes), bytes);
  }

  private set(file: string, entry: JsonObject): void {
    this.entries.set(file, entry);
    this.pending.delete(pathKey(file));
  }
}
