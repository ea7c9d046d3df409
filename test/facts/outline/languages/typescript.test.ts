import { checkTable } from '../table';

const SIZE = [(body) => `function f() {\n${body}}`, 'g();', '// note'] as const;

checkTable('a.ts', {
  size: [...SIZE],
  cosmetic: {
    body: ['function f() { return 1 }', 'function f() { return 2 }'],
    'locals and closures': ['function f() {}', 'function f() { const g = () => {}; class L {}; type T = 1 }'],
    'a comment in a signature': ['function f(a: A, b: B) {}', 'function f(a: A /* one */, // two\n b: B) {}'],
    'wrapping and a trailing comma': ['function f(a: A, b: B) {}', 'function f(\n  a: A,\n  b: B,\n) {}'],
    'a body wrapped anew': [
      'function f() { g(a, b, c, d, e) }',
      'function f() {\ng(\na,\nb,\nc,\nd,\ne,\n);\n}',
    ],
    'quote style': [`import 'a'; function f(a = 'x') {}`, `import "a"; function f(a = "x") {}`],
    'a quoted key': [`interface I { 'a': 1 }`, 'interface I { a: 1 }'],
    "a union's leading bar": [`type T = 'a' | 'b'`, `type T =\n  // first\n  | 'a'\n  | 'b';`],
    'a nested conditional type': [
      'type T = A extends B ? (C extends D ? 1 : 2) : 3',
      'type T = A extends B\n  ? C extends D\n    ? 1\n    : 2\n  : 3',
    ],
    separators: ['function f(a: { x: 1; y: 2 }) {}', 'function f(a: {\n x: 1\n y: 2\n}) {}'],
    "an arrow's brackets": ['const f = a => a', 'const f = (a) => a'],
    'a function made an arrow': ['export function f(a) {}', 'export const f = (a) => {}'],
    'order of declarations': [
      'class A { a() {} b() {} }\nfunction f() {}',
      'function f() {}\nclass A { b() {} a() {} }',
    ],
    'order of overloads': ['function f(a: A);\nfunction f(b: B);', 'function f(b: B);\nfunction f(a: A);'],
    'order of imports': [`import { a, b } from 'a'; import 'b'`, `import 'b'; import { b, a } from 'a'`],
    'an import split in two': [
      `import { a, type B } from 'a'`,
      `import { a } from 'a'; import type { B } from 'a'`,
    ],
    'an export moved to a list': ['export function f() {}', 'function f() {}\nexport { f }'],
    "a constant's value": ['export const A = [{ a: 1 }]', 'export const A = [{ b: 2 }]'],
    "a field's value": ['class A { a = 1 }\nenum E { A = 1 }', 'class A { a = 2 }\nenum E { A = 2 }'],
    'a private constant': ['', 'const a = { b: 1 }'],
    'a test case': [`describe('a', () => {})`, `describe('a', () => { it('b', () => { function h() {} }) })`],
    'the same unparsed code': ['function f() { 1 }\n@@@ ???', '\n\nfunction f() { 2 }\n@@@ ???'],
    'call signatures without semicolons': [
      'interface I {\n  <A>(a: A): A\n  <B>(b: B, c: B): B\n}\nconst f = () => 1',
      'interface I {\n  <B>(b: B, c: B): B\n  <A>(a: A): A\n}\nconst f = () => 2',
    ],
  },
  structural: {
    'new function': ['', 'export function connect() {}', 'new function: connect'],
    'removed arrow function': ['const f = () => 1', '', 'removed function: f'],
    'new class': ['', 'class A { a = 1; b() {} }', 'new class: A'],
    'new interface': ['', 'interface I {}', 'new interface: I'],
    'new type alias': ['', 'type T = 1', 'new type alias: T'],
    'changed type alias': [`type T = 'a'`, `type T = 'a' | 'b'`, 'type changed: T'],
    'member of a type alias': ['type T = { a: 1 }', 'type T = { a: 1; b: 2 }', 'new field: T.b'],
    'interface member': [
      'interface I { a: 1 }',
      'interface I { a?: 1; m(): void }',
      'new method: I.m',
      'modifiers changed: I.a (+?)',
    ],
    'enum member': ['enum E { A }', 'enum E { A, B = 2 }', 'new enum member: E.B'],
    'exported constant': ['', 'export const MAX = 1', 'new constant: MAX'],
    'member of an exported object': [
      'export const api = { a() {} }',
      'export const api = { a() {}, b: () => 1 }',
      'new method: api.b',
    ],
    'member of a namespace': [
      'namespace N {}',
      'namespace N { export function f() {} }',
      'new function: N.f',
    ],
    overload: ['function f(a: A);', 'function f(a: A);\nfunction f(b: B);', 'new overload: f'],
    'same-named members': [
      'class A { m(a) {} }\nclass B { m(b) {} }',
      'class A { m(a) {} }\nclass B { m(a) {} }',
      'parameters changed: B.m',
    ],
    'parameter type': [
      'class Pool { acquire(a: A) {} }',
      'class Pool { acquire(a: B) {} }',
      'parameters changed: Pool.acquire',
    ],
    'parameter order': ['function f(a, b) {}', 'function f(b, a) {}', 'parameters changed: f'],
    'default value': ['function f(a = 1) {}', 'function f(a = 2) {}', 'parameters changed: f'],
    'arrow field': ['class A { m = (a) => 1 }', 'class A { m = (a, b) => 1 }', 'parameters changed: A.m'],
    'return type': ['function f(): A {}', 'function f(): B {}', 'return type changed: f'],
    'field type': ['class A { a: A }', 'class A { a: B }', 'type changed: A.a'],
    generics: ['function f<T>() {}', 'function f<T extends A>() {}', 'generics changed: f'],
    async: ['const f = () => 1', 'const f = async () => 1', 'modifiers changed: f (+async)'],
    static: ['class A { m() {} }', 'class A { static m() {} }', 'modifiers changed: A.m (+static)'],
    visibility: ['class A { m() {} }', 'class A { private m() {} }', 'visibility changed: A.m'],
    'export status': ['class A { m() {} }', 'export class A { m() {} }', 'export status changed: A'],
    'base types': ['class A extends B {}', 'class A extends B implements C {}', 'base types changed: A'],
    decorator: ['class A { @Get() m() {} }', 'class A { @Post() m() {} }', 'annotations changed: A.m'],
    import: ['', `import { a } from './db'`, 'import added: ./db'],
    'imported name': [
      `import a, { b } from 'a'`,
      `import { b, c as d } from 'a'`,
      'import changed: a (+c as d, -default as a)',
    ],
    'dynamic import': ['function f() {}', `function f() { import('./a') }`, 'dynamic import added: ./a'],
    're-export': [`export { a } from 'a'`, `export * from 'b'`, 're-export added: b', 're-export removed: a'],
    're-exported types': ['', `export type * from 'a'`, 're-export added: a'],
    'default export': [
      'export function f() {}',
      'export default function f() {}',
      'export added: default',
      'export removed: f',
    ],
    'a second export': [
      'export function f() {}',
      'export function f() {}\nexport default f',
      'export added: default',
    ],
    'destructured export': ['export const { a } = x', 'export const { a, b: c } = x', 'export added: c'],
    'syntax error': ['function f() {}', 'function f() {\n  const = ;\n}', 'parse error at line 2'],
    'missing brace': ['function f() {}', 'function f() { g()', 'parse error at line 1'],
    'mended syntax error': [
      'function f() { const = ; }',
      'function f() {}',
      'parse error in the earlier version, at line 1',
    ],
  },
});

checkTable('a.tsx', {
  size: [...SIZE],
  cosmetic: {
    markup: [
      'const C = () => <a />',
      'const C = () => (\n  <b style={{ a: 1 }} onClick={() => {}}>{/* note */}</b>\n)',
    ],
    'order and quotes': [`import 'a'; import 'b'`, `import "b"; import "a"`],
    'wrapped properties': ['function C({ a, b }: P) {}', 'function C({\n  a,\n  b,\n}: P) {}'],
  },
  structural: {
    component: ['', 'export const C = () => <a />', 'new function: C'],
    properties: [
      'const C = memo(({ a }: P) => <a />)',
      'const C = memo(({ a, b }: P) => <a />)',
      'parameters changed: C',
    ],
    'default component': [
      'export default () => <a />',
      'export default (p) => <a />',
      'parameters changed: default',
    ],
    import: ['', `import * as React from 'react'`, 'import added: react'],
    'syntax error': ['const C = () => <a />', 'const C = () => <a <', 'parse error at line 1'],
  },
});

checkTable('a.js', {
  size: [...SIZE],
  cosmetic: {
    body: ['exports.f = function (a) { return 1 }', 'exports.f = (a) => 2 // note'],
    'order of exports': ['module.exports = { a, b }', 'module.exports = {\n  b,\n  a,\n};'],
    'order and quotes of requires': [`require('a'); require('b')`, `require("b"); require("a")`],
    'a property of a local': ['function f() {}', 'function f() { a.b = () => {} }'],
  },
  structural: {
    require: ['', `const db = require('./db')`, 'import added: ./db'],
    'require in a body': ['function f() {}', `function f() { require('a') }`, 'import added: a'],
    'required name': [
      `const { a } = require('a')`,
      `const { a, b } = require('a')`,
      'import changed: a (+b)',
    ],
    'listed export': [
      'function f() {}\nmodule.exports = {}',
      'function f() {}\nmodule.exports = { f }',
      'export status changed: f',
    ],
    'exported method': [
      'module.exports = { f(a) {} }',
      'module.exports = { f(a, b) {} }',
      'parameters changed: f',
    ],
    'exported value': ['', 'module.exports.MAX = 1', 'new constant: MAX'],
    'exported function': [
      'module.exports = function (a) {}',
      'module.exports = function () {}',
      'parameters changed: default',
    ],
    'export in a branch': ['if (a) {}', 'if (a) { module.exports = b }', 'export added: default'],
    'prototype method': ['', 'Pool.prototype.acquire = function () {}', 'new method: Pool.acquire'],
    'wrapped script': ['(function () {})()', '(function () { function f() {} })()', 'new function: f'],
    'negated wrapper': ['!function () {}()', '!function () { function f() {} }()', 'new function: f'],
    generator: ['function f() {}', 'function* f() {}', 'modifiers changed: f (+*)'],
    'class field': ['class A {}', 'class A { #a = 1 }', 'new field: A.#a'],
    'base class': ['const A = class {}', 'const A = class extends B {}', 'base types changed: A'],
    'syntax error': ['f()', 'f(((', 'parse error at line 1'],
  },
});

for (const [file, frame] of [
  ['a.astro', (code) => `---\n${code}\n---\n<h1>{title}</h1>`],
  [
    'a.vue',
    (code) =>
      `<template><a /></template>\n<script setup lang="ts" generic="T extends A<B>">\n${code}\n</script>`,
  ],
  ['a.svelte', (code) => `<script lang="ts">\n${code}\n</script>\n{#if a}<b />{/if}`],
] as const) {
  checkTable(file, {
    frame,
    size: [...SIZE],
    cosmetic: {
      'body and comment': ['function f() { 1 }', 'function f() { 2 } // note'],
      'order and quotes': [`import 'a'; import 'b'`, `import "b"; import "a"`],
      'a private constant': ['', 'const a = 1'],
    },
    structural: {
      function: ['', 'function f() {}', 'new function: f'],
      parameters: ['function f(a: A) {}', 'function f(a: B) {}', 'parameters changed: f'],
      properties: ['interface Props { a: 1 }', 'interface Props { a: 1; b: 2 }', 'new field: Props.b'],
      import: ['', `import B from './B'`, 'import added: ./B'],
    },
  });
}

checkTable('page.vue', {
  cosmetic: {
    'markup and style': ['<template><a /></template>', '<template><b /></template><style>a {}</style>'],
    'a script in a comment': ['', '<!-- <script>function f() {}</script> -->'],
    'a tag that never ends': ['', '<script a="'.repeat(50_000)],
    'a script of data': ['', '<script type="application/ld+json">{"a": 1}</script>'],
  },
  structural: {
    'a second script': [
      '<script>a</script>',
      '<script>a</script><script setup>function f() {}</script>',
      'new function: f',
    ],
    'a script file': ['', '<script src="./a.ts"></script>', 'import added: ./a.ts'],
    JSX: ['', '<script lang="tsx">const C = () => <a /></script>', 'new function: C'],
    'typed properties': [
      '<script>defineProps<{ a: 1 }>()</script>',
      '<script>defineProps<{ a: 2 }>()</script>',
      'type changed: defineProps.a',
    ],
    events: [
      `<script>defineEmits(['a'])</script>`,
      `<script>defineEmits(['a', 'b'])</script>`,
      'parameters changed: defineEmits',
    ],
    'options API': [
      '<script>export default defineComponent({ methods: {} })</script>',
      '<script>export default defineComponent({ methods: { m() {} } })</script>',
      'new method: default.methods.m',
    ],
    'syntax error': ['<script>a</script>', '<a />\n<script>\nconst = ;\n</script>', 'parse error at line 3'],
  },
});

checkTable('page.svelte', {
  cosmetic: { markup: ['<a />', '{#each a as b}<b />{/each}'] },
  structural: {
    'exported property': ['<script></script>', '<script>export let a</script>', 'new variable: a'],
    'properties by rune': [
      '<script>let { a } = $props()</script>',
      '<script>let { a, b } = $props()</script>',
      'parameters changed: $props',
    ],
  },
});

checkTable('page.astro', {
  cosmetic: { markup: ['---\n---\n<a />', '---\n---\n<b />'] },
  structural: {
    'client script': ['---\n---', `---\n---\n<script>import './a'</script>`, 'import added: ./a'],
  },
});
