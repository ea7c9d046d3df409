import fs from 'node:fs';
import type { WorkTree } from './work-tree';
import { contentHash, ContentHasher, type Hashes } from '../../graph/content-hash';
import type { Cache } from '../../system/cache';
import { isMissing, UserError } from '../../system/errors';
import { openPlain } from '../../system/files';
import { StampTable } from './stamp-table';

const CHUNK_BYTES = 2 ** 20;

export class OutOfTime extends UserError {
  constructor() {
    super('The check ran out of time. Run `ua-drift check`, which has no time limit.');
  }
}

let chunk: Buffer | undefined;

/** The hashes of an area's files. A file is read only if it may have changed, and in bounded memory. */
export class FileHashes {
  private readonly table: StampTable;

  constructor(
    private readonly tree: WorkTree,
    cache: Cache,
    private readonly deadline = Infinity,
  ) {
    this.table = new StampTable(cache);
  }

  /** The hash, if it is known without reading the file. */
  known(file: string): string | undefined {
    const stats = this.table.isEmpty ? undefined : this.tree.stat(file);
    return stats && this.table.hashOf(file, stats);
  }

  /** Whether the file has this hash as it is: the usual case, and a third of the work of `all`. */
  hasExactly(file: string, hash: string): boolean {
    const stats = this.tree.stat(file);
    if (!stats) return false;
    const known = this.table.hashOf(file, stats);
    // A large file is read once, by `all`.
    if (known || stats.size >= CHUNK_BYTES) return known === hash;
    const pieces: string[] = [];
    const found = this.readChunks(file, stats, (bytes) => pieces.push(contentHash(bytes)));
    // In more than one piece, it has grown since the lstat.
    if (!found || pieces.length > 1) return false;
    const actual = pieces[0] ?? contentHash('');
    if (actual === hash) this.table.learn(file, stats, actual);
    return actual === hash;
  }

  /** Undefined if there is no such regular file. */
  all(file: string): Hashes | undefined {
    const stats = this.tree.stat(file);
    const known = stats && this.table.hashesOf(file, stats);
    if (!stats || known) return known;
    const hasher = new ContentHasher();
    if (!this.readChunks(file, stats, (bytes) => hasher.write(bytes))) return undefined;
    const hashes = hasher.digest();
    this.table.learn(file, stats, hashes[0], hashes);
    return hashes;
  }

  save(): void {
    this.table.save();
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
        const length = fs.readSync(descriptor, chunk, 0, CHUNK_BYTES, null);
        if (length > 0) take(chunk.subarray(0, length));
        total += length;
        if (length === 0 || (length < CHUNK_BYTES && total === stats.size)) return true;
      }
    } finally {
      fs.closeSync(descriptor);
    }
  }
}
