import fs from 'node:fs';
import { expect, test } from 'vitest';
import { areasAround, areaToBuild, locateAreas } from '../../src/area/locate';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { below, FILES, freshRepo } from '../support/sample';

const states = (areas) => Object.fromEntries(areas.map(({ area, state }) => [area, state]));

test('areas are found four levels down, but not in node_modules or among our leftovers', () => {
  const folders = ['.', '.tools', 'a/b/c/d', 'a/b/c/d/e', 'node_modules/x', 'a/node_modules', 'odd [x]'];
  const repo = Repo.with({}).write(
    Object.fromEntries(folders.map((folder) => [`${folder}/.ua/config.json`, '{}'])),
  );
  repo.write({ 'left/.ua/STALE.json': '{}', 'left/.ua/drift/.gitignore': '*', 'file/.ua': '' });
  expect(states(repo.checkAll())).toEqual({
    '.': 'unbuilt',
    '.tools': 'unbuilt',
    'a/b/c/d': 'unbuilt',
    'odd [x]': 'unbuilt',
  });
  expect(Object.keys(states(repo.checkAll('--depth', '5')))).toContain('a/b/c/d/e');
  expect(Object.keys(states(repo.checkAll('--depth', '0')))).toEqual(['.']);
});

test.skipIf(process.platform === 'win32')('no area is found through a link', () => {
  const [repo, other] = [Repo.with({ 'a/x': '' }), freshRepo()];
  fs.symlinkSync(other.root, repo.path('linked'));
  fs.symlinkSync(other.path('.ua'), repo.path('a/.ua'));
  expect(repo.checkAll()).toEqual([]);
  expect(repo.cli(['check', 'linked']).code).toBe(2);
});

test('of two data folders that hold a graph, the older name wins', () => {
  const repo = freshRepo().write({ '.understand-anything/config.json': '{}', 'src/db.ts': 'x' });
  expect(repo.check().state).toBe('stale');
  expect(buildGraph(repo, '.', { folder: '.understand-anything' }).check().state).toBe('fresh');
});

test('nested areas, and one that cannot be checked, each get their own result', () => {
  const repo = Repo.with({ ...below('a'), ...below('a/inner'), ...below('a-b'), ...below('b') });
  for (const area of ['a', 'a/inner', 'a-b', 'b']) buildGraph(repo, area);
  repo.write({ 'a/inner/src/db.ts': 'x', 'b/.ua/fingerprints.json': '' });
  expect(states(repo.checkAll())).toEqual({ a: 'stale', 'a-b': 'fresh', 'a/inner': 'stale', b: 'unknown' });
});

test('an area in a submodule is checked against its own repository', () => {
  const repo = Repo.with({});
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', Repo.with(FILES).root, 'lib');
  const lib = buildGraph(new Repo(repo.commit().path('lib'))).write({ 'new.ts': '' });
  expect(repo.check()).toMatchObject({
    area: 'lib',
    headCommit: lib.head(),
    changes: [{ path: 'new.ts', committed: false }],
  });
});

test('another worktree inside the checkout is not ours, though its own areas are found from there', () => {
  const repo = buildGraph(Repo.with(below('app')), 'app');
  repo.git('add', '--force', 'app/.ua');
  repo.commit();
  for (const folder of ['.worktrees/task', 'a/b/c/d']) repo.git('worktree', 'add', '-q', folder);
  repo.write({ 'a/b/c/d/.ua/config.json': '{}' });
  const names = (areas: { name: string }[]) => areas.map(({ name }) => name);
  expect(names(locateAreas(repo.root))).toEqual(['app']);
  expect(names(areasAround(repo.root, '.worktrees/task/app/src/db.ts'))).toEqual([]);
  expect(names(locateAreas(repo.path('.worktrees/task')))).toEqual(['app']);
  expect(() => areaToBuild(repo.root, '.worktrees/task/app')).toThrow('another worktree');
});

test.each(['.git', '.git/hooks', 'node_modules', 'a/node_modules/b', '.ua'])('%s cannot be built', (name) => {
  expect(() => areaToBuild(tempFolder(), name)).toThrow(`${name} cannot be an area`);
});

test('an area is named from the root, or from the working folder', () => {
  const repo = buildGraph(buildGraph(Repo.with({ ...below('x/a'), ...below('x/b') }), 'x/a'), 'x/b');
  for (const [cwd, name] of [
    ['', 'x/a/'],
    ['x/b/src', 'x/a'],
    ['x', 'a'],
    ['x/a', '.'],
    ['x/b', '../a'],
    ['', repo.path('x/a')],
  ]) {
    expect(states(JSON.parse(repo.cli(['check', '--json', name], { cwd }).stdout).areas)).toEqual({
      'x/a': 'fresh',
    });
  }
  expect(repo.cli(['check', 'x'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The areas are x/a and x/b'),
  });
});

test('a mistyped area is told that . is the whole repository', () => {
  const repo = Repo.with({ 'a.ts': '' });
  buildGraph(repo, '.');
  expect(repo.cli(['sync', 'scr']).stderr).toContain('The only one is . (the whole repository).');
});
