import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PAGE_BYTES, renderPage } from '../../../src/ask/words/pages';

const text = fc
  .tuple(fc.constantFrom('a', 'é', '語', '😀'), fc.oneof(fc.nat(80), fc.nat(5000)))
  .map(([unit, length]) => unit.repeat(length));

test('every page fits, and every row is on exactly one', () => {
  const sections = fc.array(fc.record({ title: text, rows: fc.array(text, { maxLength: 30 }) }), {
    minLength: 1,
    maxLength: 4,
  });
  fc.assert(
    fc.property(sections, (given) => {
      let rows = 0;
      const numbered = given.map((section) => ({
        ...section,
        rows: section.rows.map((row) => `#${rows++} ${row}`),
      }));
      const pages = [renderPage(numbered, 1, 'graph_show')];
      while (pages.at(-1)!.includes('For the next'))
        pages.push(renderPage(numbered, pages.length + 1, 'graph_show'));
      for (const page of pages) expect(Buffer.byteLength(page)).toBeLessThanOrEqual(PAGE_BYTES);
      expect(pages.join().match(/#\d+/g) ?? []).toEqual(Array.from({ length: rows }, (_, row) => `#${row}`));
    }),
    { seed: 1, numRuns: 40 },
  );
});
