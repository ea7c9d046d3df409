import { expect, it } from 'vitest';
import {
  findStaleSteps,
  isSameAnalysis,
  listSteps,
  mapSteps,
  parseDomainGraph,
  relocateStep,
} from '../../src/graph/domain';

const step = (name: string, filePath?: unknown, lineRange?: unknown) => ({
  id: `step:pay:${name}`,
  type: 'step',
  name,
  filePath,
  lineRange,
  extra: 1,
});
const graph = (...nodes: unknown[]) => parseDomainGraph(JSON.stringify({ own: 1, nodes, edges: [] }));
const down = ([first, last]) => [first + 2, last + 2] as const;

it.each(['', '[]', '{"nodes": {}}', '{"nodes": ['])('takes %j for no domain graph', (text) => {
  expect(parseDomainGraph(text)).toBeUndefined();
});

it('lists the steps that name a file of the area', () => {
  const paths = ['./a.ts', 'src\\b.ts', '../c.ts', '/d.ts', '', 7, undefined];
  const steps = listSteps(graph(null, 'x', ...paths.map((path) => step('a', path))));
  expect(steps.map(({ file }) => file)).toEqual(['a.ts', 'src/b.ts']);
});

it.each([
  ['[3, 5]', '[5, 7]'],
  ['[0, 0]', '[0, 0]'],
  ['"3-5"', '"3-5"'],
  ['null', 'null'],
])('moves a step with the lines %s, and keeps all else in its place', (before, after) => {
  const moved = mapSteps(graph(null, step('a', 'a.ts', JSON.parse(before)), step('b')), ({ node }) =>
    relocateStep(node, { to: 'b.ts', moveLines: down }),
  );
  const wanted = graph(null, step('a', 'b.ts', JSON.parse(after)), step('b'));
  expect(JSON.stringify(moved)).toBe(JSON.stringify(wanted));
});

it('gives back the same graph if nothing has changed', () => {
  const same = graph(step('a', 'a.ts', [1, 2]));
  expect(mapSteps(same, ({ node }) => relocateStep(node, { moveLines: (range) => [...range] }))).toBe(same);
});

it('names the steps that are stale', () => {
  const stale = findStaleSteps(graph(step('a', './a.ts'), step('b', 'b.ts')), ({ file }) =>
    file === 'a.ts' ? 'gone' : undefined,
  );
  expect(stale).toEqual([{ id: 'step:pay:a', name: 'a', path: 'a.ts', why: 'gone' }]);
});

it('tells our own changes from a new run of the plugin', () => {
  const first = graph(step('a', 'a.ts', [1, 2]));
  expect(isSameAnalysis(first, graph({ ...step('a', 'b.ts', [3, 4]), tags: ['outdated'] }))).toBe(true);
  expect(isSameAnalysis(first, graph({ ...step('a', 'a.ts', [1, 2]), summary: 'New.' }))).toBe(false);
});
