import os from 'node:os';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { AGENT_IDS } from '../../src/agents/agents';
import { buildGraph } from '../support/graph';
import { CLI } from '../support/repo';
import { onPosix, Project } from './project';

const LEGACY = {
  'scripts/hooks/ua-stale-check.mjs': 'console.log("theirs");\n',
  'scripts/hooks/ua-session-notice.sh': '#!/bin/sh\necho "[understand-anything] theirs"\n',
  '.claude/settings.json': JSON.stringify({
    hooks: {
      SessionStart: [
        {
          hooks: [
            { type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR"/scripts/hooks/ua-session-notice.sh' },
          ],
        },
      ],
    },
  }),
};

describe('install --shared', () => {
  test.each(['true', 'false'])(
    'is committed executable and checked out with LF: core.fileMode %s',
    (fileMode) => {
      const project = Project.create();
      if (onPosix) project.git('config', 'core.fileMode', fileMode);
      expect(project.install('--shared')).toContain('whatever the checked-out branch holds');
      const entries = project.commit().git('ls-tree', '-r', 'HEAD', 'scripts/hooks').split('\n');
      expect(entries.filter((entry) => !entry.startsWith('100755'))).toEqual([
        expect.stringContaining('.gitattributes'),
      ]);
      expect(project.run('git', ['config', 'core.hooksPath']).code).toBe(1);

      project.write({ scripts: null }).git('-c', 'core.autocrlf=true', 'checkout', '--', '.');
      for (const file of [...entries.map((entry) => entry.split('\t')[1]), '.claude/settings.json']) {
        for (const text of ['\r', os.tmpdir(), path.dirname(CLI), process.execPath]) {
          expect(project.read(file).includes(text), `${file} holds ${text}`).toBe(false);
        }
      }
    },
  );

  test("replaces a team's own scripts only with a yes, and leaves one check and one notice", () => {
    const call = '#!/bin/sh\nnode scripts/hooks/ua-stale-check.mjs "$@"\n';
    const project = Project.create(LEGACY).script('scripts/hooks/post-checkout', call).commit();
    const before = project.withHooksPath('scripts/hooks').picture();
    expect(project.cli(['install', '--shared'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--yes'),
    });
    expect(project.picture()).toEqual(before);

    project.install('--shared', '--yes');
    project.uninstall();
    expect(project.picture()).toEqual(before);

    project.install('--shared', '--yes');
    expect(project.change('api/a.ts').hooked('switch -c other')).toEqual(['api: 1 changed']);
    expect(project.claudeSees().match(/\[understand-anything\].*/g)).toEqual([
      expect.stringContaining('out of date'),
    ]);
  });

  test("does not switch on the lines of a team's hook that did not run before", () => {
    const project = Project.create().script('scripts/hooks/post-commit', '#!/bin/sh\necho ran >.git/log\n');
    project.install('--shared');
    expect([project.editAndCommit(), project.exists('.git/log')]).toEqual([['api: 1 changed'], false]);
  });

  test("says so if git ignores one of the team's files", () => {
    const project = Project.create({ '.gitignore': '.ua/\n.claude/\n' });
    expect(project.install('--shared')).toContain('.gitignore ignores .claude/settings.json');
  });

  test.each([{}, { '.understandignore': '*.snap\r\n' }])(
    'is no drift where the root is an area: %j',
    (files) => {
      const origin = buildGraph(Project.create({ '.gitignore': '', ...files })).commit();
      const before = origin.head();
      origin.install('--shared', '--agents', AGENT_IDS.join());
      expect(origin.check('.').state).toBe('fresh');
      expect(origin.commit().clone().check('.').state).toBe('fresh');
      expect(origin.write({ 'scripts/hooks/pre-push': 'true\n' }).check('.').files.added).toEqual([
        'scripts/hooks/pre-push',
      ]);
      origin.write({ 'scripts/hooks/pre-push': null }).uninstall();
      expect(origin.git('diff', before)).toBe('');
    },
  );

  test("is no drift where it adds to the user's files, and names those", () => {
    const files = { '.claude/settings.json': '{ "model": "x" }', 'web/.husky/post-merge': 'true\n' };
    const project = Project.create(files);
    buildGraph(project, '.', { files: Object.keys(files) });
    buildGraph(project, 'web', { files: ['page.ts', '.husky/post-merge'] });
    project.write({ 'web/.husky/_/h': '', 'web/.husky/_/.gitignore': '*' });
    const output = project.withHooksPath('web/.husky/_').install('--shared');
    expect(output).toContain('The graph of web now leaves out web/.husky/post-merge,');
    expect(output).toContain(
      'The graph of . now leaves out web/.husky/post-merge and .claude/settings.json,',
    );
    expect(project.checkAll().map(({ state }) => state)).toEqual(['fresh', 'fresh', 'fresh']);

    const rules = project.read('.understandignore').replace('/.claude/settings.json\n', '');
    expect(project.write({ '.understandignore': rules }).install('--shared')).toMatch(/^Nothing to change/);
    expect(project.check('.').files.modified).toEqual(['.claude/settings.json']);
  });

  test("an uninstall leaves the team's hooks that a pull has put in the place of the clone's own", () => {
    const origin = Project.create().husky();
    const clone = origin.clone().husky();
    clone.install();
    origin.install('--shared');
    origin.commit();
    clone.git('pull');
    clone.uninstall();
    expect(clone.status()).toBe('');
  });

  test("an uninstall says so if it removes the team's files, and git tracks them", () => {
    const project = Project.create();
    const warns = () => project.cli(['uninstall', '--dry-run']).stdout.includes('uninstall for everyone');
    project.git('config', 'core.fileMode', 'true');
    project.install('--shared');
    expect(warns()).toBe(false);
    project.commit();
    expect(warns()).toBe(true);
  });

  test("a teammate's uninstall leaves the team's files, unless it is --shared", () => {
    const clone = Project.installed('--shared').clone();
    const before = clone.picture();
    clone.shell(
      'node scripts/hooks/ua-stale-check.mjs install && node scripts/hooks/ua-stale-check.mjs uninstall',
    );
    expect(clone.picture()).toEqual(before);
    clone.uninstall('--shared');
    expect(clone.commit().git('diff', '--name-only', 'HEAD~2')).toBe('');
  });
});
