import { expect, test } from 'vitest';
import { bundledFile } from '../../src/system/runtime/bundle';
import { commandLineOf } from '../../src/system/programs/invocation';
import { inEditorWords } from '../../src/worker/words';

test("a message names the editor's command, or else the CLI that ships with it", () => {
  expect(inEditorWords('Restore it with `ua-drift undo api`.')).toBe(
    'Restore it with "Undo a change to a graph".',
  );
  expect(inEditorWords('Run `ua-drift check api`.')).toMatch(
    /^Run `\S*node\S* \S+\/dist\/cli\.js check api`\.$/,
  );
});

test("the command line that ends one of the CLI's lines becomes the editor's command", () => {
  const line = commandLineOf(bundledFile('cli.js'), 'refresh', 'api', '--command', 'agent -p');
  expect(inEditorWords(`The answers are kept: ${line}`)).toBe('The answers are kept: "Refresh area graph"');
  expect(inEditorWords('  [1/2] src/cli.js')).toBe('  [1/2] src/cli.js');
});
