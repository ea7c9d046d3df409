import { hash } from 'node:crypto';
import { OutOfTime } from '../area/tree/file-hashes';
import type { Cache } from '../system/cache';
import { findLanguage, MAX_OUTLINE_BYTES } from './outline/languages';
import type { Outline } from './outline/outline';
import { type Job, outlineAll, unpackOutline } from './outline/threads';
import type { Source } from './source';

/** Outlines by hash and path, each serialised by itself. The most recently parsed is last. */
type Shard = Map<string, Uint8Array>;

/** A shard keeps this many outlines, or else twice its share of the area's files. */
const MIN_SHARD_SIZE = 64;
const SHARDS = 256;

/**
 * The outlines of an area's texts. Parsing is slow and asynchronous, and which outlines a computation needs
 * shows only as it runs. So `get` notes what it lacks, and `complete` parses that and computes again.
 */
export class Outlines {
  private readonly shards = new Map<string, Shard>();
  private readonly unsaved = new Set<string>();
  private readonly known = new WeakMap<Source, Outline | null>();
  private readonly missing = new Set<Source>();

  constructor(
    private readonly cache: Cache,
    private readonly deadline = Infinity,
  ) {}

  get(source: Source): Outline | undefined {
    if (!this.recall(source)) this.missing.add(source);
    return this.known.get(source) ?? undefined;
  }

  async parse(sources: Iterable<Source>): Promise<void> {
    const read = (source: Source): Job => {
      if (Date.now() > this.deadline) throw new OutOfTime();
      const isOutlined = source.size <= MAX_OUTLINE_BYTES && !source.withheld;
      return { path: source.path, text: isOutlined ? source.text : undefined };
    };
    const open = [...new Set(sources)].filter((source) => !this.recall(source));
    await outlineAll(open, read, (source, { bytes, isTransient }) => {
      this.known.set(source, unpackOutline(bytes));
      if (isTransient || !source.bytes()) return;
      this.shardOf(source).set(keyOf(source), bytes);
      this.unsaved.add(nameShard(source));
    });
  }

  /**
   * The result of a computation in which no outline was missing.
   * @param all What to parse at once, should it keep asking for more.
   */
  async complete<T>(compute: () => T, all: readonly Source[]): Promise<T> {
    for (let round = 1; ; round++) {
      this.missing.clear();
      const result = compute();
      if (this.missing.size === 0) return result;
      await this.parse([...this.missing, ...(round > 5 ? all : [])]);
    }
  }

  takeMissing(): Source[] {
    const missing = [...this.missing];
    this.missing.clear();
    return missing;
  }

  /** Caches what was parsed. */
  save(filesInArea: number): void {
    const size = Math.max(MIN_SHARD_SIZE, Math.ceil((2 * filesInArea) / SHARDS) + MIN_SHARD_SIZE / 2);
    for (const name of this.unsaved)
      this.cache.slot<Shard>(name).write('', new Map([...(this.shards.get(name) ?? [])].slice(-size)));
    this.unsaved.clear();
  }

  /** Whether a text's outline, or that it has none, is known now. */
  private recall(source: Source): boolean {
    if (this.known.has(source)) return true;
    const isOutlined = findLanguage(source.path) !== undefined;
    const cached = isOutlined ? this.shardOf(source).get(keyOf(source)) : undefined;
    if (cached ?? !isOutlined) this.known.set(source, cached ? unpackOutline(cached) : null);
    return this.known.has(source);
  }

  private shardOf(source: Source): Shard {
    const name = nameShard(source);
    let shard = this.shards.get(name);
    if (!shard)
      this.shards.set(name, (shard = this.cache.slot<Shard>(name).read('') ?? new Map<string, Uint8Array>()));
    return shard;
  }
}

function keyOf({ hash: text, path }: Source): string {
  return `${text}:${path}`;
}

function nameShard({ path }: Source): string {
  return `outlines ${hash('sha1', path).slice(0, 2)}`;
}
