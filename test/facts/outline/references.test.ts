import { expect, test } from 'vitest';
import { outlineFile } from '../../../src/facts/outline/outliner';

test('a language whose calls are not read keeps its outline where references are asked for', async () => {
  expect(await outlineFile('run.sh', 'tidy() { :; }\n', { withReferences: true })).toMatchObject({
    outline: { declarations: [{ name: 'tidy' }] },
  });
});
