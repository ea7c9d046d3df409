import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { comparePairs } from '../../../bench/calls/pairs.mjs';
import { findLinks as askTypeScript } from '../../../bench/calls/typescript.mjs';
import { isLinked } from '../../../src/facts/links/link';
import { buildFree } from '../../support/engine';
import { Repo } from '../../support/repo';
import { describeSite, findLinks, openArea } from './table';

it("agrees with TypeScript's checker on this project's own source", async () => {
  const root = path.resolve(import.meta.dirname, '../../../src');
  const repo = Repo.with({ 'README.md': '# A copy' });
  fs.cpSync(root, repo.root, { recursive: true });
  await buildFree(repo);
  const [calls] = comparePairs(repo.json('.ua/knowledge-graph.json'), askTypeScript(root));
  expect(calls.pairs).toBeGreaterThan(1000);
  expect(calls.precision).toBeGreaterThan(0.97);
  expect(calls.recall).toBeGreaterThan(0.9);
}, 600_000);

it('tells which languages have links', () => {
  expect(['a.ts', 'a.vue', 'a.rb', 'a.md', 'a.lua'].filter(isLinked)).toEqual(['a.ts', 'a.vue', 'a.rb']);
});

it('gives the very declarations of the outline, innermost first', async () => {
  const { files, linker } = await openArea({ 'a.ts': 'function g() {} class A { f() { g() } }' });
  const [g, type, method] = files.all[0].outline.declarations;
  const [{ from, to }] = linker.linksFrom(files.all[0]);
  expect([...from.holders, ...to.holders].map((found, at) => found === [method, type, g][at])).toEqual([
    true,
    true,
    true,
  ]);
});

it('reads only the outlines that a file needs', async () => {
  const { files, linker, touched } = await openArea({
    'a.ts': "import { g } from './b'\nimport { unused } from './c'\ng()",
    'b.ts': "import { h } from './c'\nexport function g() { h() }",
    'c.ts': 'export function h() {}',
  });
  linker.linksFrom(files.all[0]);
  expect([...touched]).toEqual(['a.ts', 'b.ts']);
});

it.each([
  [
    'ts',
    (n) => `import { g } from '../p${n + 1}/F${n + 1}'\nexport function g${n}() { g(); other(); x.y() }`,
  ],
  ['py', (n) => `from p${n + 1}.F${n + 1} import g${n + 1}\ndef g${n}(): g${n + 1}(); other(); x.y()`],
  ['dart', (n) => `import '../p${n + 1}/F${n + 1}.dart';\nvoid g${n}() { g(); other(); x.y(); }`],
  ['go', (n) => `package p${n}\nimport "m/p${n + 1}"\nfunc G() { p${n + 1}.G(); other(); x.y() }`],
  [
    'java',
    (n) => `package p${n}; import p${n + 1}.*; class F${n} { void g() { new F${n + 1}(); new Other(); } }`,
  ],
])('reads no file beyond the imported ones: %s', async (extension, write) => {
  const row = Array.from({ length: 6 }, (_, n) => [`p${n}/F${n}.${extension}`, write(n)]);
  const { files, linker, touched } = await openArea({ ...Object.fromEntries(row), 'go.mod': 'module m' });
  linker.linksFrom(files.all[0]);
  expect([...touched]).toEqual([`p0/F0.${extension}`, `p1/F1.${extension}`]);
});

it('finds what a name means on a line', async () => {
  const { files, linker } = await openArea({
    'a.ts':
      "import { list, Users } from './b'\nroute(list)\nfunction f(list, users: Users) {\n  route(list, users.show)\n}",
    'b.ts': 'export function list() {}\nexport class Users { show() {} }',
  });
  const find = (name, line) => linker.findNamed(files.all[0], name, line);
  expect([find('list', 2), find('users.show', 4)].map((site) => describeSite(site))).toEqual([
    'b.ts:list',
    'b.ts:Users.show',
  ]);
  expect(find('list', 4)).toBeUndefined();
});

describe('code without an end', () => {
  const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
  const SOUND = '\nfunction g() {}\nfunction f() { g() }';

  it.each([
    ['bases', 'class A extends B {}\nclass B extends A {}\nfunction h(a: A) { a.x() }'],
    ['growing bases', 'interface A<T> extends A<A<T>> {}\nfunction h(a: A<A>) { a.x() }'],
    ['aliases', 'type A<T> = A<T[]> | A<T>\nfunction h(a: A<A>) { a.x() }'],
    ['values', 'const a = b, b = a, c = () => c()()\na(); new a(); c().x()'],
    ['a long row of names', `${times(2000, (n) => `const a${n} = a${n + 1}`)}\na0()`],
    ['a long chain', `x${'.a\n'.repeat(300)}()${'.b()\n'.repeat(300)}`],
    ['scopes as deep as a file may have', `${'x(() => {'.repeat(195)}${'})'.repeat(195)}`],
  ])('does not keep other calls from being found: %s', async (_, code) => {
    expect(await findLinks({ 'a.ts': code + SOUND })).toContain('f calls g');
  });

  it('has its names found through a cycle of re-exports', async () => {
    const stars = times(8, (n) => `export * from './m${n}'`);
    const modules = Array.from({ length: 8 }, (_, n) => [`m${n}.ts`, `${stars}\nexport function f${n}() {}`]);
    const text =
      "import { f7, none } from './m0'\nimport { f7 as again } from './m3'\nnone(); f7()\nfunction h() { again() }";
    expect(await findLinks({ 'a.ts': text, ...Object.fromEntries(modules) })).toEqual([
      'h calls m7.ts:f7',
      'top calls m7.ts:f7',
    ]);
  });
});
