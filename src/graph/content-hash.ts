import { isUtf8 } from 'node:buffer';
import { createHash, hash } from 'node:crypto';
import { StringDecoder } from 'node:string_decoder';

/** The plugin's hash of a file: SHA-256 of its text, decoded as UTF-8 and encoded again. */
export function contentHash(content: Buffer | string): string {
  return hash('sha256', typeof content === 'string' || isUtf8(content) ? content : content.toString());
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
  return contentHash(content) === wanted || hashesOf(content).includes(wanted);
}

/** Computes `Hashes` piece by piece, in bounded memory. */
export class ContentHasher {
  private readonly decoder = new StringDecoder('utf8');
  private readonly exact = createHash('sha256');
  private readonly lf = createHash('sha256');
  private readonly crlf = createHash('sha256');
  /** A closing CR, held back until the next piece shows whether LF follows. */
  private held = '';

  write(chunk: Buffer): void {
    const text = this.held + this.decoder.write(chunk);
    this.held = text.endsWith('\r') ? '\r' : '';
    this.update(this.held ? text.slice(0, -1) : text);
  }

  digest(): Hashes {
    this.update(this.held + this.decoder.end());
    return [this.exact.digest('hex'), this.lf.digest('hex'), this.crlf.digest('hex')];
  }

  private update(text: string): void {
    const lf = text.replaceAll('\r\n', '\n');
    this.exact.update(text);
    this.lf.update(lf);
    this.crlf.update(lf.replaceAll('\n', '\r\n'));
  }
}
