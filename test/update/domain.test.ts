import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { reportOn } from '../../src/report/assess';
import { syncArea } from '../../src/update/sync';
import { undo } from '../../src/update/undo';
import { buildGraph } from '../support/graph';
import { pluginOutput } from '../support/plugin';
import { Repo } from '../support/repo';

const DOMAIN = '.ua/domain-graph.json';
const PAY = 'export function check() {\n  return 1;\n}\nexport function pay() {\n  return 2;\n}\n';
const GROWN = `export function refund() {}\n${PAY}`;

const step = (name: string, filePath: string, lineRange: number[]) => ({
  id: `step:${name}`,
  type: 'step',
  name,
  tags: ['money'],
  filePath,
  lineRange,
});
const domain = (description = 'First.', lines = [4, 6]) => ({
  project: { description },
  nodes: [{ id: 'flow:buy', type: 'flow' }, step('pay', 'pay.ts', lines), step('ship', 'ship.ts', [0, 0])],
  edges: [],
});

function open() {
  const others = Object.fromEntries([...'abcd'].map((name) => [`${name}.ts`, `// ${name}\n`]));
  const repo = buildGraph(Repo.with({ ...others, 'pay.ts': PAY, 'ship.ts': 'export function ship() {}\n' }));
  const area = areaAt(repo.writeJson(DOMAIN, domain()).root, '.');
  const stale = async () =>
    (await reportOn(area, { markers: 'none' })).staleSteps.map(({ name, why }) => `${name} ${why}`);
  return { repo, area, stale, pay: () => repo.json(DOMAIN).nodes[1] };
}

test('a move rewrites paths and an edit lines, in one save and one undo', async () => {
  const { repo, area, stale } = open();
  const before = repo.read(DOMAIN);
  repo.write({ 'pay.ts': `// Two\n// lines\n${PAY}`, 'lib/ship.ts': repo.read('ship.ts'), 'ship.ts': null });
  expect(await stale()).toEqual([]);
  await syncArea(area);
  const wanted = domain('First.', [6, 8]);
  wanted.nodes[2] = step('ship', 'lib/ship.ts', [0, 0]);
  expect([repo.json(DOMAIN), await stale()]).toEqual([wanted, []]);
  await undo(area);
  expect(repo.read(DOMAIN)).toBe(before);
});

test.each([
  ['a new function', GROWN, [5, 7]],
  ['a function that has grown', PAY.replace('return 1;\n', 'return 1;\n'.repeat(9)), [12, 14]],
])('%s is reported before and after it is taken in, until it is reverted', async (_, text, lineRange) => {
  const { repo, area, stale, pay } = open();
  repo.write({ 'pay.ts': text });
  expect(await stale()).toEqual(['pay changed']);
  await syncArea(area, { all: true });
  expect(pay()).toMatchObject({ lineRange, tags: ['money', 'outdated'] });
  expect(await stale()).toEqual(['pay changed']);
  repo.write({ 'pay.ts': PAY });
  await syncArea(area);
  expect([repo.json(DOMAIN), await stale()]).toEqual([domain(), []]);
});

test("the plugin's refresh of the code graph renews no step", async () => {
  const { repo, area, stale, pay } = open();
  await stale();
  repo.write({ 'pay.ts': GROWN }).commit();
  repo.write(pluginOutput(repo, ['pay.ts']));
  expect(await stale()).toEqual(['pay changed']);
  repo.write({ 'a.ts': '// other\n' });
  await syncArea(area);
  expect(pay()).toMatchObject({ lineRange: [5, 7], tags: ['money', 'outdated'] });
});

test('a new domain graph clears the report, and no undo takes it away', async () => {
  const { repo, area, stale } = open();
  repo.write({ 'pay.ts': GROWN });
  await syncArea(area, { all: true });
  repo.writeJson(DOMAIN, domain('Second.', [5, 7]));
  expect(await stale()).toEqual([]);
  await undo(area);
  expect(repo.json(DOMAIN)).toEqual(domain('Second.', [5, 7]));
});

test.each([
  ['cut off', '{"nodes": ['],
  ['in Latin-1', Buffer.from(JSON.stringify(domain('Prêt.')), 'latin1')],
  ['untouched by the edit', JSON.stringify({ nodes: [step('a', 'a.ts', [1, 1])] }, null, 7)],
])('a domain graph that is %s keeps its bytes', async (_, content) => {
  const { repo, area } = open();
  const before = repo.write({ [DOMAIN]: content, 'pay.ts': `// One\n${PAY}` }).read(DOMAIN);
  expect((await syncArea(area)).report.state).toBe('fresh');
  expect(repo.read(DOMAIN)).toBe(before);
});

test("check names a step whose file is gone, with the plugin's command, and fails no gate", async () => {
  const { repo, area } = open();
  repo.write({ 'ship.ts': null });
  await syncArea(area);
  expect(repo.cli(['check', '--fail-on', 'stale'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/ship \(ship\.ts is gone\)[^]+\/understand-anything:understand-domain/),
  });
  expect(repo.check().staleSteps).toEqual([{ id: 'step:ship', name: 'ship', path: 'ship.ts', why: 'gone' }]);
});

test('a rebuild leaves the domain graph in place', () => {
  const { repo } = open();
  repo.write({ '.ua/knowledge-graph.json': '{"nodes": 1}' });
  expect(repo.cli(['build', '.', '--no-agent', '--full', '--yes']).code).toBe(0);
  expect(repo.json(DOMAIN)).toEqual(domain());
});
