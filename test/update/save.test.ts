import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { readDataFiles } from '../../src/area/data-files';
import { listSnapshots, takeSnapshot } from '../../src/area/snapshots';
import { checkArea } from '../../src/drift/check';
import { Store } from '../../src/graph/store';
import { openDraft } from '../../src/update/draft';
import { saveDraft } from '../../src/update/save';
import { repairArea } from '../../src/update/repair';
import { syncArea } from '../../src/update/sync';
import { undo } from '../../src/update/undo';
import { withLock } from '../../src/system/lock';
import { edge } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { freshRepo, GRAPH, META, savedFiles, SCAN, STORE } from '../support/sample';

const areaOf = (repo: Repo) => areaAt(repo.root, '.');
const staleRepo = () =>
  freshRepo()
    .writeJson(SCAN, { files: [{ path: 'src/db.ts' }] })
    .write({ 'src/db.ts': null })
    .commit();

function copyOf(repo: Repo) {
  const copy = new Repo();
  fs.cpSync(repo.root, copy.root, { recursive: true });
  return copy;
}

const interruptedSync = (repo: Repo, how: string, step: number) =>
  repo
    .cli(['sync', '.'], {
      node: ['--require', path.join(__dirname, 'interrupt.cjs')],
      env: { INTERRUPT: `${how}:${step}` },
    })
    .stderr.includes('interrupted');

test.each(['kill', 'full'])(
  'a save that is interrupted at any step (%s) leaves the old state or the new one',
  async (how) => {
    const original = staleRepo();
    const finished = copyOf(original);
    await syncArea(areaOf(finished));
    const whole = { stale: savedFiles(original), fresh: savedFiles(finished) };
    const seen = new Set();

    for (
      let step = 1, repo = copyOf(original);
      interruptedSync(repo, how, step);
      step++, repo = copyOf(original)
    ) {
      const { state } = await checkArea(areaOf(repo), { markers: 'none' });
      seen.add(state);
      if (state !== 'unknown') expect(savedFiles(repo)).toEqual(whole[state]);
      const { drift, repaired } = await repairArea(areaOf(repo));
      expect([savedFiles(repo), repaired]).toEqual([whole[drift.state], null]);
      await syncArea(areaOf(repo));
      expect(savedFiles(repo)).toEqual(whole.fresh);
      await undo(areaOf(repo));
      expect(savedFiles(repo)).toEqual(whole.stale);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining(how === 'kill' ? ['stale', 'unknown', 'fresh'] : ['stale']),
    );
  },
  300_000,
);

test("an interrupted save never overwrites someone else's later work", async () => {
  const original = staleRepo();
  let repo = copyOf(original);
  for (let step = 1; interruptedSync(repo, 'kill', step) && !repo.exists('.ua/drift/journal.json'); step++)
    repo = copyOf(original);
  const theirs = savedFiles(repo.editJson(GRAPH, (graph) => (graph.project.name = 'theirs')));
  await expect(repairArea(areaOf(repo))).rejects.toThrow('someone else has changed knowledge-graph.json');
  expect([savedFiles(repo), repo.check().state]).toEqual([theirs, 'stale']);
});

test('of two saves at once, one lands whole and the other stops', async () => {
  const repo = staleRepo();
  const drafts = [await openDraft(areaOf(repo)), await openDraft(areaOf(repo))];
  const results = await Promise.allSettled(
    drafts.map((draft, savedBy) => {
      const { graph, store } = draft.edition;
      return saveDraft(
        draft,
        { graph: { ...graph, savedBy }, store: new Store({ ...store.raw, savedBy }) },
        { cause: 'sync' },
      );
    }),
  );
  const winner = results.findIndex((result) => result.status === 'fulfilled');
  expect([repo.json(GRAPH).savedBy, repo.json(STORE).savedBy]).toEqual([winner, winner]);
  expect(results[1 - winner]).toMatchObject({
    reason: { message: expect.stringContaining('Someone else changed') },
  });
});

test('the lock admits one holder at a time', async () => {
  const folder = tempFolder();
  const log: string[] = [];
  const hold = async () => {
    log.push('in');
    await sleep(5);
    log.push('out');
  };
  await Promise.all(Array.from({ length: 8 }, () => withLock(folder, hold)));
  expect(log.join(' ')).toBe(Array(8).fill('in out').join(' '));
});

test('a new fault blocks the save', async () => {
  const repo = staleRepo();
  const before = savedFiles(repo);
  const draft = await openDraft(areaOf(repo));
  const graph = { ...draft.edition.graph, edges: [edge('file:src/api.ts', 'file:nowhere', 'imports')] };
  await expect(saveDraft(draft, { ...draft.edition, graph }, { cause: 'sync' })).rejects.toThrow(
    'file:nowhere names a missing node',
  );
  expect(savedFiles(repo)).toEqual(before);
});

test('snapshots are bounded in number, and a damaged one is refused', async () => {
  const repo = staleRepo();
  const area = areaOf(repo);
  for (let n = 0; n < 55; n++) await takeSnapshot(area, readDataFiles(area), 'sync');
  const snapshots = listSnapshots(area);
  expect([snapshots.length, snapshots[0].id]).toEqual([50, 55]);
  const before = savedFiles(
    repo.write({ [META]: '{}', [`.ua/drift/snapshots/${snapshots[0].name}/fingerprints.json.gz`]: 'x' }),
  );
  await expect(undo(area, { to: 55 })).rejects.toThrow(/Snapshot 55 of repo-\w+ cannot be read/);
  expect(savedFiles(repo)).toEqual(before);
});

test('an undo that is killed in its save is completed by the next, and not undone', async () => {
  const original = staleRepo();
  const before = savedFiles(original);
  await syncArea(areaOf(original));
  const node = ['--require', path.join(__dirname, 'interrupt.cjs')];
  let repo: Repo;
  for (let step = 1; !repo?.exists('.ua/drift/journal.json'); step++) {
    repo = copyOf(original);
    expect(repo.cli(['undo', '.'], { node, env: { INTERRUPT: `kill:${step}` } }).stderr).toContain(
      'interrupted',
    );
  }
  expect([(await undo(areaOf(repo))).point.label, savedFiles(repo)]).toEqual(['before sync', before]);
});
