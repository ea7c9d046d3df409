import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { describeOutcome } from '../../src/drift/wording';
import { NeedsConsent } from '../../src/system/errors';
import { OPERATIONS } from '../../src/worker/operations';
import { COSMETIC, STRUCTURAL } from '../editor/support/fixtures';
import { buildGraph } from '../support/graph';
import { Repo } from '../support/repo';
import { FILES, freshRepo, GRAPH, savedFiles, STORE } from '../support/sample';

const { readUndoList, repair, sync, undo } = OPERATIONS;

function open(repo = freshRepo()) {
  repo.check();
  return { repo, area: areaAt(repo.root, '.') };
}

test('an update that leaves a file stale is undone by its own way back, and the present is not listed', async () => {
  const { repo, area } = open();
  const before = savedFiles(repo);
  repo.write({ 'src/db.ts': STRUCTURAL, 'src/log.ts': `// A note.\n${FILES['src/log.ts']}` });
  const { undoTo } = await sync({ area });
  expect(repo.check().state).toBe('stale');
  expect(readUndoList(area)).toMatchObject([
    { id: undoTo, effect: expect.stringContaining('Brings back its view of src/log.ts.') },
  ]);
  await undo({ area, to: undoTo!, consent: false });
  expect(savedFiles(repo)).toEqual(before);
});

test('the state before a first build says that it removes the graph', () => {
  const repo = Repo.with(FILES);
  repo.cli(['build', '.', '--no-agent']);
  expect(readUndoList(open(repo).area)).toMatchObject([
    { removesGraph: true, effect: 'Removes the graph: there was none then.' },
  ]);
});

test.each([GRAPH, STORE])('a repair brings back a cut-off %s, and offers no way back to it', async (file) => {
  const { repo, area } = open();
  const whole = repo.json(file);
  repo.write({ [file]: repo.read(file).slice(0, 300) });
  expect(await repair(area)).toMatchObject({ undoTo: undefined, drift: { state: 'fresh' } });
  expect([repo.json(file), readUndoList(area)]).toEqual([whole, []]);
});

test('a graph whose repair is undone is called damaged, not fresh', async () => {
  const { repo, area } = open();
  repo.editJson(GRAPH, (graph) => {
    graph.nodes = graph.nodes.filter((node) => node.filePath !== 'src/time.ts');
  });
  const { undoTo } = await repair(area);
  const { drift } = await undo({ area, to: undoTo!, consent: false });
  expect(describeOutcome(drift)).toMatch(/^It is now damaged: /);
});

test('an undo that would replace a graph from elsewhere stops for a yes', async () => {
  const { repo, area } = open();
  repo.write({ 'src/db.ts': COSMETIC });
  const { undoTo } = await sync({ area });
  const theirs = savedFiles(buildGraph(repo.write({ 'src/db.ts': STRUCTURAL })));
  await expect(undo({ area, to: undoTo!, consent: false })).rejects.toThrow(NeedsConsent);
  expect(savedFiles(repo)).toEqual(theirs);
  expect(await undo({ area, to: undoTo!, consent: true })).toMatchObject({ changed: true });
});
