import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { buildGraph } from '../support/graph';
import { Repo, sha256, tempFolder } from '../support/repo';
import { below, DB, FILES, freshRepo, GRAPH, META, STORE } from '../support/sample';

const unprint = (repo: Repo, file: string) => repo.editJson(STORE, (store) => delete store.files[file]);
const uncover = (repo: Repo, file: string) =>
  unprint(repo, file).editJson(
    GRAPH,
    (graph) => (graph.nodes = graph.nodes.filter((node) => node.filePath !== file)),
  );
const setCommit = (repo: Repo, commit: unknown) => {
  for (const file of [STORE, META]) repo.editJson(file, (value) => (value.gitCommitHash = commit));
  return repo;
};

interface Expected {
  added?: string[];
  modified?: string[];
  deleted?: string[];
  uncovered?: string[];
  degraded?: RegExp;
}

function check(repo: Repo, { added = [], modified = [], deleted = [], uncovered = [], degraded }: Expected) {
  expect(repo.check()).toMatchObject({
    state: added.length + modified.length + deleted.length > 0 ? 'stale' : 'fresh',
    files: { added, modified, deleted },
    uncovered,
    degraded: Boolean(degraded),
    reason: degraded ? expect.stringMatching(degraded) : null,
  });
}

describe('what counts as drift', () => {
  const cases: [string, (repo: Repo) => unknown, Expected][] = [
    ['an empty commit', (repo) => repo.commit(), {}],
    ['an edit', (repo) => repo.write({ 'src/db.ts': 'x' }), { modified: ['src/db.ts'] }],
    [
      'an edit that is undone',
      (repo) => repo.write({ 'src/db.ts': 'x' }).commit().write({ 'src/db.ts': DB }),
      {},
    ],
    ['CRLF on disk', (repo) => repo.write({ 'src/db.ts': DB.replaceAll('\n', '\r\n') }), {}],
    [
      'CRLF in the fingerprint',
      (repo) =>
        repo.editJson(
          STORE,
          (store) => (store.files['src/db.ts'].contentHash = sha256(DB.replaceAll('\n', '\r\n'))),
        ),
      {},
    ],
    ['a deletion', (repo) => repo.write({ 'src/db.ts': null }), { deleted: ['src/db.ts'] }],
    ['a new file', (repo) => repo.write({ 'a.ts': '' }), { added: ['a.ts'] }],
    ['a new, committed file', (repo) => repo.write({ 'a.ts': '' }).commit(), { added: ['a.ts'] }],
    ['a file that the defaults exclude', (repo) => repo.write({ 'Dist/a.ts': '', 'a.PNG': '' }), {}],
    ['a file that git ignores', (repo) => repo.write({ '.gitignore': '.ua/\n*.tmp\n', 'a.tmp': '' }), {}],
    [
      'a default that is taken back',
      (repo) => repo.write({ '.ua/.understandignore': '!dist/\n', 'dist/a.ts': '' }),
      { added: ['dist/a.ts'] },
    ],
    [
      "the area's ignore file over the data folder's",
      (repo) =>
        repo.write({
          '.ua/.understandignore': '*.ts',
          '.understandignore': '!a.ts\n.understandignore',
          'a.ts': '',
          'b.ts': '',
        }),
      { added: ['a.ts'] },
    ],
    [
      'covered files that are now ignored',
      (repo) => repo.write({ '.ua/.understandignore': 'src/\r\n', 'src/db.ts': 'x', 'src/api.ts': null }),
      {},
    ],
    [
      'covered files that git now ignores',
      (repo) => {
        repo.git('rm', '-rq', '--cached', 'src');
        repo.write({ '.gitignore': '.ua/\nsrc/\n', 'src/db.ts': 'x', 'src/api.ts': null });
      },
      {},
    ],
    [
      'an ignore file with CR line ends',
      (repo) => repo.write({ '.ua/.understandignore': '# x\ra.ts\r', 'a.ts': '' }),
      {},
    ],
    ['a sparse checkout', (repo) => repo.git('sparse-checkout', 'set', 'scripts'), {}],
    [
      'an edit that git is told to overlook',
      (repo) => repo.write({ 'src/db.ts': 'x' }).git('update-index', '--assume-unchanged', 'src/db.ts'),
      { modified: ['src/db.ts'] },
    ],
    [
      'a change of letter case',
      (repo) => repo.git('mv', 'src/db.ts', 'src/DB.ts'),
      { added: ['src/DB.ts'], deleted: ['src/db.ts'] },
    ],
    ['a node without a fingerprint', (repo) => unprint(repo, 'src/db.ts'), {}],
    [
      'the same, edited',
      (repo) => unprint(repo, 'src/db.ts').write({ 'src/db.ts': 'x' }).commit(),
      { modified: ['src/db.ts'] },
    ],
    [
      'the same, deleted',
      (repo) => unprint(repo, 'src/db.ts').write({ 'src/db.ts': null }),
      { deleted: ['src/db.ts'] },
    ],
    [
      'the same, and not in the commit',
      (repo) =>
        repo
          .write({ 'a.ts': '' })
          .editJson(GRAPH, (graph) => graph.nodes.push({ id: 'file:a.ts', filePath: 'a.ts' })),
      { uncovered: ['a.ts'] },
    ],
    [
      'the same, with an unusable commit',
      (repo) => setCommit(unprint(repo, 'src/db.ts'), 'abcdef1234'),
      { uncovered: ['src/db.ts'], degraded: /abcdef12 is not in this clone/ },
    ],
    [
      'an entry whose hash is garbage',
      (repo) =>
        repo
          .editJson(STORE, (store) => (store.files['src/db.ts'].contentHash = 7))
          .write({ 'src/db.ts': 'x' }),
      { modified: ['src/db.ts'] },
    ],
    [
      'a node for a folder',
      (repo) => repo.editJson(GRAPH, (graph) => graph.nodes.push({ id: 'module:src', filePath: 'src/' })),
      {},
    ],
    [
      'a file that the build left out',
      (repo) => uncover(repo, 'src/db.ts').write({ 'src/db.ts': 'x' }),
      { uncovered: ['src/db.ts'] },
    ],
    [
      'the same, with a short commit',
      (repo) => setCommit(uncover(repo, 'src/db.ts'), repo.head().slice(0, 7)),
      { uncovered: ['src/db.ts'] },
    ],
    [
      "the same, with meta.json's commit",
      (repo) => uncover(repo, 'src/db.ts').editJson(STORE, (store) => delete store.gitCommitHash),
      { uncovered: ['src/db.ts'] },
    ],
    [
      'the same, with a commit that is no id',
      (repo) => setCommit(uncover(repo, 'src/db.ts'), 'HEAD'),
      { added: ['src/db.ts'] },
    ],
    [
      'the same, with no graph',
      (repo) => uncover(repo, 'src/db.ts').write({ [GRAPH]: null }),
      { added: ['src/db.ts'], degraded: /knowledge-graph\.json is missing/ },
    ],
    [
      'the same, but pending',
      (repo) =>
        uncover(repo, 'src/db.ts').editJson(STORE, (store) => (store.pending = ['src/db.ts', 'gone.ts'])),
      { added: ['src/db.ts'] },
    ],
    [
      'no fingerprints at all',
      (repo) => repo.write({ [STORE]: null, 'src/db.ts': 'x' }),
      { modified: ['src/db.ts'] },
    ],
    [
      'an unreadable graph',
      (repo) => repo.write({ [GRAPH]: '{', 'src/db.ts': 'x' }),
      { modified: ['src/db.ts'], degraded: /knowledge-graph\.json is cut off/ },
    ],
    [
      'an unreadable ignore file',
      (repo) => repo.write({ '.understandignore/x': '', 'a.ts': '', 'src/db.ts': null }),
      { deleted: ['src/db.ts'], degraded: /\.understandignore cannot be read/ },
    ],
    [
      "entries for the data folder's own files",
      (repo) =>
        repo
          .write({ '.gitignore': '' })
          .editJson(STORE, (store) => (store.files[META] = { contentHash: sha256('') })),
      {},
    ],
    [
      'paths that leave the area',
      (repo) =>
        repo.editJson(STORE, (store) => {
          for (const file of ['../x', '/x', 'C:\\x', 'a/../../x', ''])
            store.files[file] = { contentHash: sha256('') };
        }),
      {},
    ],
  ];
  test.each(cases)('%s', (_, change, expected) => {
    const repo = freshRepo();
    change(repo);
    check(repo, expected);
  });

  test.skipIf(process.platform === 'win32')('a link is never followed', () => {
    const repo = freshRepo();
    const outside = new Repo().write(FILES);
    repo.write({ scripts: null, 'README.md': null });
    fs.symlinkSync(outside.path('scripts'), repo.path('scripts'));
    fs.symlinkSync(outside.path('README.md'), repo.path('README.md'));
    fs.symlinkSync('loop', repo.path('loop'));
    check(repo, { deleted: ['README.md', 'scripts/seed.ts'] });
  });

  test('invalid UTF-8 and a byte-order mark hash as the plugin hashes them', () => {
    const big = Buffer.concat([Buffer.from('é'.repeat(600_000)), Buffer.from([0xff, 0xe2, 0x82])]);
    check(
      freshRepo({
        'latin.txt': Buffer.from([0x63, 0xe9, 0x0a]),
        'bom.txt': '\uFEFFx',
        'big.txt': Buffer.concat([Buffer.from('x'), big]),
      }),
      {},
    );
  });

  test.each([
    ['NFC', 'NFD'],
    ['NFD', 'NFC'],
  ])('a name in %s on disk and in %s in the store is one file', (disk, stored) => {
    const repo = freshRepo({ ['café.ts'.normalize(disk)]: 'x' });
    repo.write({ [STORE]: repo.read(STORE).normalize(stored) });
    check(repo, {});
    const [name] = repo.git('ls-files', '-z', 'caf*').split('\0');
    check(repo.write({ [name]: 'y' }), { modified: [name] });
  });

  test('an area that git ignores is walked', () => {
    const repo = Repo.with({ '.gitignore': 'private/\n' }).write(below('private'));
    buildGraph(repo, 'private', { files: Object.keys(FILES) });
    check(repo.write({ 'private/a.ts': '', 'private/src/db.ts': 'x' }), {
      added: ['a.ts'],
      modified: ['src/db.ts'],
    });
  });

  test('outside git, the root is the folder given', () => {
    const folder = new Repo(tempFolder()).write(FILES);
    buildGraph(folder, '.', { files: Object.keys(FILES), commit: '' });
    check(folder.write({ 'a.ts': '', 'node_modules/x/a.js': '' }), { added: ['a.ts'] });
    expect(folder.check().headCommit).toBeNull();
  });
});

describe('reading a store', () => {
  const mapEntries = (text: string, map: (file: string, entry) => [string, unknown]) => {
    const store = JSON.parse(text);
    return JSON.stringify({
      ...store,
      files: Object.fromEntries(Object.entries(store.files).map(([file, entry]) => map(file, entry))),
    });
  };
  const variants: [string, (text: string) => string | Buffer][] = [
    ['a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16 LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16 BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    [
      'backslashes and ./',
      (text) => mapEntries(text, (file, entry) => [`./${file}`.replaceAll('/', '\\'), entry]),
    ],
    [
      'upper-case hex under sha256',
      (text) => mapEntries(text, (file, entry) => [file, { sha256: entry.contentHash.toUpperCase() }]),
    ],
    ['the hash under hash', (text) => mapEntries(text, (file, entry) => [file, { hash: entry.contentHash }])],
    ['entries at the top level', (text) => JSON.stringify({ ...JSON.parse(text).files, note: { by: 'x' } })],
    [
      'a later entry at the top level',
      (text) =>
        JSON.stringify({
          'README.md': JSON.parse(text).files['README.md'],
          ...JSON.parse(text.replace(sha256(FILES['README.md']), sha256('old'))),
        }),
    ],
  ];
  test.each(variants)('takes %s', (_, rewrite) => {
    const repo = freshRepo();
    check(repo.write({ [STORE]: rewrite(repo.read(STORE)), 'src/db.ts': 'x' }), { modified: ['src/db.ts'] });
  });

  const broken: [RegExp, (text: string) => string][] = [
    [/cut off/, (text) => text.slice(0, 400)],
    [/merge-conflict/, (text) => `<<<<<<< HEAD\n${text}=======\n${text}>>>>>>> b\n`],
    [/Git LFS pointer/, () => 'version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n'],
    [/is empty/, () => ''],
    [/no usable hashes/, () => '{"version":"1.0.0","files":{}}'],
    [/no usable hashes/, () => '{"files":{"src/db.ts":{"contentHash":"zz"}}}'],
    [/not valid JSON \(line 2\)/, (text) => text.replace('"1.0.0",', '"1.0.0",,')],
    [/JSON object/, () => '[]'],
    [/version 2/, (text) => text.replace('1.0.0', '2.0.0')],
  ];
  test.each(broken)('is unknown, saying %s', (reason, rewrite) => {
    const repo = freshRepo();
    const area = repo.write({ [STORE]: rewrite(repo.read(STORE)) }).check();
    expect(area).toMatchObject({ state: 'unknown', reason: expect.stringMatching(reason), changes: [] });
    expect(area.reason).toMatch(/fingerprints\.json.+\. (Next:|Run|Update) /);
  });

  test('is unknown over 400 MB', () => {
    const repo = freshRepo();
    fs.truncateSync(repo.path(STORE), 401 * 2 ** 20);
    expect(repo.check()).toMatchObject({ state: 'unknown', reason: expect.stringContaining('over 400 MB') });
    repo.write({ [STORE]: null });
  });

  test('a graph with neither fingerprints nor a usable commit is unknown', () => {
    const repo = setCommit(freshRepo(), 'abcdef12').write({ [STORE]: null });
    expect(repo.check()).toMatchObject({ state: 'unknown', reason: expect.stringContaining('abcdef12') });
  });
});
