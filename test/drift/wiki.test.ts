import { expect, test } from 'vitest';
import { Repo } from '../support/repo';

const GRAPH = 'app/.ua/knowledge-graph.json';

function wikiRepo(graph: object = { kind: 'knowledge' }) {
  const repo = Repo.with({
    'app/wiki/index.md': '# Index\n',
    'app/wiki/tea.md': '# Tea\n',
    'app/raw/leaves.txt': 'Leaves.\n',
  });
  const node = (type: string, filePath: string) => ({ id: `${type}:${filePath}`, type, filePath });
  const nodes = [node('article', 'index.md'), node('article', 'tea.md'), node('source', 'raw/leaves.txt')];
  return repo
    .writeJson(GRAPH, { version: '1.0.0', ...graph, nodes, edges: [], layers: [], tour: [] })
    .writeJson('app/.ua/meta.json', { gitCommitHash: repo.head() });
}

test("a wiki's graph is checked against its wiki folder", () => {
  const repo = wikiRepo();
  expect(repo.check()).toMatchObject({ state: 'fresh', uncovered: [] });
  repo.write({ 'app/wiki/tea.md': '# Green tea\n', 'app/wiki/milk.md': '# Milk\n', 'app/tool.ts': '' });
  expect(repo.check().files).toEqual({ added: ['wiki/milk.md'], modified: ['wiki/tea.md'], deleted: [] });
  expect(repo.cli(['check']).stdout).toContain('/understand-anything:understand-knowledge app');
});

test.each([
  'sync app',
  'repair app',
  'plan app',
  'build app --full --no-agent',
  'refresh app --with agent --yes',
])("%s leaves a wiki's graph alone, and names the plugin's command", (command) => {
  const repo = wikiRepo().write({ 'app/wiki/tea.md': '# Green tea\n' });
  const before = repo.read(GRAPH);
  const { code, stderr } = repo.cli(command.split(' '));
  expect(code).toBe(2);
  expect(stderr).toContain('/understand-anything:understand-knowledge app');
  expect(repo.read(GRAPH)).toBe(before);
});

test("a wiki's graph that is cut off is not advised to become a graph of code", () => {
  const repo = wikiRepo();
  repo.write({ [GRAPH]: repo.read(GRAPH).slice(0, 100) });
  for (const command of [['check'], ['repair', 'app']]) {
    const { stdout, stderr } = repo.cli(command);
    expect(stdout + stderr).toContain("It is a wiki's graph. Restore it");
    expect(stdout + stderr).not.toContain('--no-agent');
  }
});

test('sync asks before it removes most nodes, whose files git never saw', () => {
  const repo = wikiRepo({});
  const before = repo.read(GRAPH);
  const { code, stderr } = repo.cli(['sync', 'app']);
  expect(code).toBe(2);
  expect(stderr).toContain('would remove 2 of the 3 nodes');
  expect(repo.read(GRAPH)).toBe(before);
  expect(repo.cli(['sync', 'app', '--yes']).code).toBe(0);
  expect(repo.json(GRAPH).nodes).toHaveLength(1);
});
