import { WorkTree } from '../area/work-tree';
import { contentHash } from '../graph/content-hash';
import { MAX_OUTLINE_BYTES } from './outline/languages';
import type { Outline } from './outline/outline';
import { outlineFile } from './outline/outliner';
import type { Cache } from '../system/cache';
import { lazy } from '../system/collections';
import { countLines, decodeText } from '../system/text';
import { isSecretFile } from './secrets';

const MAX_BYTES = 512 * 2 ** 20;
/** How much is held of a file that is too large to outline. */
const START_BYTES = 2 ** 16;

/** One text of one file. */
export interface Source {
  readonly path: string;
  readonly hash: string;
  readonly size: number;
  readonly lines: number;
  /** With LF line ends. Only the start of a file that is too large to outline; '' for a binary one. */
  readonly text: string;
  readonly outline: Outline | undefined;
  /** Why no model gets to see it. */
  readonly withheld: 'binary' | 'secret' | 'empty' | undefined;
  words(): ReadonlySet<string>;
  /** Undefined if it was too large to hold, and has changed since. */
  bytes(): Buffer | undefined;
}

/** Reads and outlines the files of an area. Outlines are remembered by hash between runs. */
export class SourceReader {
  private readonly tree: WorkTree;
  private readonly known: ReadonlyMap<string, Outline>;
  private readonly used = new Map<string, Outline>();

  constructor(
    dir: string,
    private readonly cache: Cache,
  ) {
    this.tree = new WorkTree(dir);
    this.known = cache.slot<Map<string, Outline>>('outlines').read('') ?? new Map();
  }

  /** Undefined if the file is gone, cannot be read, or is huge. */
  async read(path: string): Promise<Source | undefined> {
    const bytes = this.bytesOf(path);
    return bytes && this.from(path, bytes);
  }

  async from(path: string, bytes: Buffer): Promise<Source> {
    const hash = contentHash(bytes);
    const large = bytes.length > MAX_OUTLINE_BYTES;
    const decoded = decodeText(large ? bytes.subarray(0, START_BYTES) : bytes);
    const withheld = reasonToWithhold(path, decoded);
    const text = withheld === 'binary' ? '' : decoded.replaceAll('\r\n', '\n');
    const held = large ? undefined : bytes;
    return {
      path,
      hash,
      size: bytes.length,
      lines: withheld === 'binary' ? 0 : countLines(bytes),
      text,
      outline: large || withheld ? undefined : await this.outline(path, hash, text),
      withheld,
      words: lazy(() => new Set(wordsIn(text))),
      bytes: () => held ?? this.reread(path, hash),
    };
  }

  /** Remembers the outlines that were asked for, and forgets all others. */
  finish(): void {
    if ([...this.used.keys()].some((key) => !this.known.has(key)))
      this.cache.slot('outlines').write('', this.used);
  }

  private async outline(path: string, hash: string, text: string): Promise<Outline | undefined> {
    const key = `${hash}:${path}`;
    const known = this.known.get(key);
    const result = known ? { outline: known } : await outlineFile(path, text, { withReferences: true });
    if (!('outline' in result)) return undefined;
    this.used.set(key, result.outline);
    return result.outline;
  }

  private reread(path: string, hash: string): Buffer | undefined {
    const bytes = this.bytesOf(path);
    return bytes && contentHash(bytes) === hash ? bytes : undefined;
  }

  private bytesOf(path: string): Buffer | undefined {
    try {
      return this.tree.read(path, MAX_BYTES);
    } catch {
      return undefined;
    }
  }
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

function reasonToWithhold(path: string, text: string): Source['withheld'] {
  if (isSecretFile(path, text)) return 'secret';
  if (text.slice(0, 8000).includes('\0')) return 'binary';
  return text.trim() === '' ? 'empty' : undefined;
}
