import fs from 'node:fs';
import { expect, test } from 'vitest';
import which from 'which';
import { hooksProblem } from '../../src/setup/health';
import { tempFolder } from '../support/repo';
import { onPosix, Project } from './project';

const { installed } = Project;

test('a sound install has no problem, stale areas or not', async () => {
  const project = installed().change('api/a.ts');
  const { code, stdout } = project.cli(['doctor']);
  expect(code).toBe(0);
  for (const subject of ['git', 'Node', 'plugin', 'api', 'web', 'post-merge', 'notice']) {
    expect(stdout).toMatch(new RegExp(`^(ok|note) +${subject} `, 'm'));
  }
  expect(await hooksProblem(project.root)).toBeUndefined();
});

const HOOK = '.git/hooks/post-merge';
const edit = (file: string, from: string, to: string) => (project: Project) =>
  project.write({ [file]: project.read(file).replace(from, to) });

// The fault, how to cause it, the flags of the install, and whether the editor's sidebar shows it.
const FAULTS: [RegExp, (project: Project) => unknown, string[], boolean][] = [
  [/not installed/, (project) => project.uninstall(), [], false],
  [/post-merge is missing/, (project) => project.write({ [HOOK]: null }), [], true],
  [/does not call/, (project) => project.script(HOOK, '#!/bin/sh\ntrue\n'), [], true],
  [/not the current ones/, edit(HOOK, 'hook post-merge', 'old'), [], true],
  [/ua-drift.sh is missing/, (project) => project.write({ '.git/ua-drift': null }), [], true],
  [/cli.js is missing/, (project) => project.write({ '.git/ua-drift/cli.js': null }), [], true],
  [/not the current one/, (project) => project.write({ '.git/ua-drift/cli.js': '' }), [], false],
  [
    /merge.ua-drift.driver is/,
    (project) => project.git('config', '--remove-section', 'merge.ua-drift'),
    [],
    false,
  ],
  [/alias.ua-drift is/, (project) => project.git('config', 'alias.ua-drift', 'status'), [], false],
  [/attributes does not name/, (project) => project.write({ '.git/info/attributes': null }), [], false],
  [
    /Codex gets no server/,
    (project) => project.write({ '.codex/config.toml': '' }),
    ['--agents', 'codex'],
    true,
  ],
  [
    /Cursor gets no notice/,
    (project) => project.write({ '.cursor/hooks.json': null }),
    ['--agents', 'cursor'],
    true,
  ],
  [
    /hidden from git/,
    edit('.mcp.json', '"ua-drift": {', '"mine": {}, "ua-drift": {'),
    ['--agents', 'claude'],
    false,
  ],
  [/no notice/, (project) => project.write({ '.claude': null }), [], true],
  [
    /check.mjs is missing/,
    (project) => project.write({ 'scripts/hooks/ua-stale-check.mjs': null }),
    ['--shared'],
    true,
  ],
  [
    /hooks\/post-merge does not/,
    (project) => project.write({ 'scripts/hooks/post-merge': null }),
    ['--shared'],
    true,
  ],
  [
    /not the current one/,
    edit('scripts/hooks/ua-stale-check.mjs', '(ua-drift) ', '(ua-drift) 0.0.0-'),
    ['--shared'],
    false,
  ],
];
if (onPosix) FAULTS.push([/not executable/, (project) => fs.chmodSync(project.path(HOOK), 0o644), [], true]);

test.each(FAULTS)('finds %s, and its command mends it', async (message, cause, flags, inSidebar) => {
  const project = installed(...flags);
  cause(project);
  const problems = await project.findProblems();
  expect(problems).toMatchObject([{ message: expect.stringMatching(message) }]);
  expect(await hooksProblem(project.root)).toEqual(inSidebar ? problems[0] : undefined);

  const [command, ...mendFlags] = problems[0].command!;
  project.install(...mendFlags);
  expect([command, await project.findProblems()]).toEqual(['install', []]);
});

test('it exits 1 on a problem, and its command runs as printed', async () => {
  const project = installed().write({ [HOOK]: null });
  const { code, stdout } = project.cli(['doctor']);
  expect([code, project.shell(/^ +(node .*)/m.exec(stdout)![1]).code]).toEqual([1, 0]);
  expect(await project.findProblems()).toEqual([]);
});

test("a later release of the team's detector is no problem", async () => {
  const project = installed('--shared');
  edit('scripts/hooks/ua-stale-check.mjs', '(ua-drift) ', '(ua-drift) 99')(project);
  expect(await project.findProblems()).toEqual([]);
});

test.each<[RegExp, Record<string, string>]>([
  [/autoUpdate/, { 'api/.ua/config.json': '{ "autoUpdate": true }' }],
  [/both data folders/, { 'api/.understand-anything/config.json': '{}' }],
  [/unknown: .*is empty/, { 'api/.ua/fingerprints.json': '' }],
  [/does not parse/, { '.claude/settings.local.json': '{' }],
  [/switches off/, { '.claude/settings.json': '{ "disableAllHooks": true }' }],
])('finds %s', async (message, files) => {
  expect(await installed().write(files).findProblems()).toMatchObject([
    { message: expect.stringMatching(message) },
  ]);
});

test.each<[RegExp, (project: Project) => unknown]>([
  [/no hook of this repository runs at all/, (project) => project.git('config', 'core.hooksPath', 'gone')],
  [/no hook of this repository runs at all/, (project) => project.git('config', 'core.hooksPath', '')],
  [
    /no hook of this repository runs at all/,
    (project) =>
      project.write({ '.git/more': '[core]\nhooksPath = gone\n' }).git('config', 'include.path', 'more'),
  ],
  [
    /Git tracks api\/.ua\/STALE.json/,
    (project) => project.write({ 'api/.ua/STALE.json': '{}' }).git('add', '-f', 'api/.ua/STALE.json'),
  ],
])('finds %s, and the git command in its fix mends it', async (message, cause) => {
  const project = installed();
  cause(project);
  const problems = await project.findProblems();
  expect(problems).toMatchObject([{ message: expect.stringMatching(message) }]);
  project.shell(/`(git .*)`/.exec(problems[0].fix!)![1], { cwd: 'web' });
  expect(await project.findProblems()).toEqual([]);
});

test('the sidebar shows a dead core.hooksPath even where nothing is installed', async () => {
  const project = Project.create().husky().write({ '.husky/_': null });
  expect(await hooksProblem(project.root)).toMatchObject({ fix: expect.stringContaining('npx husky') });
  expect(await hooksProblem(tempFolder())).toBeUndefined();
});

test('finds that husky has dropped the calls from its generated hooks', async () => {
  const project = Project.create({ '.husky/post-merge': 'true\n' }).husky();
  expect(project.install()).toContain('Install again after that');
  expect(await hooksProblem(project.root)).toBeUndefined();
  expect(await hooksProblem(project.husky().root)).toMatchObject({
    message: '.husky/_/post-commit does not call Graph Drift.',
    command: ['install'],
  });
});

test.runIf(onPosix)('finds a git that is too old', () => {
  const old = `#!/bin/sh\n[ "$1" = --version ] && echo 'git version 2.9.5' || exec ${which.sync('git')} "$@"\n`;
  const project = installed().script('.git/bin/git', old);
  expect(project.problems({ PATH: project.path('.git/bin') })[0]).toMatch(/2.9.5 is too old[^]*git 2.28/);
});

test("passes on git's remedy for a repository of another owner, which mends it", () => {
  const project = installed();
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1', GIT_CONFIG_GLOBAL: project.path('.git/global') };
  const [, remedy] = /dubious ownership.*run `(git config .*)`/.exec(project.problems(env)[0])!;
  expect(project.shell(remedy, { env, cwd: '..' }).code).toBe(0);
  expect(project.problems(env)).toEqual([]);
});

test('finds that git is missing', () => {
  const { code, stdout } = Project.create().cli(['doctor'], { env: { PATH: tempFolder() } });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^problem +git +git was not found/)]);
});
