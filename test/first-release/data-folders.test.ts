import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { build, describeAll } from '../refresh/support';
import { check, edgesOf, fn, nodeOf, refresh, repair, summaryOf, sync, undo } from '../support/engine';
import { Repo } from '../support/repo';
import { GRAPH, STORE } from '../support/sample';

// Each fixture is a repository as the CLI of commit 7e024c8 left it, with a stand-in for the agent: git's history
// as from `git fast-export`, and every file of the work tree, the compressed ones in base64.
function open(name: string) {
  const { history, files } = JSON.parse(
    fs.readFileSync(path.join(__dirname, `fixtures/${name}.json`), 'utf8'),
  );
  const repo = new Repo();
  repo.git('init', '-q');
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.root, input: history });
  repo.git('reset', '-q');
  for (const [file, text] of Object.entries<string>(files))
    repo.write({ [file]: Buffer.from(text, file.endsWith('.gz') ? 'base64' : 'utf8') });
  return repo;
}

// A build; a refresh of c.ts that was undone; one of b.ts on the branch `topic`; a sync on main; and a refresh
// of an edit to d.ts that is not committed.
describe('its snapshots', () => {
  test('can each be undone to, byte for byte', async () => {
    const repo = open('snapshots');
    for (const name of fs.readdirSync(repo.path('.ua/drift/snapshots')).slice(1)) {
      await undo(repo, { to: parseInt(name) });
      for (const file of [GRAPH, STORE]) {
        const packed = fs.readFileSync(repo.path(`.ua/drift/snapshots/${name}/${path.basename(file)}.gz`));
        expect(repo.read(file)).toBe(zlib.gunzipSync(packed).toString());
      }
    }
  });

  test('teach memory their analyses, but not those that were undone', async () => {
    const repo = open('snapshots');
    expect(await check(repo)).toMatchObject({ state: 'fresh', damage: null });
    repo.write({ '.ua/drift': null, 'c.ts': fn('c') + fn('more') }).git('switch', '-q', 'topic');
    expect([(await refresh(repo)).paid, summaryOf(repo, 'b.ts')]).toEqual([['c.ts'], 'Topic words on b.ts.']);
  });

  test.each([true, false])(
    'let an undo take back its last refresh for good (checked first: %s)',
    async (first) => {
      const repo = open('snapshots');
      if (first) await check(repo);
      expect([repo.cli(['undo', '.']).code, summaryOf(repo, 'd.ts')]).toEqual([0, 'First words on d.ts.']);
      expect((await refresh(repo)).paid).toEqual(['d.ts']);
    },
  );
});

test('a text that it kept is compared with the next edit', async () => {
  const repo = open('snapshots');
  await sync(repo.write({ 'd.ts': `// Note.\n${repo.read('d.ts')}` }));
  expect(nodeOf(repo, 'function:d.ts:draft')).toMatchObject({ lineRange: [5, 7], tags: ['scripted'] });
});

// The plugin analysed b.ts and dropped a call into it, and it skipped c.ts and new.ts.
test.each(['damage-found', 'damage-unseen'])('%s is reported and repaired', async (name) => {
  const repo = open(name);
  expect((await check(repo)).damage).toEqual({
    skippedFiles: ['c.ts', 'new.ts'],
    lostEdges: [{ source: 'function:a.ts:a', target: 'function:b.ts:b', type: 'calls' }],
    lostFiles: [],
    targetGone: [],
  });
  expect((await repair(repo)).drift.damage).toBeNull();
  expect(edgesOf(repo, 'calls')).toEqual(['a.ts:a > b.ts:b']);
  expect((await refresh(repo)).paid).toEqual(['c.ts', 'new.ts']);
});

test('damage that was dismissed stays so', async () => {
  expect(await check(open('damage-dismissed'))).toMatchObject({ state: 'fresh', damage: null });
});

test('its open order is answered and applied', () => {
  const repo = open('order-open');
  const [order] = fs.readdirSync(repo.path('.ua/drift/orders')).map((name) => `.ua/drift/orders/${name}`);
  repo.writeJson(order.replace('.json', '.answer.json'), { nodes: describeAll(repo.json(order).nodes) });
  expect([repo.cli(['apply', '.']).code, repo.check().state, summaryOf(repo, 'b.ts')]).toEqual([
    0,
    'fresh',
    'By hand.',
  ]);
});

test('its build that broke off pays for the tour alone', () => {
  const repo = open('build-broken-off');
  expect(build(repo)).toMatchObject({ code: 0, tasks: ['tour'] });
  expect([summaryOf(repo, 'a.ts'), repo.json(GRAPH).layers[0].name]).toEqual([
    'First words on a.ts.',
    'First layer',
  ]);
});

test.each([repair, sync])('its interrupted save is completed, and can be undone (%#)', async (command) => {
  const repo = open('journal');
  expect(await check(repo)).toMatchObject({ state: 'unknown', advice: { step: 'repair' } });
  await command(repo);
  expect([(await check(repo)).state, summaryOf(repo, 'e.ts')]).toEqual(['fresh', undefined]);
  await undo(repo);
  expect(summaryOf(repo, 'e.ts')).toBe('First words on e.ts.');
});
