import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { rename } from '../../src/system/files';
import { isMidOperation, locateRepository, readLooseHead } from '../../src/system/git/repository';
import { childEnvironment, locateProgram, usesPowerShell } from '../../src/system/platform';
import { shellLine } from '../../src/system/programs/shell';
import { onPosix, Project } from '../hooks/project';
import { buildGraph } from '../support/graph';
import { CLI, tempFolder } from '../support/repo';
import { pathLedBy, testWith } from '../support/tools';

const playPlatform = (platform: NodeJS.Platform) =>
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe('a program is looked for on PATH alone', () => {
  test('as on Windows', () => {
    const files = ['work/git.cmd', 'work/git.js', 'a/git', 'b c/git.exe', 'b c/git.cmd', 'b c/agent.cmd'];
    const disk = new Project(tempFolder()).write(Object.fromEntries(files.map((file) => [file, ''])));
    const here = path.relative('.', disk.path('work'));
    const env = {
      Path: `;.;${onPosix ? here : '..'};${disk.path('a')};"${disk.path('b c')}"`,
      PATHEXT: '.EXE;.CMD;.JS',
    };
    playPlatform('win32');
    expect(['git', 'agent', 'git.cmd', 'none'].map((name) => locateProgram(name, env))).toEqual([
      ...['git.exe', 'agent.cmd', 'git.cmd'].map((name) => disk.path(`b c/${name}`)),
      undefined,
    ]);
    expect(childEnvironment({})).toEqual({ NoDefaultCurrentDirectoryInExePath: '1' });
  });

  test("on this platform, a hook starts no git of the repository's own", () => {
    const project = Project.create().change('api/a.ts');
    project.script('git', '#!/bin/sh\necho >ran\n').write({ 'git.cmd': 'echo >ran\r\n' });
    const env = { PATH: ['.', '', process.env.PATH].join(path.delimiter) };
    expect(project.cli(['hook', 'post-merge'], { env }).stdout).toBe('api: 1 changed\n');
    expect(project.exists('ran')).toBe(false);
  });
});

test.each([
  ['win32', 20_000, true],
  ['win32', 60_000, false],
  ['linux', 1, false],
] as const)('on %s, a rename of a file that is held for %i ms succeeds: %s', (platform, heldMs, succeeds) => {
  let waitedMs = 0;
  vi.spyOn(Atomics, 'wait').mockImplementation((...args) => ((waitedMs += args[3]!), 'timed-out'));
  vi.spyOn(fs, 'renameSync').mockImplementation(() => {
    if (waitedMs < heldMs) throw Object.assign(new Error('held'), { code: 'EPERM' });
  });
  playPlatform(platform);
  if (succeeds) expect(() => rename('a', 'b')).not.toThrow();
  else expect(() => rename('a', 'b')).toThrow('held');
});

describe('printed commands', () => {
  const WORDS = [
    '@web',
    'a,b',
    "it's",
    'a b',
    '$x',
    '-x.y',
    '--with',
    '\u2019',
    '1kb',
    'a;b',
    '#',
    '%x%',
    'é',
  ];
  const FRAGILE = ['claude -p --tools ""', ''];
  const ECHO = 'console.log(JSON.stringify([process.env.GIVEN, ...process.argv.slice(2)]))';

  test.each([
    ['win32', undefined, 'x', true],
    ['win32', '/usr/bin/bash', 'x', false],
    ['linux', '/bin/bash', undefined, false],
    ['linux', '/bin/bash', 'x', true],
  ] as const)(
    'on %s with SHELL %s and PSModulePath %s are for PowerShell: %s',
    (platform, shell, modules, expected) => {
      vi.stubEnv('SHELL', shell).stubEnv('PSModulePath', modules);
      playPlatform(platform);
      expect(usesPowerShell()).toBe(expected);
    },
  );

  function expectWordsToArrive(powerShell: string) {
    const project = new Project(tempFolder()).write({ 'echo.js': ECHO });
    fs.symlinkSync(path.dirname(process.execPath), project.path('a folder'), 'junction');
    const program = [project.path(`a folder/${path.basename(process.execPath)}`), 'echo.js'];
    vi.stubEnv('SHELL', undefined).stubEnv('PSModulePath', '');
    const lines = [
      shellLine([...program, ...WORDS, ...FRAGILE], { GIVEN: '1' }),
      shellLine([...program, ...WORDS]),
    ];
    vi.unstubAllEnvs();
    project.write({
      'run.ps1': `\uFEFF[Console]::OutputEncoding = [Text.UTF8Encoding]::new()\n${lines.join('\n')}`,
    });
    const { stdout } = project.run(powerShell, [
      '-NoProfile',
      '-ExecutionPolicy',
      'Bypass',
      '-File',
      'run.ps1',
    ]);
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual([
      ['1', ...WORDS, ...FRAGILE],
      [null, ...WORDS],
    ]);
  }

  testWith('pwsh', 'keep every word in PowerShell, and leave no variable behind', expectWordsToArrive);
  test.runIf(!onPosix)('do so in Windows PowerShell too', () => expectWordsToArrive('powershell.exe'));

  testWith('pwsh', 'are for PowerShell when the CLI is started there', (pwsh) => {
    const project = Project.create({ '@web/x.ts': '' }).write({ 'api/.ua': null, 'web/.ua': null });
    buildGraph(project, '@web').write({ '@web/x.ts': '// A comment.\n' });
    const run = (line: string) =>
      project.run(pwsh, ['-NoProfile', '-Command', line], { env: { SHELL: undefined } });
    const [sync] = /node .* sync .*/.exec(run(`node '${CLI}' check`).stdout)!;
    expect([run(sync).code, project.check().state]).toEqual([0, 'fresh']);
  });
});

describe.each(['files', 'reftable'])('with refs in %s', (format) => {
  testWith(
    'git',
    'a cherry-pick and a revert are under way until they end, and the hooks run',
    (git, lacks) => {
      vi.stubEnv('PATH', pathLedBy(git));
      const project = new Project(tempFolder()).write({
        '.gitignore': '.ua/\n',
        'api/a.ts': 'one',
        'web/b.ts': '',
      });
      if (project.run('git', ['init', ...(format === 'files' ? [] : ['--ref-format=reftable'])]).code !== 0)
        lacks('git 2.45');
      project.commit().withGraphs().change('api/a.ts', 'two').change('api/a.ts', 'three').install();
      const repository = locateRepository(project.root)!;
      for (const operation of ['cherry-pick', 'revert']) {
        expect(project.run('git', [operation, 'HEAD~']).code).toBe(1);
        expect(isMidOperation(repository)).toBe(true);
        project.git(operation, '--abort');
        expect(isMidOperation(repository)).toBe(false);
      }
      expect(project.hooked('revert --no-edit HEAD')).toEqual(['api: 1 changed']);
      expect([isMidOperation(repository), project.json('api/.ua/STALE.json').headCommit]).toEqual([
        false,
        project.head(),
      ]);
      expect([project.head(), undefined]).toContain(readLooseHead(repository));
    },
  );
});
