// The scenarios for `show` and the MCP server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { CLI, inProject } from '../scripts/project.mjs';
import { withoutCache } from './jobs.mjs';
import { modulePath } from './module.mjs';
import { describe, memoryRow, ratioRow, statedMemoryRow, whole } from './rows.mjs';

const SMALL = { areas: 3, files: 1000 };
const LARGE = { areas: 1, files: 10_000 };

const targetIn = (repo) => `${repo.areas[0]}/${modulePath(0)}:loadAccount0`;

const show = (repo) => ({
  repo,
  args: [CLI, 'show', targetIn(repo), '--json'],
  verify: (stdout) => assert.equal(JSON.parse(stdout).results[0].name, 'loadAccount0'),
});

/** The running server is no job, since its answers are timed from inside its client. */
export function measureServer({ root, env }, target) {
  const args = [inProject('bench', 'processes', 'ask-server.mjs'), CLI, target];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: root, env }));
}

export function askSmall(repoOf) {
  const repo = repoOf(SMALL);
  const { ms, nodeMs } = measureServer(repo, targetIn(repo));
  return [ratioRow(`\`graph_show\`, ${describe(SMALL)}`, 'ms', ms, ["Node's start-up", nodeMs], 1)];
}

export function askLarge(repoOf, measure) {
  const repo = repoOf(LARGE);
  const edited = { ...show(repo), prepare: () => repo.commitChanges() };
  const [cold, repeat, afterEdits] = measure([withoutCache(show(repo)), show(repo), edited], 1);
  const name = (work, { ms }) => `${work} (${whole(ms)} ms), ${describe(LARGE)}`;
  const server = measureServer(repo, targetIn(repo));
  return [
    statedMemoryRow(name('`show` with no cache', cold), cold),
    memoryRow(name('repeat `show`', repeat), repeat),
    memoryRow(name(`\`show\` after ${repo.changed.length} edits`, afterEdits), afterEdits),
    memoryRow(name('the server', server), server),
  ];
}
