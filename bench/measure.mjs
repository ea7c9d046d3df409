import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const USAGE = path.join(import.meta.dirname, 'processes', 'usage.cjs');

/**
 * Runs the jobs in turns, so that a busy moment costs each of them alike. Returns for each its median
 * time in `ms`, and from one more run, which is not timed, its peak memory in `mb` and its `gitProcesses`.
 */
export function measure(jobs, turns) {
  for (const job of jobs) run(job);
  const rounds = Array.from({ length: turns }, () => jobs.map((job) => run(job)));
  return jobs.map((job, index) => ({ ms: median(rounds.map((times) => times[index])), ...observe(job) }));
}

function run({ repo, args, prepare, verify }, { nodeFlags = [], env = {} } = {}) {
  prepare?.();
  const options = { cwd: repo.root, env: { ...repo.env, ...env }, encoding: 'utf8', maxBuffer: Infinity };
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [...nodeFlags, ...args], options);
  const ms = performance.now() - start;
  try {
    if (status !== 0) throw error ?? new Error(`exit code ${status}`);
    verify(stdout);
  } catch (cause) {
    throw new Error(`node ${args.join(' ')} went wrong in ${repo.root}\n${stderr}`, { cause });
  }
  return ms;
}

function observe(job) {
  const [usage, trace] = ['usage', 'trace'].map((name) => job.repo.path(`.git/${name}`));
  fs.writeFileSync(trace, '');
  run(job, { nodeFlags: ['--require', USAGE], env: { USAGE_FILE: usage, GIT_TRACE: trace } });
  return {
    mb: JSON.parse(fs.readFileSync(usage, 'utf8')).mb,
    gitProcesses: fs.readFileSync(trace, 'utf8').split('trace: built-in: git ').length - 1,
  };
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
