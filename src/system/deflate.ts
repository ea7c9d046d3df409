import zlib from 'node:zlib';

// For small values of which thousands are held at once, and few are read.

/** zlib's own pieces are 16 KB, and wait for the garbage collector. */
const chunkSize = 2048;

export function deflate(value: string | Uint8Array): Uint8Array {
  // A copy, since zlib's result is a view of a larger buffer.
  return new Uint8Array(zlib.deflateRawSync(value, { level: 1, chunkSize }));
}

export function inflate(bytes: Uint8Array): Buffer {
  return zlib.inflateRawSync(bytes, { chunkSize });
}
