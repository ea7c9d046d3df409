import fs from 'node:fs';
import type { WorkTree } from '../area/work-tree';
import { contentHash, ContentHasher, type Hashes } from '../graph/content-hash';
import type { Cache, Slot } from '../system/cache';
import { isMissing, UserError } from '../system/errors';
import { openPlain } from '../system/files';
import { hasSettled } from '../system/stamp';

const CHUNK_BYTES = 2 ** 20;
const STAMP_FIELDS = 4;

/** Columns, not an object per file: they load several times faster. */
interface Table {
  readonly paths: string[];
  /** Size, inode, mtime and ctime of each path in turn. */
  readonly stamps: number[];
  readonly hashes: string[];
  /** By exact hash, for the few files whose other line ends were asked for. */
  readonly variants: Map<string, Hashes>;
}

export class OutOfTime extends UserError {
  constructor() {
    super('The check ran out of time. Run `ua-drift check`, which has no time limit.');
  }
}

let chunk: Buffer | undefined;

/** The hashes of an area's files. A file is read only if our own `lstat` says that it may have changed. */
export class FileHashes {
  private readonly slot: Slot<Table>;
  private readonly table: Table;
  private readonly rows = new Map<string, number>();
  private readonly inUse: boolean[];
  private readonly startedAt = Date.now();
  private dirty = false;

  constructor(
    private readonly tree: WorkTree,
    cache: Cache,
    private readonly deadline = Infinity,
  ) {
    this.slot = cache.slot('hashes');
    this.table = this.slot.read('') ?? { paths: [], stamps: [], hashes: [], variants: new Map() };
    this.table.paths.forEach((file, row) => this.rows.set(file, row));
    this.inUse = this.table.paths.map(() => false);
  }

  /** The hash, if it is known without reading the file. */
  known(file: string): string | undefined {
    const row = this.rows.get(file);
    const stats = row === undefined ? undefined : this.tree.stat(file);
    return stats && this.knownAt(row, stats);
  }

  /** Whether the file has this hash as it is: the usual case, and a third of the work of `all`. */
  hasExactly(file: string, hash: string): boolean {
    const stats = this.tree.stat(file);
    if (!stats) return false;
    const known = this.knownAt(this.rows.get(file), stats);
    if (known || stats.size >= CHUNK_BYTES) return (known ?? this.all(file)?.[0]) === hash;
    const pieces: string[] = [];
    const found = this.readChunks(file, stats, (bytes) => pieces.push(contentHash(bytes)));
    // In more than one piece, it has grown since the lstat.
    if (!found || pieces.length > 1) return false;
    const actual = pieces[0] ?? contentHash('');
    this.remember(file, stats, actual);
    return actual === hash;
  }

  /** Undefined if there is no such regular file. */
  all(file: string): Hashes | undefined {
    const stats = this.tree.stat(file);
    if (!stats) return undefined;
    const known = this.table.variants.get(this.knownAt(this.rows.get(file), stats) ?? '');
    if (known) return known;
    const hasher = new ContentHasher();
    if (!this.readChunks(file, stats, (bytes) => hasher.write(bytes))) return undefined;
    const hashes = hasher.digest();
    this.table.variants.set(hashes[0], hashes);
    this.remember(file, stats, hashes[0]);
    return hashes;
  }

  /** Stores what was learned, and forgets the files that nobody asked for. */
  save(): void {
    if (!this.dirty) return;
    this.dirty = false;
    const used = (_: unknown, row: number): boolean => this.inUse[row] === true;
    const hashes = this.table.hashes.filter(used);
    const current = new Set(this.table.variants.size > 0 ? hashes : []);
    this.slot.write('', {
      paths: this.table.paths.filter(used),
      stamps: this.table.stamps.filter((_, index) => this.inUse[Math.floor(index / STAMP_FIELDS)]),
      hashes,
      variants: new Map([...this.table.variants].filter(([exact]) => current.has(exact))),
    });
  }

  private knownAt(row: number | undefined, stats: fs.Stats): string | undefined {
    if (row === undefined) return undefined;
    const { stamps, hashes } = this.table;
    const at = row * STAMP_FIELDS;
    const same =
      stamps[at] === stats.size &&
      stamps[at + 1] === stats.ino &&
      stamps[at + 2] === stats.mtimeMs &&
      stamps[at + 3] === stats.ctimeMs;
    this.inUse[row] = same;
    return same ? hashes[row] : undefined;
  }

  private remember(file: string, stats: fs.Stats, hash: string): void {
    if (!hasSettled(stats, this.startedAt)) return;
    const row = this.rows.get(file) ?? this.table.paths.length;
    this.rows.set(file, row);
    this.table.paths[row] = file;
    this.table.hashes[row] = hash;
    [stats.size, stats.ino, stats.mtimeMs, stats.ctimeMs].forEach((value, field) => {
      this.table.stamps[row * STAMP_FIELDS + field] = value;
    });
    this.inUse[row] = true;
    this.dirty = true;
  }

  /** False if the file has vanished. `take` must be done with each piece when it returns. */
  private readChunks(file: string, stats: fs.Stats, take: (bytes: Buffer) => void): boolean {
    let descriptor: number;
    try {
      descriptor = openPlain(this.tree.pathOf(file));
    } catch (error) {
      if (isMissing(error)) return false;
      throw error;
    }
    try {
      chunk ??= Buffer.allocUnsafe(CHUNK_BYTES);
      for (let total = 0; ;) {
        if (Date.now() > this.deadline) throw new OutOfTime();
        const length = fs.readSync(descriptor, chunk);
        if (length > 0) take(chunk.subarray(0, length));
        total += length;
        if (length === 0 || (length < CHUNK_BYTES && total === stats.size)) return true;
      }
    } finally {
      fs.closeSync(descriptor);
    }
  }
}
