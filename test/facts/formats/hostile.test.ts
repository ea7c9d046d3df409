import { expect, it } from 'vitest';
import { outlineFile } from '../../../src/facts/outline/outliner';
import { Repo } from '../../support/repo';
import { detailsOf, outlineOf } from '../outline/table';

const lines = (count: number, line: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);

it.each([
  [
    'a.yml',
    '200,000 values',
    () => `a: &a\n${lines(2000, (n) => `  k${n}: v`)}\nb:\n${'- *a\n'.repeat(3000)}`,
  ],
  [
    'a.yml',
    '200,000 values',
    () => `a0: &a0 x\n${lines(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)}`,
  ],
  ['a.yml', '16,000,000 characters', () => `a: &a ${'x'.repeat(100_000)}\nb:\n${'- *a\n'.repeat(200)}`],
  ['a.yml', '100 levels', () => `${'['.repeat(5000)}${']'.repeat(5000)}`],
  ['a.yml', '100 levels', () => `a0: &a0 x\n${lines(150, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)}`],
  ['a.json', '100 levels', () => '{"a":'.repeat(100_000)],
  ['a.json', '4,000 characters', () => `{"${'a'.repeat(18_000)}": {"b": 1}}`],
  ['a.toml', '100 levels', () => `[${lines(3000, () => 'abcde', '.')}]`],
  ['a.toml', '4,000 characters', () => `[${lines(50, () => 'a'.repeat(100), '.')}]`],
  ['a.md', '100,000 lines', () => '\n'.repeat(100_000)],
  ['a.md', '2,000,000 steps', () => '> # a\nb\n'.repeat(3000)],
  ['a.js', '20,000 punctuation marks in one line', () => 'f(a);'.repeat(7000)],
  ['a.js', '250,000 punctuation marks', () => 'f(a);\n'.repeat(90_000)],
  ['a.ts', '1,000 open brackets', () => 'namespace a {\n'.repeat(1001)],
  ['a.ts', '30 levels', () => `${'namespace a {\n'.repeat(40)}${'}\n'.repeat(40)}`],
  ['a.ts', '1,000 levels', () => `app${'.get(a)\n'.repeat(8000)}`],
  ['a.rs', '1,000 levels', () => `use ${'a::\n'.repeat(24_000)}b;`],
  ['a.rs', '16,000,000 characters', () => `use ${'a'.repeat(100_000)}::{${'b,\n'.repeat(9000)}};`],
  ['A.java', '16,000,000 characters', () => `class A { ${'T'.repeat(100_000)} ${'b,\n'.repeat(9000)}c; }`],
  ['a.gql', '400,000 words', () => `enum A {${' a'.repeat(400_000)} }`],
  ['a.sql', '100 levels', () => `select ${'('.repeat(101)}`],
  [
    'a.proto',
    '4,000,000 pairs of fields',
    () => `message M { oneof o {${lines(3000, (n) => `int32 a${n} = ${n + 1};`)}} }`,
  ],
  ['a.tf', '100 levels', () => `${'a {\n'.repeat(101)}${'}\n'.repeat(101)}`],
  ['Dockerfile', '100,000 characters', () => 'FROM a\n'.repeat(15_000)],
])('%s is refused over %s (%#)', async (file, limit, create) => {
  expect(await outlineFile(file, create())).toEqual({ reason: expect.stringContaining(`over ${limit}`) });
});

it('judges the rest of an area as usual', () => {
  const repo = Repo.with({ 'a.json': '{}', 'b.ts': 'export const b = 1;' });
  repo.cli(['build', '.', '--no-agent']);
  repo.write({ 'a.json': '['.repeat(1500), 'b.ts': 'export const b = 2;' });
  expect(repo.check().changes).toMatchObject([
    { path: 'a.json', level: 'STRUCTURAL', details: ['over 100 levels deep'] },
    { path: 'b.ts', level: 'COSMETIC' },
  ]);
});

it('reads 1.8 MB of plain YAML', async () => {
  const { entries } = await outlineOf(
    'a.yml',
    lines(100_000, (n) => `key${n}: a value`),
  );
  expect(entries).toHaveLength(100_000);
});

it('reads 16,000 anchors', async () => {
  const { entries } = await outlineOf(
    'a.yml',
    lines(16_000, (n) => `a${n}: &a${n} x\nb${n}: *a${n}`),
  );
  expect(entries).toHaveLength(32_000);
});

it.each([
  ["select 'a;\ncreate table b (c int);", 1],
  ['select 1;\n/* a', 2],
  ['select 1;\ncreate table b (c int;', 2],
])('SQL that leaves something open has no outline (%#)', async (text, line) => {
  expect(await outlineFile('a.sql', text)).toEqual({ reason: `parse error at line ${line}` });
});

it('bounds the length and the number of details', async () => {
  const details = await detailsOf('a.md', '', `# ${'a'.repeat(500_000)}\n${lines(2000, (n) => `# ${n}`)}`);
  expect(details[0]).toBe(`new heading: ${'a'.repeat(186)}…`);
  expect(details.slice(100)).toEqual(['and 1,901 more']);
});
