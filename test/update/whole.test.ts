import { describe, expect, test } from 'vitest';
import { takeSnapshot, UNDONE } from '../../src/area/snapshots';
import { readDataFiles } from '../../src/area/data-files';
import {
  areaOf,
  buildFree,
  check,
  cloneOf,
  filler,
  fn,
  nodeOf,
  paidRepo,
  refresh,
  repair,
  sync,
  undo,
} from '../support/engine';
import { Repo } from '../support/repo';
import { GRAPH, savedFiles, STORE } from '../support/sample';

const FILES = { 'a.ts': fn('a'), ...filler() };
const GROWN = { 'a.ts': fn('a') + fn('more') };

describe('a graph that lost its nodes beside an intact store', () => {
  async function cutDown() {
    const repo = await paidRepo(FILES, { committed: true });
    const whole = repo.json(GRAPH);
    repo.editJson(GRAPH, (graph) => {
      graph.nodes = graph.nodes.filter(({ filePath }) => filePath === 'a.ts');
      graph.edges = graph.edges.filter(({ source }) => source === 'file:a.ts');
      for (const group of [...graph.layers, ...graph.tour]) group.nodeIds = ['file:a.ts'];
    });
    return { repo: repo.commit(), whole };
  }

  test("is damaged in a clone that has git's history, and is repaired from it", async () => {
    const { repo, whole } = await cutDown();
    const clone = cloneOf(repo);
    expect((await check(clone)).damage.lostFiles).toHaveLength(6);
    expect((await repair(clone)).drift).toMatchObject({ state: 'fresh', damage: null, uncovered: [] });
    expect(new Set(clone.json(GRAPH).nodes)).toEqual(new Set(whole.nodes));
  });

  test('has uncovered files in a clone that has not, until that is fetched', async () => {
    const clone = cloneOf((await cutDown()).repo, '--depth=1');
    expect(clone.cli(['check']).stdout).toBe('.  fresh  (6 files not in the graph)\n');
    clone.git('fetch', '-q', '--unshallow');
    expect(clone.check().damage.lostFiles).toHaveLength(6);
  });
});

test.each([
  ['the graph is missing', { [GRAPH]: null }],
  ['the graph is cut off', { [GRAPH]: '{\n  "nodes": [' }],
  ['the store is missing', { [STORE]: null }],
  ['the store is cut off', { [STORE]: '{\n  "files": {' }],
  ['both are cut off', { [GRAPH]: '', [STORE]: '' }],
])('where %s, no gate passes, and a repair brings back the last good files', async (_, harm) => {
  const repo = await paidRepo(FILES);
  const good = savedFiles(repo);
  expect((await check(repo.write(harm))).advice.step).toBe('repair');
  expect(repo.cli(['check', '--fail-on', 'structural']).code).not.toBe(0);
  expect([(await repair(repo)).drift.state, savedFiles(repo)]).toEqual(['fresh', good]);
  expect(repo.cli(['undo', '.', '--list']).stdout.includes('before repair')).toBe(harm[STORE] === null);
});

test('an old graph beside a new store is damage, and the repair is free', async () => {
  const repo = await paidRepo(FILES, { committed: true });
  await refresh(repo.write(GROWN));
  repo.git('checkout', 'HEAD', '--', GRAPH);
  expect(await check(repo)).toMatchObject({ damage: { lostFiles: ['a.ts'] }, advice: { step: 'repair' } });
  expect([(await repair(repo)).drift.state, nodeOf(repo, 'function:a.ts:more')?.tags]).toEqual([
    'fresh',
    ['scripted'],
  ]);
});

describe('undo', () => {
  test("never crosses to another branch's graph unasked", async () => {
    const repo = await paidRepo(FILES, { committed: true });
    repo.git('switch', '-qc', 'topic');
    for (const change of [GROWN, { 'b.ts': fn('b') }]) await refresh(repo.write(change));
    repo.commit().git('switch', '-q', 'main');
    expect(repo.cli(['undo', '.'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('has changed since the last command'),
    });
    expect(repo.git('status', '--porcelain')).toBe('');
  });

  test("asks before it removes a teammate's graph, but not before it removes the one just built", async () => {
    const theirs = Repo.with({ ...FILES, '.gitignore': '' });
    const ours = await buildFree(cloneOf(theirs));
    expect(ours.cli(['undo', '.'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('no graph now'),
    });
    await buildFree(ours);
    await refresh(theirs);
    ours.git('fetch', '-q', theirs.commit().root, 'main');
    ours.git('reset', '-q', '--hard', 'FETCH_HEAD');
    await expect(undo(ours)).rejects.toThrow('An undo would remove it');
    expect([ours.cli(['undo', '.', '--yes']).code, ours.exists(GRAPH)]).toEqual([0, false]);
  });

  test('asks before it goes back past a repair of a cut-off file', async () => {
    const repo = await paidRepo(FILES);
    await repair(repo.write({ [STORE]: '{' }));
    await expect(undo(repo)).rejects.toThrow(/was broken or in conflict.+An undo would remove it/);
  });

  test('goes back after one that was killed just after its snapshot', async () => {
    const repo = await paidRepo(FILES);
    const before = savedFiles(repo);
    await sync(repo.write({ 'a.ts': null }));
    await takeSnapshot(areaOf(repo), readDataFiles(areaOf(repo)), UNDONE);
    await undo(repo);
    expect(savedFiles(repo)).toEqual(before);
  });
});

test('the verdict on many changed files is a full update, and the advice the cheapest way', async () => {
  const files = filler(70);
  const repo = await buildFree(Repo.with(files));
  repo.write(
    Object.fromEntries(
      Object.entries(files)
        .slice(0, 31)
        .map(([file, text]) => [file, text + fn('more')]),
    ),
  );
  expect(await check(repo)).toMatchObject({
    update: { action: 'FULL_UPDATE' },
    advice: { step: 'refresh', cost: { files: 31 } },
  });
  expect(repo.cli(['check']).stdout).not.toContain('--full');
});

test.each([
  ['a comment', { 'a.ts': `// Note.\n${FILES['a.ts']}` }, 'sync'],
  ['an interrupted save', { '.ua/drift/journal.json': '{}' }, 'repair'],
  ['a cut-off store', { [STORE]: '{' }, 'repair'],
])('a check and the notice give one advice on %s', async (_, change, command) => {
  const repo = (await buildFree(Repo.with(FILES))).write(change);
  const [told, checked] = ['notice', 'check'].map((name) => repo.cli([name]).stdout);
  expect(checked).toMatch(new RegExp(`Next: .+ ${command} \\.\n`));
  expect([told.includes(` ${command} ${repo.root}`), told.includes('tokens')]).toEqual([true, false]);
});
