// Compiling a language's queries takes longer than the rest of a small update, and tree-sitter has no way to save
// a query. But a new instance always comes to the same memory. So the build compiles them, and ships an image: the
// queries' addresses, and then each page of memory that changed, after its offset.
import zlib from 'node:zlib';

/** Where the queries lie in an instance's memory. */
export interface Addresses {
  readonly outline: number;
  readonly withLinks: number;
}

const WORD = 4;
const PAGE = 1024;

export function packImage(before: Uint8Array, after: Uint8Array, { outline, withLinks }: Addresses): Buffer {
  const pieces: Uint8Array[] = [toWord(outline), toWord(withLinks)];
  for (let offset = 0; offset < after.length; offset += PAGE) {
    const page = after.subarray(offset, offset + PAGE);
    if (Buffer.compare(page, before.subarray(offset, offset + PAGE)) !== 0) pieces.push(toWord(offset), page);
  }
  return zlib.deflateSync(Buffer.concat(pieces));
}

/** Puts the queries into a new instance's memory. */
export function restoreImage(memory: Uint8Array, packed: Buffer): Addresses {
  const image = zlib.inflateSync(packed);
  for (let at = 2 * WORD; at < image.length; at += WORD + PAGE)
    memory.set(image.subarray(at + WORD, at + WORD + PAGE), image.readUInt32LE(at));
  return { outline: image.readUInt32LE(0), withLinks: image.readUInt32LE(WORD) };
}

function toWord(value: number): Buffer {
  const word = Buffer.alloc(WORD);
  word.writeUInt32LE(value);
  return word;
}
