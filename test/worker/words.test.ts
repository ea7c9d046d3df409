import { expect, test } from 'vitest';
import { inEditorWords } from '../../src/worker/words';

test("a message names the editor's command, or else the CLI that ships with it", () => {
  expect(inEditorWords('Restore it with `ua-drift undo api`.')).toBe(
    'Restore it with "Undo a change to a graph".',
  );
  expect(inEditorWords('Run `ua-drift check api`.')).toMatch(
    /^Run `\S*node\S* \S+\/dist\/cli\.js check api`\.$/,
  );
});
