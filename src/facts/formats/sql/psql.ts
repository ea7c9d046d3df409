import { blank } from '../../outline/code';

/** The line that ends the rows of a `COPY`. */
const END_OF_ROWS = /^\\\.(?=\r?$)/m;
/** The search from one `COPY` stops at the next, so that the text is read once. */
const COPY = /^[ \t]*\\?copy\s(?:(?!^[ \t]*\\?copy\s)[^;])*?\bfrom\s+stdin\b[^;\n]*/im;
/** Messages, and the key that pg_dump draws anew for each dump. */
const NOTE = /^\\(?:q?echo|warn|(?:un)?restrict)\b.*/gm;

/** Blanks out what psql does not send as SQL, and in which a quote therefore opens no string. */
export function blankPsqlText(text: string): string {
  const pieces = text.split(END_OF_ROWS);
  return pieces
    .map((piece, index) => (index < pieces.length - 1 ? blankRows(piece) : piece))
    .join(' ;')
    .replace(NOTE, blank);
}

function blankRows(piece: string): string {
  const copy = COPY.exec(piece);
  const start = copy ? copy.index + copy[0].length : piece.length;
  return piece.slice(0, start) + blank(piece.slice(start));
}
