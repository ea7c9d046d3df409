import { expect, it } from 'vitest';
import { checkTable, detailsOf } from '../outline/table';

checkTable('a.md', {
  cosmetic: {
    prose: ['# A\nOne.', '# A\n\nTwo, *three*.'],
    'heading style': ['A\n===', '# A #'],
    'a comment in a code block': ['# A', '# A\n```sh\n# not a heading\n```'],
    'front matter': ['---\ntitle: a\n---\n# A', '---\ntitle: b\n# note\n---\n# A'],
    order: ['## A\n## B', '## B\n## A'],
  },
  structural: {
    heading: ['# A', '# A\n## Install', 'new heading: Install'],
    renamed: ['# A', '# B', 'new heading: B', 'removed heading: A'],
    level: ['## A', '### A', 'heading level changed: A'],
    repeated: ['## A', '## A\n## A', 'new heading: A'],
  },
});

checkTable('a.json', {
  cosmetic: {
    'comments, order and commas': ['{"a": "x", "b": "y"}', '{\n  // note\n  "b": "y",\n  "a": "x",\n}'],
    'dependency bump': ['{"dependencies": {"a": "^1.2.0"}}', '{"dependencies": {"a": "^2.0.0"}}'],
    'numbers and switches': ['{"a": 1, "b": true}', '{"a": 2, "b": false}'],
  },
  structural: {
    dependency: ['{"dependencies": {}}', '{"dependencies": {"a": "1.0.0"}}', 'new key: dependencies.a'],
    section: ['{"a": {"b": {"c": 1}}}', '{}', 'removed key: a'],
    'string value': ['{"scripts": {"a": "x"}}', '{"scripts": {"a": "y"}}', 'value changed: scripts.a'],
    'list item': ['["a"]', '["a", "b"]', 'value changed: (top level)'],
  },
});

checkTable('a.yml', {
  cosmetic: {
    'comments, order and quotes': ['a: x\nb: [y, z]', `# note\nb:\n  - 'y'\n  - "z"\na: x`],
    'action bump': ['steps:\n- uses: a/b@v3', 'steps:\n- uses: a/b@v4'],
    'an alias spelled out': ['a: &x {c: d}\nb: *x', 'a: {c: d}\nb: {c: d}'],
  },
  structural: {
    key: ['a:\n  b: 1', 'a:\n  b: 1\n  c: 2', 'new key: a.c'],
    step: ['steps:\n- run: a', 'steps:\n- run: a\n- run: b', 'value changed: steps.run'],
    'second document': ['a: 1', 'a: 1\n---\nb: 1', 'new key: b'],
  },
});

checkTable('a.toml', {
  cosmetic: {
    'comments, tables and quotes': ['a = { b = "x" }', `[a] # note\nb = 'x'`],
    'dependency bump': [
      'dependencies = ["flask>=2.0"]\nversion = "1"',
      'dependencies = ["flask>=3.1,<4"]\nversion = "1.1"',
    ],
    'date and large number': ['a = 2020-01-01\nb = 1', 'a = 2021-01-01\nb = 9223372036854775807'],
  },
  structural: {
    dependency: ['[dependencies]', '[dependencies]\nserde = "1"', 'new key: dependencies.serde'],
    requirement: ['a = ["flask>=2"]', 'a = ["flask>=2", "click>=8"]', 'value changed: a'],
  },
});

it.each([
  ['dependencies', '1', '~2.1.0-beta.1', true],
  ['dependencies', '*', '>= 1.0 < 2 || 3.x', true],
  ['dependencies', '1.0 - 2.0', 'v3.0.0+build', true],
  ['dependencies', 'workspace:*', 'workspace:^1.0.0', true],
  ['dependencies', 'npm:@a/b@1.0.0', 'npm:@a/b@2.0.0', true],
  ['dependencies', 'npm:@a/b@1.0.0', 'npm:@a/c@1.0.0', false],
  ['dependencies', '1.0.0', 'file:../a', false],
  ['packageManager', 'pnpm@9.1.0', 'pnpm@10.0.0', true],
  ['uses', `a/b@${'1a'.repeat(20)}`, `a/b@${'2b'.repeat(20)}`, true],
  ['image', 'node:20.1', 'node:22.0', true],
  ['image', 'node:20.1', 'deno:20.1', false],
  ['cron', '0 0 1 1,4 *', '0 0 * * *', false],
  ['port', '8080', '9090', false],
  ['host', '10.0.0.1', '10.0.0.2', false],
  ['url', 'localhost:80', 'localhost:81', false],
  ['date', '2024-01-15', '2025-01-15', false],
])('%s from %s to %s is only a change of version: %s', async (key, before, after, isVersion) => {
  const details = await detailsOf(
    'a.json',
    JSON.stringify({ [key]: before }),
    JSON.stringify({ [key]: after }),
  );
  expect(details).toEqual(isVersion ? [] : [`value changed: ${key}`]);
});
