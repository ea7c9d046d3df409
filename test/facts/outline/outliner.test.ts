import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareOutlines } from '../../../src/facts/outline/compare';
import { isCallable, isTypeLike, qualifiedName } from '../../../src/facts/outline/kinds';
import { languageOf, MAX_OUTLINE_BYTES } from '../../../src/facts/outline/languages';
import { outlineFile } from '../../../src/facts/outline/outliner';
import { outlineOf } from './table';

const ROOT = path.resolve(import.meta.dirname, '../../..');

describe('declarations', () => {
  it.each([
    [
      'a.ts',
      '// note\nexport class Pool {\n  private size = 1\n  acquire() {\n  }\n}\nconst f = () =>\n  1',
      ['+class Pool 2-6', '-field Pool.size 3-3', '+method Pool.acquire 4-5', '-function f 7-8'],
    ],
    ['a.vue', '<template>\n</template>\n<script>\nexport function f() {\n}\n</script>', ['+function f 4-5']],
    [
      'a.astro',
      '---\nfunction f() {}\n---\n<a />\n<script>\nclass A {}\n</script>',
      ['-function f 2-2', '-class A 6-6'],
    ],
    [
      'a.go',
      'package p\ntype pool struct{}\nfunc (p *pool) Get() {\n}',
      ['-struct pool 2-2', '+method pool.Get 3-4'],
    ],
    [
      'a.dart',
      'class _A {\n  void m() {\n  }\n}\nint f() =>\n  1;',
      ['-class _A 1-4', '-method _A.m 2-3', '+function f 5-6'],
    ],
    ['a.py', 'class A:\n  def _m(self):\n    pass\n\n# note\n', ['+class A 1-3', '-method A._m 2-3']],
    ['a.cc', 'namespace n {\nint\nA::m() {\n}\n}', ['+namespace n 1-5', '+method n.A.m 2-4']],
    ['a.js', '// é😀\nfunction naïve() {}', ['-function naïve 2-2']],
  ])('of %s have owners, lines and export status', async (file, text, expected) => {
    const { declarations } = await outlineOf(file, text);
    const show = (found) =>
      `${found.exported ? '+' : '-'}${found.kind} ${qualifiedName(found)} ${found.lineRange.join('-')}`;
    expect(declarations.map(show)).toEqual(expected);
  });

  it('become function and class nodes only where they are code or types', async () => {
    const { declarations } = await outlineOf(
      'a.rs',
      'struct S { a: u8 }\nimpl S { fn m() {} }\nm!{}\nmod n {}',
    );
    expect(declarations.filter(isCallable).map(qualifiedName)).toEqual(['S.m']);
    expect(declarations.filter(isTypeLike).map(qualifiedName)).toEqual(['S']);
  });
});

it.each([
  [
    'a.ts',
    `import a, { b as c } from './a'\nimport x = require('x')\nexport * from 'y'\ntype T = import('z').T`,
    ['import ./a b default', 'import x *', 'reexport y *', 'dynamic z'],
  ],
  [
    'a.py',
    'import a.b as c\nfrom ..p.m import x as y, z\nfrom . import *',
    ['import a.b *', 'import ..p.m x z', 'import . *'],
  ],
  [
    'a.rs',
    'use crate::a::{self, b::{c, *}};\nmod m;',
    ['import crate::a', 'import crate::a::b::c', 'import crate::a::b::*', 'module m'],
  ],
  ['a.java', 'import a.b.C;\nimport a.b.*;', ['import a.b.C', 'import a.b.*']],
  ['a.c', '#include <a/b.h>\n#include "c.h"', ['system a/b.h', 'include c.h']],
  [
    'a.dart',
    `import 'a.dart' if (dart.library.io) 'b.dart';\nexport 'c.dart';\npart 'd.dart';`,
    ['import a.dart', 'import b.dart', 'reexport c.dart', 'part d.dart'],
  ],
])('the imports of %s are as written', async (file, text, expected) => {
  const { imports } = await outlineOf(file, text);
  expect(
    imports.map(({ kind, source, specifiers }) => [kind, source, ...specifiers.toSorted()].join(' ')),
  ).toEqual(expected);
});

it.each([
  ['a/b.d.TS', 'typescript'],
  ['a.h', 'cpp'],
  ['a.ts/Procfile', undefined],
  ['a/Makefile', 'make'],
  ['Dockerfile.dev', 'dockerfile'],
  ['Dockerfile.md', 'markdown'],
  ['ci/deploy.gitlab-ci.yml', 'gitlab-ci'],
])('the language of %s is %s', (file, language) => {
  expect(languageOf(file)).toBe(language);
});

describe('a file without an outline', () => {
  it.each([
    ['a.css', '', 'no outline for .css files'],
    ['a/Procfile', '', 'no outline for Procfile files'],
    ['a.ts', 'é'.repeat(MAX_OUTLINE_BYTES / 2 + 1), 'over 2 MB'],
    ['a.json', '{\n"a": }', 'parse error at line 2'],
    ['a.yaml', 'a: 1\n b: [', 'parse error at line 2'],
    ['a.yaml', 'a: &x [*x]', 'parse error'],
    ['a.toml', 'a = 1\nb =', 'parse error at line 2'],
  ])('%s has a reason', async (file, text, reason) => {
    expect(await outlineFile(file, text)).toEqual({ reason });
  });

  it('gives up on a parse that runs out of time, and then reads the next file', async () => {
    const result = await outlineFile('a.go', `package p\n${'func f() {}\n'.repeat(5000)}`, {
      timeLimitMs: 0,
    });
    expect(result).toEqual({ reason: 'parsing took too long', transient: true });
    expect((await outlineOf('b.go', 'package q\n')).packageName).toBe('q');
  });
});

it('outlines any text, and finds it the same as itself', async () => {
  const files = [
    'ts',
    'vue',
    'astro',
    'go',
    'dart',
    'py',
    'rs',
    'java',
    'kt',
    'c',
    'cs',
    'rb',
    'php',
    'scala',
    'md',
  ];
  const words = [
    'class',
    'def',
    'fn',
    'import',
    'export',
    'use',
    'A',
    'b',
    '<?php',
    '<script>',
    '---',
    '//',
    '/*',
    '\0',
    '😀',
  ];
  const text = fc.array(fc.constantFrom(...words, ...'(){}<>[],;:=."\'#@\n')).map((parts) => parts.join(' '));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...files), text, async (extension, code) => {
      const outline = await outlineOf(`a.${extension}`, code);
      expect(compareOutlines(outline, await outlineOf(`a.${extension}`, code))).toEqual([]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

/** Runs a script on a bundle of the outliner that has its own copy of the grammars. */
function runBundled(script: string) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'outliner-'));
  const grammars = path.join(ROOT, 'dist', 'grammars');
  const filter = (file: string) => !file.endsWith('.wasm') || /\b(go|java|sitter)\.wasm$/.test(file);
  fs.cpSync(grammars, path.join(folder, 'grammars'), { recursive: true, filter });
  buildSync({
    stdin: {
      resolveDir: ROOT,
      contents: `import fs from 'node:fs';
        import { outlineFile } from './src/facts/outline/outliner';
        const go = () => outlineFile('a.go', 'package p\\nfunc f() {}\\n');
        (async () => { ${script} })().then((result) => console.log(JSON.stringify(result)));`,
    },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { BUNDLE_DIR: '__dirname', BUILD_ID: '"test"' },
    outfile: path.join(folder, 'main.js'),
  });
  return JSON.parse(
    execFileSync(process.execPath, ['--expose-gc', 'main.js'], { cwd: folder, encoding: 'utf8' }),
  );
}

describe('a parser that dies', () => {
  const failed = (language: string) => ({
    reason: expect.stringContaining(`the ${language} parser failed`),
    transient: true,
  });
  const outlined = { outline: expect.objectContaining({ packageName: 'p' }) };

  it('spares the files beside a missing or damaged grammar, and is tried again', () => {
    const results = runBundled(`
      const java = fs.readFileSync('grammars/java.wasm');
      fs.writeFileSync('grammars/java.wasm', java.subarray(0, 5000));
      const first = await Promise.all([outlineFile('a.py', ''), go(), outlineFile('a.java', ''), go()]);
      fs.writeFileSync('grammars/java.wasm', java);
      return [...first, await outlineFile('a.java', 'package p;')];`);
    expect(results).toEqual([failed('python'), outlined, failed('java'), outlined, outlined]);
  });

  it('is replaced after it runs out of memory', () => {
    const results = runBundled(`
      await go();
      const { grow } = WebAssembly.Memory.prototype;
      WebAssembly.Memory.prototype.grow = () => { throw new RangeError('out of memory'); };
      const dead = await outlineFile('a.go', 'var a = ' + 'a b\\n'.repeat(190_000));
      WebAssembly.Memory.prototype.grow = grow;
      return [dead, await go()];`);
    expect(results).toEqual([failed('go'), outlined]);
  });
});

it('holds no more memory after many files than after a few', () => {
  const [early, late] = runBundled(`
    const text = 'package p\\n' + 'func f(a int) { g(a, 1) }\\n'.repeat(100);
    const after = async (count) => {
      for (let i = 0; i < count; i++) await outlineFile('a.go', text);
      gc();
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    };
    return [await after(20), await after(400)];`);
  expect(late - early).toBeLessThan(3_000_000);
});

it('ships a notice for every grammar', () => {
  const notices = fs.readFileSync(path.join(ROOT, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  const grammars = fs
    .readdirSync(path.join(ROOT, 'dist', 'grammars'))
    .filter((name) => /^(?!web-|tsx).*\.wasm$/.test(name));
  expect(grammars).toContain('swift.wasm');
  for (const name of grammars) expect(notices).toContain(`\ntree-sitter-${path.basename(name, '.wasm')} (`);
});
