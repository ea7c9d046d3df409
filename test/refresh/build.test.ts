import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEFAULT_AGENT_COMMAND } from '../../src/refresh/presets';
import { Repo, tempFolder } from '../support/repo';
import { AGENT, build, edgesOf, GRAPH, graphOf, nodeOf, refresh, SHOP, standIn } from './support';

describe('build --no-agent', () => {
  it('makes a fresh graph of the structure, with the scan that the plugin needs', () => {
    const repo = Repo.with(SHOP);
    expect(repo.cli(['build', '.', '--no-agent']).code).toBe(0);
    const graph = graphOf(repo);
    expect(graph.project).toMatchObject({
      name: 'shop',
      description: 'Sells things.',
      frameworks: ['Astro'],
      gitCommitHash: repo.head(),
    });
    expect(nodeOf(graph, 'function:src/cart.ts:total')).toMatchObject({
      lineRange: [2, 4],
      tags: ['function', 'not-summarised'],
    });
    expect(edgesOf(graph, 'imports')).toEqual([
      'file:src/cart.test.ts > file:src/cart.ts',
      'file:src/cart.ts > file:src/price.ts',
      'file:src/index.ts > file:src/cart.ts',
    ]);
    expect(edgesOf(graph, 'tested_by')).toEqual(['file:src/cart.ts > file:src/cart.test.ts']);
    expect(graph.layers.map(({ name }) => name)).toEqual(['Top level', 'src']);
    expect(graph.tour.map(({ nodeIds }) => nodeIds[0]).slice(0, 4)).toEqual([
      'document:README.md',
      'file:src/index.ts',
      'file:src/cart.ts',
      'file:src/price.ts',
    ]);
    const scan = repo.json('.ua/intermediate/scan-result.json');
    expect(scan.files).toContainEqual({
      path: 'README.md',
      language: 'markdown',
      sizeLines: 1,
      fileCategory: 'docs',
    });
    expect(scan.importMap['src/cart.ts']).toEqual(['src/price.ts']);
    expect(repo.check()).toMatchObject({ state: 'fresh', uncovered: [] });
  });

  it('leaves the summaries to a refresh that has nothing else to do', () => {
    const repo = Repo.with(SHOP);
    repo.cli(['build', '.', '--no-agent']);
    repo.write({ 'src/price.ts': 'export function price(tax) {}\n' });
    const first = refresh(repo);
    expect(first.analysed).toEqual(['src/price.ts']);
    expect(first.stdout).toContain('5 files not yet summarised');
    const second = refresh(repo);
    expect(second.analysed).toHaveLength(5);
    expect(second.tasks).toEqual(['analyze', 'layers', 'tour']);
    expect(repo.read(GRAPH)).not.toContain('not-summarised');
    expect(refresh(repo)).toMatchObject({ code: 0, calls: [] });
  });

  it('works outside git, and in a folder below the root', () => {
    const repo = new Repo().write({ 'my app/a.py': 'import b\n', 'my app/b.py': '' });
    expect(repo.cli(['build', 'my app', '--no-agent']).code).toBe(0);
    expect(edgesOf(graphOf(repo, 'my app'), 'imports')).toEqual(['file:a.py > file:b.py']);
    expect(repo.check()).toMatchObject({ area: 'my app', state: 'fresh' });
  });
});

describe('build', () => {
  it('writes a starter ignore file and shows the cost, but starts nothing without consent', () => {
    const repo = Repo.with({ ...SHOP, '.astro/types.d.ts': 'export {};\n' });
    const agent = standIn();
    const { code, stdout, stderr } = repo.cli(['build', '.', '--command', agent.command]);
    expect([code, agent.calls(), repo.exists(GRAPH)]).toEqual([2, [], false]);
    expect(stderr).toContain('--yes');
    expect(stdout).toMatch(/src\/ +4 +660\n/);
    expect(stdout).toContain('6 files in 1 batch, then layers and tour');
    expect(repo.read('.ua/.understandignore')).toContain('\n.astro/\n');

    repo.write({ '.ua/.understandignore': '.astro/\n*.md\n' });
    expect(build(repo).analysed).not.toContain('README.md');
    expect(repo.read('.ua/.understandignore')).toBe('.astro/\n*.md\n');
  });

  it('runs every phase, and clears the orders', () => {
    const repo = Repo.with(SHOP).writeJson('.ua/config.json', { outputLanguage: 'ko' });
    const { code, calls, tasks, stdout } = build(repo);
    expect([code, tasks]).toEqual([0, ['analyze', 'layers', 'tour']]);
    for (const { prompt } of calls) expect(prompt).toContain('in this language: ko.');
    expect(calls[0].prompt).toContain(SHOP['src/cart.ts']);
    expect(stdout).not.toContain('Answers');
    const graph = graphOf(repo);
    expect(graph.nodes.filter(({ summary }) => !summary.startsWith('Fresh words'))).toEqual([]);
    expect([graph.layers.length, graph.tour.length]).toEqual([3, 5]);
    expect(fs.readdirSync(repo.path('.ua/drift')).filter((name) => /orders|job/.test(name))).toEqual([]);
    expect(repo.check().state).toBe('fresh');
  });

  it('mends what a sloppy agent writes, and says so', () => {
    const repo = Repo.with(SHOP);
    const { code, stdout } = build(repo, ['sloppy']);
    expect(code).toBe(0);
    const graph = graphOf(repo);
    expect(graph.nodes).toHaveLength(9);
    for (const node of graph.nodes)
      expect(node).toMatchObject({ summary: `Fresh words on ${node.name}.`, complexity: 'complex' });
    expect(graph.edges.filter(({ type }) => type === 'depends_on')).toMatchObject([
      { source: 'document:README.md', weight: 1 },
    ]);
    expect(graph.tour).toMatchObject([{ order: 1, title: 'Here', nodeIds: ['document:README.md'] }]);
    expect(stdout).toMatch(/Mended 9 ids.*\n.*Dropped .*1 dangling edge.*\n.*Warning: 90% of the ids/);
  });

  it('replaces a graph only with --full, and only once the new one is whole', () => {
    const repo = Repo.with(SHOP);
    repo.cli(['build', '.', '--no-agent']);
    const before = repo.read(GRAPH);
    expect(build(repo)).toMatchObject({ code: 2, calls: [], stderr: expect.stringContaining('--full') });
    expect(build(repo, ['failing', 'tour'], '--full').code).toBe(1);
    expect(repo.read(GRAPH)).toBe(before);
    expect(build(repo, [], '--full')).toMatchObject({ code: 0, tasks: ['tour'] });
    repo.cli(['undo', '.']);
    expect(repo.read(GRAPH)).toBe(before);
  });

  it('says how to go on with a first build, which no refresh would find', () => {
    const { stderr } = build(Repo.with({ ...SHOP, '.understandignore': '*.md\n' }), ['failing']);
    expect(stderr).toMatch(/has no graph yet, with 1 order open.* build \. --command/);
  });

  it('rebuilds a graph that cannot be read', () => {
    const repo = Repo.with(SHOP).write({ [GRAPH]: '{"nodes": [' });
    expect(refresh(repo)).toMatchObject({ code: 2, calls: [] });
    expect(refresh(repo, [], '--full').code).toBe(0);
    expect(repo.check().state).toBe('fresh');
  });

  it.each([
    ['missing', 'is not a folder'],
    ['README.md', 'is not a folder'],
    ['..', 'is not a folder'],
    ['.git', 'cannot be an area'],
    ['pictures', 'has no files'],
  ])('refuses %s', (folder, message) => {
    const repo = Repo.with({ 'README.md': '', 'pictures/a.png': '' });
    const { code, stderr } = repo.cli(['build', folder, '--no-agent'], { cwd: '' });
    expect([code, repo.exists('pictures/.ua')]).toEqual([2, false]);
    expect(stderr).toContain(message);
  });

  it.skipIf(process.platform === 'win32')(
    'runs Claude Code by default, without tools and away from the project',
    () => {
      const [repo, agent, bin] = [Repo.with(SHOP), standIn(), tempFolder()];
      expect(repo.cli(['build', '.', '--yes']).stderr).toContain('claude was not found');
      fs.writeFileSync(
        path.join(bin, 'claude'),
        `#!/bin/sh\nexec node "${AGENT}" "${agent.logs}" good '' "$@"\n`,
        { mode: 0o755 },
      );
      const env = { PATH: `${bin}:${process.env.PATH}` };
      expect(repo.cli(['build', '.', '--yes'], { env }).code).toBe(0);
      const withModel = ['--command', `${DEFAULT_AGENT_COMMAND} --model small`];
      expect(repo.cli(['build', '.', '--yes', '--full', ...withModel], { env }).code).toBe(0);
      const [{ args }] = agent.calls();
      expect(args.slice(3, 7)).toEqual(['-p', '--tools', '', '--strict-mcp-config']);
      for (const { cwd } of agent.calls())
        expect([cwd.startsWith(repo.root), fs.existsSync(cwd)]).toEqual([false, false]);
    },
  );
});
