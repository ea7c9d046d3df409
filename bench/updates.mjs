// The jobs that change a graph, and the area that they work on.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from '../scripts/project.mjs';
import { modulePath } from './module.mjs';

const script = (name) => path.join(import.meta.dirname, 'processes', `${name}.cjs`);

/** Makes the repository's one area fresh, with all of its facts. */
export function freshen(repo) {
  const options = { cwd: repo.root, env: repo.env, maxBuffer: Infinity };
  execFileSync(process.execPath, [CLI, 'sync', repo.areas[0], '--all'], options);
  return repo;
}

export const rewrite = (repo) => ({
  repo,
  args: [script('rewrite'), repo.areas[0]],
  verify: (stdout) => assert.equal(stdout, ''),
});

export const syncComment = (repo) => ({
  repo,
  args: [CLI, 'sync', repo.areas[0]],
  prepare: () => append(repo, `// Seen at ${Date.now()}.`),
  verify: (stdout) => assert.match(stdout, / {2}fresh/),
});

export const refreshFunction = (repo) => ({
  repo,
  args: [CLI, 'refresh', repo.areas[0], '--with', 'agent', '--yes', '--command', agentCommand()],
  prepare: () => append(repo, `export function added${Date.now()}(): number {\n  return 1;\n}`),
  verify: (stdout) => assert.match(stdout, / {2}fresh/),
});

export const firstBuild = (repo) => ({
  repo,
  args: [CLI, 'build', repo.areas[0], '--no-agent'],
  prepare() {
    for (const folder of [`${repo.areas[0]}/.ua`, '.git/ua-drift'])
      fs.rmSync(repo.path(folder), { recursive: true, force: true });
    repo.dropCache();
  },
  verify: (stdout) => assert.match(stdout, / {2}fresh/),
});

function agentCommand() {
  return [process.execPath, script('agent')].map((word) => JSON.stringify(word)).join(' ');
}

/** To a module that four others import. */
function append(repo, line) {
  fs.appendFileSync(repo.path(`${repo.areas[0]}/${modulePath(100)}`), `${line}\n`);
}
