import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Library, readScope } from '../../../src/ask/library';
import { project } from '../support';

/** Each file's possible texts. It starts with the first, and null is its absence. */
const TEXTS: Record<string, (string | null)[]> = {
  'a.ts': ['export class A { run() {} }\n', '\nexport class A { stop() {} }\n', null],
  'b.ts': ["export { A as Made } from './a';\n", 'export class Made { run() {} }\n', null],
  'b/index.ts': [null, 'export class Made { run() {} }\n'],
  'main.ts': [
    "import { Made } from './b';\nexport function main() { new Made().run(); }\n",
    "import { A } from '@/a';\nexport function main() { new A().run(); }\n",
  ],
  'tsconfig.json': [null, '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }'],
  'main.go': ['package p\nfunc start() { run() }\n'],
  'run.go': [null, 'package p\nfunc run() {}\n', 'package q\nfunc run() {}\n'],
  'use.py': [
    'import pkg\ndef use():\n    pkg.sub.work()\n',
    'from pkg.sub import work\ndef use():\n    work()\n',
  ],
  'pkg/__init__.py': ['', null],
  'pkg/sub.py': [null, 'def work():\n    pass\n', 'def rest():\n    pass\n'],
  'Use.kt': ['package app\nimport lib.help\nfun use() { help() }\n'],
  'Lib.kt': ['package lib\nfun other() {}\n', 'package lib\nfun help() {}\n', 'package far\nfun help() {}\n'],
};

const EDITS = Object.entries(TEXTS).flatMap(([file, texts]) => texts.map((text) => ({ [file]: text })));

test('after any edits, an index that was kept up is the one that is made from nothing', async () => {
  const first = Object.entries(TEXTS).flatMap(([file, [text]]) => (text === null ? [] : [[file, text]]));
  const repo = project(Object.fromEntries(first));
  const describeAll = async (library: Library) => {
    const atlas = await library.read(readScope(repo.root).areas);
    const items = atlas.files.flatMap(({ fromRoot }) => atlas.inFile(fromRoot));
    const dependencies = items.flatMap((item) => atlas.into(item));
    return [
      ...items.map(({ id, lines, summary, trust, file }) => [id, lines, summary, trust, file.drifted].join()),
      ...dependencies.map(({ from, to, relation, line }) => `${from.id}:${line} ${relation} ${to.id}`),
    ];
  };
  const kept = new Library();
  await describeAll(kept);
  for (const edit of fc
    .sample(fc.shuffledSubarray(EDITS, { minLength: EDITS.length }), { seed: 7, numRuns: 1 })
    .flat()) {
    if (Object.entries(edit).some(([file, text]) => text === null && !fs.existsSync(repo.path(file))))
      continue;
    repo.write(edit);
    const keptUp = await describeAll(kept);
    fs.rmSync(repo.path('.git/ua-drift-cache'), { recursive: true });
    expect(keptUp, JSON.stringify(edit)).toEqual(await describeAll(new Library()));
  }
});
