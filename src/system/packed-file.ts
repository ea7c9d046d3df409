import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { perObject } from './collections';
import { readPlainFile, writeFile } from './files';
import { isArray, type JsonObject, parseObject } from './json';

const MAX_BYTES = 400 * 2 ** 20;

/** A file of one line of JSON, followed by blocks that are each compressed with gzip. */
export interface PackedFile {
  readonly header: JsonObject;
  readonly blocks: readonly Buffer[];
}

export function writePackedFile(file: string, { header, blocks }: PackedFile): void {
  const line = `${JSON.stringify({ ...header, blocks: blocks.map((block) => block.length) })}\n`;
  writeFile(file, Buffer.concat([Buffer.from(line), ...blocks]), { durable: true });
}

/** Undefined if there is no such file, or its first line is damaged. */
export function readPackedFile(file: string): PackedFile | undefined {
  const bytes = readPlainFile(file, MAX_BYTES);
  let offset = (bytes?.indexOf('\n') ?? -1) + 1;
  const header = bytes && parseObject(bytes.toString('utf8', 0, offset));
  if (!header || !isArray(header.blocks)) return undefined;
  return {
    header,
    blocks: header.blocks.map((length) => bytes.subarray(offset, (offset += Number(length)))),
  };
}

/** Runs in the background, and once for a buffer. So whoever knows early what will be needed can start it. */
export const compress = perObject((bytes: Buffer): Promise<Buffer> =>
  // One large chunk lets the thread pool finish without waiting for turns of a busy event loop.
  promisify(zlib.gzip)(bytes, { level: 1, chunkSize: Math.max(16_384, bytes.length >> 1) }),
);

/** Undefined if the block is damaged. */
export function decompress(block: Buffer): Buffer | undefined {
  try {
    return zlib.gunzipSync(block, { maxOutputLength: MAX_BYTES });
  } catch {
    return undefined;
  }
}
