import { expect, test } from 'vitest';
import { bundledFile } from '../../src/system/runtime/bundle';
import { commandLineOf } from '../../src/system/programs/invocation';
import { inEditorWords, withEditorCommand } from '../../src/worker/command-names';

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

test('the free way is not given the name of a command that may spend tokens', () => {
  const line = commandLineOf(bundledFile('cli.js'), 'sync', 'api', '--all');
  expect(inEditorWords(`Or: ${line}  (free)`)).toBe('Or: "Refresh area graph" > "Update the structure only"');
});

test.each([
  [['install'], { fix: 'Install. Use "Install git hooks".' }],
  [['install', '--shared'], { fix: 'Install. Use "Install git hooks" > "For the team".' }],
  [['install', '--agents', 'codex'], { fix: 'Install.', command: ['install', '--agents', 'codex'] }],
])("the doctor's fix for %j", (command, expected) => {
  const problem = { level: 'problem', subject: 'hooks', message: 'Broken.' } as const;
  expect(withEditorCommand({ ...problem, fix: 'Install.', command })).toEqual({ ...problem, ...expected });
});
