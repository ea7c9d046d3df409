import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import glob from 'fast-glob';
import { expect } from 'vitest';
import which from 'which';
import { diagnose } from '../../src/setup/doctor';
import { buildGraph } from '../support/graph';
import { CLI, Repo, sha256, tempFolder } from '../support/repo';
import { slimFile } from './slim-build';

export const DETECTOR = path.join(path.dirname(CLI), 'ua-stale-check.mjs');
export const onPosix = process.platform !== 'win32';

const HUSKY = path.resolve(__dirname, '../../node_modules/husky/bin.js');
/** Every project lies in a folder whose name needs quoting. */
const awkwardPath = () => path.join(tempFolder(), onPosix ? `it's a "$repo"` : "it's a $repo");

const templates = new Map<string, Project>();

/** A repository with the areas `api` and `web`, and what the tests of the hooks do in it. */
export class Project extends Repo {
  static create(files: Record<string, string> = {}) {
    return Project.copyOf(JSON.stringify(files), () => {
      const project = new Project().write({
        '.gitignore': '.ua/\n',
        'package.json': '{ "type": "module" }\n',
        'api/a.ts': 'export function a() {}\n',
        'api/b.ts': 'export function b() {}\n',
        'web/page.ts': 'export function page() {}\n',
        ...files,
      });
      project.git('init', '-q');
      return project.commit().withGraphs();
    });
  }

  /** A project after an install, with all that it wrote committed. */
  static installed(...flags: string[]) {
    return Project.copyOf(`install ${flags.join(' ')}`, () => {
      const project = Project.create();
      project.install(...flags);
      project.git('add', '-A');
      project.unhooked('commit -q --allow-empty -m Install');
      return project;
    });
  }

  /** Each kind of project is made once, and then copied. */
  static copyOf(kind: string, make: () => Project) {
    if (!templates.has(kind)) templates.set(kind, make());
    const copy = new Project(awkwardPath());
    fs.cpSync(templates.get(kind)!.root, copy.root, { recursive: true });
    copy.git('update-index', '-q', '--refresh');
    return copy;
  }

  withGraphs() {
    for (const area of ['api', 'web']) buildGraph(this, area);
    return this;
  }

  clone() {
    const clone = new Project(awkwardPath());
    this.git('clone', '-q', '.', clone.root);
    return clone;
  }

  worktree(branch = 'linked') {
    const linked = new Project(awkwardPath());
    this.git('worktree', 'add', '-q', '-b', branch, linked.root);
    return linked;
  }

  withHooksPath(value: string) {
    this.git('config', 'core.hooksPath', value);
    return this;
  }

  husky() {
    expect(this.run(process.execPath, [HUSKY])).toMatchObject({ code: 0, stdout: '' });
    return this;
  }

  install(...flags: string[]) {
    const { code, stdout, stderr } = this.run(process.execPath, [slimFile('cli.js'), 'install', ...flags]);
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    return stdout;
  }

  uninstall(...flags: string[]) {
    expect(this.cli(['uninstall', ...flags])).toMatchObject({ code: 0, stderr: '' });
  }

  run(program: string, args: string[], { env = {}, input = '', cwd = '' } = {}) {
    const options = { cwd: this.path(cwd), env: { ...process.env, GIT_EDITOR: 'true', ...env }, input };
    const { status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: 'utf8' });
    return { code: status, stdout, stderr };
  }

  shell(command: string, options = {}) {
    return this.run(which.sync('sh'), ['-c', command], options);
  }

  /** Runs git, which must succeed, and returns the lines that our hooks printed. */
  hooked(command: string, env = {}) {
    const { code, stderr } = this.run(which.sync('git'), command.split(' '), { env });
    expect(code, stderr).toBe(0);
    return stderr.match(/\b(api|web|docs|ua-drift): .*/g) ?? [];
  }

  editAndCommit() {
    return this.write({ 'api/a.ts': 'edited' }).hooked('commit -am Edit');
  }

  /** Puts a script in Node's place, and returns a function that takes the calls that it has had so far. */
  withoutNode() {
    const standIn = new Project(tempFolder()).write({ calls: '' });
    standIn.script('node', `#!/bin/sh\necho "\${PWD##*/} \${1##*/} $2 $3" >>"\${0%/*}/calls"\n`);
    const home = path.resolve(this.root, this.git('rev-parse', '--git-common-dir'), 'ua-drift');
    new Project(home).write({ 'node-path': `${standIn.path('node').replaceAll(path.sep, '/')}\n` });
    return () => {
      const calls = standIn.read('calls').split('\n').slice(0, -1);
      standIn.write({ calls: '' });
      return calls;
    };
  }

  /** Runs git with the hooks off. */
  unhooked(command: string) {
    return this.git('-c', 'core.hooksPath=none', ...command.split(' '));
  }

  /** Commits a change to a file, with the hooks off. */
  change(file: string, text = 'export function changed(x) {}\n') {
    this.write({ [file]: text });
    this.git('add', file);
    this.unhooked('commit -q -m Change');
    return this;
  }

  script(file: string, text: string, mode = 0o755) {
    this.write({ [file]: text });
    fs.chmodSync(this.path(file), mode);
    return this;
  }

  /** The drifted files in an area's marker; null if it has none. */
  marked(area = 'api') {
    const marker = `${area}/.ua/STALE.json`;
    return this.exists(marker) ? Object.values(this.json(marker).files).flat() : null;
  }

  status() {
    return this.git('status', '--porcelain', '-uall');
  }

  /** The commands that Claude Code would run at an event. */
  claudeCommands(event = 'SessionStart'): string[] {
    return ['.claude/settings.json', '.claude/settings.local.json']
      .flatMap((file) => (this.exists(file) ? (this.json(file).hooks?.[event] ?? []) : []))
      .flatMap((group) => group.hooks.map((hook) => hook.command));
  }

  /** What those commands print, run as Claude Code's reference describes. */
  claudeSees(event = 'SessionStart', fields = {}) {
    const input = JSON.stringify({ session_id: 'one', cwd: this.root, hook_event_name: event, ...fields });
    const env = { CLAUDE_PROJECT_DIR: this.root };
    const results = this.claudeCommands(event).map((command) =>
      this.shell(command, { env, input, cwd: '..' }),
    );
    expect(results.filter(({ code }) => code !== 0)).toEqual([]);
    return results.map(({ stdout }) => stdout).join('');
  }

  /** The doctor's problems, found in this process. */
  async findProblems() {
    return (await diagnose(this.root)).filter(({ level }) => level === 'problem');
  }

  /** The doctor's problems as it prints them, each with its fix. */
  problems(env = {}) {
    return this.cli(['doctor'], { env }).stdout.match(/^problem .*(\n .*)*/gm) ?? [];
  }

  /** The bytes and modes of all that an install could touch. */
  picture() {
    const patterns = ['**', '.git/{hooks,info,ua-drift}/**', '.git/config'];
    const files = patterns.flatMap((pattern) =>
      glob.sync(pattern, {
        cwd: this.root,
        dot: true,
        onlyFiles: false,
        followSymbolicLinks: false,
        ignore: pattern === '**' ? ['.git', '.git/**', '**/.ua/**'] : [],
      }),
    );
    return Object.fromEntries(
      files.map((file) => {
        const stats = fs.lstatSync(this.path(file));
        const content = stats.isFile() && stats.size < 5000 ? sha256(this.read(file)) : stats.isFile();
        return [file, `${stats.mode.toString(8)} ${content}`];
      }),
    );
  }
}

/** A PATH that holds only these programs. */
export function pathWith(...programs: string[]) {
  const folder = tempFolder();
  for (const name of programs) fs.symlinkSync(which.sync(name), path.join(folder, name));
  return folder;
}
