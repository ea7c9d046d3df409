import { execSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';

const fn = (name: string) => `export function ${name}() {\n  return 1;\n}\n`;
const POOL = 'export class Pool {\n  take(id) {\n    return id;\n  }\n}\n';
const FILES = {
  '.gitignore': 'STALE.json\n',
  'a.ts': fn('one'),
  'b.ts': fn('two'),
  'pool.ts': POOL,
  'README.md': '# A\n\nText.\n',
};

const committedGraph = () => buildGraph(Repo.with(FILES)).commit();
const gate = (repo: Repo, ...flags: string[]) =>
  repo.cli(['check', '--no-marker', '--fail-on', 'structural', ...flags]);

/** A branch off a main that has an unrefreshed function in a.ts, and an unrefreshed file. */
function staleBranch() {
  const repo = committedGraph()
    .write({ 'a.ts': fn('one') + fn('old'), 'late.ts': fn('late') })
    .commit();
  repo.git('checkout', '-qb', 'topic');
  return repo;
}

function clone(origin: Repo, flags: string) {
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const copy = new Repo(tempFolder());
  copy.git('clone', '-q', ...flags.split(' '), `file://${origin.root}`, '.');
  return copy;
}

/** Does as the gate says until it can judge. Gives each exit code. */
function follow(repo: Repo, ...flags: string[]) {
  const codes: (number | null)[] = [];
  do {
    const { code, stderr } = gate(repo, ...flags);
    codes.push(code);
    if (code === 2) execSync(/`(git fetch.*)`/.exec(stderr)![1], { cwd: repo.root, stdio: 'pipe' });
  } while (codes.at(-1) === 2 && codes.length < 3);
  return codes;
}

describe('--base', () => {
  test('blames a branch for its own changes alone', () => {
    const repo = staleBranch();
    expect([gate(repo).code, gate(repo, '--base', 'main').code]).toEqual([1, 0]);

    for (const file of ['a.ts', 'b.ts', 'late.ts']) repo.write({ [file]: `// Why.\n${repo.read(file)}` });
    expect(gate(repo.commit(), '--base', 'main')).toMatchObject({ code: 0, stderr: '' });
    expect(repo.cli(['check', '--fail-on', 'stale', '--base', 'main']).code).toBe(1);

    repo.write({ 'a.ts': repo.read('a.ts') + fn('fresh') });
    const { code, stdout, stderr } = gate(repo, '--base', 'main', '--markdown');
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^ua-drift: The graph is behind a\.ts: [^,]*fresh\n$/),
    ]);
    expect(stdout).toMatch(/\| a\.ts \| modified, uncommitted \| [^|<]*fresh \|/);
  });

  test('says in Markdown what the branch reaches, with or without the cache', () => {
    const user = (name: string) => `import { two } from './b';\nexport function ${name}() {\n  two();\n}\n`;
    const repo = committedGraph()
      .write({ 'c]#1.ts': user('c'), 'b.test.ts': user('t') })
      .commit();
    repo.git('checkout', '-qb', 'topic');
    repo.write({ 'b.ts': fn('two').replace('1', '2') });
    const { stdout } = gate(repo, '--base', 'main', '--markdown', '--no-cache');
    expect(stdout).toContain('1 changed file. 2 dependants in 2 files, 1 test file.');
    expect(stdout).toContain(
      'flowchart RL\n  n0["c#93;#35;1.ts"]\n  n1["b.ts"]:::changed\n  n2["b.test.ts"]\n  n0 --> n1\n  n2 --> n1\n',
    );
    expect(repo.exists('.git/ua-drift-cache')).toBe(false);
    expect(gate(repo, '--base', 'main', '--markdown').stdout).toBe(stdout);
  });

  test('passes over what main did after the branch left it, and never calls a stale area fresh', () => {
    const repo = staleBranch().write({ 'package-lock.json': '{}' });
    repo.commit();
    repo.git('checkout', '-q', 'main');
    repo.write({ 'a.ts': fn('other') }).commit();
    repo.git('checkout', '-q', 'topic');
    const { code, stdout } = gate(repo, '--base', 'main', '--markdown');
    expect([code, stdout]).toEqual([
      0,
      expect.stringMatching(/2 other files had drifted before[^]*no drift from this branch/),
    ]);
  });

  test.each([
    ['a new file', { 'c.ts': fn('three') }, 1],
    ['a deletion', { 'late.ts': null, 'b.ts': null }, 1],
    ['a broken store', { '.ua/fingerprints.json': '' }, 2],
  ])('judges %s', (_, files, code) => {
    expect(gate(staleBranch().write(files).commit(), '--base', 'main').code).toBe(code);
  });

  test.each(['nope', '--all', ''])('refuses the base "%s"', (ref) => {
    expect(gate(committedGraph(), `--base=${ref}`)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('lacks the base'),
    });
  });

  test.each([
    ['--depth=1', 'origin/main'],
    ['--depth=1', 'main'],
    ['--depth=1 --no-single-branch', 'origin/main'],
    ['--filter=blob:none', 'origin/main'],
  ])('says what a clone with %s must fetch for %s', (flags, base) => {
    const origin = staleBranch();
    origin.write({ 'a.ts': `// Why.\n${origin.read('a.ts')}` }).commit();
    expect(follow(clone(origin, flags), '--base', base)).toEqual([2, 0]);
  });
});

describe.each(['--depth=1', '--filter=blob:none'])('in a clone with %s', (flag) => {
  test.each([
    ["a method's new parameter", { 'pool.ts': POOL.replace('(id)', '(id, wait)') }, [2, 1]],
    ['prose', { 'README.md': '# A\n\nOther text.\n' }, [2, 0]],
    ['a function that the fingerprint lacks', { 'a.ts': fn('one') + fn('more') }, [1]],
  ])('the gate does not guess at %s', (_, files, codes) => {
    expect(follow(clone(committedGraph().write(files).commit(), flag))).toEqual(codes);
  });
});
