import { expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program';
import { Repo } from '../support/repo';
import { freshRepo, MARKER } from '../support/sample';

const commands = createProgram()
  .commands.map((command) => command.name())
  .filter((name) => name !== 'merge-driver');

function helpOf(name?: string) {
  const program = createProgram();
  const command = program.commands.find((one) => one.name() === name) ?? program;
  let text = '';
  command.configureOutput({ writeOut: (more) => (text += more) }).outputHelp();
  return { command, text };
}

test('--help lists every command under a task', () => {
  const { text } = helpOf();
  expect(text).not.toContain('Commands:');
  expect(text).toMatch(/Ask the graph:\n {2}find /);
  expect(commands.filter((name) => !text.includes(`\n  ${name} `))).toEqual([]);
});

test.each(commands)('the help of %s has an example, which it would take', (name) => {
  const { command, text } = helpOf(name);
  const [, example] = new RegExp(`Example:\\n {2}ua-drift ${name}(.*)\\n`).exec(text);
  let isCalled = false;
  command.action(() => void (isCalled = true)).parse(example.split(' ').filter(Boolean), { from: 'user' });
  expect(isCalled).toBe(true);
});

test.each([
  ['chekc', /Did you mean check[^]*ua-drift --help/],
  ['build . --noagent', /Did you mean --no-agent[^]*ua-drift build --help/],
  ['build', /\. is the whole repository/],
  ['sync', /\. is the whole repository/],
  ['refresh .', /Example: ua-drift refresh api --with agent/],
])('the wrong call `%s` is answered in a few lines, with the way on', (call, way) => {
  const { stderr } = new Repo().cli(call.split(' '));
  expect(stderr).toMatch(way);
  expect(stderr.trimEnd().split('\n').length).toBeLessThanOrEqual(7);
});

test('with no command it reports, and writes nothing in the work tree', () => {
  const repo = freshRepo().write({ 'src/db.ts': null });
  const { code, stdout } = repo.cli([]);
  expect([code, repo.exists(MARKER)]).toEqual([0, false]);
  expect(stdout).toMatch(/stale: 1 removed[^]*--help/);
});
