import { expect, test } from 'vitest';
import { AreaIndex } from '../../../src/ask/area-index';
import { Atlas } from '../../../src/ask/atlas';
import { storeEntry } from '../../../src/ask/entries';
import { impact } from '../../../src/ask/impact';
import type { Item } from '../../../src/ask/model';
import { layOut } from '../../../src/worker/ask/layout';
import { renderPicture } from '../../../src/worker/ask/picture';

/** A target and its dependants, of which each has up to nine of its own, in five layers. */
function reachOf(size: number, name = (index: number) => `f${index}`) {
  const items = Array.from({ length: size }, (_, index) => {
    const path = `part${index}.ts`;
    const file = { area: '.', path, fromRoot: path, layer: `Layer ${index % 5}`, drifted: index === 1 };
    return {
      id: path,
      name: name(index),
      word: name(index),
      role: 'callable',
      signature: '',
      file,
      lines: [1, 2],
      summary: '',
      trust: 'none',
    } as unknown as Item;
  });
  const files = items.map((item, index) => {
    const { file, name } = items[Math.floor((index - 1) / 9)] ?? item;
    const links = index > 0 ? [[item, 2, 'calls', file.path, name] as const] : [];
    const entry = { file: item.file, items: [item], links, claims: [], aliases: [], loose: [] };
    return [item.file.path, storeEntry(entry, {} as never)] as const;
  });
  const atlas = new Atlas([new AreaIndex('.', { files: new Map(files), problems: [] })]);
  return impact(atlas, atlas.inFile('part0.ts'));
}

test.each([1, 3, 300])('a picture of %i places each once, in boxes that do not overlap', (size) => {
  const { boxes, height } = layOut(reachOf(size));
  expect(boxes.flatMap(({ shown, hidden }) => [...shown, ...hidden])).toHaveLength(size);
  const overlaps = (a, b) => a !== b && a.x === b.x && a.y < b.y + b.height && b.y < a.y + a.height;
  expect(boxes.filter((a) => boxes.some((b) => overlaps(a, b)))).toEqual([]);
  expect(height).toBeLessThan(800);
});

test('what a picture leaves out is in the list below it, and a name stays text', () => {
  const { source } = renderPicture(
    reachOf(300, (index) => `<img>"${index}`),
    '/shop',
  );
  expect(source.match(/<tr>/g)).toHaveLength(299);
  expect(source).not.toContain('<img');
  expect(source).toContain('Its file has changed');
});
