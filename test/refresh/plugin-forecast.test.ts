import { afterEach, describe, expect, test, vi } from 'vitest';
import { areaAt } from '../../src/area/area';
import { readPluginVersion } from '../../src/area/plugin';
import { forecastPluginRun } from '../../src/refresh/plugin-forecast';
import { willPluginMiss } from '../../src/refresh/plugin-misses';
import { reportOn } from '../../src/report/assess';
import { estimateRebuild } from '../../src/report/cost';
import { buildGraph } from '../support/graph';
import { Repo } from '../support/repo';
import { GRAPH, META, STORE } from '../support/sample';

const code = (body = 1, rest = '') => `export function f() {\n  return ${body};\n}\n${rest}`;
const GROWN = code(1, 'export function g() {}\n');
const many = (amount: number, text: string | null, folder = 'src') =>
  Object.fromEntries(Array.from({ length: amount }, (_, at) => [`${folder}/${at}.ts`, text]));
const built = (amount = 8) => buildGraph(Repo.with({ ...many(amount, code()), 'a.md': '# A\n' }));

const plugin = (version: string, more = {}) =>
  new Repo()
    .write({ 'skills/understand/scan-project.mjs': '', ...more })
    .writeJson('.claude-plugin/plugin.json', { version }).root;

/** One line: the refusal, the rebuild, the misses, and how many files are paid for. */
async function forecast(repo: Repo, version, name = '.') {
  const report = await reportOn(areaAt(repo.root, name), { markers: 'none' });
  const { refusal, rebuild, misses, cost } = await forecastPluginRun(report, version);
  const missed = misses.map(({ path, why }) => `${path} (${why})`);
  return [refusal, rebuild, ...missed, cost.files].filter((part) => part !== undefined).join('; ');
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['2.9.4', {}, '2.9.4'],
  ['2.9.7', {}, '2.9.7'],
  ['2.10.0', {}, '2.9.7'],
  ['2.9.5', {}, undefined],
  ['2.9.5', { 'skills/understand/prepare-incremental.mjs': '' }, '2.9.7'],
  ['', {}, undefined],
])('version "%s" with %j runs as %s', (version, more, runs) => {
  vi.stubEnv('UA_PLUGIN_ROOT', plugin(version, more));
  expect(readPluginVersion()).toBe(runs);
});

describe.each<[string, (repo: Repo) => unknown, string, string]>([
  ['a committed edit', (repo) => repo.write({ 'src/0.ts': GROWN }).commit(), '1', '1'],
  ['a body', (repo) => repo.write({ 'src/0.ts': code(2) }).commit(), '1', '0'],
  ['prose', (repo) => repo.write({ 'a.md': '# A\nMore.\n' }).commit(), '1', '1'],
  ['a new file', (repo) => repo.write({ 'src/b.ts': GROWN }).commit(), 'src/b.ts (new); 1', '1'],
  [
    'an uncommitted edit',
    (repo) => repo.write({ 'src/0.ts': GROWN, 'a.log': '' }),
    'src/0.ts (uncommitted); 1',
    'there are uncommitted changes in src/0.ts; 1',
  ],
  [
    'an uncommitted .gitignore',
    (repo) => repo.write({ 'src/0.ts': GROWN }).commit().write({ '.gitignore': '.ua/\nx\n' }),
    '1',
    'there are uncommitted changes in .gitignore; 1',
  ],
  [
    'a new interface',
    (repo) => repo.write({ 'src/0.ts': code(1, 'interface A {}\n') }).commit(),
    '1',
    'src/0.ts (it takes the edit for cosmetic); 0',
  ],
  [
    'a graph with a commit of its own',
    (repo) =>
      repo
        .write({ 'src/0.ts': GROWN })
        .commit()
        .editJson(GRAPH, ({ project }) => (project.gitCommitHash = repo.head())),
    '1',
    "the graph's commit is not that of meta.json; 1",
  ],
  [
    'a graph built outside git',
    (repo) => buildGraph(repo, '.', { commit: 'no-git' }).write({ 'src/0.ts': GROWN }).commit(),
    'src/0.ts (meta.json names no commit); 1',
    'meta.json names no commit; 1',
  ],
  [
    'three moves, which are six of nine files',
    (repo) => repo.write({ ...many(3, null), ...many(3, code(), 'src/lib') }).commit(),
    'src/lib/0.ts (new); src/lib/1.ts (new); src/lib/2.ts (new); 0',
    'it counts 6 files as new, gone or changed in structure, more than half of 9; 9',
  ],
])('%s', (_, change, old, recent) => {
  test('in each version', async () => {
    const repo = built();
    change(repo);
    expect([await forecast(repo, '2.9.4'), await forecast(repo, '2.9.7')]).toEqual([old, recent]);
  });
});

test('only 2.9.7 works below the root, and minds no change outside the area', async () => {
  const repo = buildGraph(Repo.with(many(4, code(), 'app')), 'app');
  repo.write({ 'app/0.ts': GROWN, 'app/new.ts': code() }).commit().write({ 'other.ts': '' });
  expect(await forecast(repo, '2.9.4', 'app')).toContain('below the root');
  expect(await forecast(repo, '2.9.7', 'app')).toBe('2');
  const misses = async (version) =>
    willPluginMiss(await reportOn(areaAt(repo.root, 'app'), { markers: 'none' }), undefined, version);
  expect([await misses('2.9.4'), await misses('2.9.7')]).toEqual([true, false]);
  repo.write({ 'app/1.ts': code(2) });
  expect(await misses('2.9.7')).toBe(true);
});

test("above 30 structural files, a rebuild's price is quoted before the question", async () => {
  const repo = built(70).write(many(30, GROWN)).commit();
  expect(await forecast(repo, '2.9.7')).toBe('30');
  repo.write(many(31, GROWN)).commit();
  expect((await estimateRebuild(areaAt(repo.root, '.'))).files).toBe(71);
  const preview = (UA_PLUGIN_ROOT: string) =>
    repo.cli(['refresh', '.', '--with', 'plugin', '--command', 'node -e 0'], { env: { UA_PLUGIN_ROOT } });
  expect(preview(plugin('2.9.7'))).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/Cost: +71 files[^]+The plugin will rebuild the whole graph.+more than 30/),
  });
  expect(preview(plugin('')).stdout).toMatch(/Cost: +71 files[^]+From version 2.9.7 the plugin will rebuild/);
  expect(preview(plugin('2.9.4')).stdout).toMatch(/Cost: +31 files/);
});

test('a graph built outside git that lacks a fingerprint is told of no history to fetch', () => {
  const repo = buildGraph(built(), '.', { commit: 'no-git' }).editJson(
    STORE,
    ({ files }) => delete files['a.md'],
  );
  expect(repo.check().reason).toMatch(/built outside git.+sync --all/);
  repo.cli(['sync', '.', '--all']);
  expect(repo.check()).toMatchObject({ state: 'fresh', reason: null, uncovered: [] });
});

test.each([
  ['in a repository', true],
  ['outside one', false],
])('a commit of no-git is no error %s', (_, inGit) => {
  const repo = buildGraph(built(), '.', { commit: 'no-git' });
  if (!inGit) repo.write({ '.git': null });
  expect(repo.check()).toMatchObject({ state: 'fresh', degraded: false, reason: null });
  repo.write({ 'src/new.ts': code(), 'src/1.ts': null });
  expect(repo.check()).toMatchObject({
    state: 'stale',
    degraded: false,
    files: { added: ['src/new.ts'], deleted: ['src/1.ts'] },
  });
  expect(repo.cli(['sync', '.', '--accept', 'src/new.ts']).code).toBe(0);
  const commits = [repo.json(GRAPH).project, repo.json(STORE), repo.json(META)].map((it) => it.gitCommitHash);
  expect(commits).toEqual(Array(3).fill(inGit ? repo.head() : 'no-git'));
});
