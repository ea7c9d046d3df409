import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { batches, describeAll, ordersIn, refresh as refreshByCli, standIn } from '../refresh/support';
import {
  buildFree,
  check,
  filler,
  fn,
  nodeOf,
  paidRepo,
  refresh,
  summaryOf,
  sync,
  undo,
} from '../support/engine';
import { CLI, Repo } from '../support/repo';
import { GRAPH } from '../support/sample';

const FILES = { 'a.ts': fn('a'), 'b.ts': fn('b'), ...filler() };
const GROWN = fn('a') + fn('more');

/** A repository on the branch `topic`, where a.ts has grown. */
async function onTopic() {
  const repo = await paidRepo(FILES);
  repo.git('switch', '-qc', 'topic');
  return repo.write({ 'a.ts': GROWN }).commit();
}

function switched(repo: Repo, branch: string) {
  repo.git('switch', '-q', branch);
  return repo;
}

test('a summary outlasts a switch to a cosmetically different text that had none', async () => {
  const repo = await buildFree(Repo.with(FILES));
  repo.git('switch', '-qc', 'topic');
  await sync(repo.write({ 'a.ts': `// Note.\n${FILES['a.ts']}` }).commit());
  await refresh(repo);
  const paid = summaryOf(repo, 'a.ts');
  repo.editJson(
    GRAPH,
    (graph) => (graph.nodes.find(({ id }) => id === 'function:a.ts:a').summary = 'By hand.'),
  );
  await sync(switched(repo, 'main'));
  expect([summaryOf(repo, 'a.ts'), nodeOf(repo, 'function:a.ts:a')]).toMatchObject([
    paid,
    { summary: 'By hand.', lineRange: [1, 3] },
  ]);
});

test('an answer that arrives after a branch switch is kept', async () => {
  const repo = await onTopic();
  expect(await refresh(repo, {}, () => switched(repo, 'main'))).toMatchObject({
    paid: ['a.ts'],
    report: { state: 'fresh' },
  });
  expect((await sync(switched(repo, 'topic'))).report).toMatchObject({ state: 'fresh', unsummarised: 0 });
});

test.each([
  ['applied while the edit is stashed', ['apply', '.']],
  ['never applied, while another plan is made', ['plan', '.']],
])('answers by hand are kept when %s', async (_, command) => {
  const repo = (await paidRepo(FILES)).write({ 'a.ts': GROWN });
  const [order] = ordersIn(repo, repo.cli(['plan', '.']).stdout);
  repo.writeJson(order.answer, { nodes: describeAll(order.nodes) }).git('stash');
  expect(repo.cli(command).code).toBe(0);
  repo.git('stash', 'pop');
  expect([(await sync(repo)).report.state, summaryOf(repo, 'a.ts')]).toEqual(['fresh', 'By hand.']);
});

test('the answers of a run that failed outlast a refresh of another branch', async () => {
  const repo = await paidRepo(FILES);
  repo.git('switch', '-qc', 'topic');
  expect(refreshByCli(repo.write(batches(2)).commit(), ['failing', 'd1/f0.txt']).code).toBe(1);
  await refresh(switched(repo, 'main').write({ 'a.ts': GROWN }).commit());
  const { paid } = await refresh(switched(repo, 'topic'));
  expect(paid.map((file) => file.split('/')[0])).toEqual(Array(25).fill('d1'));
});

test('a paid text outlasts more switches than there are snapshots', async () => {
  const repo = await onTopic();
  await refresh(repo);
  const paid = summaryOf(repo, 'a.ts');
  switched(repo, 'main').git('switch', '-qc', 'other');
  repo.write({ 'b.ts': null }).commit();
  for (let n = 0; n < 52; n++) await sync(switched(repo, n % 2 ? 'other' : 'main'));
  expect([(await sync(switched(repo, 'topic'))).report.state, summaryOf(repo, 'a.ts')]).toEqual([
    'fresh',
    paid,
  ]);
});

test('undoing a free command rejects no analysis, and undoing a paid one does', async () => {
  const repo = await onTopic();
  await refresh(repo);
  await undo(repo);
  expect((await refresh(repo)).paid).toEqual(['a.ts']);
  const paid = summaryOf(repo, 'a.ts');
  for (const branch of ['main', 'topic']) await sync(switched(repo, branch));
  await undo(repo);
  expect([(await sync(repo)).report.state, summaryOf(repo, 'a.ts')]).toEqual(['fresh', paid]);
});

test.each([
  ['a copy', { 'c.ts': FILES['a.ts'] }, []],
  ['a swap', { 'a.ts': FILES['b.ts'], 'b.ts': FILES['a.ts'] }, []],
  [
    'a move that leaves a re-export',
    { 'c.ts': FILES['a.ts'], 'a.ts': "export { a } from './c';\n" },
    ['a.ts'],
  ],
])('%s pays for no known text', async (_, changes, paid) => {
  const repo = await paidRepo(FILES);
  expect(await refresh(repo.write(changes))).toMatchObject({
    paid,
    report: { state: 'fresh', outdated: [], unsummarised: 0 },
  });
});

test('a copy of a file that has just gained a comment is free in the same sync', async () => {
  const [repo, text] = [await paidRepo(FILES), `// Note.\n${FILES['a.ts']}`];
  const { report } = await sync(repo.write({ 'a.ts': text, 'c.ts': text }));
  expect([report.state, summaryOf(repo, 'c.ts')]).toEqual(['fresh', summaryOf(repo, 'a.ts')]);
});

test('a free rebuild, and a build after the data folder was deleted, pay for nothing', async () => {
  const repo = await paidRepo(FILES);
  const { nodes, layers, tour } = repo.json(GRAPH);
  expect((await refresh(await buildFree(repo))).orders).toEqual([]);
  expect((await refresh(repo.write({ '.ua': null }))).orders).toEqual([]);
  expect(repo.json(GRAPH)).toMatchObject({ nodes, layers, tour });
  expect((await refresh(repo, { full: true })).paid).toHaveLength(8);
});

test('a file that was away during a rebuild is added, and free', async () => {
  const repo = await paidRepo(FILES);
  await refresh(repo.write({ 'a.ts': null }), { full: true });
  expect(await check(repo.write({ 'a.ts': FILES['a.ts'] }))).toMatchObject({
    changes: [{ path: 'a.ts', kind: 'added', freeFix: 'restore' }],
    uncovered: [],
    advice: { step: 'sync' },
  });
});

test('a text that differs from a paid one only cosmetically is free', async () => {
  const repo = await onTopic();
  await refresh(repo);
  const paid = summaryOf(repo, 'a.ts');
  await sync(switched(repo, 'main'));
  const { report } = await sync(repo.write({ 'a.ts': `// Note.\n${GROWN}` }));
  expect([report.state, report.outdated, summaryOf(repo, 'a.ts')]).toEqual(['fresh', [], paid]);
});

test('a second refresh says who is running, and pays nothing', async () => {
  const repo = await onTopic();
  const [hanging, second] = [standIn('hanging'), standIn()];
  const args = (agent) => ['refresh', '.', '--with', 'agent', '--yes', '--command', agent.command];
  const first = promisify(execFile)(process.execPath, [CLI, ...args(hanging)], { cwd: repo.root });
  while (hanging.calls().length === 0) await sleep(50);
  const { code, stderr } = repo.cli(args(second));
  first.child.kill();
  await first.catch(() => undefined);
  expect([code, stderr, second.calls()]).toEqual([
    2,
    expect.stringContaining(`by process ${first.child.pid}`),
    [],
  ]);
  expect(repo.cli(args(second)).code).toBe(0);
});
