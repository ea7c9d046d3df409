import { describe, expect, it } from 'vitest';
import { outlineFile } from '../../../src/facts/outline/outliner';

async function digests(path, text) {
  const { outline } = await outlineFile(path, text);
  return Object.fromEntries(outline.declarations.map(({ name, digest }) => [name, digest]));
}

describe("a declaration's digest", () => {
  it.each([
    ['a.ts', 'function f() { g(a, b) }', 'function f() {\n  // why\n  g(\n    a,\n    b,\n  )\n}'],
    ['a.py', 'def f():\n  if a:\n    g()\n  h()', 'def f():\n    "Why."\n    if a: g()  # why\n\n    h()'],
    ['a.go', 'package a\nfunc f() { g(1+2) }', 'package a\n\nfunc f() {\n\tg(1 + 2) /* why */\n}'],
  ])('ignores comments and spacing in %s', async (path, before, after) => {
    expect((await digests(path, after)).f).toBe((await digests(path, before)).f);
  });

  it.each([
    ['a.ts', 'function f() { return a + b }', '+', '-'],
    ['a.ts', 'function f() { return typeof a }', 'typeof a', 'typeofa'],
    ['a.ts', 'class A { @x() f() {} }', '@x', '@y'],
    ['a.py', '@x\ndef f(): pass', '@x', '@y'],
    ['a.py', 'def f():\n  if a:\n    g()\n  h()', '  h', '    h'],
    ['a.py', 'def f(): return (a,)', ',', ''],
    ...Object.entries({
      ts: 'const f = () => `a b`',
      py: 'def f(): return "a b"',
      go: 'package a\nfunc f() { g("a b") }',
      java: 'class A { void f() { g("a b"); } }',
      dart: 'void f() { g("a b"); }',
      rs: 'fn f() { g("a b"); }',
      kt: 'fun f() { g("a b") }',
      swift: 'func f() { g("a b") }',
      c: 'void f() { g("a b"); }',
      cpp: 'void f() { g(R"(a b)"); }',
      cs: 'class A { void f() { g("a b"); } }',
      rb: 'def f\n  g("a b")\nend',
      php: '<?php function f() { g("a b"); }',
      scala: 'def f() = g("a b")',
    }).map(([extension, text]) => [`a.${extension}`, text, 'a b', 'a  b']),
  ])('changes in %s: %j, from %j to %j', async (path, text, from, to) => {
    expect((await digests(path, text.replace(from, to))).f).not.toBe((await digests(path, text)).f);
  });

  it("changes with a member's code, and a sibling's does not", async () => {
    const before = await digests('a.ts', 'class A { f() { erase() } g() {} }');
    const after = await digests('a.ts', 'class A { f() { hide() } g() {} }');
    expect(Object.keys(before).filter((name) => before[name] !== after[name])).toEqual(['A', 'f']);
  });
});
