import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { checkArea } from '../../src/drift/check';
import { CLI, Repo } from '../support/repo';
import { DB, freshRepo, MARKER, STORE } from '../support/sample';

const run = promisify(execFile);
const firstArea = ({ stdout }) => JSON.parse(stdout).areas[0];

/** Checks with a script preloaded into the CLI. */
function checkWith(repo: Repo, preload: string) {
  repo.write({ '.git/preload.cjs': preload });
  const result = repo.cli(['check', '--json'], { node: ['--require', repo.path('.git/preload.cjs')] });
  return { ...result, area: firstArea(result) };
}

function folderWithGit(script: string | undefined) {
  const folder = new Repo();
  if (script) fs.writeFileSync(folder.path('git'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return folder.root;
}

describe.skipIf(process.platform === 'win32')('faults', () => {
  test.each([
    ['is missing', undefined, /git was not found/],
    ['fails', 'echo "fatal: bad index" >&2; exit 128', /bad index/],
    ['is killed', 'kill -9 $$', /killed/],
    ['prints garbage', 'echo garbage', /cut-off/],
    ['prints garbage records', "printf 'garbage\\0'", /no list of files/],
  ])('when git %s, drift is partial and no drift is unknown', (_, script, reason) => {
    const repo = freshRepo().write({ 'new.ts': '' });
    const check = () => firstArea(repo.cli(['check', '--json'], { env: { PATH: folderWithGit(script) } }));
    expect(check()).toMatchObject({ state: 'unknown', reason: expect.stringMatching(reason) });
    repo.write({ 'src/db.ts': 'x' });
    expect(check()).toMatchObject({
      state: 'stale',
      degraded: true,
      files: { added: [], modified: ['src/db.ts'] },
    });
    expect(repo.json(MARKER).degraded).toBe(true);
  });

  test('a git that hangs is ended at the deadline', async () => {
    const area = areaAt(freshRepo().root, '.');
    const { PATH } = process.env;
    process.env.PATH = `${folderWithGit('sleep 600')}${path.delimiter}${PATH}`;
    const drift = await checkArea(area, { markers: 'write', deadline: Date.now() + 1000 }).finally(
      () => (process.env.PATH = PATH),
    );
    expect(drift).toMatchObject({
      state: 'unknown',
      reason: expect.stringMatching(/did not finish|out of time/),
    });
  });

  test('a named pipe is never opened', () => {
    const repo = freshRepo().write({ 'src/db.ts': null });
    execFileSync('mkfifo', [repo.path('src/db.ts'), repo.path('pipe.ts'), repo.path(MARKER)]);
    expect(repo.check().files).toEqual({ added: [], modified: [], deleted: ['src/db.ts'] });
    execFileSync('mkfifo', [repo.write({ [STORE]: null }).path(STORE)]);
    expect(repo.check()).toMatchObject({
      state: 'unknown',
      reason: expect.stringContaining('not a regular file'),
    });
  });
});

/** A preload that makes a call of `fs` fail for matching paths. Tests may run as root, whom permissions do not stop. */
const failing = (calls: string[], pattern: RegExp, code: string) => `
  const fs = require('fs');
  for (const call of ${JSON.stringify(calls)}) {
    const original = fs[call];
    fs[call] = (file, ...rest) => {
      if (${pattern}.test(file)) throw Object.assign(new Error('${code}'), { code: '${code}' });
      return original(file, ...rest);
    };
  }`;

test.each([
  ['file', failing(['openSync'], /db\.ts$/, 'EACCES')],
  ['folder', failing(['lstatSync'], /src.\w+\.ts$/, 'EACCES')],
])('an unreadable %s is never taken as unchanged', (_, preload) => {
  expect(checkWith(freshRepo(), preload).area).toMatchObject({
    state: 'unknown',
    reason: expect.stringContaining('src/db.ts (EACCES)'),
  });
  expect(checkWith(freshRepo().write({ 'README.md': null }), preload).area).toMatchObject({
    degraded: true,
    files: { modified: [], deleted: ['README.md'] },
  });
});

test('a read-only disk costs the marker, not the result', () => {
  const preload = failing(['writeFileSync', 'mkdirSync', 'renameSync'], /./, 'EROFS');
  expect(checkWith(freshRepo().write({ 'src/db.ts': 'x' }), preload)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('EROFS'),
    area: { state: 'stale', degraded: false },
  });
});

test('a file that vanishes between the listing and the read is gone', () => {
  const { area } = checkWith(
    freshRepo().write({ 'new.ts': '' }),
    failing(['openSync'], /(db|new)\.ts$/, 'ENOENT'),
  );
  expect(area.files).toEqual({ added: [], modified: [], deleted: ['src/db.ts'] });
});

test.skipIf(process.platform === 'win32')(
  'a 2 GB source file is hashed in bounded memory',
  () => {
    const repo = freshRepo();
    fs.truncateSync(repo.path('src/db.ts'), 2 ** 31);
    const { area, stderr } = checkWith(
      repo,
      "process.on('exit', () => console.error(process.resourceUsage().maxRSS))",
    );
    repo.write({ 'src/db.ts': null });
    expect(area.changes).toMatchObject([{ path: 'src/db.ts', kind: 'modified', details: ['over 2 MB'] }]);
    expect(Number(stderr) / 1024).toBeLessThan(256);
  },
  300_000,
);

test('twenty checks beside a rebase disturb neither git nor each other', async () => {
  // Both branches hold this edit, so the area is stale at every moment of the rebase.
  const repo = freshRepo().write({ 'src/log.ts': '// x\n' }).commit();
  repo.git('switch', '-qc', 'topic');
  for (let n = 0; n < 25; n++) repo.write({ [`notes/${n}.txt`]: `${n}` }).commit();
  repo.git('switch', '-q', 'main');
  repo
    .write({ 'src/db.ts': `${DB}// x\n` })
    .commit()
    .git('switch', '-q', 'topic');

  const options = { cwd: repo.root };
  const checks = Array.from({ length: 20 }, () => run(process.execPath, [CLI, 'check', '--json'], options));
  let checking = true;
  const finished = Promise.all(checks).finally(() => (checking = false));
  do {
    await run('git', ['rebase', '--force-rebase', 'main'], options);
    if (repo.exists(MARKER)) expect(repo.json(MARKER).area).toBe('.');
  } while (checking);

  for (const result of await finished)
    expect([firstArea(result).state, result.stderr]).toEqual(['stale', '']);
  expect(repo.check()).toEqual(repo.check('--no-cache'));
  expect([repo.json(MARKER).counts, repo.git('status', '--porcelain')]).toEqual([
    { added: 25, modified: 2, deleted: 0 },
    '',
  ]);
});
