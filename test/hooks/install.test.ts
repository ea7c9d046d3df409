import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { AGENT_IDS } from '../../src/agents/agents';
import { install, planInstall } from '../../src/setup/install';
import { planUninstall, uninstall } from '../../src/setup/uninstall';
import { CLI, Repo, tempFolder } from '../support/repo';
import { onPosix, Project } from './project';

vi.mock('../../src/system/runtime/bundle', async (original) => ({
  ...(await original()),
  bundledFile: (await import('./slim-build')).slimFile,
}));

const SETTINGS =
  '{\r\n\t"model": "x",\r\n\t"hooks": { "SessionStart": [{ "hooks": [{ "type": "command", "command": "echo hi" }] }] }\r\n}';
const STARTS: Record<string, () => Project> = {
  'a plain clone': () => Project.create(),
  'no hooks folder and no info folder': () =>
    Project.create().write({ '.git/hooks': null, '.git/info': null }),
  'hooks and settings of its own': () =>
    Project.create({ '.claude/settings.json': SETTINGS, '.gitignore': '.ua/\n*.local.json\n' })
      .script('.git/hooks/post-commit', '#!/bin/bash\necho \xe9 >/dev/null', 0o750)
      .script('.git/hooks/post-merge', '#!/bin/sh', 0o700)
      .write({ '.claude/settings.local.json': '{"permissions":{"allow":[]}}', '.git/info/exclude': 'x' }),
  'a tracked hooks folder': () =>
    Project.create().script('.githooks/post-merge', '#!/bin/sh\ntrue\n').commit().withHooksPath('.githooks'),
  'tracked local settings': () => Project.create({ '.claude/settings.local.json': '{}\n' }),
  'settings that a rule exposes': () => Project.create({ '.gitignore': '.ua/\n!.claude/**\n' }),
  'husky with a tracked hook': () => Project.create({ '.husky/post-commit': 'true\n' }).husky(),
  'no file modes, as on Windows': () => {
    const project = Project.create();
    project.git('config', 'core.fileMode', 'false');
    return project;
  },
};

describe.each(Object.keys(STARTS))('%s', (start) => {
  test.each(['local', 'shared'] as const)(
    'a %s install can be previewed, repeated and taken back',
    async (mode) => {
      const project = STARTS[start]();
      const options = { mode, claude: true, afterTool: true, agents: AGENT_IDS };
      const before = project.picture();
      const preview = await planInstall(project.root, options);
      expect(project.picture()).toEqual(before);

      expect(await install(project.root, options)).toEqual(preview);
      if (mode === 'local') expect(project.status()).toBe('');
      const after = project.picture();
      expect((await install(project.root, options)).changes).toEqual([]);
      await planUninstall(project.root);
      expect(project.picture()).toEqual(after);

      await uninstall(project.root);
      expect(project.picture()).toEqual(before);
      expect(project.status()).toBe('');
    },
  );

  test('a local install, then a shared one: one check, one notice, and both are taken back', async () => {
    const project = STARTS[start]();
    const installAs = (mode) => install(project.root, { mode, claude: true });
    const before = project.picture();
    await installAs('local');
    await installAs('shared');
    expect(project.claudeCommands().filter((command) => command.includes('notice'))).toHaveLength(1);
    expect(project.status()).not.toContain('settings.local.json');
    await uninstall(project.root);
    expect(project.picture()).toEqual(before);

    await installAs('local');
    expect(project.editAndCommit()).toEqual(['api: 1 changed']);
    await installAs('shared');
    project.git('add', '-A');
    expect(project.hooked('commit -m Share')).toEqual(['api: 1 changed']);
    expect(await project.findProblems()).toEqual([]);
  });
});

test('--dry-run prints what the command then does, and writes nothing', () => {
  const project = Project.create();
  const before = project.picture();
  const preview = project.install('--shared', '--dry-run');
  expect(project.picture()).toEqual(before);
  expect(project.install('--shared').replace(/^.*/, '')).toBe(preview.replace(/^.*/, ''));
  expect(project.install('--shared')).toMatch(/^Nothing to change/);
  const after = project.picture();
  project.uninstall('--dry-run');
  expect(project.picture()).toEqual(after);
});

test("the clone's copy has all of the build but the editor's bundles, and an uninstall leaves the memory", () => {
  const project = Project.create().write({ '.git/ua-drift-memory/pack': 'paid' });
  project.cli(['install']);
  const files = (folder: string) => fs.readdirSync(folder, { recursive: true });
  const copied = files(project.path('.git/ua-drift'));
  expect(files(path.dirname(CLI)).filter((file) => !copied.includes(file))).toEqual([
    'extension.js',
    'worker.js',
  ]);
  project.uninstall('--shared');
  expect([project.exists('.git/ua-drift'), project.read('.git/ua-drift-memory/pack')]).toEqual([
    false,
    'paid',
  ]);
});

describe('an existing hook', () => {
  test.each([
    ['ends in exit', '#!/bin/sh\necho ran >.git/log\nexit 3\n'],
    ['ends in exec', '#!/usr/bin/env bash\nset -euo pipefail\nexec sh -c "echo ran >.git/log; exit 3"'],
    ['starts Node', '#!/bin/sh\necho ran >.git/log\nexec node -e "process.exit(3)" "$(dirname "$0" )"\n'],
    ['has no shebang', 'echo ran >.git/log\nexit 3\n'],
  ])('that %s keeps its exit status, and ours runs', (_, text) => {
    const project = Project.create().change('api/a.ts').script('.git/hooks/post-checkout', text);
    project.install();
    expect(project.run('git', ['switch', '-c', 'other']).code).not.toBe(0);
    expect([project.read('.git/log'), project.marked()]).toEqual(['ran\n', ['a.ts']]);
  });

  test.each([[[]], [['--shared']]])('keeps its stdin and its arguments: install %j', (flags) => {
    const project = Project.create().script(
      '.git/hooks/post-rewrite',
      '#!/bin/sh\necho "$1" $(cat) >.git/log\n',
    );
    project.install(...flags);
    const old = project.head();
    project.hooked('commit --amend -m Other');
    expect(project.read('.git/log')).toBe(`amend ${old} ${project.head()}\n`);
  });

  test("keeps the user's later edits when ours goes, also across another install", () => {
    const project = Project.create().script('.git/hooks/post-merge', '#!/bin/sh\necho old\n');
    project.install();
    for (const hook of ['post-merge', 'post-commit'])
      fs.appendFileSync(project.path(`.git/hooks/${hook}`), 'echo new\n');
    project.editJson('.claude/settings.local.json', (settings) => (settings.model = 'x'));
    project.install('--shared', '--no-claude');
    project.uninstall();
    expect(project.read('.git/hooks/post-merge')).toBe('#!/bin/sh\necho old\necho new\n');
    expect(project.read('.git/hooks/post-commit')).toBe('#!/bin/sh\necho new\n');
    expect(project.json('.claude/settings.local.json')).toEqual({ model: 'x' });
  });

  test('loses our lines even if the record of the install is gone', () => {
    const project = Project.create().script('.git/hooks/post-merge', '#!/bin/sh\necho old\n');
    project.install();
    project.write({ '.git/ua-drift': null }).uninstall();
    expect(project.read('.git/hooks/post-merge')).toBe('#!/bin/sh\necho old\n');
    expect([project.exists('.git/hooks/post-commit'), project.claudeCommands()]).toEqual([false, []]);
  });
});

describe('where editing is not safe', () => {
  const HOOK = '.git/hooks/post-merge';
  test.each([
    ['lefthook', '#!/bin/sh\ncall_lefthook run "post-merge" "$@"\n', 'lefthook-local.yml'],
    ['prek', '#!/usr/bin/env bash\n# File generated by prek\n', '.pre-commit-config.yaml'],
    ['no shell script', '#!/usr/bin/env python3\nprint(1)\n', HOOK],
    ['no shell script', '#!/bin/sh\n":" //; exec node "$0" "$@"\nconsole.log(1)\n', HOOK],
    ['no shell script', '#!/bin/sh\n"exec" "python3" "$0" "$@"\nprint(1)\n', HOOK],
  ])('%s: the hook stays, and the printed lines satisfy the doctor', (why, text, target) => {
    const project = Project.create().script(HOOK, text);
    const output = project.install();
    expect(output).toContain(why);
    expect(project.read(HOOK)).toBe(text);
    expect(project.cli(['doctor']).code).toBe(1);
    fs.appendFileSync(project.path(target), output.match(/^ {4}.*\n/gm)!.join(''));
    expect(project.cli(['doctor']).code).toBe(0);
  });

  test('a hooks folder that all repositories share: the printed line works, and is harmless elsewhere', () => {
    const home = new Project(tempFolder());
    home.write({
      config: `[core]\nhooksPath = ${JSON.stringify(home.path('hooks'))}\n[include]\npath = ~/.gitconfig\n`,
    });
    fs.mkdirSync(home.path('hooks'));
    const env = { GIT_CONFIG_GLOBAL: home.path('config') };
    const project = Project.create().write({ 'api/a.ts': 'edited' });
    const { stdout } = project.cli(['install'], { env });
    expect(fs.readdirSync(home.path('hooks'))).toEqual([]);

    const [, lines] = /post-commit .* Create it .*\n((?: {4}.*\n)+)/.exec(stdout)!;
    home.script('hooks/post-commit', lines.replace(/^ {4}/gm, ''));
    expect(project.hooked('commit -am Edit', env)).toEqual(['api: 1 changed']);
    expect(Project.create().run('git', ['commit', '--allow-empty', '-m', 'x'], { env }).stderr).toBe('');
  });

  test.runIf(onPosix)('a hook that is switched off stays off, and nothing is written through a link', () => {
    const project = Project.create().script(HOOK, '#!/bin/sh\nexit 1\n', 0o644);
    const outside = new Project(tempFolder()).script('hook', '#!/bin/sh\n');
    fs.symlinkSync(outside.path('hook'), project.path('.git/hooks/post-commit'));
    fs.symlinkSync(outside.root, project.path('.claude'));
    const before = [project.picture()[HOOK], outside.picture()];
    expect(project.install()).toMatch(/is a link[^]*is not executable[^]*is behind a link/);
    expect([project.picture()[HOOK], outside.picture()]).toEqual(before);
  });

  test.each(['{ "model": ', '[]', '{ "hooks": { "SessionStart": {} } }'])('settings of %s stay', (text) => {
    const project = Project.create().write({ '.claude/settings.local.json': text });
    expect(project.install()).toContain('.claude/settings.local.json does not parse');
    expect(project.read('.claude/settings.local.json')).toBe(text);
  });

  test('a dead core.hooksPath is reported, and is neither changed nor covered up', () => {
    const project = Project.create().withHooksPath('gone');
    expect(project.cli(['install'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('no hook of'),
    });
    expect([project.exists('gone'), project.git('config', 'core.hooksPath')]).toEqual([false, 'gone']);
  });

  test.runIf(onPosix)('a hooks folder that is a broken link is reported', () => {
    const project = Project.create().write({ '.git/hooks': null });
    fs.symlinkSync('gone', project.path('.git/hooks'));
    expect(project.cli(['install'])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('broken link'),
    });
  });

  test('outside git there is a clear error', () => {
    expect(new Repo().cli(['install'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('not in a git'),
    });
  });
});

describe("Claude Code's settings", () => {
  test('keep their other entries and their layout', () => {
    const project = Project.create().write({ '.claude/settings.local.json': SETTINGS });
    project.install();
    expect(project.claudeCommands()).toEqual(['echo hi', expect.stringContaining('notice')]);
    expect(project.read('.claude/settings.local.json')).toMatch(/^\{\r\n\t"model": "x",\r\n\t"hooks"/);
    expect(project.claudeCommands('PostToolUse')).toEqual([]);
    expect(project.status()).toBe('');
  });

  test("are the main checkout's too, in a linked worktree", () => {
    const project = Project.create();
    const before = project.picture();
    const linked = project.worktree();
    linked.install();
    expect(project.claudeCommands()).toEqual([expect.stringContaining('notice')]);
    expect(linked.claudeCommands()).toEqual(project.claudeCommands());
    expect([project.status(), linked.status(), linked.cli(['doctor']).code]).toEqual(['', '', 0]);
    linked.uninstall();
    expect(project.picture()).toEqual(before);
  });

  test('that have since been broken stay at an uninstall, with a message', () => {
    const project = Project.create();
    project.install();
    fs.appendFileSync(project.path('.claude/settings.local.json'), ',');
    expect(project.cli(['uninstall']).stdout).toContain('settings.local.json does not parse');
    expect(project.read('.claude/settings.local.json')).toContain('notice');
  });

  test('are left out with --no-claude', () => {
    const project = Project.create();
    project.install('--no-claude');
    expect([project.exists('.claude'), project.cli(['doctor']).code]).toEqual([false, 0]);
  });

  test("give one notice when the team's arrives after a local install, or before one", () => {
    const origin = Project.create();
    const early = origin.clone().withGraphs();
    early.install();
    origin.install('--shared');
    const late = origin.commit().clone().withGraphs();
    late.install();
    early.git('pull');
    for (const clone of [early, late]) {
      expect(
        clone
          .change('api/a.ts')
          .claudeSees()
          .match(/\[understand-anything\]/g),
      ).toHaveLength(1);
      expect(clone.cli(['doctor']).code).toBe(0);
    }
    expect(late.claudeCommands()).toHaveLength(1);
  });
});
