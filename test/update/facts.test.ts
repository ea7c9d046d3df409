import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { inProject } from '../../scripts/project.mjs';
import {
  buildFree,
  check,
  cloneOf,
  edgesOf,
  filler,
  fn,
  nodeOf,
  paidRepo,
  refresh,
  summaryOf,
  sync,
} from '../support/engine';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { GRAPH, savedFiles } from '../support/sample';

const A = `import { b } from './lib/b';\n${fn('a', 'b')}`;
const B = fn('b');
const tsconfig = (folder: string) =>
  JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } });

describe.each([
  ['ours', paidRepo],
  ["the plugin's", (files) => buildGraph(Repo.with(files))],
])('the imports of a fresh graph of %s are true', (_, build) => {
  test.each([
    ['a move that breaks an import', { 'lib/b.ts': B }, { 'lib/b.ts': null, 'old/b.ts': B }, []],
    ['a move that mends one', { 'old/b.ts': B }, { 'old/b.ts': null, 'lib/b.ts': B }, ['a.ts > lib/b.ts']],
    [
      'a deletion that uncovers an index',
      { 'lib/b.ts': B, 'lib/b/index.ts': `// Index.\n${B}` },
      { 'lib/b.ts': null },
      ['a.ts > lib/b/index.ts'],
    ],
    [
      'an alias that leads elsewhere',
      {
        'a.ts': A.replace('./lib', '@'),
        'one/b.ts': B,
        'two/b.ts': `// Two.\n${B}`,
        'tsconfig.json': tsconfig('one'),
      },
      { 'tsconfig.json': tsconfig('two') },
      ['a.ts > two/b.ts'],
    ],
  ])('after %s', async (_name, files, changes, imports) => {
    const repo = await build({ 'a.ts': A, ...filler(), ...files });
    expect((await refresh(repo.write(changes))).report.state).toBe('fresh');
    expect(edgesOf(repo, 'imports')).toEqual(imports);
  });

  test('after a file has left and returned', async () => {
    const repo = await build({ 'lib/b.ts': B, ...filler() });
    await refresh(repo.write({ 'lib/b.ts': null, 'a.ts': A }));
    expect((await refresh(repo.write({ 'lib/b.ts': B }))).paid).toEqual([]);
    expect([edgesOf(repo, 'imports'), edgesOf(repo, 'calls')]).toEqual([
      ['a.ts > lib/b.ts'],
      ['a.ts:a > lib/b.ts:b'],
    ]);
  });
});

test('a Go file that leaves its package is no longer imported', async () => {
  const extra = 'package pay\n\nfunc Extra() {}\n';
  const repo = await paidRepo({
    'go.mod': 'module shop\n',
    'main.go': 'package main\n\nimport "shop/pay"\n\nfunc main() { pay.Charge() }\n',
    'pay/pay.go': 'package pay\n\nfunc Charge() {}\n',
    'pay/extra.go': extra,
  });
  expect(edgesOf(repo, 'imports')).toContain('main.go > pay/extra.go');
  await sync(repo.write({ 'pay/extra.go': null, 'old/extra.go': extra }));
  expect(edgesOf(repo, 'imports')).toEqual(['main.go > pay/pay.go']);
});

test('a private function that grows gets the node that a first build gives, and loses it again', async () => {
  const text = (lines: number) => `${fn('a')}function inner() {\n${'  step();\n'.repeat(lines - 2)}}\n`;
  const repo = await paidRepo({ 'a.ts': text(9), ...filler() });
  await sync(repo.write({ 'a.ts': text(11) }));
  expect(nodeOf(repo, 'function:a.ts:inner')).toMatchObject({
    lineRange: [4, 14],
    tags: ['function', 'not-summarised'],
  });
  await sync(repo.write({ 'a.ts': text(9) }));
  expect(nodeOf(repo, 'function:a.ts:inner')).toBeUndefined();
});

test('what a model passed over gets its node from --all, and not from a move or a comment', async () => {
  const text = fn('a') + fn('minor');
  const repo = buildGraph(Repo.with({ 'a.ts': text, ...filler() })).editJson(GRAPH, (graph) => {
    graph.nodes = graph.nodes.filter(({ name }) => name !== 'minor');
    graph.edges = graph.edges.filter(({ target }) => !target.endsWith(':minor'));
  });
  const { report } = await sync(repo.write({ 'a.ts': null, 'e.ts': `// Moved.\n${text}` }));
  expect([report.state, report.unsummarised, (await refresh(repo)).paid]).toEqual(['fresh', 0, []]);
  expect((await sync(repo, { all: true })).report.unsummarised).toBe(1);
});

test('two empty files are no move', async () => {
  const repo = await paidRepo({ 'main.py': 'import pay\n', 'pay/__init__.py': '', ...filler() });
  const { changes } = await check(repo.write({ 'pay/__init__.py': null, 'docs/todo.py': '' }));
  expect(changes.map(({ kind }) => kind)).toEqual(['added', 'deleted']);
  await refresh(repo);
  expect(edgesOf(repo, 'imports')).toEqual([]);
});

describe('a file that moves and is edited', () => {
  const files = { 'a.ts': A, 'lib/b.ts': B + fn('c') + fn('d'), 'README.md': '# Hi\n', ...filler() };

  test('is one change, and with a comment it keeps its summaries for free', async () => {
    const repo = await paidRepo(files);
    const summary = summaryOf(repo, 'lib/b.ts');
    repo.write({ 'lib/b.ts': null, 'lib/e.ts': `// Moved.\n${files['lib/b.ts']}` });
    expect(repo.cli(['check']).stdout).toContain('stale: 1 moved\n');
    expect(repo.check()).toMatchObject({
      counts: { added: 1, modified: 0, deleted: 1 },
      changes: [
        { path: 'lib/b.ts', kind: 'deleted' },
        { path: 'lib/e.ts', kind: 'added', renamedFrom: 'lib/b.ts' },
      ],
    });
    expect([(await sync(repo)).report.state, summaryOf(repo, 'lib/e.ts')]).toEqual(['fresh', summary]);
  });

  test.each([true, false])(
    'structurally keeps its inbound edges, and the model sees its summaries (sync first: %s)',
    async (first) => {
      const repo = await paidRepo(files);
      const edge = {
        source: 'document:README.md',
        target: 'function:lib/b.ts:c',
        type: 'documents',
        direction: 'forward',
        weight: 0.5,
      };
      repo.editJson(GRAPH, (graph) => graph.edges.push(edge));
      const summary = summaryOf(repo, 'lib/b.ts');
      repo.write({ 'lib/b.ts': null, 'lib/e.ts': files['lib/b.ts'] + fn('more') });
      if (first)
        expect((await sync(repo)).report.changes).toMatchObject([{ path: 'lib/e.ts', kind: 'modified' }]);
      const { orders, paid } = await refresh(repo);
      expect([paid, orders[0].prompt.includes(`earlier: ${summary}`)]).toEqual([['lib/e.ts'], true]);
      expect(edgesOf(repo, 'documents')).toEqual(['document:README.md > lib/e.ts:c']);
    },
  );
});

describe('a summary whose code has changed', () => {
  const store = (callee: string) => fn('erase') + fn('hide') + fn('remove', callee);

  test('alone is outdated, until the edit is reverted', async () => {
    const repo = await paidRepo({ 'store.ts': store('erase'), ...filler() });
    const before = repo.json(GRAPH).nodes;
    expect((await sync(repo.write({ 'store.ts': store('hide') }))).report).toMatchObject({
      state: 'fresh',
      outdated: ['function:store.ts:remove'],
    });
    expect(edgesOf(repo, 'calls')).toEqual(['store.ts:remove > store.ts:hide']);
    expect(repo.cli(['check', '--fail-on', 'stale'])).toMatchObject({
      code: 0,
      stdout: '.  fresh  (1 summary outdated)\n',
    });
    await sync(repo.write({ 'store.ts': store('erase') }));
    expect(repo.json(GRAPH).nodes).toEqual(before);
  });

  test('is renewed by --outdated, which asks for no other node', async () => {
    const repo = await paidRepo({ 'store.ts': store('erase'), ...filler() });
    const sibling = nodeOf(repo, 'function:store.ts:hide');
    expect((await refresh(repo.write({ 'store.ts': store('hide') }))).paid).toEqual([]);
    expect(await refresh(repo, { outdated: true })).toMatchObject({
      asked: ['function:store.ts:remove'],
      report: { outdated: [] },
    });
    expect(nodeOf(repo, 'function:store.ts:hide')).toEqual(sibling);
  });
});

test('sync --all ends fresh with no model, and a refresh then pays for just what is new or changed', async () => {
  const repo = await paidRepo({ 'a.ts': A, 'lib/b.ts': B, ...filler() });
  const { report } = await sync(repo.write({ 'lib/b.ts': B + fn('c'), 'new.ts': fn('n') }), { all: true });
  expect(report).toMatchObject({ state: 'fresh', outdated: ['file:lib/b.ts'], unsummarised: 3 });
  const saved = savedFiles(repo);
  expect([(await sync(repo, { all: true })).isSaved, savedFiles(repo)]).toEqual([false, saved]);
  expect(await refresh(repo)).toMatchObject({
    asked: ['file:lib/b.ts', 'file:new.ts', 'function:lib/b.ts:c', 'function:new.ts:n'],
    report: { outdated: [], unsummarised: 0 },
  });
});

test('a plain sync adds no node that the model left out, and sync --all adds each', async () => {
  const text = fn('a') + fn('b');
  const repo = await paidRepo({ 'a.ts': text, ...filler() });
  const graph = repo.json(GRAPH);
  const id = 'function:a.ts:b';
  const clone = cloneOf(
    repo
      .write({ '.gitignore': '' })
      .writeJson(GRAPH, {
        ...graph,
        nodes: graph.nodes.filter((node) => node.id !== id),
        edges: graph.edges.filter(({ target }) => target !== id),
      })
      .commit(),
  );
  const { report } = await sync(clone.write({ 'a.ts': `// A note.\n${text}` }));
  expect([report.unsummarised, nodeOf(clone, id)]).toEqual([0, undefined]);
  await sync(clone, { all: true });
  expect(nodeOf(clone, id).tags).toContain('not-summarised');
});

test('overloads in a row are one node, and one that stands apart counts for its class', async () => {
  const long = `void f(int a) {${'\ng();'.repeat(9)}\n}`;
  const text = `class A {\nvoid f() {}\n${long}\nvoid f(long a) {}\nvoid g() {}\nvoid f(A a) {}\n}`;
  const caller =
    'class B { void near(A a) { a.f(); } void other() {} }\nclass C { void far(A a) { a.f(a); } void other() {} }';
  const repo = await buildFree(Repo.with({ 'A.java': text, 'B.java': caller }));
  expect(nodeOf(repo, 'function:A.java:A.f').lineRange).toEqual([2, 14]);
  expect(edgesOf(repo, 'calls')).toEqual([
    'A.java:A.f > class:A.java:A',
    'class:B.java:B > A.java:A.f',
    'class:B.java:C > class:A.java:A',
  ]);
});

test('the summaries that --outdated did not ask for are still owed', async () => {
  const repo = await paidRepo({ 'a.ts': fn('a'), ...filler() });
  await sync(repo.write({ 'a.ts': fn('a', 'more') + fn('more') }), { all: true });
  await refresh(repo, { outdated: true });
  expect(await refresh(repo)).toMatchObject({ asked: ['function:a.ts:more'], report: { unsummarised: 0 } });
});

test('--files pays for exactly those files', async () => {
  const repo = await paidRepo(filler());
  const { paid, report } = await refresh(repo.write({ 'lib/f1.ts': fn('other') }), { files: ['lib/f0.ts'] });
  expect([paid, report.changes.map(({ path }) => path)]).toEqual([['lib/f0.ts'], ['lib/f1.ts']]);
});

test('a large file is shown whole, and each function is asked for where it is shown', async () => {
  const functions = Array.from(
    { length: 120 },
    (_, n) => `export function big${n}() {\n  return '${'x'.repeat(560)}';\n}\n`,
  );
  const repo = await buildFree(Repo.with({ 'big.ts': functions.join('') }));
  const { orders, report } = await refresh(repo);
  const pieces = orders.filter(({ task }) => task === 'analyze');
  const unseen = pieces.flatMap(({ nodes, prompt }) =>
    nodes.filter(
      ({ type, name }) => type === 'function' && !prompt.includes(`function ${name}() {\n  return 'xxx`),
    ),
  );
  expect([pieces.length, unseen, report.unsummarised]).toEqual([2, [], 0]);
});

test('a file that the ignore rules come to exclude is no drift, leaves with a sync, and returns for free', async () => {
  const repo = await paidRepo(filler());
  const summary = summaryOf(repo, 'lib/f0.ts');
  expect((await check(repo.write({ '.ua/.understandignore': 'f0.ts\n' }))).state).toBe('fresh');
  expect([(await sync(repo)).ignored, summaryOf(repo, 'lib/f0.ts')]).toEqual([['lib/f0.ts'], undefined]);
  await sync(repo.write({ '.ua/.understandignore': '' }));
  expect(summaryOf(repo, 'lib/f0.ts')).toBe(summary);
  await expect(sync(repo.write({ '.ua/.understandignore': 'lib/\n' }))).rejects.toThrow(
    'whose files its ignore rules exclude',
  );
});

test('a file that git comes to ignore leaves with a sync, whether or not it is still there', async () => {
  const repo = await paidRepo(filler());
  repo.git('rm', '-q', '--cached', 'lib/f0.ts', 'lib/f1.ts');
  repo.write({ '.gitignore': '.ua/\nf0.ts\nf1.ts\n', 'lib/f1.ts': null });
  expect((await sync(repo, { all: true })).ignored).toEqual(['lib/f0.ts', 'lib/f1.ts']);
});

test("the area's own ignore file is taken in for free, with the files that it excludes", async () => {
  const repo = await paidRepo(filler());
  for (const file of ['lib/f0.ts', 'lib/f1.ts']) {
    const { advice, update } = await check(repo.write({ '.understandignore': `lib/f0.ts\n${file}\n` }));
    expect([advice.step, update.filesToReanalyze]).toEqual(['sync', []]);
    expect(await sync(repo)).toMatchObject({ ignored: [file], report: { state: 'fresh' } });
  }
});

test('a graph in Latin-1 is named, and not rewritten', async () => {
  const repo = await paidRepo(filler());
  const bytes = Buffer.from(repo.read(GRAPH).replace('Answer', 'Réponse'), 'latin1');
  await expect(sync(repo.write({ [GRAPH]: bytes, 'lib/f0.ts': null }))).rejects.toThrow(
    'knowledge-graph.json is not saved as UTF-8',
  );
  expect(repo.read(GRAPH)).toBe(bytes.toString());
});

test('a sync whose parser cannot load saves nothing', async () => {
  const repo = (await paidRepo({ 'a.ts': fn('a'), ...filler() })).write({ 'a.ts': fn('a') + fn('b') });
  const [before, dist] = [savedFiles(repo), tempFolder()];
  fs.cpSync(inProject('dist'), dist, {
    recursive: true,
    filter: (file) => !file.endsWith('typescript.wasm'),
  });
  const { status, stderr } = spawnSync(process.execPath, [path.join(dist, 'cli.js'), 'sync', '.', '--all'], {
    cwd: repo.root,
    encoding: 'utf8',
  });
  expect([status, savedFiles(repo)]).toEqual([2, before]);
  expect(stderr).toContain('the typescript parser failed');
});
