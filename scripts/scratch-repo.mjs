import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const AUTHOR = { name: 'Graph Drift', email: 'graph-drift@example.invalid' };

/** A generated repository, on which the user's git identity, hooks, signing and ignore rules have no effect. */
export class ScratchRepo {
  constructor(root) {
    this.root = root;
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
    const emptyHome = this.path('.git/no-home');
    this.env = {
      ...Object.fromEntries(inherited),
      HOME: emptyHome,
      XDG_CONFIG_HOME: emptyHome,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_AUTHOR_NAME: AUTHOR.name,
      GIT_AUTHOR_EMAIL: AUTHOR.email,
      GIT_COMMITTER_NAME: AUTHOR.name,
      GIT_COMMITTER_EMAIL: AUTHOR.email,
    };
  }

  init() {
    fs.mkdirSync(this.root, { recursive: true });
    this.git('init', '--quiet', '--initial-branch=main');
    return this;
  }

  path(file) {
    return path.join(this.root, file);
  }

  write(file, text) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), text);
  }

  git(...args) {
    const options = { cwd: this.root, env: this.env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity };
    return execFileSync('git', ['-c', 'gc.auto=0', ...args], options).trim();
  }

  commit(message) {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--message', message);
  }
}
