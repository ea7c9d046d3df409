import { contentHash } from '../graph/content-hash';
import { lazy } from '../system/collections';
import { countLines, decodeText } from '../system/encoding';
import { MAX_OUTLINE_BYTES } from './outline/languages';
import type { Outline } from './outline/outline';
import type { Outlines } from './outlines';
import { isSecretFile } from './secrets';

/** How much is held of a file that is too large to outline. */
export const START_BYTES = 2 ** 16;

/** Why no model gets to see a file. */
type Withheld = 'binary' | 'secret' | 'empty' | undefined;

/** What was read of a file. */
export interface Content {
  /** Only its start, if it is too large to outline. */
  readonly bytes: Buffer;
  readonly size: number;
}

/** One text of one file. Nothing of it is read or parsed until it is asked for. */
export class Source {
  private readonly content: () => Content | undefined;
  private readonly findHash: () => string;
  private readonly hashContent = lazy((): string => {
    const bytes = this.content()?.bytes;
    return bytes ? contentHash(bytes) : '';
  });
  private readonly decoded = lazy((): { text: string; withheld: Withheld } => {
    const bytes = this.content()?.bytes;
    const text = bytes ? decodeText(bytes) : '';
    const withheld = findReasonToWithhold(this.path, text);
    return { withheld, text: withheld === 'binary' ? '' : text.replaceAll('\r\n', '\n') };
  });
  private readonly countLines = lazy((): number => {
    const bytes = this.content()?.bytes;
    // Of a large file, this is an estimate from its start.
    return bytes?.length && this.withheld !== 'binary'
      ? Math.round(countLines(bytes) * (this.size / bytes.length))
      : 0;
  });
  readonly words = lazy((): ReadonlySet<string> => new Set(wordsIn(this.text)));
  readonly lowerCaseWords = lazy((): ReadonlySet<string> => new Set(wordsIn(this.text.toLowerCase())));

  /** @param read Gives the content, and the hash where it is had more cheaply than from the content. */
  constructor(
    readonly path: string,
    private readonly outlines: Outlines,
    private readonly read: { content(): Content | undefined; hash?(): string | undefined },
  ) {
    this.content = lazy(() => read.content());
    this.findHash = lazy(() => read.hash?.() ?? this.hashContent());
  }

  static of(path: string, outlines: Outlines, bytes: Buffer): Source {
    return new Source(path, outlines, { content: () => ({ bytes, size: bytes.length }) });
  }

  unread(): Source {
    return new Source(this.path, this.outlines, this.read);
  }

  /** '' if the file cannot be read. */
  get hash(): string {
    return this.findHash();
  }

  get size(): number {
    return this.content()?.size ?? 0;
  }

  /** With LF line ends. Only the start of a file that is too large to outline; '' for a binary one. */
  get text(): string {
    return this.decoded().text;
  }

  get lines(): number {
    return this.countLines();
  }

  get withheld(): Withheld {
    return this.decoded().withheld;
  }

  /** See `Outlines`: it is there once it has been asked for and parsed. */
  get outline(): Outline | undefined {
    return this.outlines.get(this);
  }

  /** Undefined if the file is too large to hold, or has changed since it was hashed. */
  bytes(): Buffer | undefined {
    return this.size <= MAX_OUTLINE_BYTES && this.hashContent() === this.hash
      ? this.content()?.bytes
      : undefined;
  }
}

export function wordsIn(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+/gu) ?? [];
}

function findReasonToWithhold(path: string, text: string): Withheld {
  if (isSecretFile(path, text)) return 'secret';
  if (text.slice(0, 8000).includes('\0')) return 'binary';
  return text.trim() === '' ? 'empty' : undefined;
}
