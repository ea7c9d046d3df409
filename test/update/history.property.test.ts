import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { checkArea } from '../../src/drift/check';
import { faultsOf } from '../../src/graph/validate';
import { repairArea } from '../../src/update/repair';
import { syncArea } from '../../src/update/sync';
import { undo, undoPoints } from '../../src/update/undo';
import { finish } from '../../src/refresh/finish';
import { OrderFolder } from '../../src/refresh/orders/orders';
import { nextStep, publish } from '../../src/refresh/pipeline';
import { startWork } from '../../src/refresh/work';
import { fileId, filesOf } from '../support/graph';
import { edgesOf, pluginOutput } from '../support/plugin';
import { type Repo, sha256 } from '../support/repo';
import { freshRepo, GRAPH, META } from '../support/sample';
import { everydayStep, type Step, step } from '../support/steps';

const areaOf = (repo: Repo) => areaAt(repo.root, '.');
const check = (repo: Repo) => checkArea(areaOf(repo), { markers: 'write' });
const digestOf = (text: string) => sha256(text).slice(0, 6);
const withoutComments = (text: string) => text.replaceAll('// Note.\n', '');

/** The plugin analyses the committed changes to files that it knows, or none at all. */
const pluginRun = (analyses: boolean) =>
  step(analyses ? 'plugin' : 'plugin that skips all', async (repo) => {
    // The plugin drops `pending`, and with it all that tells such a file from one that the build left out.
    if (repo.git('ls-files', '--deleted')) repo.commit();
    await check(repo);
    const range = `${repo.json(META).gitCommitHash}..HEAD`;
    const known = new Set(repo.json(GRAPH).nodes.map((node) => node.filePath));
    const changed = repo.git('diff', '--name-only', '--no-renames', range).split('\n');
    repo.write(pluginOutput(repo, analyses ? changed.filter((file) => known.has(file)) : []));
    // A committed graph that no check has seen cannot be told from one that a pull brought.
    if (repo.git('ls-files', GRAPH)) await check(repo);
  });

const pipelineRun = step('pipeline', async (repo) => {
  const work = await startWork(areaOf(repo), { full: false, uncovered: false });
  let next = nextStep(work);
  for (; 'orders' in next; next = nextStep(work)) {
    publish(work, next);
    for (const order of next.orders) {
      const group = { name: 'All', title: 'All', nodeIds: order.nodes.map(({ id }) => id) };
      const nodes = order.nodes.map(({ id, filePath }) => ({
        id,
        summary: `At ${digestOf(repo.read(String(filePath)))}.`,
      }));
      const answer = { analyze: { nodes }, layers: { layers: [group] }, tour: { tour: [group] } }[order.task];
      new OrderFolder(work.area).writeAnswer(order, Buffer.from(JSON.stringify(answer)));
    }
  }
  await finish(work, next);
});

const graphStep = fc.constantFrom(
  pluginRun(true),
  pluginRun(true),
  pluginRun(false),
  pipelineRun,
  step('commit', (repo) => repo.commit()),
  step('check', check),
  step('sync', (repo) => syncArea(areaOf(repo))),
  step('repair', (repo) => repairArea(areaOf(repo))),
  step('undo', (repo) =>
    undoPoints(areaOf(repo)).some(({ label }) => label.startsWith('before')) ? undo(areaOf(repo)) : undefined,
  ),
);

const series = fc.array(fc.oneof(everydayStep, graphStep), { minLength: 8, maxLength: 20, size: 'max' });

async function runAndVerify(steps: Step[], committed: boolean) {
  const repo = freshRepo();
  if (committed) repo.write({ '.gitignore': '' }).commit();
  repo.git('branch', 'other');
  const texts = new Map<string, string>();
  let targetLeft = false;
  for (const { run } of steps) {
    for (const text of filesOf(repo, '.').map((file) => repo.read(file))) texts.set(digestOf(text), text);
    await run(repo);
    targetLeft ||= !repo.exists('src/db.ts');
  }

  const { drift } = await repairArea(areaOf(repo));
  const graph = repo.json(GRAPH);
  expect([faultsOf(graph), drift.damage, drift.uncovered]).toEqual([[], null, []]);
  if (!targetLeft) expect(edgesOf(repo)).toContain('document:README.md documents file:src/db.ts');
  const drifted = drift.changes.map(({ path }) => path);
  for (const file of filesOf(repo, '.').filter((path) => !drifted.includes(path))) {
    const digest = graph.nodes.find(({ id }) => id === fileId(file))?.summary.slice(-7, -1);
    expect(withoutComments(texts.get(digest) ?? ''), file).toBe(withoutComments(repo.read(file)));
  }
}

test('whoever refreshes and whatever follows, a file reads as in sync only if its nodes describe it', async () => {
  await fc.assert(fc.asyncProperty(series, fc.boolean(), runAndVerify), {
    seed: 20_260_106,
    numRuns: Number(process.env.PROPERTY_RUNS ?? 12),
  });
}, 600_000);
