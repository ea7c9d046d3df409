import fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { areaAt } from '../../src/area/area';
import { checkArea, checkAreas } from '../../src/drift/check';
import { snooze } from '../../src/drift/snooze';
import { hasOwnCopy } from '../../src/memory/copies';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { below, DB, freshRepo, MARKER, STORE } from '../support/sample';

const check = (repo: Repo, options = {}) =>
  checkArea(areaAt(repo.root, '.'), { markers: 'write', ...options });
const allFiles = (repo: Repo) => fs.readdirSync(repo.root, { recursive: true }).sort();

test('the marker follows the area: written, kept while unknown, deleted when fresh', async () => {
  const repo = freshRepo().write({ 'src/db.ts': 'x' });
  await check(repo);
  const written = repo.read(MARKER);
  expect(JSON.parse(written)).toEqual({
    generatedAt: expect.stringMatching(/^\d{4}-.+Z$/),
    area: '.',
    headCommit: repo.head(),
    graphCommit: repo.head(),
    degraded: false,
    counts: { added: 0, modified: 1, deleted: 0 },
    files: { added: [], modified: ['src/db.ts'], deleted: [] },
  });

  await check(repo);
  const store = repo.read(STORE);
  await check(repo.write({ [STORE]: '', 'src/db.ts': DB }));
  expect(repo.read(MARKER)).toBe(written);
  await check(repo.write({ [STORE]: store }));
  expect(repo.exists(MARKER)).toBe(false);
});

test('its lists hold 40 paths, and its counts are whole', async () => {
  const repo = freshRepo().write(
    Object.fromEntries(Array.from({ length: 45 }, (_, n) => [`new/${n}.ts`, ''])),
  );
  await check(repo);
  expect([repo.json(MARKER).files.added.length, repo.json(MARKER).counts.added]).toEqual([40, 45]);
});

test('a deleted marker stays away after a save, and returns with a commit or a check on request', async () => {
  const repo = freshRepo().write({ 'src/db.ts': 'x' });
  const afterSave = async () => [
    (await check(repo, { markers: 'keep-deleted' })).markerDeleted,
    repo.exists(MARKER),
  ];
  expect(await afterSave()).toEqual([false, true]);
  repo.write({ [MARKER]: null, 'src/api.ts': 'x' });
  expect(await afterSave()).toEqual([true, false]);
  repo.commit();
  expect(await afterSave()).toEqual([false, true]);
  await check(repo.write({ [MARKER]: null }));
  expect(repo.exists(MARKER)).toBe(true);
});

test('a snooze lasts until another file drifts', async () => {
  const repo = freshRepo().write({ 'src/db.ts': 'x' });
  snooze(await check(repo));
  expect((await check(repo.write({ 'src/db.ts': 'y' }))).snoozed).toBe(true);
  expect((await check(repo.write({ 'a.ts': '' }))).snoozed).toBe(false);
  expect((await check(repo.write({ 'a.ts': null }))).snoozed).toBe(false);
});

test.each([
  ['a committed data folder', {}],
  ['a .gitignore that takes JSON files back in', { '.gitignore': '.ua/*\n!.ua/*.json\n' }],
  ['a committed marker', { [MARKER]: '{}' }],
])('git status and the index are the same after a check, with %s', (_, files) => {
  const repo = freshRepo()
    .write({ '.gitignore': '', ...files })
    .commit()
    .write({ 'src/db.ts': 'x' });
  fs.utimesSync(repo.path('src/api.ts'), 1e9, 1e9);
  const observe = () => [
    repo.git('--no-optional-locks', 'status', '--porcelain', '-uall'),
    fs.readFileSync(repo.path('.git/index')),
  ];
  const before = observe();
  expect(repo.check().state).toBe('stale');
  expect(observe()).toEqual(before);
});

test('the marker is hidden from git in a linked worktree', () => {
  const linked = new Repo(tempFolder());
  freshRepo().write({ '.gitignore': '' }).commit().git('worktree', 'add', '-q', linked.root);
  expect(linked.write({ 'a.ts': '' }).check().files.added).toEqual(['a.ts']);
  expect([linked.exists(MARKER), linked.git('status', '--porcelain', '-uall')]).toEqual([true, '?? a.ts']);
});

test('--no-marker with --no-cache writes nothing at all', () => {
  const repo = freshRepo().write({ 'src/db.ts': 'x' });
  const before = allFiles(repo);
  expect(repo.check('--no-marker', '--no-cache').state).toBe('stale');
  expect(allFiles(repo)).toEqual(before);
});

test('a restricted check writes nothing, and finds drift by hash', async () => {
  const repo = freshRepo().write({ 'src/db.ts': 'x', 'src/api.ts': null });
  const before = allFiles(repo);
  expect(await check(repo, { restricted: true })).toMatchObject({
    degraded: true,
    headCommit: null,
    changes: [{ kind: 'deleted' }, { kind: 'modified' }],
  });
  expect(allFiles(repo)).toEqual(before);
});

test.skipIf(process.platform === 'win32')('nothing is written through a link', () => {
  const [repo, outside] = [freshRepo().write({ 'src/db.ts': null }), new Repo().write({ target: 'mine' })];
  fs.symlinkSync(outside.path('target'), repo.path(MARKER));
  expect(repo.check().state).toBe('stale');
  fs.symlinkSync(outside.root, repo.write({ '.ua/drift': null }).path('.ua/drift'));
  expect(repo.check().state).toBe('stale');
  expect(repo.cli(['sync', '.'])).toMatchObject({ code: 2, stderr: expect.stringContaining('is a link') });
  expect([allFiles(outside), outside.read('target')]).toEqual([['target'], 'mine']);
});

test('a slow memory costs no area its marker, and the next check keeps the graphs that were left', async () => {
  const repo = Repo.with({ ...below('a'), ...below('b') });
  const areas = ['a', 'b'].map((name) => {
    buildGraph(repo, name).write({ [`${name}/src/db.ts`]: 'x' });
    return areaAt(repo.root, name);
  });
  const copyCounts = () => areas.map((area) => Number(hasOwnCopy(area)));
  // The first copy uses up all the time.
  const deadline = Date.now() + 600_000;
  const { now } = Date;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => (copyCounts()[0] ? deadline + 1 : now()));
  onTestFinished(() => clock.mockRestore());

  await checkAreas(areas, { markers: 'write', deadline });
  expect(['a', 'b'].map((name) => repo.json(`${name}/${MARKER}`).counts.modified)).toEqual([1, 1]);
  expect(copyCounts()).toEqual([1, 0]);
  await checkAreas(areas, { markers: 'write' });
  expect(copyCounts()).toEqual([1, 1]);
});
