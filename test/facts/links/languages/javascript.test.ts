import { check } from '../table';

const POOL = 'class Pool { take() {} }\nclass Other { take() {} }\n';
const typed = (rule, code) => [rule, POOL + code, ['f calls Pool.take']];

check('a.ts', [
  ['a var outlives its block', 'function g() {}\nfunction f(x) { if (x) { var g = x; } g(); }', []],
  ['a function of the file', 'function f() { g() }\nconst g = () => {}\nf()', ['f calls g', 'top calls f']],
  ['no call to itself', 'function f() { f() }', []],
  [
    'no link by name alone',
    { 'a.ts': 'function f(x) { g(); x.take() }', 'b.ts': `export function g() {}\n${POOL}` },
    [],
  ],
  [
    'a parameter hides a function',
    'function g() {}\nfunction f(g) { g() }\nfunction h({ a: [g] }) { g() }',
    [],
  ],
  [
    'a local hides a function in its block only',
    'function g() {}\nfunction f() { { g(); const g = 1 } }\nfunction h() { { const g = 1 } g() }',
    ['h calls g'],
  ],
  [
    'a method needs `this`',
    'function g() {}\nclass A { g() {} f() { g() } h() { this.g() } }',
    ['A.f calls g', 'A.h calls A.g'],
  ],
  [
    'a plain function has its own `this`',
    'class A { g() {} f() { run(function () { this.g() }) } h() { run({ k: () => this.g() }) } }',
    ['A.h calls A.g'],
  ],
  typed('a parameter', 'function f(p: Pool) { p.take() }'),
  typed('an optional value', 'function f(p?: Pool | null) { p?.take(); p!.take() }'),
  typed('a cast', 'function f(p: unknown) { (p as Pool).take() }'),
  typed('an array', 'function f(all: Pool[]) { for (const p of all) p.take() }'),
  typed('a callback of an array', 'function f(all: Array<Pool>) { all.forEach((p) => p.take()) }'),
  typed('a map', 'function f(all: Map<Other, Pool>) { all.get(x).take() }'),
  typed('a promise', 'async function f(p: Promise<Pool>) { (await p).take() }'),
  typed(
    'an alias with arguments',
    'type Box<T> = { item: T }\nfunction f(b: Box<Pool>) { const { item } = b; item.take() }',
  ),
  typed('a bound', 'function f<T extends Pool>(p: T) { p.take() }'),
  typed('instanceof', 'function f(p: Pool | Other) { if (p instanceof Pool) { p.take() } }'),
  typed('a declared type of function', 'type Job = (p: Pool) => void\nconst f: Job = (p) => p.take()'),
  ['no guess among alternatives', `${POOL}function f(p: Pool | Other) { p.take() }`, []],
  ['no guess after an operator', `${POOL}function f(p: Pool) { (1 + p).take() }`, []],
  [
    'a constructor',
    `${POOL}function f() { const p = new Pool(); p.take() }`,
    ['f calls Pool', 'f calls Pool.take'],
  ],
  [
    'a declared result',
    `${POOL}function g(): Pool {}\nfunction f() { g().take() }`,
    ['f calls g', 'f calls Pool.take'],
  ],
  [
    'an inferred type argument',
    `${POOL}function g<T>(x: T): T {}\nfunction f(p: Pool) { g(p).take() }`,
    ['f calls g', 'f calls Pool.take'],
  ],
  [
    'a callback of a function',
    `${POOL}function g(job: (p: Pool) => void) {}\nfunction f() { g((p) => p.take()) }`,
    ['f calls g', 'f calls Pool.take'],
  ],
  [
    'fields',
    `${POOL}class A { a: Pool; constructor(private b: Other) {} f() { this.a.take(); this.b.take() } }`,
    ['A.f calls Pool.take', 'A.f calls Other.take'],
  ],
  [
    'bases',
    `${POOL}interface I { run(): void }\nclass A extends Pool implements I { take() { super.take() } f(i: I) { i.run() } }`,
    ['A inherits Pool', 'A implements I', 'A.take calls Pool.take', 'A.f calls I.run'],
  ],
  [
    'imports, renamed and re-exported',
    {
      'a.ts':
        "import d, { x as y, z } from './index'\nimport * as all from './b'\nimport { w } from 'library'\nfunction f() { d(); y(); z(); all.v(); w() }",
      'index.ts': "export * from './b'\nexport { default, hidden as z } from './c'",
      'b.ts': 'export function x() {}\nexport function v() {}\nexport function w() {}',
      'c.ts': 'export default function main() {}\nfunction inner() {}\nexport { inner as hidden }',
    },
    ['f calls b.ts:x', 'f calls b.ts:v', 'f calls c.ts:main', 'f calls c.ts:inner'],
  ],
  [
    'no import of what is not exported',
    { 'a.ts': "import { g } from './b'\ng()", 'b.ts': 'function g() {}' },
    [],
  ],
  [
    'a dynamic import',
    {
      'a.ts': "async function f() { const { g } = await import('./b'); g() }",
      'b.ts': 'export function g() {}',
    },
    ['f calls b.ts:g'],
  ],
  [
    'an exported instance',
    { 'a.ts': "import { pool } from './b'\npool.take()", 'b.ts': `${POOL}export const pool = new Pool()` },
    ['top calls b.ts:Pool.take'],
  ],
]);

check('a.jsx', [
  [
    'JSX',
    'function div() {}\nfunction Row() {}\nconst ui = { Cell() {} }\nfunction f() { return <div><Row /><ui.Cell></ui.Cell></div> }',
    ['f calls Row', 'f calls ui.Cell'],
  ],
  [
    'assigned fields',
    `${POOL}class A { constructor() { this.p = new Pool() } f() { this.p.take() } }`,
    ['A.constructor calls Pool', 'A.f calls Pool.take'],
  ],
  [
    'prototypes',
    'function A() {}\nA.prototype.g = function () {}\nA.prototype.f = function () { this.g() }\nnew A().f()',
    ['A.f calls A.g', 'top calls A', 'top calls A.f'],
  ],
  [
    'CommonJS',
    {
      'a.js':
        "const b = require('./b')\nconst { h } = require('./c')\nconst D = require('./d')\nfunction f() { b.g(); h(); new D().k() }",
      'b.js': 'exports.g = function () {}',
      'c.js': 'function h() {}\nmodule.exports = { h }',
      'd.js': 'class D { k() {} }\nmodule.exports = D',
    },
    ['f calls b.js:g', 'f calls c.js:h', 'f calls d.js:D', 'f calls d.js:D.k'],
  ],
  [
    'the script of a component',
    {
      'a.vue': "<template><p /></template>\n<script setup>\nimport { g } from './b'\ng()\n</script>",
      'b.js': 'export function g() {}',
    },
    ['top calls b.js:g'],
  ],
]);

check('a.ts', [
  [
    'a part of a type lends its members, and is no base',
    "interface A { m(): void }\ninterface B extends Pick<A, 'm'> {}\nfunction f(b: B) { b.m() }",
    ['f calls A.m'],
  ],
]);
