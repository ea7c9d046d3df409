// What is timed. A job is one Node process in a repository: `prepare` runs before the clock starts, and
// `verify` after it stops, so that a quick wrong answer ends the benchmark.
import assert from 'node:assert/strict';
import path from 'node:path';
import { CLI, inProject } from '../scripts/project.mjs';

const script = (name) => path.join(import.meta.dirname, 'processes', `${name}.cjs`);
const modifiedIn = (areas) => areas.reduce((sum, { counts }) => sum + counts.modified, 0);

export const floor = (repo) => ({
  repo,
  args: [script('floor')],
  verify: (stdout) => assert.equal(stdout, ''),
});

export const plain = (repo) => ({
  repo,
  args: [script('plain'), ...repo.areas],
  verify: (stdout) => assert.equal(Number(stdout), repo.changed.length),
});

export const parseBothVersions = (repo) => ({
  repo,
  args: [script('parse'), inProject('dist', 'grammars'), repo.exportVersions()],
  verify: (stdout) => assert.equal(Number(stdout), 2 * repo.changed.length),
});

export const check = (repo) => ({
  repo,
  args: [CLI, 'check', '--json'],
  verify(stdout) {
    const { areas } = JSON.parse(stdout);
    assert.equal(areas.filter(({ reason }) => reason === null).length, repo.areas.length);
    assert.equal(modifiedIn(areas), repo.changed.length);
    assert.equal(
      areas.flatMap(({ changes }) => changes).filter(({ level }) => level === 'STRUCTURAL').length,
      repo.changed.filter(({ index }) => index % 2).length,
    );
  },
});

export const notice = (repo) => ({
  repo,
  args: [CLI, 'notice'],
  verify: (stdout) => assert.match(stdout, /out of date/),
});

export const hook = (repo) => ({
  repo,
  args: [CLI, 'hook', 'post-commit'],
  prepare: () => repo.commitChanges(),
  verify(stdout) {
    const head = repo.git('rev-parse', 'HEAD');
    // On a slow machine the hook reaches its time limit. That is a missed target, and no wrong answer.
    const isLate = ({ area }) => stdout.includes(`${area}: unknown (The check ran out of time`);
    assert.equal(
      modifiedIn(repo.markers().filter(({ headCommit }) => headCommit === head)),
      repo.changed.filter((module) => !isLate(module)).length,
    );
  },
});

export const withoutCache = (job) => ({
  ...job,
  prepare() {
    job.prepare?.();
    job.repo.dropCache();
  },
});
