import { expect, test } from 'vitest';
import { outlineAll, unpackOutline } from '../../../src/facts/outline/threads';

test('each of many files gets its own outline, whichever thread parses it', async () => {
  const names = Array.from({ length: 1300 }, (_, index) => `f${index}`);
  const found = new Map();
  await outlineAll(
    names,
    (name) => ({ path: `${name}.py`, text: `def ${name}():\n    pass\n` }),
    (name, { bytes }) => found.set(name, unpackOutline(bytes).declarations[0].name),
  );
  expect(names.map((name) => found.get(name))).toEqual(names);
});
