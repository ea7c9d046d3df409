import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { areaAt } from '../../src/area/area';
import { faultsOf } from '../../src/graph/validate';
import { findAnswer } from '../../src/refresh/answers/answer';
import { OrderFolder } from '../../src/refresh/orders/orders';
import { nextStep, publish } from '../../src/refresh/pipeline';
import { startWork } from '../../src/refresh/start';
import type { Work } from '../../src/refresh/work';
import { buildGraph, edge } from '../support/graph';
import { Repo } from '../support/repo';
import { describeAll, edgesOf, nodeOf, SHOP } from './support';

const CHANGED = {
  'src/cart.ts': `${SHOP['src/cart.ts']}export function clear() {}\n`,
  'db/shop.sql': 'create table carts ();\n',
  'db/cart.spec.ts': 'check();\n',
};
const ORDERLY = {
  analyze: (order) => ({ nodes: describeAll(order.nodes) }),
  layers: () => ({ layers: [{ name: 'All', folders: ['.'] }] }),
  tour: () => ({ tour: [{ title: 'Start', nodeIds: ['file:src/index.ts'] }] }),
};

let work: Work;
beforeAll(async () => {
  const edges = [edge('function:src/index.ts:main', 'function:src/cart.ts:total', 'calls')];
  const repo = buildGraph(Repo.with(SHOP), '.', { edges }).write(CHANGED);
  work = await startWork(areaAt(repo.root, '.'), {});
});

/** Answers each order with `answerTo`, and in an orderly way if that answer is turned down. */
async function graphFrom(answerTo: (order) => unknown) {
  // As a new job, for which the answers of earlier tests do not count.
  work = { ...work, job: { ...work.job, since: work.draft.memory.now() } };
  const folder = new OrderFolder(work.area);
  folder.keepOnly([]);
  for (let round = 0; round < 10; round++) {
    const step = await nextStep(work);
    if ('proposal' in step) return step.proposal.graph;
    publish(work, step);
    for (const order of step.orders) {
      const answer = (folder.readReply(order) ? undefined : answerTo(order)) ?? ORDERLY[order.task](order);
      folder.writeAnswer(order, Buffer.from(JSON.stringify(answer)));
    }
  }
  throw new Error('The orders do not end.');
}

const analysed = (nodes: object[], edges: object[] = []) =>
  graphFrom((order) =>
    order.task === 'analyze' ? { nodes: [...nodes, ...describeAll(order.nodes)], edges } : undefined,
  );

describe('an analysis', () => {
  it.each([
    'func:src/cart.ts:total',
    'function:function:src/cart.ts:total',
    'shop:function:src/cart.ts:total',
    'function:shop/src/cart.ts:total',
    'src/cart.ts:total',
    'method:./src\\cart.ts::total()',
  ])('may write an id as %s', async (id) => {
    const graph = await analysed(
      [{ id, summary: 'Mended.' }],
      [{ source: id, target: 'src/price.ts:price', type: 'invokes' }],
    );
    expect(nodeOf(graph, 'function:src/cart.ts:total').summary).toBe('Mended.');
    expect(edgesOf(graph, 'calls')).toContain('function:src/cart.ts:total > function:src/price.ts:price');
  });

  it('adds what a file defines, but no function that the outline lacks', async () => {
    const graph = await analysed(
      [
        { id: 'table:carts', type: 'view', name: 'carts', filePath: 'db/shop.sql', summary: 'Carts.' },
        { id: 'function:src/cart.ts:invented', type: 'function', summary: 'Invented.' },
      ],
      [{ source: 'function:src/cart.ts:clear', target: 'table:carts', type: 'writes_to' }],
    );
    expect(edgesOf(graph, 'contains')).toContain('schema:db/shop.sql > table:db/shop.sql:carts');
    expect(edgesOf(graph, 'writes_to')).toEqual(['function:src/cart.ts:clear > table:db/shop.sql:carts']);
    expect(JSON.stringify(graph)).not.toContain('Invented');
  });

  it('keeps the direction of every type of edge, and turns those that are written from the other end', async () => {
    const types = `calls inherits implements reads_from writes_to publishes subscribes middleware validates
      transforms configures documents deploys serves provisions triggers migrates routes defines_schema
      depends_on related similar_to tested_by`.split(/\s+/);
    const [cart, price, readme] = ['file:src/cart.ts', 'file:src/price.ts', 'document:README.md'];
    const graph = await analysed(
      [],
      [
        ...types.map((type) => ({ source: cart, target: price, type })),
        { source: readme, target: cart, type: 'used_by' },
      ],
    );
    for (const type of types) expect(edgesOf(graph, type)).toContain(`${cart} > ${price}`);
    expect(edgesOf(graph, 'depends_on')).toContain(`${cart} > ${readme}`);
  });

  it('has tested_by turned to run from the source to the test', async () => {
    const graph = await analysed(
      [],
      [{ source: 'file:db/cart.spec.ts', target: 'file:src/price.ts', type: 'tested_by' }],
    );
    expect(edgesOf(graph, 'tested_by')).toContain('file:src/price.ts > file:db/cart.spec.ts');
  });
});

it.each([
  ['{"nodes":[1]}'],
  ['Here {it} is: {"a": 1}\n```json\n{"nodes":[1]}\n```\nlike {"nodes":[]}'],
  ['An unclosed {"brace and then\n{"nodes":[1,],}'],
  ['<think>{"nodes":["a longer draft"]}</think>\u001b[1m{"nodes":[1]}'],
  ['Thinking...\n{"nodes":["a longer draft"]}\n...done thinking.\n\n{"nodes":[1]}\n\n'],
  [JSON.stringify({ type: 'result', result: '```\n{"nodes":[1]}\n```' })],
])('finds the answer in %j', (output) => {
  expect(findAnswer(output, 'analyze')).toEqual({ nodes: [1] });
});

it.each(['{"'.repeat(200_000), '{"a":'.repeat(100_000), '{"nodes":[{"id":"cut off"}, {"id', '{"nodes":{}}'])(
  'finds none in output %#',
  (output) => expect(findAnswer(output, 'analyze')).toBeUndefined(),
);

it('makes a valid graph of any answers, and leaves the other files alone', async () => {
  const before = work.draft.edition.graph;
  const paths = [...Object.keys({ ...SHOP, ...CHANGED }), '../out.ts', '__proto__', ''];
  const types = [
    'file',
    'func',
    'class',
    'table',
    'endpoint',
    'schema',
    'calls',
    'tests',
    'tested_by',
    'imports',
    'constructor',
  ];
  const id = fc.oneof(
    fc.constantFrom(...before.nodes.map((node) => node.id)),
    fc
      .tuple(
        fc.constantFrom(...types),
        fc.constantFrom(...paths),
        fc.constantFrom('', ':total', ':carts', '::', ':a:b'),
      )
      .map(([type, path, name]) => `${type}:${path}${name}`),
  );
  const mostly = (sound) =>
    fc.oneof({ arbitrary: sound, weight: 6 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
  const list = (item, maxLength = 20) => mostly(fc.array(mostly(item), { maxLength, size: 'max' }));
  const entry = (fields) =>
    fc.record(Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, mostly(value)])));
  const [text, type] = [fc.string(), fc.constantFrom(...types)];
  const answers = fc.record({
    nodes: list(
      entry({
        id,
        type,
        name: text,
        filePath: fc.constantFrom(...paths),
        summary: text,
        tags: list(text, 3),
        complexity: text,
        lineRange: list(fc.integer({ min: -1, max: 3 }), 2),
      }),
    ),
    edges: list(entry({ source: id, target: id, type, weight: fc.double(), direction: text })),
    layers: list(
      entry({
        id: text,
        name: text,
        description: text,
        nodeIds: list(id, 3),
        folders: list(fc.constantFrom('src', '/', '..'), 1),
      }),
    ),
    tour: list(entry({ order: fc.integer(), title: text, description: text, nodeIds: list(id, 3) })),
  });
  const others = (graph) => graph.nodes.filter(({ filePath }) => !(filePath in CHANGED));
  const ids = new Set(others(before).map((node) => node.id));
  const theirEdges = (graph) =>
    graph.edges.filter(({ source, type, fact }) => ids.has(source) && type !== 'tested_by' && !fact);

  await fc.assert(
    fc.asyncProperty(answers, async (answer) => {
      const graph = await graphFrom(() => answer);
      expect(faultsOf(graph)).toEqual([]);
      expect(others(graph)).toEqual(others(before));
      expect(theirEdges(graph)).toEqual(theirEdges(before));
      expect(graph.layers!.length).toBeLessThanOrEqual(10);
      expect(graph.tour!.length).toBeLessThanOrEqual(15);
    }),
    { seed: 6, numRuns: 80 },
  );
});
