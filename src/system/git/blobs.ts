import { UserError } from '../errors';
import type { Git } from './git';

/** Takes one blob, piece by piece. */
export interface BlobSink {
  write(chunk: Buffer): void;
  end(): void;
}

type OpenSink = (blob: string, size: number) => BlobSink | undefined;

/** Streams blobs out of one git process. Blobs that git does not hold are passed over. */
export async function streamBlobs(git: Git, blobs: Iterable<string>, open: OpenSink): Promise<void> {
  const input = [...new Set(blobs)].map((blob) => `${blob}\n`).join('');
  if (!input) return;
  const parser = new BatchParser(open);
  // In a partial clone, git gives up with 128 at the first blob that it would have to fetch.
  await git.text(['cat-file', '--batch'], { input, accept: [128], onOutput: (chunk) => parser.push(chunk) });
}

/** Gives each blob of up to `maxBytes` as a whole. */
export function readBlobs(
  git: Git,
  blobs: Iterable<string>,
  maxBytes: number,
  take: (blob: string, bytes: Buffer) => void,
): Promise<void> {
  return streamBlobs(git, blobs, (blob, size) => {
    if (size > maxBytes) return undefined;
    const chunks: Buffer[] = [];
    return { write: (chunk) => chunks.push(chunk), end: () => take(blob, Buffer.concat(chunks)) };
  });
}

/** Parses the output of `git cat-file --batch`: a header line, the content, a newline. */
export class BatchParser {
  private header = '';
  /** Bytes still to come of the current object, with its closing newline. */
  private remaining = 0;
  private sink: BlobSink | undefined;

  constructor(private readonly open: OpenSink) {}

  push(chunk: Buffer): void {
    for (let rest = chunk; rest.length > 0;) {
      rest = rest.subarray(this.remaining > 0 ? this.readContent(rest) : this.readHeader(rest));
    }
  }

  private readHeader(chunk: Buffer): number {
    const end = chunk.indexOf('\n');
    this.header += chunk.toString('latin1', 0, end < 0 ? chunk.length : end);
    if (this.header.length > 200) throw new UserError('its answer is no list of objects');
    if (end < 0) return chunk.length;
    const [, id, type, size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(this.header) ?? [];
    this.header = '';
    if (id) {
      this.remaining = Number(size) + 1;
      this.sink = type === 'blob' ? this.open(id, Number(size)) : undefined;
    }
    return end + 1;
  }

  private readContent(chunk: Buffer): number {
    const taken = Math.min(this.remaining, chunk.length);
    this.sink?.write(chunk.subarray(0, Math.min(taken, this.remaining - 1)));
    this.remaining -= taken;
    if (this.remaining === 0) this.sink?.end();
    return taken;
  }
}
