import { hash } from 'node:crypto';
import type { Size } from './outline';

/** Offsets into a text; the end is not included. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/** The pieces of a text that a query has singled out. */
export interface Regions {
  readonly comments: readonly Range[];
  readonly indirect: readonly Range[];
  /** Strings and the like, in which spacing counts. */
  readonly literals: readonly Range[];
  /** Pieces whose end may have no token, such as Python's blocks. */
  readonly blocks: readonly Range[];
}

/** A file's text with its comments blanked out, so that every offset and line stays where it was. */
export class Code {
  private readonly text: string;
  private readonly lineStarts = [0];
  private readonly indirect: Uint8Array;
  private readonly literal: Uint8Array;
  /** By offset, the number of blocks whose last token ends there. */
  private readonly blockEnds: Uint8Array;

  constructor(source: string, { comments, indirect, literals, blocks }: Regions) {
    this.literal = new Uint8Array(source.length);
    for (const { start, end } of literals) this.literal.fill(1, start, end);
    for (const { start, end } of comments) this.literal.fill(0, start, end);
    this.indirect = new Uint8Array(source.length);
    for (const { start, end } of indirect) this.indirect.fill(1, start, end);
    let text = '';
    for (const { start, end } of comments.toSorted((a, b) => a.start - b.start)) {
      if (end <= text.length) continue;
      text += source.slice(text.length, start);
      text += blank(source.slice(text.length, end));
    }
    this.text = text + source.slice(text.length);
    for (let at = source.indexOf('\n'); at >= 0; at = source.indexOf('\n', at + 1))
      this.lineStarts.push(at + 1);
    this.blockEnds = new Uint8Array(source.length + 1);
    for (const block of blocks) {
      const end = block.start + this.slice(block).trimEnd().length;
      this.blockEnds[end] = (this.blockEnds[end] ?? 0) + 1;
    }
  }

  isIndirect(offset: number): boolean {
    return this.indirect[offset] === 1;
  }

  slice({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  /** The text of a range without the holes, which lie in it in order. */
  sliceAround({ start, end }: Range, holes: readonly Range[]): string {
    let text = '';
    let from = start;
    for (const hole of holes) {
      text += `${this.text.slice(from, hole.start)} `;
      from = Math.max(from, hole.end);
    }
    return text + this.text.slice(from, end);
  }

  /** Counted from 1. */
  lineAt(offset: number): number {
    let low = 0;
    let high = this.lineStarts.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  line(number: number): string {
    return this.text.slice(this.lineStarts[number - 1], this.lineStarts[number]);
  }

  /** The first and the last line that hold code. */
  lineRange(range: Range): [number, number] {
    const last = range.start + Math.max(0, this.slice(range).trimEnd().length - 1);
    return [this.lineAt(range.start), this.lineAt(last)];
  }

  size({ start, end }: Range): Size {
    let lines = 0;
    let checksum = 0;
    let counted = false;
    for (let at = start; at < end; at++) {
      const char = this.text.charCodeAt(at);
      if (char === NEWLINE) counted = false;
      if (char <= SPACE) continue;
      if (!counted) lines++;
      counted = true;
      if (IS_WORD[char] !== false) checksum = (Math.imul(checksum, 31) + char) | 0;
    }
    return { lines, checksum };
  }

  /** A short digest of the ranges' code. A comma before a closing bracket comes with wrapping, and is left out. */
  digest(ranges: readonly Range[]): string {
    let tokens = '';
    for (const { start, end } of ranges) {
      let wordEnd = -1;
      // The start of what counts, and is not yet among the tokens.
      let from = start;
      for (let at = start; at < end; at++) {
        const char = this.text.charCodeAt(at);
        if (!this.literal[at] && (char <= SPACE || (char === COMMA && this.isBeforeCloser(at)))) {
          if (from < at) tokens += this.text.slice(from, at);
          from = at + 1;
          continue;
        }
        const isWord = char >= IS_WORD.length || IS_WORD[char];
        if (isWord && wordEnd >= 0 && wordEnd < at) tokens += ' ';
        wordEnd = isWord ? at + 1 : -1;
        const blocks = this.blockEnds[at + 1];
        if (!blocks) continue;
        tokens += this.text.slice(from, at + 1) + '\0'.repeat(blocks);
        from = at + 1;
      }
      tokens += this.text.slice(from, end);
    }
    return hash('sha1', tokens, 'base64url').slice(0, 11);
  }

  private isBeforeCloser(offset: number): boolean {
    CLOSER.lastIndex = offset + 1;
    return CLOSER.test(this.text);
  }
}

const NEWLINE = 10;
const SPACE = 32;
const COMMA = 44;
const CLOSER = /\s*[)\]}>]/y;
const IS_WORD = Array.from({ length: 128 }, (_, char) => /\w/.test(String.fromCharCode(char)));

/** Spaces in place of everything but the line ends. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
}

/** A union's leading bar, an escape before a quote or a line end, and the separators. */
const FORMATTING = /\|(?!\|)(?<=(?:^|[=:(<[,?]|=>|\bextends)\s*\|)|\\(?=['"\n])|[,;]/g;
const TOKEN = /[\w$\u0080-\uffff]+|[=-]>|\S/g;

/** The tokens of some code, the same whatever its spacing, quote style and separators. */
export function tokensOf(text: string): string[] {
  const tokens = text.replace(FORMATTING, ' ').replace(/['`]/g, '"').match(TOKEN) ?? [];
  return text.includes('?') ? withoutBranchBrackets(tokens) : tokens;
}

/** Formatters bracket the inner type of `A ? (B ? C : D) : E` only while it fits on one line. */
function withoutBranchBrackets(tokens: readonly string[]): string[] {
  const open: number[] = [];
  const dropped = new Set<number>();
  tokens.forEach((token, index) => {
    if (token === '(') open.push(index);
    const start = token === ')' ? open.pop() : undefined;
    if (start && tokens[start - 1] === '?' && tokens[index + 1] === ':') dropped.add(start).add(index);
  });
  return tokens.filter((_, index) => !dropped.has(index));
}

export function unquote(text: string): string {
  return /^r?(["'`])(.*)\1$/s.exec(text)?.[2] ?? text;
}

/** On one line, with single spaces. */
export function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
