import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, it, vi } from 'vitest';
import { buildGraph, edge } from '../support/graph';
import { CLI, Repo, sha256 } from '../support/repo';
import { batches, build, edgesOf, GRAPH, graphOf, nodeOf, refresh, SHOP, standIn, STORE } from './support';

const CART = `${SHOP['src/cart.ts']}export function clear() {}\n`;
const INBOUND = [
  edge('config:package.json', 'file:src/cart.ts', 'configures'),
  edge('function:src/index.ts:main', 'function:src/cart.ts:total', 'calls'),
];
const shop = (files = {}) => buildGraph(Repo.with({ ...SHOP, ...files }), '.', { edges: INBOUND });

describe('what runs', () => {
  it('re-analyses only the structural files, and does the free fixes in the same save', () => {
    const repo = shop();
    const before = graphOf(repo);
    repo.write({
      'src/cart.ts': `\n${CART}`,
      'src/cart.test.ts': `// note\n${SHOP['src/cart.test.ts']}`,
      'README.md': null,
    });
    const { code, tasks, analysed, calls, stdout } = refresh(repo);
    expect([code, tasks, analysed]).toEqual([0, ['analyze'], ['src/cart.ts']]);
    expect(stdout).toMatch(/Free: +1 cosmetic edit, 1 deleted file\n/);
    expect(calls[0].prompt).toContain(nodeOf(before, 'file:src/cart.ts').summary);
    expect(calls[0].prompt).toContain('\nfunction:src/price.ts:price\n');

    const after = graphOf(repo);
    const others = (graph) =>
      graph.nodes.filter(({ filePath }) => !['src/cart.ts', 'README.md'].includes(filePath));
    expect(others(after)).toEqual(others(before));
    expect(after.edges).toEqual(expect.arrayContaining(before.edges));
    expect(nodeOf(after, 'function:src/cart.ts:total')).toMatchObject({
      lineRange: [3, 5],
      summary: 'Fresh words on total.',
    });
    expect(repo.check().state).toBe('fresh');
    repo.cli(['undo', '.']);
    expect(graphOf(repo)).toEqual(before);
  });

  it('needs neither a model nor consent where a sync is enough', () => {
    const repo = shop().write({ 'src/price.ts': `// note\n${SHOP['src/price.ts']}` });
    expect(repo.cli(['refresh', '.', '--with', 'agent'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('1 cosmetic edit'),
    });
    expect(repo.check().state).toBe('fresh');
  });

  it("puts a new file into its neighbours' layer, with the import that waited for it", () => {
    const repo = shop({ 'src/pay.ts': "import { tax } from './tax';\n" }).write({
      'src/tax.ts': 'export function tax() {}\n',
    });
    expect(refresh(repo)).toMatchObject({ tasks: ['analyze'], analysed: ['src/tax.ts'] });
    const graph = graphOf(repo);
    expect(edgesOf(graph, 'imports')).toContain('file:src/pay.ts > file:src/tax.ts');
    expect(graph.layers.find(({ name }) => name === 'src').nodeIds).toContain('file:src/tax.ts');
  });

  it('keeps the edges into a file that a sync removed, and that is back with another text', () => {
    const repo = shop();
    const before = graphOf(repo);
    repo.write({ 'src/cart.ts': null }).commit().cli(['sync', '.']);
    expect(nodeOf(graphOf(repo), 'file:src/cart.ts')).toBeUndefined();

    const { code, analysed, calls } = refresh(repo.write({ 'src/cart.ts': CART }));
    expect([code, analysed, repo.check().state]).toEqual([0, ['src/cart.ts'], 'fresh']);
    expect(calls[0].prompt).toContain(nodeOf(before, 'file:src/cart.ts').summary);
    expect(graphOf(repo).edges).toEqual(expect.arrayContaining(INBOUND));
    expect(nodeOf(graphOf(repo), 'function:src/cart.ts:clear').summary).toBe('Fresh words on clear.');
  });

  it('leaves such a file stale if the model leaves it out', () => {
    const repo = shop();
    repo.write({ 'src/cart.ts': null }).commit().cli(['sync', '.']);
    repo.write({ 'src/cart.ts': CART, 'src/tax.ts': 'export function tax() {}\n' });
    expect(refresh(repo, ['forgetful', 'src/cart.ts']).code).toBe(1);
    expect(repo.check().changes).toMatchObject([{ path: 'src/cart.ts', level: 'STRUCTURAL' }]);
  });

  it('renews layers and tour when a folder appears, showing the earlier ones', () => {
    const { tasks, calls } = refresh(shop().write({ 'api/routes.ts': 'export function routes() {}\n' }));
    expect(tasks).toEqual(['analyze', 'layers', 'tour']);
    expect(calls[1].prompt).toContain('src: The src layer.');
    expect(calls[2].prompt).toContain('Visit src');
  });

  it('pays for the changed files alone, however many they are', () => {
    const { code, analysed } = refresh(shop().write(batches(2)));
    expect([code, analysed.length]).toEqual([0, 50]);
  });

  it('includes uncovered files on request', () => {
    const repo = buildGraph(Repo.with(SHOP), '.', { files: Object.keys(SHOP).slice(1) });
    expect(refresh(repo)).toMatchObject({ calls: [], stdout: expect.stringContaining('--uncovered') });
    expect(refresh(repo, [], '--uncovered')).toMatchObject({
      analysed: ['package.json'],
      stdout: expect.stringContaining('1 unchanged file: package.json'),
    });
    expect(repo.check()).toMatchObject({ state: 'fresh', uncovered: [] });
  });

  it('keeps the id of a symbol that still exists, however it was named, and drops one that is gone', () => {
    const pool = 'export class Pool {\n  take() {}\n}\nexport function make() {\n  function inner() {}\n}\n';
    const repo = shop({ 'src/pool.ts': `${pool}export function old() {}\n` });
    const names = ['Pool::take()', 'inner'];
    repo.editJson(GRAPH, (graph) => {
      for (const name of names)
        graph.nodes.push({
          ...nodeOf(graph, 'function:src/pool.ts:old'),
          id: `func:src/pool.ts#${name}`,
          name,
        });
      for (const id of [...names.map((name) => `func:src/pool.ts#${name}`), 'function:src/pool.ts:old'])
        graph.edges.push(edge('file:src/index.ts', id, 'depends_on'));
    });
    expect(refresh(repo.write({ 'src/pool.ts': `${pool}// function old() is gone\n` })).code).toBe(0);
    const graph = graphOf(repo);
    expect(edgesOf(graph, 'depends_on')).toEqual(
      names.map((name) => `file:src/index.ts > func:src/pool.ts#${name}`),
    );
    expect(nodeOf(graph, 'func:src/pool.ts#Pool::take()').lineRange).toEqual([2, 2]);
  });

  it('asks about what a file still defines, and drops what is gone although another file points at it', () => {
    const routes = "app.get('/users/:id', show);\n";
    const repo = shop({ 'src/api.ts': `${routes}app.get('/orders/:id', show);\n` });
    const [users, orders] = ['users', 'orders'].map((name) => `endpoint:src/api.ts:GET /${name}/:id`);
    repo.editJson(GRAPH, (graph) => {
      for (const id of [users, orders])
        graph.nodes.push({ ...nodeOf(graph, 'file:src/api.ts'), id, type: 'endpoint', name: 'Show by id' });
      graph.layers[0].nodeIds.push(users, orders);
      graph.edges.push(edge('document:README.md', orders, 'documents'));
    });
    expect(refresh(repo.write({ 'src/api.ts': `${routes}export function show() {}\n` })).code).toBe(0);
    const endpoints = graphOf(repo).nodes.filter(({ type }) => type === 'endpoint');
    expect(endpoints).toMatchObject([{ id: users, summary: 'Fresh words on Show by id.' }]);
  });

  it('fingerprints the text that was analysed, so that an edit during the run stays stale', () => {
    const repo = shop().write({ 'src/cart.ts': CART });
    expect(refresh(repo, ['editing', 'src/cart.ts'])).toMatchObject({ code: 0, tasks: ['analyze'] });
    expect(repo.json(STORE).files['src/cart.ts'].contentHash).toBe(sha256(CART));
    expect(repo.check().changes).toMatchObject([
      { path: 'src/cart.ts', details: [expect.stringContaining('late')] },
    ]);
  });
});

describe('an agent that goes wrong', () => {
  it('is asked once more, with the reason', () => {
    const { code, calls } = refresh(shop().write({ 'src/cart.ts': CART }), ['bad-once']);
    expect([code, calls.length]).toEqual([0, 2]);
    expect(calls[1].prompt.slice(calls[0].prompt.length)).toContain('no complete, valid JSON');
  });

  it('is asked again for a file that it left out', () => {
    const repo = Repo.with(SHOP);
    const { code, calls } = build(repo, ['forgetful-once', 'src/cart.ts']);
    expect([code, calls[1].files, repo.check().state]).toEqual([0, ['src/cart.ts'], 'fresh']);
  });

  it.each([
    ['src/cart.ts', { modified: ['src/cart.ts'], added: [] }],
    ['src/tax.ts', { modified: [], added: ['src/tax.ts'] }],
  ])('leaves %s stale if it leaves it out twice', (file, drift) => {
    const repo = shop().write({ 'src/cart.ts': CART, 'src/tax.ts': 'export function tax() {}\n' }).commit();
    expect(refresh(repo, ['forgetful', file])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`left out ${file}`),
    });
    expect(graphOf(repo).edges).toEqual(expect.arrayContaining(INBOUND));
    expect(repo.check().files).toMatchObject(drift);
    expect(refresh(repo)).toMatchObject({ code: 0, analysed: [file] });
  });

  it('changes nothing if it fails twice, and the next run pays only for what is open or changed', () => {
    const repo = shop().write(batches(3));
    const before = [repo.read(GRAPH), repo.read(STORE)];
    const failed = refresh(repo, ['failing', 'd1/f0.txt']);
    expect([failed.code, failed.calls.length]).toEqual([1, 4]);
    expect(failed.stderr).toContain('out of credit');
    expect([repo.read(GRAPH), repo.read(STORE)]).toEqual(before);

    const { code, analysed } = refresh(repo.write({ 'd0/f3.txt': 'other text\n' }));
    expect([code, analysed.length, analysed.filter((file) => !file.startsWith('d1/'))]).toEqual([
      0,
      26,
      ['d0/f3.txt'],
    ]);
    expect(repo.check().state).toBe('fresh');
  });

  it('is ended when it is overdue', async () => {
    const { code, stderr, calls } = refresh(
      shop().write({ 'src/cart.ts': CART }),
      ['hanging'],
      '--timeout',
      '2',
    );
    expect(code).toBe(1);
    expect(stderr).toContain('did not finish within 2 s');
    await expectEnded(calls);
  });

  it.skipIf(process.platform === 'win32')('is ended by Ctrl-C, and the answers so far are kept', async () => {
    const repo = Repo.with(batches(2));
    const agent = standIn('hanging', 'd1/f0.txt');
    const cli = spawn(process.execPath, [CLI, 'build', '.', '--yes', '--command', agent.command], {
      cwd: repo.root,
    });
    let output = '';
    cli.stdout.on('data', (chunk) => (output += chunk));
    await vi.waitUntil(() => output.includes('[1/2]') && agent.calls().length === 2, 60_000);
    cli.kill('SIGINT');
    expect(await once(cli, 'exit')).toEqual([1, null]);
    await expectEnded(agent.calls());
    expect(new Set(build(repo).analysed.map((file) => file.slice(0, 2)))).toEqual(new Set(['d1']));
  });
});

it('sends at most 25 files in a batch, and at most 5 batches at once', () => {
  const calls = build(Repo.with(batches(8)), ['slow', 'analyze']).calls.filter(
    ({ task }) => task === 'analyze',
  );
  expect(calls.map(({ files }) => files.length)).toEqual(Array(8).fill(25));
  expect(Math.max(...calls.map(({ atOnce }) => atOnce))).toBeLessThanOrEqual(5);
});

function expectEnded(calls) {
  return vi.waitFor(() => calls.forEach(({ pid }) => expect(() => process.kill(pid, 0)).toThrow()), 10_000);
}
