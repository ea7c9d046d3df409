import { describe, expect, it } from 'vitest';
import { compareSignatures, signaturesOf } from '../../../src/facts/outline/signatures';
import { outlineOf } from './table';

const recorded = async (file: string, text: string) => signaturesOf(await outlineOf(file, `${text}\n`));
const coarse = async (file: string, before: string, after: string) =>
  compareSignatures(await recorded(file, before), await outlineOf(file, `${after}\n`));

it('records a file in the shape of a fingerprint', async () => {
  const text = `import a, * as b from 'a'
    import { c as d } from 'c'
    export interface I {}
    export const MAX = 1
    export class Pool {
      size = 1; release = () => {}
      acquire(a: A) {}
    }
    const f: F = async (a: A, ...b: B[]): Promise<void> => { require('e') }
    export default function g() {}`;
  expect(await recorded('a.ts', text)).toEqual({
    functions: [
      { name: 'f', params: ['a', '...b'], returnType: 'Promise<void>', exported: false, lineCount: 1 },
      { name: 'g', params: [], exported: true, lineCount: 1 },
    ],
    classes: [
      { name: 'Pool', methods: ['acquire'], properties: ['size', 'release'], exported: true, lineCount: 4 },
    ],
    imports: [
      { source: 'a', specifiers: ['* as b', 'a'] },
      { source: 'c', specifiers: ['d'] },
    ],
    exports: ['MAX', 'Pool', 'g'],
  });
});

it.each([
  ['a.js', 'function f(a, b = 1, { c }) {}\nexports.g = () => {}\nrequire("a")', 'f(a) |  |  | '],
  [
    'a.go',
    'package p\nimport "a/b.v8"\ntype S struct{ A int }\nfunc (S) M(a int, b ...int) {}',
    'M(a) | S{M A} | a/b.v8[b.v8] | M S',
  ],
  [
    'a.dart',
    `import 'a.dart' as b;\nclass A { int a; A.of(); void _m(int b) {} }`,
    'A.of() _m(b) | A{A.of _m a} | a.dart[b] | A.of A',
  ],
  [
    'a.py',
    'import a\nif b:\n  import c\nclass A:\n  d = 1\n  e: int\n  def m(self): pass\ndef _f(cls, *g): pass',
    '_f(*g) | A{m e} | a[a] | _f A',
  ],
  [
    'a.rs',
    'use a::{b, c::{d, e}};\npub struct S;\nimpl S { fn m(&self, a: u8) {} }\nmod n { fn f() {} }',
    'm(a) | S{m} | a[b] | S',
  ],
  [
    'A.java',
    'import a.B;\nclass A { public int b; A() {} class C { void m() {} } }',
    'A() | A{A b} | a.B[B] | b',
  ],
  ['a.kt', 'import a.*\nobject O {\n  private fun m(a: A) {}\n}', 'm(a) | O{m} | a[*] | O'],
  ['a.swift', 'import A\nextension B { func m(_ a: A) {} }', 'm(a) | extension B{m} | A[A] | m'],
  ['a.c', '#include <a.h>\nint f(int *a) {}\nint g();\n#if B\nint h() {}\n#endif', 'f(a) |  | a.h[a.h] | f'],
  ['A.cs', 'using A.B;\nnamespace N;\npublic interface I { void M(); }\nenum E {}', ' | I{M} | A.B[B] | I'],
  ['a.rb', `require 'a'\nclass A\n  def self.m(a, b:, &c); end\nend`, 'self.m(a,&c) | A{self.m} | a[a] | A'],
  [
    'a.php',
    '<?php\nuse A\\B as C;\nclass D { public $e; function m($f) {} }',
    'm($f) | D{m e} | A\\B[B] | D',
  ],
  ['a.scala', 'import a.{B, C}\nobject O { def m(a: A) = 1 }', 'm(a) | O{m} | a[B,C] | m O'],
])('records of %s only what the plugin does', async (file, text, expected) => {
  const { functions, classes, imports, exports } = await recorded(file, text);
  const lists = [
    functions.map(({ name, params }) => `${name}(${params})`),
    classes.map(({ name, methods, properties }) => `${name}{${[...methods, ...properties].join(' ')}}`),
    imports.map(({ source, specifiers }) => `${source}[${specifiers}]`),
    exports,
  ];
  expect(lists.map((list) => list.join(' ')).join(' | ')).toBe(expected);
  expect(await coarse(file, text, text)).toEqual([]);
});

describe('the coarse comparison', () => {
  const NO_RECORD = 'the fingerprint records no structure to compare with';

  it.each([
    ['a.ts', 'function f(a: A): B<C> { 1 }', '// note\nfunction f(\n  a: A,\n): B< C > { 2 }', []],
    ['a.ts', 'function f() {}', 'function g() {}', ['new function: g', 'removed function: f']],
    [
      'a.ts',
      'function f(a): A {}',
      'function f(b): B {}',
      ['parameters changed: f', 'return type changed: f'],
    ],
    ['a.ts', 'function f() {}', `function f() {\n${'g()\n'.repeat(5)}}`, ['size changed: f (1 to 7 lines)']],
    ['a.ts', 'function f() {}', 'export function f() {}', ['export added: f']],
    ['a.ts', 'export const a = 1', 'const a = 1', ['export removed: a']],
    ['a.ts', 'class A {}', 'class B {}', ['new class: B', 'removed class: A']],
    ['a.ts', 'class A { a() {} }', 'class A { b = 1 }', ['new member: A.b', 'removed member: A.a']],
    ['a.ts', `import 'a'`, `import 'b'`, ['import added: b', 'import removed: a']],
    ['a.ts', `import { a } from 'a'`, `import { a, b } from 'a'`, ['import changed: a']],
    ['a.ts', 'function f() {}', 'function f() { = }', ['parse error at line 1']],
    ['A.java', 'class A { void m() {} int m(int a) {} }', 'class A { int m(int a) {} void m() {} }', []],
    ['A.java', 'class A { void m() {} }', 'class A { void m() {} void m(int a) {} }', ['new function: m']],
    [
      'A.java',
      'class A { void m() {} void m(int a) {} }',
      'class A { void m() {} }',
      ['removed function: m'],
    ],
    ['A.java', 'class A {}', 'public class A {}', ['export status changed: A']],
    ['A.cs', 'record A();', 'record A();\nrecord B();', ['new class: B']],
    ['a.ts', 'interface I {}', 'interface I {}', [NO_RECORD]],
    ['a.vue', '<script>function f() {}</script>', '<script>function f() {}</script>', [NO_RECORD]],
    ['a.md', '# A', '# A', [NO_RECORD]],
    ['a.json', '{}', '{}', [NO_RECORD]],
  ])('%s, from %j to %j', async (file, before, after, details) => {
    expect(await coarse(file, before, after)).toEqual(details);
  });

  it('accepts a fingerprint from before the plugin recorded records', async () => {
    const stored = await recorded('A.cs', 'using B;\nclass A {}');
    expect(
      compareSignatures(stored, await outlineOf('A.cs', 'using B;\nclass A {}\nrecord R() { void M() {} }')),
    ).toEqual([]);
  });
});
