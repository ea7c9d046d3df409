import { expect, test } from 'vitest';
import { faultsOf } from '../../src/graph/validate';
import { buildGraph, edge, entryFor } from '../support/graph';
import { edgesOf } from '../support/plugin';
import { Repo, sha256 } from '../support/repo';
import { DB, EDGES, FILES, freshRepo, GRAPH, META, savedFiles, SCAN, STORE } from '../support/sample';

const STRUCTURAL = `${DB}export function more() {}\n`;

/** Without the call that the code contradicts. */
const TRUE_EDGES = EDGES.slice(0, 3);
const trueRepo = () => buildGraph(Repo.with(FILES), '.', { edges: TRUE_EDGES });

function sync(repo: Repo, ...flags: string[]) {
  const result = repo.cli(['sync', '.', ...flags]);
  expect(result).toMatchObject({ code: 0, stderr: '' });
  return result.stdout;
}

const commits = (repo: Repo) =>
  [repo.json(STORE), repo.json(META), repo.json(GRAPH).project].map((value) => value.gitCommitHash);
const node = (repo: Repo, id: string) => repo.json(GRAPH).nodes.find((candidate) => candidate.id === id);

/** A model's graph gains facts wherever a sync looks. This leaves them out, and the order of the edges. */
const withoutFacts = (graph) => ({
  ...graph,
  edges: new Set(graph.edges.filter(({ fact, type }) => !fact && type !== 'exports')),
});

test('a cosmetic edit gets a new fingerprint, and its nodes move', () => {
  const [connect, close] = DB.split('\n\n');
  const text = `// Why.\n${close}\n${connect.replace('{\n', '{\n  // How.\n')}\n`;
  const repo = freshRepo();
  const before = repo.json(STORE).files;
  sync(repo.write({ 'src/db.ts': text }).commit());
  expect([
    node(repo, 'function:src/db.ts:close').lineRange,
    node(repo, 'function:src/db.ts:connect').lineRange,
  ]).toEqual([
    [2, 4],
    [6, 9],
  ]);
  expect(repo.json(STORE).files).toEqual({ ...before, 'src/db.ts': entryFor('src/db.ts', text) });
  expect([repo.check().state, ...commits(repo)]).toEqual(['fresh', ...Array(3).fill(repo.head())]);
});

test('the commit stays while anything is stale, and --accept clears that', () => {
  const repo = freshRepo();
  const old = repo.head();
  repo.write({ 'src/db.ts': STRUCTURAL, 'docs/new.md': '# New\n', 'src/log.ts': null }).commit();
  expect(sync(repo)).toMatch(/removed +src\/log\.ts[^]+stale: 1 new, 1 changed/);
  expect(commits(repo)).toEqual([old, old, old]);
  sync(repo, '--accept', 'src/db.ts', 'docs');
  expect([repo.check().state, ...commits(repo)]).toEqual(['fresh', ...Array(3).fill(repo.head())]);
  expect(repo.cli(['sync', '.', '--accept', 'nope.ts'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nope.ts'),
  });
});

test('a deleted file leaves no trace but its name, and reads as added when it is back with other text', () => {
  const repo = freshRepo().write({ 'src/db.ts': null });
  sync(repo);
  expect(repo.read(GRAPH)).not.toContain('src/db.ts');
  expect([faultsOf(repo.json(GRAPH)), repo.json(STORE).pending, repo.check().state]).toEqual([
    [],
    ['src/db.ts'],
    'fresh',
  ]);
  expect(repo.write({ 'src/db.ts': STRUCTURAL }).check().files.added).toEqual(['src/db.ts']);
});

test('a moved folder keeps its summaries, edges and places', () => {
  const module = {
    id: 'module:src',
    type: 'module',
    name: 'Core',
    filePath: 'src',
    summary: 'All.',
    tags: [],
    complexity: 'simple',
  };
  const repo = freshRepo().editJson(GRAPH, (graph) => graph.nodes.push(module));
  const expected = JSON.parse(
    repo.read(GRAPH).replace(/src(?=\/)|(?<=module:|"filePath": ")src/g, () => 'a$&b'),
  );
  repo.git('mv', 'src', 'a$&b');
  sync(repo);
  const { edges, ...rest } = expected;
  expect(repo.json(GRAPH)).toMatchObject(rest);
  expect(repo.json(GRAPH).edges).toEqual(
    expect.arrayContaining(edges.filter(({ type }) => type === 'documents')),
  );
  expect(repo.check().state).toBe('fresh');
});

test('branch A, main and A again, with a sync each time, ends with the graph of A', () => {
  const repo = freshRepo();
  repo.git('switch', '-qc', 'a');
  repo.git('mv', 'src/time.ts', 'src/clock.ts');
  repo
    .write({
      'feature/x.ts': 'export function x() {}\n',
      'src/db.ts': STRUCTURAL,
      'src/log.ts': `\n\n${FILES['src/log.ts']}`,
    })
    .commit();
  buildGraph(repo, '.', {
    edges: [...TRUE_EDGES, edge('document:README.md', 'function:feature/x.ts:x', 'documents')],
  });
  const graph = repo.json(GRAPH);

  repo.git('switch', '-q', 'main');
  sync(repo);
  expect([repo.check().files.modified, faultsOf(repo.json(GRAPH))]).toEqual([['src/db.ts'], []]);
  repo.git('switch', '-q', 'a');
  expect(repo.check().update).toMatchObject({ action: 'SKIP', cost: { inputTokens: 0 } });
  sync(repo);
  expect([repo.check().state, withoutFacts(repo.json(GRAPH))]).toEqual(['fresh', withoutFacts(graph)]);
});

test('a text that was analysed once is restored, with the edges into it', () => {
  const repo = trueRepo();
  const graph = repo.json(GRAPH);
  repo.write({ 'src/db.ts': 'export function other() {}\n' }).check();
  buildGraph(repo, '.', { edges: EDGES.slice(0, 2) }).check();
  expect(sync(repo.write({ 'src/db.ts': DB }))).toMatch(/restored +src\/db\.ts/);
  expect(repo.json(GRAPH).nodes).toEqual(graph.nodes);
  expect(edgesOf(repo)).toEqual(
    expect.arrayContaining(TRUE_EDGES.map(({ source, type, target }) => `${source} ${type} ${target}`)),
  );
});

test('text that git never held is kept, so that the next edit is judged exactly', () => {
  const repo = freshRepo().write({ 'src/db.ts': STRUCTURAL });
  sync(repo, '--accept', 'src/db.ts');
  expect(repo.write({ 'src/db.ts': `${STRUCTURAL}// x\n` }).check().changes).toMatchObject([
    { level: 'COSMETIC', coarse: false },
  ]);
});

test('an edit that is cosmetic only by a coarse judgement stays stale', () => {
  const repo = buildGraph(freshRepo().write({ 'src/db.ts': STRUCTURAL })).write({
    'src/db.ts': `${STRUCTURAL}// x\n`,
  });
  expect(sync(repo)).toMatch(/nothing to sync[^]+sync \. --all/);
});

test('a file with nodes and no entry gets one from the commit, and is restored after a deletion', () => {
  const repo = freshRepo().write({ [STORE]: null, 'src/db.ts': STRUCTURAL, 'src/api.ts': null });
  const edges = edgesOf(repo);
  sync(repo);
  expect(repo.json(STORE).files['src/db.ts']).toEqual(entryFor('src/db.ts', DB));
  sync(repo.write({ 'src/api.ts': FILES['src/api.ts'] }));
  expect([repo.check().files.modified, edgesOf(repo)]).toEqual([
    ['src/db.ts'],
    expect.arrayContaining(edges.filter((it) => it.includes('api.ts'))),
  ]);
});

test("the plugin's scan result follows, and lists files that are still new", () => {
  const files = Object.keys(FILES).map((path) => ({
    path,
    language: 'x',
    sizeLines: 1,
    fileCategory: 'code',
  }));
  const importMap = { 'src/api.ts': ['src/db.ts', 'src/log.ts'], 'src/db.ts': [], 'src/log.ts': [] };
  const repo = freshRepo().writeJson(SCAN, { name: 'sample', files, totalFiles: files.length, importMap });
  sync(repo.write({ 'src/log.ts': null, 'src/db.ts': null, 'src/store.ts': DB, 'a.py': 'x\ny\n' }));
  const scan = repo.json(SCAN);
  expect(scan.importMap).toMatchObject({ 'src/api.ts': [], 'src/store.ts': [], 'a.py': [] });
  expect(JSON.stringify(scan)).not.toMatch(/(db|log)\.ts/);
  expect(scan.files.map(({ path }) => path)).toEqual([
    'README.md',
    'a.py',
    'package.json',
    'scripts/seed.ts',
    'src/api.ts',
    'src/store.ts',
    'src/time.ts',
    'src/users.ts',
  ]);
  expect([scan.totalFiles, scan.files[1]]).toEqual([
    8,
    { path: 'a.py', language: 'python', sizeLines: 2, fileCategory: 'code' },
  ]);
});

test('unknown keys, old faults and the layout stay, so that the diff is small', () => {
  const repo = freshRepo().editJson(STORE, (store) => Object.assign(store.files['README.md'], { note: 1 }));
  repo.editJson(GRAPH, (graph) => {
    graph.edges.push(edge('file:src/db.ts', 'file:nowhere', 'haunts'));
    graph.nodes.push({ id: 'idea:x', type: 'idea', extra: [1] });
    graph.custom = { kept: true };
  });
  const before = JSON.stringify(repo.json(GRAPH), null, '\t').replaceAll('\n', '\r\n');
  const commit = repo.head();
  sync(repo.write({ [GRAPH]: before, 'README.md': '# Sample\n' }).commit());
  expect(repo.read(GRAPH)).toBe(before.replace(commit, repo.head()));
  expect(repo.json(STORE).files['README.md']).toMatchObject({ note: 1, contentHash: sha256('# Sample\n') });
});

test.each([
  ['a dry run', {}, ['--dry-run'], 0, /would sync 1 deleted file[^]+Nothing was written/],
  ['an unreadable store', { [STORE]: '{"files":' }, [], 2, /fingerprints\.json is cut off/],
  ['an unreadable graph', { [GRAPH]: '' }, [], 2, /knowledge-graph\.json is empty/],
  [
    'a foreign graph',
    { [GRAPH]: '{"nodes":[{"id":"a"}],"edges":[{"from":"a","to":"a"}]}' },
    [],
    2,
    /not in .+ schema/,
  ],
])('%s changes nothing', (_, files, flags, code, message) => {
  const repo = freshRepo().write({ 'src/db.ts': null, ...files });
  const before = savedFiles(repo);
  const result = repo.cli(['sync', '.', ...flags]);
  expect([result.code, result.stdout + result.stderr, savedFiles(repo)]).toEqual([
    code,
    expect.stringMatching(message),
    before,
  ]);
});

test('a graph that cannot be read or brought back is rebuilt for free', () => {
  const repo = freshRepo().write({ [GRAPH]: '' });
  expect(repo.cli(['check']).stdout).toMatch(
    /knowledge-graph\.json is empty[^]+Next: .+ build \. --no-agent --full/,
  );
});

test('a store that cannot be read or brought back costs no summary', () => {
  const repo = freshRepo().write({ [STORE]: '{', 'src/log.ts': null });
  const { summary } = node(repo, 'file:src/db.ts');
  expect([repo.check().advice.step, repo.cli(['build', '.', '--no-agent', '--full']).code]).toEqual([
    'rebuild',
    0,
  ]);
  expect([node(repo, 'file:src/db.ts'), node(repo, 'file:src/log.ts')]).toMatchObject([
    { summary, tags: ['sample', 'outdated'] },
    undefined,
  ]);
});

test('undo goes back one command, then forward again, and --to further', () => {
  const repo = freshRepo();
  expect(repo.cli(['undo', '.'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nothing to undo'),
  });
  const states = [savedFiles(repo)];
  for (const file of ['src/db.ts', 'src/api.ts']) {
    sync(repo.write({ [file]: null, 'new.ts': '' }));
    states.push(savedFiles(repo));
  }
  const [oldest] = repo.cli(['undo', '.', '--list']).stdout.trim().split('\n').at(-1).trim().split(' ');
  const undo = (...flags: string[]) =>
    repo.cli(['undo', '.', ...flags]).code === 0 ? savedFiles(repo) : 'failed';
  expect([undo(), undo(), undo('--to', oldest), undo('--to', '99')]).toEqual([
    states[1],
    states[2],
    states[0],
    'failed',
  ]);
  expect(repo.cli(['undo', '.', '--to', '99']).stderr).toMatch(/no snapshot 99\..+ undo \. --list\n$/);
});

test.each([
  ['src/api.ts', 'src/db.ts'],
  ['src/db.ts', 'src/api.ts'],
])('%s and %s keep the edges between them when they leave and return one by one', (...files) => {
  const repo = trueRepo();
  const edges = edgesOf(repo);
  for (const file of files) sync(repo.write({ [file]: null }));
  for (const file of files) sync(repo.write({ [file]: FILES[file] }));
  expect(edgesOf(repo)).toEqual(expect.arrayContaining(edges));
});

test('what was undone does not come back as a known text', () => {
  const repo = freshRepo().write({ 'src/db.ts': STRUCTURAL });
  sync(repo, '--accept', 'src/db.ts');
  repo.cli(['undo', '.']);
  expect(sync(repo)).toContain('nothing to sync');
});

test('a new file that was away while the commit advanced still reads as added', () => {
  const repo = freshRepo().write({ 'new.ts': '', 'README.md': '# Sample\n' }).commit();
  sync(repo.write({ 'new.ts': null }));
  expect([repo.write({ 'new.ts': '' }).check().files.added, commits(repo)[0]]).toEqual([
    ['new.ts'],
    repo.head(),
  ]);
});

test('nodes without a filePath go with their file', () => {
  const repo = freshRepo().editJson(GRAPH, (graph) => graph.nodes.forEach((each) => delete each.filePath));
  sync(repo.write({ 'src/time.ts': null, 'src/log.ts': null, 'src/logger.ts': FILES['src/log.ts'] }));
  expect(repo.read(GRAPH)).not.toMatch(/src\/(time|log)\.ts/);
  expect(node(repo, 'function:src/logger.ts:log')).toBeDefined();
});

test('a file that turns into another kind of file is not simply moved', () => {
  const repo = freshRepo().write({ 'src/log.ts': null, 'src/log.md': FILES['src/log.ts'] });
  expect(sync(repo)).toMatch(/removed +src\/log\.ts[^]+stale: 1 new/);
});
