import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { finish } from '../../src/refresh/finish';
import { OrderFolder } from '../../src/refresh/orders/orders';
import { nextStep, publish } from '../../src/refresh/pipeline';
import { startWork } from '../../src/refresh/start';
import * as engine from '../support/engine';
import { Repo } from '../support/repo';
import { build, GRAPH, graphOf, ordersIn, refresh, SHOP, standIn } from './support';

const { areaOf, check, edgesOf, fn, nodeOf, paidRepo, summaryOf, sync, undo } = engine;
const FILES = { ...SHOP, 'notes.txt': 'Prices include tax.\n', '.env': 'TOKEN=hunter2\n' };
const [MAIN, TOTAL, PRICE] = ['index.ts:main', 'cart.ts:total', 'price.ts:price'].map(
  (name) => `function:src/${name}`,
);
const NOTES = 'document:notes.txt';
const edge = (source: string, type: string, target: string) => ({ source, type, target });

async function review(repo: Repo, answer: object, maxPromptBytes?: number) {
  const work = await startWork(areaOf(repo), { review: true, maxPromptBytes });
  const step = await nextStep(work);
  publish(work, step);
  expect(step.orders.map(({ task }) => task)).toEqual(['review']);
  new OrderFolder(work.area).writeAnswer(step.orders[0], Buffer.from(JSON.stringify(answer)));
  const finished = await nextStep(work, true);
  await finish(work, finished);
  return { ...finished.review, prompt: step.orders[0].prompt };
}

function editGraph(repo: Repo, edit: (graph) => void) {
  const graph = repo.json(GRAPH);
  edit(graph);
  repo.writeJson(GRAPH, graph);
}

describe('a review', () => {
  it("is shown the faults, the orphans and the models' edges, and no secret", async () => {
    const repo = await paidRepo(FILES);
    editGraph(repo, (graph) => {
      graph.edges.push({ ...edge(MAIN, 'related', PRICE), direction: 'forward', weight: 0.5 });
      graph.nodes.find(({ id }) => id === PRICE).complexity = 'huge';
    });
    const { prompt } = await review(repo, { nodes: [{ id: PRICE, complexity: 'simple' }] });
    expect(prompt).toContain(`node ${PRICE} has no valid complexity`);
    expect(/ orphans\n([^=]+)/.exec(prompt)[1]).toContain(NOTES);
    expect(prompt).toContain('Prices include tax.');
    expect(prompt.match(/^edge: .*/gm)).toEqual([`edge: ${MAIN} related ${PRICE}`]);
    expect(prompt).not.toContain('hunter2');
    graphOf(repo);
  });

  it('mends summaries, types, layers and edges, for good', async () => {
    const repo = await paidRepo(FILES);
    editGraph(repo, ({ layers }) =>
      layers.push({
        id: 'layer:rest',
        name: 'Rest',
        description: 'The rest.',
        nodeIds: [layers[0].nodeIds.pop()],
      }),
    );
    await review(repo, { edges: [edge(NOTES, 'related', MAIN)] });
    const { outcome } = await review(repo, {
      nodes: [{ id: NOTES, summary: 'On tax.', type: 'config', layer: 'Rest' }],
      edges: [edge(NOTES, 'documents', PRICE)],
      removeEdges: [edge(NOTES, 'related', MAIN)],
    });
    expect(outcome).toBe('mended 1 node, moved 1 node to another layer, added 1 edge and removed 1 edge');
    const expectMended = async () => {
      expect(await check(repo)).toMatchObject({ state: 'fresh', damage: null });
      expect(nodeOf(repo, NOTES)).toMatchObject({ summary: 'On tax.', type: 'config', tags: ['scripted'] });
      expect(graphOf(repo).layers[1].nodeIds).toContain(NOTES);
      expect([edgesOf(repo, 'documents').length, edgesOf(repo, 'related')]).toEqual([1, []]);
    };
    await expectMended();
    fs.rmSync(`${repo.root}/notes.txt`);
    await sync(repo);
    expect(nodeOf(repo, NOTES)).toBeUndefined();
    await sync(repo.write(FILES), { all: true });
    await expectMended();
  });

  it('cannot change a fact, though a model wrote it first', async () => {
    const repo = await paidRepo(FILES);
    editGraph(repo, ({ edges }) => delete edges.find(({ source }) => source === TOTAL).fact);
    const { nodes, edges } = repo.json(GRAPH);
    const { outcome } = await review(repo, {
      nodes: [
        { id: TOTAL, type: 'class', lineRange: [7, 9], name: 'sum' },
        { id: 'function:src/cart.ts:invented', summary: 'Invented.' },
      ],
      edges: [edge(PRICE, 'calls', MAIN), edge('file:src/price.ts', 'imports', 'file:src/index.ts')],
      removeEdges: [
        edge(MAIN, 'calls', TOTAL),
        edge(TOTAL, 'calls', PRICE),
        edge('file:src/index.ts', 'imports', 'file:src/cart.ts'),
      ],
    });
    expect(outcome).toMatch(/^changed nothing; refused 7 changes/);
    expect(repo.json(GRAPH)).toMatchObject({ nodes, edges });
  });

  it('leaves an outdated summary outdated, and can be undone', async () => {
    const repo = await paidRepo(FILES);
    await sync(repo.write({ 'src/price.ts': fn('price') }));
    const before = summaryOf(repo, 'src/cart.ts');
    await review(repo, { nodes: [PRICE, 'file:src/cart.ts'].map((id) => ({ id, summary: 'Reworded.' })) });
    expect(nodeOf(repo, PRICE)).toMatchObject({ summary: 'Reworded.', tags: ['scripted', 'outdated'] });
    await undo(repo);
    await sync(repo, { all: true });
    expect(summaryOf(repo, 'src/cart.ts')).toBe(before);
  });

  it('fits the prompt that an agent can take', async () => {
    const { prompt } = await review(await paidRepo(engine.filler(80)), { findings: [] }, 12_000);
    expect(Buffer.byteLength(prompt)).toBeLessThan(12_000);
    expect(prompt).toMatch(/80 files, of which \d\d? are listed/);
  });

  it('ends a build, needs a yes, prints its findings, and goes by hand too', () => {
    const repo = Repo.with(SHOP);
    expect(repo.cli(['build', '.', '--no-agent', '--review']).code).toBe(2);
    const built = build(repo, [], '--review');
    expect([built.code, built.tasks]).toEqual([0, ['analyze', 'layers', 'tour', 'review']]);
    expect(built.stdout).toMatch(/then layers, tour and review[^]+Finding: All is well\./);

    const agent = standIn();
    const unasked = repo.cli(['refresh', '.', '--with', 'agent', '--review', '--command', agent.command]);
    expect([unasked.code, agent.calls()]).toEqual([2, []]);
    expect(refresh(repo, [], '--review').tasks).toEqual(['review']);

    const [order] = ordersIn(repo, repo.cli(['plan', '.', '--review']).stdout);
    repo.writeJson(order.answer, { nodes: [{ id: PRICE, summary: 'By hand.' }] });
    expect(repo.cli(['apply', '.']).stdout).toMatch(/Review: +mended 1 node/);
    expect(nodeOf(repo, PRICE).summary).toBe('By hand.');
  });
});

it("has the tour's order write the project's description, which only a build replaces", () => {
  const repo = Repo.with(SHOP);
  expect(build(repo).calls.at(-1).prompt).toMatch(/Sells things\.[^]+# Shop/);
  expect(graphOf(repo).project).toMatchObject({ name: 'shop', description: 'A project in fresh words.' });
  editGraph(repo, ({ project }) => (project.description = 'My own words.'));
  expect(refresh(repo.write(engine.filler(12))).tasks).toContain('tour');
  expect(graphOf(repo).project.description).toBe('My own words.');
  expect(build(repo, [], '--full').calls.at(-1).prompt).toContain('My own words.');
});
