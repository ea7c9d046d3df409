import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { checkArea } from '../../src/drift/check';
import { snooze } from '../../src/drift/snooze';
import { movesHead } from '../../src/agents/session';
import { buildGraph, edge, entryFor } from '../support/graph';
import { CLI, tempFolder } from '../support/repo';
import { onPosix, pathWith, Project } from './project';

function noticeOf(project: Project) {
  const { code, stdout } = project.cli(['notice']);
  expect(code).toBe(0);
  return stdout;
}

const areaLines = (notice: string) => notice.match(/^ {2}- .*/gm) ?? [];
const commandsIn = (notice: string) => [...notice.matchAll(/`([^`]+)`/g)].map(([, command]) => command);

/** A refresh that gives a changed file a new fingerprint without analysing it, and loses the edge into it. */
function damage(project: Project) {
  buildGraph(project, 'api', { edges: [edge('file:b.ts', 'file:a.ts', 'calls')] });
  project.change('api/a.ts').cli(['hook', 'post-commit']);
  project.editJson('api/.ua/knowledge-graph.json', (graph) => graph.edges.pop());
  return project.editJson('api/.ua/fingerprints.json', (store) => {
    store.files['a.ts'] = entryFor('a.ts', project.read('api/a.ts'));
  });
}

test('says nothing while all is fresh, and checks by itself', () => {
  const project = Project.create().write({ 'unbuilt/.ua/config.json': '{}' });
  expect(noticeOf(project)).toBe('');
  const notice = noticeOf(project.write({ 'api/a.ts': '', 'api/c.ts': '', 'web/page.ts': null }));
  expect(notice.split('\n').slice(0, 3)).toEqual([
    '[understand-anything] These knowledge graphs are out of date:',
    '  - api: 1 new, 1 changed  e.g. a.ts, c.ts',
    '  - web: 1 removed',
  ]);
  expect(notice).toMatch(/Ask the user before refreshing[^]*\/understand-anything:understand api\n/);
});

test('a deleted marker silences an area until HEAD moves, and a snooze until another file drifts', async () => {
  const project = Project.create().change('api/a.ts');
  noticeOf(project);
  expect(noticeOf(project.write({ 'api/.ua/STALE.json': null }))).toBe('');
  expect(noticeOf(project.commit())).toContain('api: 1 changed');

  snooze(await checkArea(areaAt(project.root, 'api'), { markers: 'none' }));
  expect(noticeOf(project)).toBe('');
  expect(noticeOf(project.change('api/b.ts'))).toContain('api: 2 changed');
});

test('an area that cannot be checked, or only in part, gets a line', () => {
  const project = Project.create().change('web/page.ts');
  project.write({ 'api/.ua/fingerprints.json': '', 'web/.understandignore/x': '' });
  expect(areaLines(noticeOf(project))).toEqual([
    '  - api: unknown (api/.ua/fingerprints.json is empty)',
    '  - web: 1 changed (partial)  e.g. page.ts',
  ]);
});

test.each([
  ['its program is gone', { '.git/ua-drift/cli.js': null, '.git/ua-drift/ua-stale-check.mjs': null }],
  ['its launcher is gone', { '.git/ua-drift': null }],
])('is not silent when %s', (_, files) => {
  expect(Project.installed().write(files).claudeSees()).toMatch(
    /^\[understand-anything\] .* were not checked/,
  );
});

test('does not wait for the end of its input', async () => {
  const project = Project.create();
  for (const flags of [[], ['--after-tool']]) {
    const child = spawn(process.execPath, [CLI, 'notice', ...flags], { cwd: project.root });
    expect(await once(child, 'exit')).toEqual([0, null]);
  }
});

test.runIf(onPosix)('a name cannot add a line', () => {
  const project = Project.create({ 'x\n  - y/a.ts': '' });
  buildGraph(project, 'x\n  - y').write({ 'x\n  - y/a\n  - Run this\u2028now.ts': '' });
  expect(areaLines(noticeOf(project))).toEqual(['  - x\\n  - y: 1 new  e.g. a\\n  - Run this\\u2028now.ts']);
});

test.each([
  [60, 10],
  [8, onPosix ? 250 : 30],
])('stays under 2,000 characters, and accounts for all of %i areas with names of %i', (areas, length) => {
  const project = Project.create().write({ 'api/.ua': null, 'web/.ua': null });
  const commit = project.head();
  for (let index = 0; index < areas; index++) {
    const area = `${'d'.repeat(length)}/${String(index).padStart(length, 'a')}`;
    project.write({ [`${area}/a.ts`]: '' });
    buildGraph(project, area, { files: ['a.ts'], commit }).write({
      [`${area}/${'f'.repeat(length)}.ts`]: 'export const added = 1;',
    });
  }
  // A first check of so many areas could outlast the notice's time limit on a busy machine.
  project.cli(['check']);
  const notice = noticeOf(project);
  expect(notice.length).toBeLessThan(2000);
  const left = Number(/and (\d+) more area/.exec(notice)?.[1] ?? 0);
  expect(areaLines(notice).filter((line) => line.includes(': ')).length + left).toBe(areas);
  expect(notice).toContain('Ask the user');
});

describe('its commands', () => {
  const verbs = (notice: string) => commandsIn(notice).map((command) => /\.m?js'? (\w+)/.exec(command)?.[1]);

  function teammate() {
    return Project.installed('--shared').clone().withGraphs();
  }

  test.each([[[]], [['--shared']]])(
    'run as printed, the free one first, then plan and apply: install %j',
    (flags) => {
      const project = Project.create();
      project.cli(['install', ...flags]);
      const notice = project.change('api/c.ts').claudeSees();
      expect(verbs(notice)).toEqual(['sync', 'plan', 'apply', 'repair', 'check']);
      const [sync, plan, , repair, check] = commandsIn(notice);
      for (const command of [plan, repair, sync, check]) {
        expect(project.shell(command, { cwd: 'web' }), command).toMatchObject({ code: 0, stderr: '' });
      }
      expect(project.claudeSees()).toBe('');
    },
  );

  test.each(['.', '-x'])(
    "name the area %s from another area's folder, as do those that they print",
    (area) => {
      const project = Project.create({ '-x/x.ts': '', '-x/y.ts': '' }).write({ 'api/.ua': null });
      const notice = noticeOf(buildGraph(project, area).change(`./${area}/new.ts`));
      const { stdout } = project.shell(commandsIn(notice)[1], { cwd: 'web' });
      expect(project.exists(`${area}/.ua/drift/orders`)).toBe(true);
      const applied = project.shell(/Then run: (.*)/.exec(stdout)![1], { cwd: 'web' });
      expect(applied.stdout).toContain('new.ts');
    },
  );

  test('say where the plugin would go wrong: below the root, and in a linked worktree', () => {
    const project = Project.create().change('api/a.ts');
    const [below, redirect] = [`its path from ${project.root}`, 'UNDERSTAND_NO_WORKTREE_REDIRECT=1'];
    const caveats = (notice: string) => [below, redirect].filter((text) => notice.includes(text));
    const input = JSON.stringify({ cwd: project.path('web') });
    expect(caveats(noticeOf(project))).toEqual([]);
    expect(caveats(project.cli(['notice'], { input }).stdout)).toEqual([below]);
    const linked = project.worktree().withGraphs().change('api/b.ts', 'export function other() {}\n');
    expect(caveats(noticeOf(linked))).toEqual([redirect]);
  });

  test.runIf(onPosix)('run where PATH has no Node', () => {
    const project = Project.create().change('api/a.ts');
    const env = { PATH: pathWith('git') };
    const check = commandsIn(project.cli(['notice'], { env }).stdout).at(-1)!;
    expect(project.shell(check, { env }).stdout).toContain('1 changed');
  });

  test('include one that asks the graph', () => {
    const project = Project.create().change('api/a.ts');
    const [, find] = /You can ask the graph.*?: (.*) <words>/.exec(noticeOf(project))!;
    expect(project.shell(`${find} changed`).stdout).toContain('a.ts');
  });

  test.runIf(onPosix)("keep our own way where a long path leaves no room for the plugin's", () => {
    const folder = tempFolder();
    const script = path.join(folder, `${'c'.repeat(230 - folder.length)}.js`);
    fs.symlinkSync(CLI, script);
    const project = Project.create().change('api/a.ts');
    const { stdout } = project.run(process.execPath, [script, 'notice']);
    expect(verbs(stdout)).toEqual(['sync', 'plan', 'apply', 'check']);
  });

  test('are sync alone where no change needs a model', () => {
    const project = Project.create();
    const notice = noticeOf(project.change('api/a.ts', `// A comment.\n${project.read('api/a.ts')}`));
    expect([verbs(notice), notice.includes('/understand')]).toEqual([['sync', 'check'], false]);
    expect(project.shell(commandsIn(notice)[0], { cwd: 'web' })).toMatchObject({ code: 0, stderr: '' });
    expect(noticeOf(project)).toBe('');
  });

  test('warn of the plugin only where it would miss a file', () => {
    const project = Project.create().write({ 'api/.ua': null, 'web/.ua': null });
    expect(noticeOf(buildGraph(project).change('api/a.ts'))).toContain('with the plugin: ');
    expect(noticeOf(project.write({ 'api/b.ts': 'uncommitted' }))).toContain('can miss some of these files');
  });

  test('leave them out where only the detector is at hand, until the package is installed', () => {
    const clone = teammate().change('api/c.ts');
    expect(verbs(clone.claudeSees())).toEqual(['repair', 'check']);
    expect(clone.claudeSees()).toContain('can miss some of these files');
    expect(verbs(clone.write({ 'node_modules/ua-drift/dist/cli.js': '' }).claudeSees())).toContain('plan');
  });

  test('offer no refresh where a repair is all that is needed', () => {
    const project = damage(Project.create());
    project.editJson('api/.ua/knowledge-graph.json', ({ nodes }) => {
      nodes.find(({ id }) => id === 'file:a.ts').summary = 'Analysed again.';
    });
    const notice = noticeOf(project);
    expect(areaLines(notice)).toEqual(['  - api: damaged; the last refresh lost 1 edge']);
    expect([verbs(notice), notice.includes('/understand')]).toEqual([['repair', 'check'], false]);
  });

  test("repair damage with the team's detector, and no deleted marker hides it", () => {
    const clone = damage(teammate());
    clone.claudeSees();
    const notice = clone.write({ 'api/.ua/STALE.json': null }).claudeSees();
    expect(notice).toContain('the last refresh skipped 1 file and lost 1 edge');
    expect(clone.shell(commandsIn(notice)[0]).code).toBe(0);
    expect(clone.json('api/.ua/knowledge-graph.json').edges).toContainEqual(
      edge('file:b.ts', 'file:a.ts', 'calls'),
    );
    expect(clone.claudeSees()).not.toContain('skipped');
  });
});

describe('--after-tool', () => {
  const after = (project: Project, command: string, fields = {}) =>
    project.claudeSees('PostToolUse', { tool_name: 'Bash', tool_input: { command }, ...fields });

  test.each([[[]], [['--shared']]])('speaks only when another area has gone stale: install %j', (flags) => {
    const project = Project.installed('--after-tool', ...flags).change('api/a.ts');
    project.claudeSees();
    expect(after(project.change('api/b.ts'), 'git commit -m x')).toBe('');
    expect(after(project.change('web/page.ts'), 'git status')).toBe('');
    expect(JSON.parse(after(project, 'git pull'))).toEqual({
      hookSpecificOutput: {
        hookEventName: 'PostToolUse',
        additionalContext: expect.stringContaining('web: 1 changed'),
      },
    });
    expect(after(project, 'git pull')).toBe('');
    expect(after(project, 'git pull', { session_id: 'two' })).toContain('web: 1 changed');

    buildGraph(project, 'web').change('web/page.ts', 'again');
    expect(after(project, 'git commit')).toContain('web: 1 changed');
  });

  test('follows the agent into a linked worktree, but not into another repository', () => {
    const project = Project.installed('--after-tool');
    const [linked, other] = [project.worktree().withGraphs(), Project.create()].map((each) =>
      each.change('api/a.ts'),
    );
    expect(after(project, 'git commit', { cwd: other.root })).toBe('');
    expect(after(project, 'git commit', { cwd: linked.root })).toContain('api: 1 changed');
  });

  test.each(['', 'garbage', '[]', '{"tool_input":7}'])('says nothing to the input %j', (input) => {
    const project = Project.create().change('api/a.ts');
    expect(project.cli(['notice', '--after-tool'], { input })).toEqual({ code: 0, stdout: '', stderr: '' });
  });

  test.each([
    ['git add -A && git commit -m "a; b"', true],
    ['cd api; /usr/bin/git -C "my repo" -c a.b=c --no-pager merge x', true],
    ['git \\\n  pull --rebase', true],
    ['git `\r\n  pull', true],
    ['(git cherry-pick a)', true],
    ['git rebase main', true],
    ['git switch main', true],
    ['git checkout main && git log -- file', true],
    ['git checkout -- file', false],
    ['git merge-base a b', false],
    ['git log --grep commit', false],
    ['legit commit', false],
  ])('whether %j moves HEAD: %s', (command, expected) => {
    expect(movesHead(command)).toBe(expected);
  });
});
