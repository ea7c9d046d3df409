import fs from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import type { Area } from '../../src/area/area';
import { NO_PART } from '../../src/graph/parts';
import { memoryFolder } from '../../src/memory/folder';
import { openMemory, saveMemory } from '../../src/memory/packs';
import { areaOf, check, filler, fn, paidRepo, refresh, summaryOf, sync, worktreeOf } from '../support/engine';
import { killAt } from '../support/kill';
import { Repo, sha256 } from '../support/repo';

const FILES = { 'a.ts': fn('a'), ...filler(3) };
const names = (amount: number) => Array.from({ length: amount }, (_, n) => `old${n}.ts`);

function learn(area: Area, path: string, maxBytes?: number) {
  const memory = openMemory(area);
  const nodes = [{ id: `file:${path}`, type: 'file', filePath: path, summary: `About ${path}.` }];
  memory.learn({ ...NO_PART, nodes, path, hash: sha256(path) }, { origin: 'answer' });
  saveMemory(area, memory, maxBytes);
}

function listKnown(area: Area, paths: readonly string[]) {
  const memory = openMemory(area);
  return paths.filter((path) => memory.knowsText(path, [sha256(path)]));
}

const countPacks = (area: Area) => fs.readdirSync(memoryFolder(area, 'packs')).length;

function copyOf(repo: Repo) {
  const copy = new Repo();
  fs.cpSync(repo.root, copy.root, { recursive: true });
  return copy;
}

describe('a write that joins packs', () => {
  function fullRepo() {
    const repo = Repo.with(FILES);
    for (const path of names(16)) learn(areaOf(repo), path);
    return repo;
  }

  test('loses nothing to a kill at any step', async () => {
    const original = fullRepo();
    for (let step = 0, isKilled = true; isKilled; step++) {
      const area = areaOf(copyOf(original));
      isKilled = await killAt(step, () => learn(area, 'new.ts'));
      learn(area, 'next.ts');
      // The second step is the rename that makes the new pack appear.
      const all = [...names(16), 'next.ts', 'new.ts'];
      expect(listKnown(area, all)).toEqual(step < 2 ? all.slice(0, -1) : all);
      if (!isKilled) expect(countPacks(area)).toBeLessThan(8);
    }
  });

  test('loses nothing where another worktree does the same between any two of its steps', () => {
    const original = fullRepo();
    for (let step = 0, hasMet = true; hasMet; step++) {
      const repo = copyOf(original);
      const [ours, theirs] = [repo, worktreeOf(repo)].map(areaOf);
      let steps = 0;
      hasMet = false;
      for (const name of ['readdirSync', 'openSync', 'renameSync', 'rmSync'] as const) {
        const real = fs[name] as (...args: unknown[]) => never;
        vi.spyOn(fs, name).mockImplementation((...args: unknown[]) => {
          if (steps++ === step) {
            hasMet = true;
            learn(theirs, 'theirs.ts');
          }
          return real(...args);
        });
      }
      try {
        learn(ours, 'ours.ts');
      } finally {
        vi.restoreAllMocks();
      }
      const all = [...names(16), 'ours.ts', ...(hasMet ? ['theirs.ts'] : [])];
      expect(listKnown(ours, all)).toEqual(all);
    }
  });
});

test('a refresh that is killed at any step after its answer has come is not paid again', async () => {
  const original = (await paidRepo(FILES)).write({ 'a.ts': fn('a') + fn('more') });
  let isAnswered = false;
  for (let step = 0, isKilled = true; isKilled; step++) {
    const repo = copyOf(original);
    isKilled = await killAt(step, () => refresh(repo));
    const orders = repo.path('.ua/drift/orders');
    isAnswered ||= fs.existsSync(orders) && fs.readdirSync(orders).some((name) => name.includes('answer'));
    expect(await refresh(repo)).toMatchObject({
      paid: isAnswered ? [] : ['a.ts'],
      report: { state: 'fresh', damage: null, outdated: [], unsummarised: 0 },
    });
  }
});

test('two worktrees that refresh at once each learn from the other', async () => {
  const repo = await paidRepo(FILES);
  const checkouts = [repo, worktreeOf(repo)];
  await Promise.all(
    checkouts.map((checkout, n) => refresh(checkout.write({ [`new${n}.ts`]: fn(`new${n}`) }))),
  );
  const paid = checkouts.map((checkout, n) => summaryOf(checkout, `new${n}.ts`));
  for (const checkout of checkouts) {
    await sync(checkout.write({ 'new0.ts': fn('new0'), 'new1.ts': fn('new1') }));
    expect(['new0.ts', 'new1.ts'].map((file) => summaryOf(checkout, file))).toEqual(paid);
  }
});

test('over its bound, memory drops the oldest of what no checkout uses', async () => {
  const repo = await paidRepo(FILES);
  const [area, tree] = [areaOf(repo), worktreeOf(repo).write({ 'b.ts': fn('b') })];
  await refresh(tree);
  for (const path of names(40)) learn(area, path, 12_000);
  const kept = listKnown(area, names(40));
  expect([kept.length > 0, kept.length < 40, kept]).toEqual([true, true, names(40).slice(-kept.length)]);
  const { changes } = await check(repo.write({ 'b.ts': fn('b'), 'c.ts': FILES['a.ts'] }));
  expect(changes.map(({ freeFix }) => freeFix)).toEqual(['restore', 'restore']);
});

test('a damaged pack costs only its own analyses', () => {
  const area = areaOf(Repo.with(FILES));
  learn(area, 'first.ts');
  const folder = memoryFolder(area, 'packs');
  const pack = `${folder}/${fs.readdirSync(folder)[0]}`;
  fs.truncateSync(pack, fs.statSync(pack).size - 9);
  for (const path of names(20)) learn(area, path);
  expect(listKnown(area, ['first.ts', ...names(20)])).toEqual(names(20));
});
