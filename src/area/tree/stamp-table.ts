import type { Stats } from 'node:fs';
import type { Hashes } from '../../graph/content-hash';
import type { Cache, Slot } from '../../system/cache';
import { firstFrom } from '../../system/sorted';
import { isAtRest } from '../../system/stamp';
import { hashAt, type HashList, listHashes, pack, type Packed, unpack } from './hash-list';

const FIELDS = 4;

interface Table extends HashList {
  /** Size, inode, mtime and ctime of each path in turn. */
  readonly stamps: Float64Array;
  /** By exact hash, for the few files whose other line ends were asked for. */
  readonly variants: Map<string, Hashes>;
}

interface Row {
  readonly stamp: readonly number[];
  readonly hash: string;
}

/** Remembers each file's hash for as long as our own `lstat` of it stays the same. */
export class StampTable {
  private readonly slot: Slot<Packed<Table>>;
  private readonly table: Table;
  private readonly confirmed: Uint8Array;
  private readonly learned = new Map<string, Row>();
  private readonly startedAt = Date.now();
  /** Files are mostly asked for in the table's order, so this row is tried first. */
  private next = 0;

  constructor(cache: Cache) {
    this.slot = cache.slot('hashes');
    const empty = pack({
      ...listHashes([], []),
      stamps: new Float64Array(),
      variants: new Map<string, Hashes>(),
    });
    this.table = unpack(this.slot.read('') ?? empty);
    this.confirmed = new Uint8Array(this.table.paths.length);
  }

  get isEmpty(): boolean {
    return this.table.paths.length === 0;
  }

  hashOf(file: string, stats: Stats): string | undefined {
    const { paths, stamps } = this.table;
    const row = paths[this.next] === file ? this.next : firstFrom(paths, file);
    if (paths[row] !== file) return undefined;
    this.next = row + 1;
    const at = row * FIELDS;
    const same =
      stamps[at] === stats.size &&
      stamps[at + 1] === stats.ino &&
      stamps[at + 2] === stats.mtimeMs &&
      stamps[at + 3] === stats.ctimeMs;
    this.confirmed[row] = Number(same);
    return same ? hashAt(this.table, row) : undefined;
  }

  hashesOf(file: string, stats: Stats): Hashes | undefined {
    return this.table.variants.get(this.hashOf(file, stats) ?? '');
  }

  /** @param stats From before the file was read. */
  learn(file: string, stats: Stats, hash: string, variants?: Hashes): void {
    if (!isAtRest(stats, this.startedAt)) return;
    this.learned.set(file, { stamp: [stats.size, stats.ino, stats.mtimeMs, stats.ctimeMs], hash });
    if (variants) this.table.variants.set(hash, variants);
  }

  /** Stores what was learned, and forgets the files that nobody asked for. */
  save(): void {
    if (this.learned.size === 0) return;
    const old = this.table;
    const kept = old.paths.filter((file, row) => this.confirmed[row] && !this.learned.has(file));
    const paths = kept.concat([...this.learned.keys()]).sort();
    const stamps = new Float64Array(paths.length * FIELDS);
    let oldRow = 0;
    const hashes = paths.map((file, row) => {
      const learned = this.learned.get(file);
      if (!learned) oldRow = old.paths.indexOf(file, oldRow);
      for (let field = 0; field < FIELDS; field++) {
        stamps[row * FIELDS + field] =
          (learned ? learned.stamp[field] : old.stamps[oldRow * FIELDS + field]) ?? NaN;
      }
      return learned?.hash ?? hashAt(old, oldRow);
    });
    const variants = new Map<string, Hashes>();
    for (const hash of hashes) {
      const known = old.variants.get(hash);
      if (known) variants.set(hash, known);
    }
    this.slot.write('', pack({ ...listHashes(paths, hashes), stamps, variants }));
  }
}
