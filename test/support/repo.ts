import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CLI = path.resolve(__dirname, '../../dist/cli.js');

export const sha256 = (text: string | Buffer) => createHash('sha256').update(text.toString()).digest('hex');

export const tempFolder = () => fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'repo-')));

/** A real git repository in a temporary folder. */
export class Repo {
  constructor(readonly root = tempFolder()) {}

  /** A repository with these files committed. Git ignores its data folders, unless `files` has a .gitignore. */
  static with(files: Record<string, string | Buffer>) {
    const repo = new Repo();
    repo.git('init', '-q');
    repo.write({ '.gitignore': '.ua/\n', ...files }).commit();
    return repo;
  }

  path(file = '') {
    return path.join(this.root, file);
  }

  /** Writes each file, or removes it where the value is null. */
  write(files: Record<string, string | Buffer | null>) {
    for (const [file, content] of Object.entries(files)) {
      if (content === null) {
        fs.rmSync(this.path(file), { recursive: true });
      } else {
        fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
        fs.writeFileSync(this.path(file), content);
      }
    }
    return this;
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file: string) {
    return fs.existsSync(this.path(file));
  }

  json(file: string) {
    return JSON.parse(this.read(file));
  }

  writeJson(file: string, value: unknown) {
    return this.write({ [file]: `${JSON.stringify(value, null, 2)}\n` });
  }

  /** Changes a JSON file in place. */
  editJson(file: string, edit: (value) => void) {
    const value = this.json(file);
    edit(value);
    return this.writeJson(file, value);
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  head() {
    return this.git('rev-parse', 'HEAD');
  }

  commit(message = 'Change') {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this;
  }

  /** Runs the built CLI. */
  cli(args: string[], { cwd = '', env = {}, input = '', node = [] as string[] } = {}) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [...node, CLI, ...args], {
      cwd: this.path(cwd),
      env: { ...process.env, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    return { code: status, stdout, stderr };
  }

  /** The areas of `check --json`. */
  checkAll(...args: string[]) {
    const { stdout, stderr } = this.cli(['check', '--json', ...args]);
    if (!stdout) throw new Error(stderr);
    return JSON.parse(stdout).areas;
  }

  /** The first area of `check --json`. */
  check(...args: string[]) {
    return this.checkAll(...args)[0];
  }
}
