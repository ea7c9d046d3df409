import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { onPosix, pathWith, Project } from './project';
import { slimFile } from './slim-build';

function installed(project: Project, ...flags: string[]) {
  project.install(...flags);
  return project.commit();
}

const SETUPS: Record<string, () => Project> = {
  local: () => Project.installed(),
  shared: () => Project.installed('--shared'),
  'shared, with core.hooksPath naming the folder': () => {
    const project = Project.create();
    project.git('config', 'core.hooksPath', 'scripts/hooks');
    return installed(project, '--shared');
  },
  "a teammate's clone": () => {
    const origin = Project.create();
    const [, command] = /runs once: (.+)/.exec(origin.install('--shared'))!;
    const clone = origin.commit().clone().withGraphs();
    expect(clone.shell(command).code).toBe(0);
    return clone;
  },
  'a linked worktree': () => Project.installed().worktree().withGraphs(),
  'a linked worktree, shared': () => Project.installed('--shared').worktree().withGraphs(),
  'installed from a linked worktree': () => installed(Project.create().worktree().withGraphs()),
  husky: () => installed(Project.create().husky()),
  'husky, shared, which then writes its folder anew': () =>
    installed(Project.create().husky(), '--shared').husky(),
  "husky, in a teammate's clone": () =>
    installed(Project.create().husky(), '--shared').clone().husky().withGraphs(),
};

test.each(Object.keys(SETUPS))('each hook reaches the program once: %s', async (setup) => {
  const project = SETUPS[setup]();
  expect([project.status(), await project.findProblems()]).toEqual(['', []]);
  expect(project.editAndCommit()).toEqual(['api: 1 changed']);
  expect([project.marked(), project.status()]).toEqual([['a.ts'], '']);

  project.write({ 'api/patch': `${project.git('format-patch', '--stdout', '-1')}\n` });
  const takeCalls = project.withoutNode();
  for (const command of [
    'switch -c old HEAD~',
    'am api/patch',
    'commit --amend -m Other',
    'merge -m Both @{-1}',
  ])
    project.hooked(command);
  expect(takeCalls().map((call) => call.split(' post-').at(-1))).toEqual([
    'checkout',
    'applypatch',
    'commit',
    'rewrite',
    'merge',
  ]);

  project.hooked('worktree add ../new');
  const program = setup.includes('teammate') ? 'ua-stale-check.mjs' : 'cli.js';
  expect(takeCalls()).toEqual([`new ${program} hook post-checkout`]);
});

test.each(['local', 'shared'])('markers follow git: %s', (setup) => {
  const project = SETUPS[setup]();
  project.unhooked('switch -q -c start');
  project.unhooked('switch -q -c upstream');
  project.change('api/a.ts');
  project.unhooked('switch -q -c side start');
  project.change('api/b.ts');
  project.unhooked('switch -q -c work start');

  expect(project.hooked('pull --ff-only . upstream')).toEqual(['api: 1 changed']);
  expect([project.marked(), project.marked('web')]).toEqual([['a.ts'], null]);

  expect(project.hooked('merge --no-edit side')).toEqual(['api: 2 changed']);
  expect(project.hooked('switch start')).toEqual([]);
  expect(project.marked()).toBeNull();

  expect(project.hooked('switch side')).toEqual(['api: 1 changed']);
  expect(project.hooked('pull --rebase . upstream')).toEqual(['api: 2 changed']);
  expect(project.marked()).toEqual(['a.ts', 'b.ts']);

  project.write({ 'web/page.ts': 'changed' });
  expect(project.hooked('commit -a --amend --no-edit')).toEqual(['api: 2 changed', 'web: 1 changed']);
  expect(project.json('web/.ua/STALE.json').headCommit).toBe(project.head());

  project.write({ 'web/.ua/STALE.json': null, 'api/a.ts': 'edited' });
  expect(project.hooked('checkout -- api/a.ts')).toEqual([]);
  expect(project.marked('web')).toBeNull();

  expect(project.status()).toBe('');
});

describe('a series of commits is checked once, at its end', () => {
  const branches = () => Project.copyOf('branches', makeBranches);

  function makeBranches() {
    const project = Project.installed();
    project.unhooked('branch start');
    project.unhooked('switch -q -c topic');
    for (let index = 0; index < 3; index++) project.change(`api/new${index}.ts`);
    project.unhooked('switch -q main');
    return project.change('api/a.ts');
  }

  test.each([
    ['rebase main topic', ['api: 3 new, 1 changed']],
    ['rebase --exec true main topic', ['api: 3 new, 1 changed']],
    ['cherry-pick start..topic', ['api: 3 new, 1 changed']],
    ['rebase main start', ['api: 1 changed']],
    // This kind of rebase does not yet show when it checks out its base.
    ['rebase --apply main topic', ['api: 1 changed', 'api: 3 new, 1 changed']],
  ])('%s', (command, lines) => {
    const project = branches();
    expect(project.hooked(command)).toEqual(lines);
    expect(project.json('api/.ua/STALE.json').headCommit).toBe(project.head());
  });

  test('am', () => {
    const project = branches();
    project.write({ '.git/patches': `${project.git('format-patch', '--stdout', 'start..topic')}\n` });
    expect(project.hooked('am .git/patches')).toEqual(['api: 3 new, 1 changed']);
  });

  test.each([
    ['fixup', '2,$s/^pick/fixup/', ['api: 3 new']],
    ['drop of the last commit', '3s/^pick/drop/', ['api: 2 new']],
  ])('an interactive rebase with a %s', (_, edit, lines) => {
    const env = { GIT_SEQUENCE_EDITOR: `sed -i.old '${edit}'` };
    expect(branches().hooked('rebase -i start topic', env)).toEqual(lines);
  });

  test.each(['--continue', '--skip'])('rebase %s after a conflict in the last commit', (flag) => {
    const project = branches();
    project.unhooked('switch -q topic');
    project.change('api/a.ts', 'in conflict');
    expect(project.run('git', ['rebase', 'main']).code).toBe(1);
    project.write({ 'api/a.ts': 'resolved' }).git('add', '-A');
    expect(project.hooked(`rebase ${flag}`)).toEqual(['api: 3 new, 1 changed']);
  });
});

test('an area that is added later is reported', () => {
  const project = Project.installed().change('docs/guide.md');
  buildGraph(project, 'docs').write({ 'docs/guide.md': 'new text' });
  expect(project.hooked('commit -am Edit')).toEqual(['docs: 1 changed']);
});

test('a deep area is reported once the install has its depth, also for a teammate', () => {
  const DEEP = 'x/x/x/x/docs';
  const drifted = (project: Project) =>
    buildGraph(project, DEEP).write({ [`${DEEP}/guide.md`]: project.root });
  const origin = drifted(installed(Project.create({ [`${DEEP}/guide.md`]: '' })));
  const { code, stdout } = origin.cli(['doctor', '--depth', '9']);
  expect([code, origin.shell(/^ +(node .*)/m.exec(stdout)![1]).code]).toEqual([1, 0]);
  const [, command] = /runs once: (.+)/.exec(origin.install('--shared'))!;
  const clone = drifted(origin.commit().clone());
  clone.shell(command);

  for (const project of [origin, clone]) {
    expect(project.hooked('switch -c other')).toEqual(['docs: 1 changed']);
    const [, recheck] = /clears the marker: `(.*)`/.exec(project.claudeSees())!;
    expect(project.shell(recheck).stdout).toContain(DEEP);
  }
  expect(origin.cli(['doctor'])).toMatchObject({ code: 0, stdout: expect.stringContaining(DEEP) });
});

test('`git worktree add` checks the new work tree, not the one it runs in', () => {
  const project = installed(Project.create({ '.gitignore': '' }))
    .change('api/a.ts')
    .write({ 'web/page.ts': 'edited' });
  const linked = project.worktree();
  expect([linked.marked(), linked.marked('web'), project.marked()]).toEqual([['a.ts'], null, null]);
});

test("in a teammate's clone, a new work tree gets the package of the main checkout", () => {
  const clone = SETUPS["a teammate's clone"]().write({
    'node_modules/ua-drift/dist/cli.js': 'console.log(`api: ${process.argv.slice(2).join()}`)',
  });
  expect(clone.hooked('worktree add ../new')).toEqual([
    `api: hook,post-checkout,${'0'.repeat(40)},${clone.head()},1`,
  ]);
});

test("on a branch without the team's scripts, the clone's own copy checks", () => {
  const project = Project.create();
  project.unhooked('switch -q -c old');
  project.change('api/a.ts').unhooked('switch -q main');
  expect(installed(project, '--shared').hooked('switch old')).toEqual(['api: 1 changed']);
});

test('the hooks outlive the package that installed them, and a move of the clone', () => {
  const project = Project.create();
  const cache = tempFolder();
  fs.cpSync(slimFile(), cache, { recursive: true });
  expect(project.run(process.execPath, [path.join(cache, 'cli.js'), 'install']).code).toBe(0);
  fs.rmSync(cache, { recursive: true });
  const moved = new Project(`${project.root} moved`);
  fs.renameSync(project.root, moved.root);

  expect(moved.editAndCommit()).toEqual(['api: 1 changed']);
  expect(moved.claudeSees()).toContain('api: 1 changed');
  moved.uninstall();
  expect(moved.exists('.claude')).toBe(false);
});

describe.runIf(onPosix)('finding Node', () => {
  test.each([[[]], [['--shared']]])('with none on PATH: install %j', (flags) => {
    const project = Project.installed(...flags).write({ 'api/a.ts': 'edited' });
    expect(project.hooked('commit -am Edit', { PATH: pathWith() })).toEqual(['api: 1 changed']);
  });

  test("an editor's Electron is told to act as Node", () => {
    const project = Project.installed().write({ 'api/a.ts': 'edited' });
    project.script('.git/electron', '#!/bin/sh\necho "api: as Node $ELECTRON_RUN_AS_NODE"\n');
    project.write({ '.git/ua-drift/node-path': `${project.path('.git/electron')}\n` });
    expect(project.hooked('commit -am Edit')).toEqual(['api: as Node 1']);
  });
});

describe('git succeeds whatever is broken', () => {
  const NOT_CHECKED = /^ua-drift: the knowledge graphs were not checked/;
  test.each<[string, Record<string, string | null>, RegExp[]]>([
    ['a corrupt store', { 'api/.ua/fingerprints.json': '{' }, [/^api: unknown \(.*cut off/]],
    ['no data folder', { 'api/.ua': null, 'web/.ua': null }, []],
    ['a data folder that cannot be written', { 'api/.ua/drift': 'a file' }, [/^api: 1 changed$/]],
    ['a Node that is gone', { '.git/ua-drift/node-path': '/gone/node\n' }, [/^api: 1 changed$/]],
    ['a corrupt program', { '.git/ua-drift/cli.js': '}{' }, [NOT_CHECKED]],
    ['no program', { '.git/ua-drift/cli.js': null, '.git/ua-drift/ua-stale-check.mjs': null }, [NOT_CHECKED]],
    ['no launcher', { '.git/ua-drift': null }, []],
  ])('%s', (_, files, lines) => {
    const project = Project.installed().change('api/a.ts').write(files);
    // The exit status of post-checkout becomes git's own.
    expect(project.hooked('switch -c other')).toEqual(lines.map((line) => expect.stringMatching(line)));
  });

  test('a program that never ends', () => {
    const project = Project.installed().write({ '.git/ua-drift/cli.js': 'for (;;);' });
    project.script('.git/bin/sleep', '#!/bin/sh\necho "$1" >.git/slept\n');
    const PATH = project.path('.git/bin') + path.delimiter + process.env.PATH;
    expect(project.hooked('switch -c other', { PATH })).toEqual([expect.stringMatching(NOT_CHECKED)]);
    expect(project.read('.git/slept')).toBe('9\n');
  });
});

describe('`hook` itself', () => {
  test.each([
    [['post-merge', '0'], 'api: 1 changed\n'],
    [['post-rewrite', 'amend'], 'api: 1 changed\n'],
    [['post-checkout', 'a', 'b', '0'], ''],
    [['post-checkout'], ''],
    [['pre-push', '--what'], ''],
    [[], ''],
  ])('%j exits 0', (args, stdout) => {
    const project = Project.create().change('api/a.ts');
    expect(project.cli(['hook', ...args])).toMatchObject({ code: 0, stdout });
  });

  test('exits 0 outside git', () => {
    expect(new Repo().cli(['hook', 'post-merge'])).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  test.runIf(onPosix)('gives up on a git that hangs, and calls nothing fresh', () => {
    const project = Project.create().script('.git/bin/git', '#!/bin/sh\nexec sleep 60\n');
    const env = { PATH: `${project.path('.git/bin')}:${pathWith('sleep')}` };
    // The time limit counts from the start of the process.
    const node = ['--import', 'data:text/javascript,process.uptime = () => 6.5'];
    const { code, stdout, stderr } = project.cli(['hook', 'post-commit'], { env, node });
    expect(code).toBe(0);
    expect(stdout + stderr).toMatch(/^api: unknown.*\nweb: unknown|were not checked/);
  });
});
