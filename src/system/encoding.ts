import { isUtf8 } from 'node:buffer';

const BYTE_ORDER_MARKS = new Map([
  ['fffe', 'utf-16le'],
  ['feff', 'utf-16be'],
]);

/** Decodes UTF-8, or the encoding that a byte-order mark names. A byte that does not fit becomes U+FFFD. */
export function decodeText(bytes: Buffer): string {
  return new TextDecoder(BYTE_ORDER_MARKS.get(bytes.toString('hex', 0, 2))).decode(bytes);
}

/** Whether `decodeText` loses nothing. */
export function isUnicode(bytes: Buffer): boolean {
  return isUtf8(bytes) || BYTE_ORDER_MARKS.has(bytes.toString('hex', 0, 2));
}

/** The number of line ends. */
export function countLines(bytes: Buffer): number {
  let lines = 0;
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) lines++;
  return lines;
}
