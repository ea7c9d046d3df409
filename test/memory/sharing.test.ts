import { describe, expect, test } from 'vitest';
import { faultsOf } from '../../src/graph/validate';
import {
  buildFree,
  check,
  cloneOf,
  filler,
  fn,
  paidRepo,
  refresh,
  summaryOf,
  sync,
  worktreeOf,
} from '../support/engine';
import { Repo } from '../support/repo';
import { GRAPH, savedFiles, STORE } from '../support/sample';

const FILES = { 'a.ts': fn('a'), 'b.ts': fn('b'), ...filler() };
const grow = (name: string) => ({ [`${name}.ts`]: fn(name) + fn(`${name}More`) });

describe('a new worktree', () => {
  async function paidApp() {
    const repo = Repo.with(
      Object.fromEntries(Object.entries(FILES).map(([file, text]) => [`app/${file}`, text])),
    );
    repo.write({ 'app/.ua/config.json': '{"outputLanguage":"fr"}' }).cli(['build', 'app', '--no-agent']);
    repo.git('switch', '-qc', 'ahead');
    repo.write({ 'app/b.ts': null }).commit().git('switch', '-q', 'main');
    return repo;
  }

  test('inherits its graph with a sync, which brings it to that tree', async () => {
    const repo = await paidApp();
    const tree = worktreeOf(repo).write({ 'app/b.ts': null });
    expect(tree.cli(['check']).stdout).toMatch(/no graph yet\n +Next: .+ sync app\n/);
    expect(tree.cli(['sync', 'app']).stdout).toMatch(/an inherited graph, 1 deleted file[^]+app +fresh/);
    expect([tree.read('app/.ua/config.json'), repo.check().state]).toEqual([
      '{"outputLanguage":"fr"}',
      'fresh',
    ]);
  });

  test('has its graph from the hook alone', async () => {
    const repo = await paidApp();
    repo.cli(['install']);
    const tree = new Repo(`${new Repo().root}/tree`);
    repo.git('worktree', 'add', '-q', tree.root, 'ahead');
    expect([tree.check().state, tree.git('status', '--porcelain')]).toEqual(['fresh', '']);
  });
});

test('what a worktree paid for outlives it', async () => {
  const repo = await paidRepo(FILES);
  const tree = worktreeOf(repo).write(grow('a')).commit();
  expect((await refresh(tree)).paid).toEqual(['a.ts']);
  const paid = summaryOf(tree, 'a.ts');
  repo.git('merge', '-q', 'task');
  repo.git('worktree', 'remove', '--force', tree.root);
  expect([(await sync(repo)).report.state, summaryOf(repo, 'a.ts')]).toEqual(['fresh', paid]);
});

test('a graph that was first built in a worktree outlives it', async () => {
  const repo = Repo.with(FILES);
  const tree = worktreeOf(repo);
  await refresh(tree);
  const paid = summaryOf(tree, 'a.ts');
  repo.git('worktree', 'remove', '--force', tree.root);
  expect([repo.cli(['sync', '.']).code, repo.check().state, summaryOf(repo, 'a.ts')]).toEqual([
    0,
    'fresh',
    paid,
  ]);
});

test('a graph without summaries gets those of a worktree, and its layers', async () => {
  const repo = await buildFree(Repo.with(FILES));
  await refresh(worktreeOf(repo));
  expect([(await sync(repo)).report.unsummarised, repo.json(GRAPH).layers]).toMatchObject([
    0,
    [{ name: 'All' }],
  ]);
});

describe("a teammate's graph", () => {
  test('is learned from their checkout, and inherited where there is none', async () => {
    const theirs = await paidRepo(FILES);
    const [ours, bare] = [await buildFree(cloneOf(theirs)), cloneOf(theirs)];
    for (const repo of [ours, bare]) {
      expect(repo.cli(['sync', '.', '--from', theirs.root]).code).toBe(0);
      expect(summaryOf(repo, 'a.ts')).toBe(summaryOf(theirs, 'a.ts'));
    }
  });

  test('is learned from a ref', async () => {
    const theirs = await paidRepo(FILES, { committed: true });
    const ours = cloneOf(theirs);
    ours.git('rm', '-rq', '.ua');
    await buildFree(ours.write({ '.gitignore': '.ua/\n' }).commit());
    await sync(ours, { from: 'origin/main' });
    expect(summaryOf(ours, 'a.ts')).toBe(summaryOf(theirs, 'a.ts'));
  });

  test('that is none, or is broken, is named, and nothing changes', async () => {
    const [ours, theirs] = [
      await buildFree(Repo.with(FILES)),
      (await paidRepo(FILES)).write({ [GRAPH]: '{"nodes":' }),
    ];
    const before = savedFiles(ours);
    await expect(sync(ours, { from: '--output=x' })).rejects.toThrow('neither a folder nor a commit');
    await expect(sync(ours, { from: 'HEAD' })).rejects.toThrow('HEAD holds no graph');
    await expect(sync(ours, { from: theirs.root })).rejects.toThrow('is cut off');
    expect(savedFiles(ours)).toEqual(before);
  });
});

describe('two branches of a committed graph that each paid for another file', () => {
  async function diverged() {
    const origin = await paidRepo(FILES, { committed: true });
    origin.git('switch', '-qc', 'topic');
    await refresh(origin.write({ ...grow('a'), 'new.ts': fn('made') }).commit());
    const theirs = ['a.ts', 'new.ts'].map((file) => summaryOf(origin, file));
    origin.commit().git('switch', '-q', 'main');
    await refresh(origin.write(grow('b')).commit());
    return { origin: origin.commit(), summaries: [...theirs, summaryOf(origin, 'b.ts')] };
  }
  async function expectBoth(repo: Repo, summaries: string[]) {
    expect(await check(repo)).toMatchObject({ state: 'fresh', damage: null, uncovered: [], outdated: [] });
    expect([
      ['a.ts', 'new.ts', 'b.ts'].map((file) => summaryOf(repo, file)),
      faultsOf(repo.json(GRAPH)),
    ]).toEqual([summaries, []]);
  }

  test('merge and rebase without a conflict, and to the graph that a sync makes of the conflict', async () => {
    const { origin, summaries } = await diverged();
    const [merged, rebased, plain] = [cloneOf(origin), cloneOf(origin), cloneOf(origin)];
    for (const repo of [merged, rebased]) repo.cli(['install', '--no-claude']);
    merged.git('merge', '-q', 'origin/topic');
    rebased.git('rebase', '-q', 'origin/topic');
    expect(() => plain.git('merge', '-q', 'origin/topic')).toThrow();
    expect((await check(plain)).advice.step).toBe('sync');
    expect(plain.cli(['sync', '.']).stdout).toMatch(/Nothing was staged.+git add .+knowledge-graph\.json/);
    expect(plain.git('ls-files', '-u')).not.toBe('');
    for (const repo of [merged, rebased, plain]) await expectBoth(repo, summaries);
    const content = (repo: Repo) => [{ ...repo.json(GRAPH), project: null }, repo.json(STORE).files];
    expect(content(plain)).toEqual(content(merged));
  });

  test.each([
    [
      'checkout --ours',
      (repo: Repo) => {
        expect(() => repo.git('merge', '-q', 'origin/topic')).toThrow();
        repo.git('checkout', '--ours', '--', '.ua');
      },
    ],
    ['-X ours', (repo: Repo) => repo.git('merge', '-q', '-X', 'ours', 'origin/topic')],
    ['a squash', (repo: Repo) => repo.git('checkout', 'origin/topic', '--', 'a.ts', 'new.ts')],
  ])('end fresh after %s and a sync', async (_, merge) => {
    const { origin, summaries } = await diverged();
    const repo = cloneOf(origin);
    merge(repo);
    expect((await check(repo.commit())).advice.cost.inputTokens).toBe(0);
    await sync(repo);
    await expectBoth(repo, summaries);
  });
});
