import { describe, expect, it } from 'vitest';
import { compareOutlines } from '../../../src/facts/outline/compare';
import { outlineFile } from '../../../src/facts/outline/outliner';

export async function outlineOf(file: string, text: string) {
  const result = await outlineFile(file, text);
  if (!('outline' in result)) throw new Error(result.reason);
  return result.outline;
}

export async function detailsOf(file: string, before: string, after: string) {
  return compareOutlines(await outlineOf(file, before), await outlineOf(file, after));
}

interface Table {
  /** Puts a snippet where the language allows it. */
  frame?: (code: string) => string;
  /** A function `f` of two lines around the statements, and a statement. */
  size?: [wrap: (statements: string) => string, statement: string, comment: string, name?: string];
  cosmetic: Record<string, [before: string, after: string]>;
  structural: Record<string, [before: string, after: string, ...details: string[]]>;
}

/** Checks a language's rows, and on each of them that line ends and a byte-order mark change nothing. */
export function checkTable(file: string, { frame = (code) => code, size, cosmetic, structural }: Table) {
  const check = async (before: string, after: string, details: string[]) => {
    const [old, now] = [before, after].map((code) => `${frame(code)}\n`);
    expect(old).not.toBe(now);
    expect(await detailsOf(file, old, now)).toEqual(details);
    expect(await detailsOf(file, old, `\uFEFF${now.replaceAll('\n', '\r\n')}`)).toEqual(details);
  };
  describe(`${file} is COSMETIC`, () => {
    it.each(Object.entries(cosmetic))('%s', (_, [before, after]) => check(before, after, []));
  });
  describe(`${file} is STRUCTURAL`, () => {
    it.each(Object.entries(structural))('%s', (_, [before, after, ...details]) => {
      expect(details).not.toEqual([]);
      return check(before, after, details);
    });
  });
  if (!size) return;
  const [wrap, statement, comment, name = 'f'] = size;
  const ofLines = (lines: number, filler = '') => wrap(`${filler}  ${statement}\n`.repeat(lines - 2));
  describe(`${file}: a function's size`, () => {
    it.each([
      [4, 9, true],
      [4, 8, false],
      [10, 16, true],
      [10, 15, false],
      [11, 5, true],
      [10, 5, false],
      [7, 3, false],
    ])('from %i to %i lines, structural: %s', (from, to, isStructural) =>
      check(
        ofLines(from),
        ofLines(to),
        isStructural ? [`size changed: ${name} (${from} to ${to} lines)`] : [],
      ),
    );
    it('leaves out blank lines and comments', () =>
      check(ofLines(6), ofLines(7, `\n  ${comment}\n  ${comment}\n`), []));
  });
}
