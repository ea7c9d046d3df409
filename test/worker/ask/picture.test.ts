import { expect, test } from 'vitest';
import { Atlas } from '../../../src/ask/atlas';
import { impact } from '../../../src/ask/impact';
import { type Item, newDependency } from '../../../src/ask/model';
import { layOut } from '../../../src/worker/ask/layout';
import { renderPicture } from '../../../src/worker/ask/picture';

/** A target and its dependants, of which each has up to nine of its own, in five layers. */
function reachOf(size: number, name = (index: number) => `f${index}`) {
  const items = Array.from({ length: size }, (_, index) => {
    const path = `part${index}.ts`;
    const file = { area: '.', path, fromRoot: path, layer: `Layer ${index % 5}`, drifted: index === 1 };
    return {
      name: name(index),
      role: 'callable',
      file,
      lines: [1, 2],
      summary: '',
      trust: 'none',
    } as unknown as Item;
  });
  const dependencies = items
    .slice(1)
    .map((item, index) => newDependency(item, items[Math.floor(index / 9)], 'calls', 2));
  return impact(new Atlas([{ area: '.', items, dependencies, looseCalls: new Map(), problems: [] }]), [
    items[0],
  ]);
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
