import fs from 'node:fs';
import path from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';
import spawn from 'cross-spawn';
import glob from 'fast-glob';
import { beforeAll, describe, expect, test } from 'vitest';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { inProject, ROOT } from '../../scripts/project.mjs';

/** Packing rebuilds dist/, which the other tests are running, so it happens in a copy. */
const project = tempFolder();
const prefix = tempFolder();
const installed = path.join(prefix, 'node_modules', 'ua-drift');

function npm(args: string[], cwd: string) {
  // The tests' PATH may have lost npm's folder. The settings of the npm that runs them do not apply here.
  const [program, ...first] = process.env.npm_execpath
    ? [process.execPath, process.env.npm_execpath]
    : ['npm'];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/i.test(name)));
  const flags = ['--offline', '--no-audit', '--no-update-notifier'];
  const { status, stderr } = spawn.sync(program, [...first, ...args, ...flags], {
    cwd,
    env,
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
}

beforeAll(() => {
  const ignore = ['.git', '.vscode-test', 'dist', 'node_modules', '*.tgz', '*.vsix'];
  for (const name of glob.sync('*', { cwd: ROOT, dot: true, onlyFiles: false, ignore })) {
    fs.cpSync(inProject(name), path.join(project, name), { recursive: true });
  }
  fs.symlinkSync(inProject('node_modules'), path.join(project, 'node_modules'), 'junction');
  new Repo(project).write({ 'dist/stale.js': '', 'dist/grammars/stale.wasm': '', 'scratch.txt': '' });
  npm(['pack'], project);
  npm(['install', '--prefix', prefix, ...glob.sync('*.tgz', { cwd: project, absolute: true })], prefix);
});

describe.each([
  ['the tarball', async () => glob.sync('**', { cwd: installed, dot: true })],
  ['the .vsix', () => listFiles({ cwd: project, packageManager: PackageManager.None })],
])('%s', (_, filesOf) => {
  test('holds the bundles, the grammars, the licence and the notices', async () => {
    const files = await filesOf();
    expect(files).toEqual(
      expect.arrayContaining([
        'LICENSE',
        'dist/THIRD-PARTY-NOTICES.txt',
        'dist/cli.js',
        'dist/extension.js',
        'dist/grammars/dart.wasm',
        'dist/grammars/dart.queries',
        ...glob.sync('dist/**', { cwd: project }),
      ]),
    );
  });

  test('holds no sources, and nothing left over', async () => {
    const expected = /^(dist\/(?!.*stale\.)|media\/|docs\/.*\.md$|LICENSE$|README\.md$|package\.json$)/;
    expect((await filesOf()).filter((file) => !expected.test(file))).toEqual([]);
  });
});

test('the notices give the terms of direct, indirect and copied dependencies', () => {
  const sections = fs
    .readFileSync(path.join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')
    .split(/^={80}\n/m);
  for (const name of ['commander', 'picomatch', 'web-tree-sitter', 'tree-sitter-dart']) {
    const title = sections.findIndex((section) => section.startsWith(`${name} `));
    expect(sections[title + 1], name).toMatch(/Copyright/);
  }
});

test('the installed command parses with its own grammars', () => {
  const repo = buildGraph(
    Repo.with({
      'a.go': 'package a\n\nfunc Open() {}\n',
      'b.ts': 'export function open() {\n  return 1;\n}\n',
    }),
  ).write({
    'a.go': 'package a\n\nfunc Open() {}\n\nfunc Close() {}\n',
    'b.ts': 'export function open() {\n  return 2;\n}\n',
  });
  const command = path.join(prefix, 'node_modules', '.bin', 'ua-drift');
  const { stdout } = spawn.sync(command, ['check', '--json'], { cwd: repo.root, encoding: 'utf8' });
  expect(JSON.parse(stdout).areas[0].changes).toMatchObject([
    { path: 'a.go', level: 'STRUCTURAL', details: ['new function: Close'] },
    { path: 'b.ts', level: 'COSMETIC' },
  ]);
});
