import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { faultsOf } from '../../src/graph/validate';
import { syncArea } from '../../src/update/sync';
import { undo } from '../../src/update/undo';
import type { Repo } from '../support/repo';
import { freshRepo, GRAPH, savedFiles } from '../support/sample';
import { everydayStep } from '../support/steps';

/** All of a graph that has nothing to do with these files. */
function untouched(graph, files: string[]) {
  const nodes = graph.nodes.filter((node) => !files.includes(node.filePath));
  const ids = new Set(nodes.map(({ id }) => id));
  return { nodes, edges: graph.edges.filter(({ source, target }) => ids.has(source) && ids.has(target)) };
}

async function syncAndVerify(repo: Repo) {
  const area = areaAt(repo.root, '.');
  const [graph, bytes] = [repo.json(GRAPH), savedFiles(repo)];
  const { refingerprinted, removed, restored, moved, report } = await syncArea(area);
  const touched = [
    ...refingerprinted,
    ...removed,
    ...restored,
    ...moved.flatMap(({ from, to }) => [from, to]),
  ];
  const synced = savedFiles(repo);

  expect(faultsOf(repo.json(GRAPH))).toEqual([]);
  expect(untouched(repo.json(GRAPH), touched)).toEqual(untouched(graph, touched));
  expect([report.damage, report.changes.filter((change) => change.freeFix)]).toEqual([null, []]);
  if (touched.length === 0) return expect(synced).toEqual(bytes);
  await undo(area);
  expect(savedFiles(repo)).toEqual(bytes);
  await undo(area);
  expect(savedFiles(repo)).toEqual(synced);
}

test('syncs keep the graph valid and the rest of it identical, can be undone, and lose nothing for good', async () => {
  const rounds = fc.array(fc.array(everydayStep, { minLength: 1, maxLength: 4 }), {
    minLength: 2,
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(rounds, async (series) => {
      const repo = freshRepo();
      const [start, original] = [repo.head(), repo.json(GRAPH)];
      repo.git('branch', 'other');
      for (const steps of series) {
        for (const step of steps) step.run(repo);
        await syncAndVerify(repo);
      }

      repo.commit().git('reset', '-q', '--hard', start);
      await syncAndVerify(repo);
      const { nodes, edges } = repo.json(GRAPH);
      expect([new Set(nodes), new Set(edges)]).toEqual([new Set(original.nodes), new Set(original.edges)]);
    }),
    { seed: 20_260_105, numRuns: Number(process.env.PROPERTY_RUNS ?? 15) },
  );
}, 600_000);
