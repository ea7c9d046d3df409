import { expect, test } from 'vitest';
import { check, cloneOf, filler, paidRepo, refresh, summaryOf, sync } from '../support/engine';
import { buildGraph } from '../support/graph';
import { Repo, sha256, tempFolder } from '../support/repo';
import { GRAPH, STORE } from '../support/sample';

const source = (name: string, end = '\n') =>
  Buffer.from(`export function ${name}() {${end}}${end}`, 'latin1');
const [READY, RENAMED] = [source('prêt'), source('prét')];
const byPlugin = () => buildGraph(Repo.with({ ...filler(), 'a.ts': READY }));

async function look(repo: Repo) {
  const { state, degraded, damage, changes } = await check(repo);
  expect([degraded, damage]).toEqual([false, null]);
  return [state, ...changes.map(({ kind, path, level }) => `${kind} ${path} ${level}`)];
}
const MODIFIED = ['stale', 'modified a.ts STRUCTURAL'];

test.each([
  ['the plugin', async () => byPlugin()],
  ['us', () => paidRepo({ ...filler(), 'a.ts': READY })],
])('an accent that changes in Latin-1 is an edit, in a graph by %s', async (_, create) => {
  const repo = await create();
  const before = repo.read(GRAPH);
  expect(await look(repo)).toEqual(['fresh']);
  expect((await sync(repo)).isSaved).toBe(false);
  expect(await look(repo.write({ 'a.ts': source('prêt', '\r\n') }))).toEqual(['fresh']);
  expect(await look(repo.write({ 'a.ts': RENAMED }))).toEqual(MODIFIED);
  expect(await look(repo.commit())).toEqual(MODIFIED);

  expect((await refresh(repo)).paid).toEqual(['a.ts']);
  expect(await look(repo)).toEqual(['fresh']);
  expect(repo.json(STORE).files['a.ts'].contentHash).toBe(sha256(RENAMED));

  expect((await sync(repo.write({ 'a.ts': READY }))).restored).toEqual(['a.ts']);
  expect(repo.json(GRAPH).nodes).toEqual(expect.arrayContaining(JSON.parse(before).nodes.slice(0, 1)));
  expect(await look(repo)).toEqual(['fresh']);
});

test('it is an edit at the very first check too', async () => {
  expect(await look(byPlugin().write({ 'a.ts': RENAMED }))).toEqual(MODIFIED);
});

test('a save records the bytes, so that a clone without history knows them', async () => {
  const repo = byPlugin().write({ '.gitignore': '', 'lib/f0.ts': null });
  await sync(repo.commit());
  const clone = cloneOf(repo.commit(), '--depth=1');
  expect(await look(clone)).toEqual(['fresh']);
  expect((await check(clone.write({ 'a.ts': RENAMED }))).changes).toMatchObject([{ kind: 'modified' }]);
});

test("where git has no copy, the plugin's hash is believed", async () => {
  const repo = new Repo(tempFolder()).write({ 'a.ts': READY });
  expect(await look(buildGraph(repo, '.', { files: ['a.ts'], commit: 'no-git' }))).toEqual(['fresh']);
});

test('a file that the plugin hashed moves for free', async () => {
  const repo = byPlugin().write({ 'a.ts': null, 'b.ts': READY });
  expect((await sync(repo)).moved).toEqual([{ from: 'a.ts', to: 'b.ts' }]);
  expect(await check(repo)).toMatchObject({ state: 'fresh', outdated: [] });
  expect(summaryOf(repo, 'b.ts')).toContain('About a.ts');
});

test.each([
  ['drops our hash', '', { exactHash: undefined }],
  ['renews its own beside ours', '// là\n', {}],
])('no harm is done if another program %s', async (_, added, fields) => {
  const text = Buffer.from('// prêt\nexport function ready() {}\n', 'latin1');
  const next = Buffer.concat([text, Buffer.from(added, 'latin1')]);
  const repo = (await paidRepo({ ...filler(), 'a.ts': text })).write({ 'a.ts': next });
  repo.editJson(STORE, ({ files }) => Object.assign(files['a.ts'], fields, { contentHash: sha256(next) }));
  expect(await look(repo)).toEqual(['fresh']);
});
