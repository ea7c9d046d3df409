import { describe, expect, test } from 'vitest';
import { faultsOf } from '../../src/graph/validate';
import { buildGraph } from '../support/graph';
import { edgesOf, pluginOutput } from '../support/plugin';
import type { Repo } from '../support/repo';
import { DB, FILES, freshRepo, GRAPH, META, savedFiles, STORE } from '../support/sample';

const WITHOUT_CLOSE = DB.slice(0, DB.indexOf('\nexport function close'));
const API = 'export function serve() {}\n';

/** An area that a check has seen stale. */
function seenStale(files: Record<string, string | null>, repo = freshRepo()) {
  expect(repo.write(files).commit().check().state).toBe('stale');
  return repo;
}

const refreshed = (repo: Repo, analysed: string[]) => repo.write(pluginOutput(repo, analysed));

test('edges from unchanged files come back; those of a re-analysed source, or to nothing, do not', () => {
  const repo = refreshed(seenStale({ 'src/db.ts': WITHOUT_CLOSE, 'src/api.ts': API }), [
    'src/db.ts',
    'src/api.ts',
  ]);
  const lost = { source: 'document:README.md', target: 'file:src/db.ts', type: 'documents' };
  expect(repo.check()).toMatchObject({
    state: 'fresh',
    damage: { lostEdges: [lost], skippedFiles: [], lostFiles: [] },
  });
  expect(repo.cli(['check', '--fail-on', 'structural'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/damaged[^]+the last refresh lost 1 edge[^]+repair \./),
  });

  const before = edgesOf(repo);
  expect(repo.cli(['repair', '.']).stdout).toMatch(
    /1 edge restored[^]+target is gone: function:src\/users\.ts:listUsers/,
  );
  expect(edgesOf(repo).filter((edge) => !before.includes(edge))).toEqual([
    'document:README.md documents file:src/db.ts',
  ]);
  expect(repo.check()).toMatchObject({ state: 'fresh', damage: null });
});

test('skipped files read as stale before the repair and after it, and the commit goes back', () => {
  const repo = freshRepo();
  const graphCommit = repo.head();
  refreshed(seenStale({ 'src/db.ts': WITHOUT_CLOSE, 'src/new.ts': API }, repo), []);
  const stale = { state: 'stale', files: { added: ['src/new.ts'], modified: ['src/db.ts'] } };
  expect(repo.check()).toMatchObject({ ...stale, damage: { skippedFiles: ['src/db.ts', 'src/new.ts'] } });

  repo.cli(['repair', '.']);
  expect(repo.check()).toMatchObject({ ...stale, damage: null, graphCommit });
  expect([repo.json(STORE).pending, repo.json(META).gitCommitHash]).toEqual([['src/new.ts'], graphCommit]);
  // The snapshot of the damaged state has fingerprints for both, and must not be believed.
  repo.cli(['sync', '.']);
  expect(repo.check()).toMatchObject(stale);
});

test('a new file that the refresh passed over does not turn into an uncovered one', () => {
  const repo = refreshed(seenStale({ 'src/new.ts': API }), []).editJson(
    STORE,
    (store) => delete store.files['src/new.ts'],
  );
  repo.cli(['repair', '.']);
  expect(repo.check()).toMatchObject({ files: { added: ['src/new.ts'] }, uncovered: [] });
});

test('a file that the refresh removed reads as added if it returns, though the commit went back', () => {
  const repo = refreshed(seenStale({ 'src/log.ts': null, 'src/new.ts': API }), ['src/log.ts']);
  repo.cli(['repair', '.']);
  expect(repo.write({ 'src/log.ts': API }).check()).toMatchObject({
    files: { added: ['src/log.ts', 'src/new.ts'] },
    uncovered: [],
  });
});

test('unchanged files get their nodes and fingerprints back', () => {
  const repo = seenStale({ 'src/time.ts': API });
  const intact = JSON.parse(pluginOutput(repo, ['src/time.ts'])[GRAPH]);
  repo.write({ 'src/api.ts': null });
  refreshed(repo, ['src/time.ts', 'src/api.ts']).write({ 'src/api.ts': FILES['src/api.ts'] });
  repo.editJson(STORE, (store) => delete store.files['src/log.ts']);
  expect(repo.check().damage.lostFiles).toEqual(['src/api.ts', 'src/log.ts']);

  repo.cli(['repair', '.']);
  const unordered = (graph) => ({ ...graph, edges: new Set(graph.edges) });
  expect(unordered(repo.json(GRAPH))).toEqual(unordered(intact));
  expect(Object.keys(repo.json(STORE).files).sort()).toEqual(Object.keys(FILES));
  expect(repo.check()).toMatchObject({ state: 'fresh', damage: null });
});

test('a check between the graph and the fingerprints of one refresh changes no outcome', () => {
  const repo = seenStale({ 'src/time.ts': API, 'src/log.ts': API });
  const output = pluginOutput(repo, ['src/time.ts']);
  expect(repo.write({ [GRAPH]: output[GRAPH] }).check().damage).toBeNull();
  expect(repo.write(output).check().damage.skippedFiles).toEqual(['src/log.ts']);
});

test('a dismissal clears the warning and changes no file', () => {
  const repo = refreshed(seenStale({ 'src/db.ts': WITHOUT_CLOSE }), []);
  const before = savedFiles(repo);
  const dismiss = () => repo.cli(['repair', '.', '--dismiss']).stdout;
  expect([dismiss(), dismiss()]).toEqual([
    '.: the graph is taken as it is.\nIt is now fresh.\n',
    '.: there is no damage to dismiss.\nIt is now fresh.\n',
  ]);
  expect([repo.cli(['check', '--fail-on', 'stale']).code, savedFiles(repo)]).toEqual([0, before]);
});

test('undoing a repair brings back the damage, and its warning', () => {
  const repo = refreshed(seenStale({ 'src/db.ts': WITHOUT_CLOSE }), []);
  const before = savedFiles(repo);
  expect(repo.cli(['repair', '.']).stdout).toContain('It is now stale (1 changed).\n');
  expect(repo.cli(['undo', '.']).stdout).toContain(
    'It is now stale (1 changed), and the last refresh skipped 1 file.\n',
  );
  expect([repo.check().damage.skippedFiles, savedFiles(repo)]).toEqual([['src/db.ts'], before]);
});

test('a rebuild is no damage', () => {
  const repo = buildGraph(seenStale({ 'src/db.ts': WITHOUT_CLOSE }));
  repo.editJson(GRAPH, (graph) => graph.nodes.forEach((node) => (node.summary = 'In other words.')));
  expect(repo.check()).toMatchObject({ state: 'fresh', damage: null });
});

test('a committed refresh is damage; checking out that graph is not', () => {
  const repo = seenStale({ 'src/db.ts': WITHOUT_CLOSE }, freshRepo().write({ '.gitignore': '' }).commit());
  repo.git('switch', '-qc', 'refreshed');
  expect(refreshed(repo, ['src/db.ts']).commit().check().damage).not.toBeNull();
  repo.cli(['repair', '.', '--dismiss']);
  repo.git('switch', '-q', 'main');
  expect(repo.check()).toMatchObject({ state: 'stale', damage: null });
  repo.git('switch', '-q', 'refreshed');
  expect(repo.check()).toMatchObject({ state: 'fresh', damage: null });
});

describe.each([
  ['skipped a file', [], { skippedFiles: ['src/db.ts'] }],
  ['only lost an edge', ['src/db.ts'], { lostEdges: [{ type: 'documents' }, { type: 'calls' }] }],
])('a committed refresh that %s', (_, analysed, damage) => {
  function committedOnBranch() {
    const repo = freshRepo().write({ '.gitignore': '' }).commit();
    repo.git('switch', '-qc', 'topic');
    refreshed(seenStale({ 'src/db.ts': WITHOUT_CLOSE }, repo), analysed)
      .commit()
      .check();
    return repo;
  }
  function damageOn(repo: Repo, branch: string) {
    repo.git('switch', '-q', branch);
    return repo.check().damage;
  }

  test('is still damaged after a switch away and back, and can be repaired then', () => {
    const repo = committedOnBranch();
    expect([damageOn(repo, 'main'), damageOn(repo, 'topic')]).toMatchObject([null, damage]);
    repo.cli(['repair', '.']);
    expect(edgesOf(repo)).toContain('document:README.md documents file:src/db.ts');
    expect(repo.check()).toMatchObject({ damage: null, counts: { modified: 1 - analysed.length } });
  });

  test('stays dismissed, also after a save on the other branch', () => {
    const repo = committedOnBranch();
    repo.cli(['repair', '.', '--dismiss']);
    repo.git('switch', '-q', 'main');
    repo.write({ 'src/log.ts': null }).cli(['sync', '.']);
    expect(damageOn(repo.commit(), 'topic')).toBeNull();
  });
});

test("another program's change is snapshotted once, and can be undone", () => {
  const repo = seenStale({ 'src/time.ts': API });
  const before = savedFiles(repo);
  seenStale({ 'src/api.ts': 'x' }, refreshed(repo, ['src/time.ts'])).check('--no-cache');
  expect(repo.cli(['undo', '.', '--list']).stdout).toMatch(/^ +1 .+ before another program changed it\n$/);
  expect([repo.cli(['undo', '.']).code, savedFiles(repo), repo.check().changes[1].freeFix]).toEqual([
    0,
    before,
    null,
  ]);
});

describe('damage that is left unrepaired', () => {
  function onBranch(files: Record<string, string | null>, analysed: string[]) {
    const repo = freshRepo();
    repo.git('switch', '-qc', 'topic');
    return refreshed(seenStale(files, repo), analysed);
  }
  function thereAndBack(repo: Repo, ...command: string[]) {
    for (const branch of ['main', 'topic']) {
      repo.git('switch', '-q', branch);
      repo.cli(command);
    }
    return repo.check();
  }

  test.each([[['check']], [['sync', '.']]])('outlasts a branch switch with %j', (command) => {
    const repo = onBranch({ 'src/db.ts': WITHOUT_CLOSE, 'src/new.ts': API }, []);
    expect(thereAndBack(repo, ...command).files).toEqual({
      added: ['src/new.ts'],
      modified: ['src/db.ts'],
      deleted: [],
    });
  });

  test('does not cost the analysis that the refresh did make', () => {
    const repo = onBranch({ 'src/db.ts': WITHOUT_CLOSE }, ['src/db.ts']);
    const { nodes } = repo.json(GRAPH);
    expect([thereAndBack(repo, 'sync', '.').state, repo.json(GRAPH).nodes]).toEqual(['fresh', nodes]);
    expect(edgesOf(repo)).toContain('document:README.md documents file:src/db.ts');
  });

  test('is not made up by a switch before the first check', () => {
    const repo = onBranch({ 'src/time.ts': null, 'src/log.ts': API }, ['src/time.ts', 'src/log.ts']);
    repo.git('switch', '-q', 'main');
    expect(repo.check()).toMatchObject({ state: 'stale', damage: null });
  });

  test('adds up with that of a second refresh', () => {
    const repo = seenStale({ 'src/db.ts': API }, onBranch({ 'src/db.ts': WITHOUT_CLOSE }, ['src/db.ts']));
    expect(refreshed(repo, []).check().damage).toMatchObject({
      skippedFiles: ['src/db.ts'],
      lostEdges: [{ type: 'documents' }, { type: 'calls' }],
    });
  });

  test('stops a save while git cannot be asked', () => {
    const repo = onBranch({ 'src/db.ts': WITHOUT_CLOSE, 'src/log.ts': null }, []).write({
      'src/time.ts': null,
    });
    expect(repo.cli(['sync', '.'], { env: { PATH: repo.root } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('only in part'),
    });
    expect(repo.check().files.modified).toEqual(['src/db.ts']);
  });

  test('does not keep a skipped move from being free', () => {
    const repo = onBranch({ 'src/log.ts': null, 'src/logger.ts': FILES['src/log.ts'] }, []);
    expect(repo.cli(['sync', '.']).stdout).toMatch(/moved +src\/log\.ts → src\/logger\.ts[^]+fresh/);
  });
});

test('a run that re-analyses most files, all in its commit range, is no rebuild', () => {
  const commented = ['scripts/seed.ts', 'src/api.ts', 'src/db.ts', 'src/log.ts', 'src/users.ts'];
  const repo = seenStale(Object.fromEntries(commented.map((file) => [file, `// Licence.\n${FILES[file]}`])));
  repo.write({ 'src/time.ts': API }).cli(['sync', '.']);
  expect(refreshed(repo, commented).check().damage.skippedFiles).toEqual(['src/time.ts']);
});

test('layers and tour that a refresh wiped come back', () => {
  const repo = seenStale({ 'src/time.ts': API });
  const { layers } = refreshed(repo, ['src/time.ts']).json(GRAPH);
  repo.editJson(GRAPH, (graph) => Object.assign(graph, { layers: [], tour: [] })).cli(['repair', '.']);
  expect(repo.json(GRAPH).layers.map(({ id }) => id)).toEqual(layers.map(({ id }) => id));
  expect(faultsOf(repo.json(GRAPH))).toEqual([]);
});

test('going back to a committed graph with git restore is no damage', () => {
  const repo = seenStale({ 'src/db.ts': WITHOUT_CLOSE }, freshRepo().write({ '.gitignore': '' }).commit());
  refreshed(repo, ['src/db.ts']).write({ 'src/log.ts': API }).check();
  repo.git('restore', '.ua');
  expect(repo.check().damage).toBeNull();
});
