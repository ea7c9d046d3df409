import { isUtf8 } from 'node:buffer';
import { createHash, hash } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';

// The plugin hashes a file as UTF-8 text, in which every invalid byte is U+FFFD, so `prêt` and `prét` in Latin-1
// are one text to it. Our hash of such a file is the plugin's, followed by a digest of the bytes.

export const PLUGIN_HASH_LENGTH = 64;
const BYTES_DIGEST_LENGTH = 16;
const CR = 13;

/** Identifies a text. Of valid UTF-8 it is the plugin's hash, the SHA-256 of the bytes. */
export function contentHash(content: Buffer | string): string {
  if (typeof content === 'string' || isUtf8(content)) return hash('sha256', content);
  return hash('sha256', content.toString()) + hash('sha256', withLf(content)).slice(0, BYTES_DIGEST_LENGTH);
}

/** Whether a stored value has the form of one of our hashes. */
export function isHash(value: unknown): value is string {
  return typeof value === 'string' && /^[\da-f]{64}([\da-f]{16})?$/.test(value);
}

/** The part of a hash that the plugin knows. */
export function pluginHash(full: string): string {
  return full.slice(0, PLUGIN_HASH_LENGTH);
}

/** Whether a recorded hash is one of these. If the plugin recorded it, only the plugin's part can tell. */
export function isAmong(hashes: readonly string[], recorded: string | null | undefined): boolean {
  return hashes.some((one) => one === recorded || pluginHash(one) === recorded);
}

/** A text's own hash, then its hashes with LF and with CRLF line ends. */
export type Hashes = readonly [exact: string, lf: string, crlf: string];

export function hashesOf(content: Buffer): Hashes {
  const hasher = new ContentHasher();
  hasher.write(content);
  return hasher.digest();
}

/** Whether a fingerprint describes this text, but for its line ends. */
export function hasHash(content: Buffer, wanted: string): boolean {
  return contentHash(content) === wanted || isAmong(hashesOf(content), wanted);
}

/** Computes `Hashes` piece by piece, in bounded memory. */
export class ContentHasher {
  private readonly decoder = new StringDecoder('utf8');
  private readonly exact = createHash('sha256');
  private readonly lf = createHash('sha256');
  private readonly crlf = createHash('sha256');
  /** Of the bytes with LF line ends. It equals `lf` unless decoding has lost something. */
  private readonly bytes = createHash('sha256');
  /** A closing CR is held back until the next piece shows whether LF follows. */
  private holdsCr = false;

  write(chunk: Buffer): void {
    const piece = this.holdsCr ? Buffer.concat([Buffer.of(CR), chunk]) : chunk;
    this.holdsCr = piece.at(-1) === CR;
    const whole = this.holdsCr ? piece.subarray(0, -1) : piece;
    this.update(whole, this.decoder.write(whole));
  }

  digest(): Hashes {
    const rest = this.holdsCr ? Buffer.of(CR) : Buffer.alloc(0);
    this.update(rest, this.decoder.end(rest));
    const [lf, bytes] = [this.lf.digest('hex'), this.bytes.digest('hex')];
    const ending = bytes === lf ? '' : bytes.slice(0, BYTES_DIGEST_LENGTH);
    return [this.exact.digest('hex') + ending, lf + ending, this.crlf.digest('hex') + ending];
  }

  private update(bytes: Buffer, text: string): void {
    const valid = Buffer.from(text);
    const lf = withLf(valid);
    this.exact.update(valid);
    this.lf.update(lf);
    this.crlf.update(lf.toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
    this.bytes.update(withLf(bytes));
  }
}

/** Latin-1 stands for bytes here, as it is the cheapest way into a string and back. */
function withLf(bytes: Buffer): Buffer {
  return bytes.includes(CR)
    ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
    : bytes;
}
