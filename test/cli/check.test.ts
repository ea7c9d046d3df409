import { describe, expect, test } from 'vitest';
import { Repo } from '../support/repo';
import { DB, FILES, freshRepo, GRAPH, STORE } from '../support/sample';

const COSMETIC = { 'src/db.ts': `// Why.\n${DB}` };
const STRUCTURAL = { 'src/db.ts': DB.replace('url: string', 'url: string, retries: number') };

test('the JSON report', () => {
  const repo = freshRepo();
  const graphCommit = repo.head();
  repo.write(STRUCTURAL).commit().write({ 'scripts/new.ts': 'export {};\n' });
  expect(JSON.parse(repo.cli(['check', '--json'], { cwd: 'src' }).stdout)).toMatchObject({
    schema: 1,
    root: repo.root,
    areas: [
      {
        area: '.',
        state: 'stale',
        reason: null,
        degraded: false,
        headCommit: repo.head(),
        graphCommit,
        counts: { added: 1, modified: 1, deleted: 0 },
        files: { added: ['scripts/new.ts'], modified: ['src/db.ts'], deleted: [] },
        uncovered: [],
        changes: [
          { path: 'scripts/new.ts', kind: 'added', committed: false, level: 'STRUCTURAL' },
          {
            path: 'src/db.ts',
            kind: 'modified',
            committed: true,
            level: 'STRUCTURAL',
            details: ['parameters changed: connect'],
          },
        ],
        update: {
          action: 'PARTIAL_UPDATE',
          reason: '2 files changed structurally',
          filesToReanalyze: ['scripts/new.ts', 'src/db.ts'],
          cost: { files: 2, batches: 1 },
        },
      },
    ],
  });
});

test.each([
  ['nothing', {}, 0, 0],
  ['a cosmetic edit', COSMETIC, 1, 0],
  ['a structural edit', STRUCTURAL, 1, 1],
  ['a deletion', { 'src/db.ts': null }, 1, 1],
  ['an unknown area', { [STORE]: '' }, 2, 2],
  ['a partial check', { [GRAPH]: '' }, 2, 2],
  ['a partial check with a cosmetic edit', { [GRAPH]: '', ...COSMETIC }, 1, 2],
  ['no area', { '.ua': null }, 2, 2],
])('exit codes for %s', (_, files, stale, structural) => {
  const repo = freshRepo().write(files);
  const codes = [[], ['--fail-on', 'stale'], ['--fail-on', 'structural']].map(
    (flags) => repo.cli(['check', ...flags]).code,
  );
  expect(codes).toEqual([0, stale, structural]);
});

test.each([
  [['nope']],
  [['check', '--nope']],
  [['check', '--fail-on', 'x']],
  [['check', '--depth', 'x']],
  [['sync']],
])('the wrong call %j exits 2 with the usage', (args) =>
  expect(new Repo().cli(args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('Usage:'),
  }),
);

test('the text report is aligned, plain in a pipe, and ends with the next command', () => {
  const { stdout } = freshRepo()
    .write(STRUCTURAL)
    .commit()
    .write({ 'README.md': '# Sample\n' })
    .cli(['check']);
  expect(stdout.replace(/node \S+/g, 'ua-drift').replace(/about [\d,]+/, 'about N')).toBe(
    [
      '.  stale: 2 changed',
      '  M src/db.ts  parameters changed: connect',
      '  M README.md  cosmetic (uncommitted)',
      '  Verdict: re-analyse 1 file (1 file changed structurally)',
      '  Cost:    1 file in 1 batch, about N input tokens (estimate)',
      '  Next:    ua-drift refresh . --with agent',
      '  Or:      ua-drift sync . --all  (free: facts now, summaries later)',
      '',
    ].join('\n'),
  );
});

test.skipIf(process.platform === 'win32')('a name stays text in the terminal and in Markdown', () => {
  const repo = freshRepo().write({ 'a\n\u001b[31m|[x](y).ts': '' });
  expect(repo.cli(['check']).stdout).toContain('A a\\n\\u001b[31m|[x](y).ts');
  expect(repo.cli(['check', '--markdown']).stdout).toContain('| a\\\\n\\\\u001b\\[31m\\|\\[x\\](y).ts |');
});

describe('--scanner plugin', () => {
  const run = (scanner: string | undefined) => {
    const plugin = new Repo().write(scanner ? { 'skills/understand/scan-project.mjs': scanner } : {});
    const repo = freshRepo().write({ 'listed.ts': '', 'unlisted.ts': '', ...COSMETIC });
    return JSON.parse(
      repo.cli(['check', '--json', '--scanner', 'plugin'], { env: { UA_PLUGIN_ROOT: plugin.root } }).stdout,
    ).areas[0];
  };

  test("takes the scanner's list, without the data folder", () => {
    const files = [...Object.keys(FILES), 'listed.ts', STORE].map((path) => ({ path }));
    const scanner = `import fs from 'node:fs'; fs.writeFileSync(process.argv[3], '${JSON.stringify({ files })}');`;
    expect(run(scanner)).toMatchObject({
      degraded: false,
      files: { added: ['listed.ts'], modified: ['src/db.ts'] },
    });
  });

  test.each([undefined, 'process.exit(3)', '// Writes nothing.'])(
    'is partial when the scanner is %j',
    (scanner) => {
      expect(run(scanner)).toMatchObject({
        degraded: true,
        reason: expect.stringContaining('scanner'),
        files: { added: [], modified: ['src/db.ts'] },
      });
    },
  );
});

describe('explain', () => {
  const withoutClose = {
    'src/db.ts': DB.slice(0, DB.indexOf('\nexport function close')),
    'src/api.ts': `${FILES['src/api.ts']}\n`,
  };

  test("gives a file's nodes, those that are gone, the edges from unchanged files, layers and tour", () => {
    const { files } = JSON.parse(
      freshRepo().write(withoutClose).cli(['explain', 'db.ts', '--json'], { cwd: 'src' }).stdout,
    );
    expect(files).toMatchObject([{ path: 'src/db.ts', level: 'STRUCTURAL' }]);
    expect(files[0].impact).toEqual({
      nodes: ['file:src/db.ts', 'function:src/db.ts:connect', 'function:src/db.ts:close'],
      vanishedNodes: ['function:src/db.ts:close'],
      incomingEdges: [
        { source: 'file:scripts/seed.ts', target: 'file:src/db.ts', type: 'imports' },
        { source: 'document:README.md', target: 'file:src/db.ts', type: 'documents' },
        { source: 'function:src/users.ts:listUsers', target: 'function:src/db.ts:close', type: 'calls' },
      ],
      layers: ['src'],
      tourSteps: ['Visit src'],
    });
  });

  test('takes an area, a deleted file and an unchanged one, and refuses anything else', () => {
    const repo = freshRepo().write({ ...withoutClose, 'src/log.ts': null });
    expect(repo.cli(['explain', '.']).stdout).toMatch(
      /close \(no longer exists\)[^]+src\/log\.ts[^]+src\/api\.ts {2}cosmetic/,
    );
    expect(repo.cli(['explain', 'src/log.ts']).stdout).toContain('file:src/log.ts (no longer exists)');
    expect(repo.cli(['explain', 'README.md']).stdout).toContain('README.md  unchanged');
    expect(repo.cli(['explain', 'nope.ts']).code).toBe(2);
  });

  test('shows a move once, under either of its paths, and gives scripts both halves', () => {
    const repo = freshRepo().write({ 'src/db.ts': null, 'src/store.ts': DB });
    expect(repo.cli(['explain', 'src/db.ts']).stdout).toBe(repo.cli(['explain', 'src']).stdout);
    expect(JSON.parse(repo.cli(['explain', '.', '--json']).stdout).files).toMatchObject([
      { path: 'src/db.ts', kind: 'deleted', impact: { layers: ['src'] } },
      { path: 'src/store.ts', kind: 'added', renamedFrom: 'src/db.ts' },
    ]);
  });

  test('--markdown has the verdict, the layers and the changes', () => {
    const { stdout } = freshRepo().write(withoutClose).cli(['check', '--markdown']);
    expect(stdout).toContain('**Verdict:** re-analyse 1 file');
    expect(stdout).toContain('| src | `██▒▒░░░░░░` | 1 structural, 1 cosmetic, of 5 files |');
    expect(stdout).toMatch(
      /\| src\/db\.ts \| modified, uncommitted \| .*close.* \| 3 nodes \(1 gone\), 3 edges/,
    );
  });
});
