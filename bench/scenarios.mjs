// The targets. A scenario takes `repoOf(size)` and `measure(jobs)`, and returns rows of the table.
import { askLarge, askSmall } from './asking.mjs';
import { check, floor, hook, notice, parseBothVersions, plain, withoutCache } from './jobs.mjs';
import { describe, memoryRow, NO_TARGET, ratioRow, statedMemoryRow } from './rows.mjs';
import { firstBuild, freshen, refreshFunction, rewrite, syncComment } from './updates.mjs';

const SMALL = { areas: 3, files: 1000 };
const LARGE = { areas: 10, files: 50_000 };
const MANY_AREAS = { areas: 200, files: 10_000 };
const ONE_AREA = { areas: 1, files: 10_000 };

const CHECK = { name: 'repeat `check --json`', job: check };
const NOTICE = { name: '`notice`', job: notice };
const HOOK = { name: '`hook` after a commit', job: hook };
const COLD_CHECK = { name: '`check --json` with no cache', job: (repo) => withoutCache(check(repo)) };
const COLD_HOOK = { name: '`hook` with no cache', job: (repo) => withoutCache(hook(repo)) };
const SYNC = { name: '`sync` of one comment', job: syncComment };
const REFRESH = { name: '`refresh` of one new function', job: refreshFunction };

const against =
  (baselineJob, limit, { name, job }, size) =>
  (repoOf, measure) => {
    const repo = repoOf(size);
    const [ours, baseline] = measure([job(repo), baselineJob(repo)]);
    const work = `${name}, ${describe(size)}`;
    const time = ratioRow(work, 'ms', ours.ms, [baselineJob.name, baseline.ms], limit);
    return size === LARGE ? [time, memoryRow(work, ours)] : [time];
  };

const peakMemory =
  ({ name, job }, size) =>
  (repoOf, measure) => {
    const [ours] = measure([job(repoOf(size))], 1);
    return [memoryRow(`${name}, ${describe(size)}`, ours)];
  };

const tenTimes = (size, tenth) => (repoOf, measure) =>
  [CHECK, COLD_HOOK].flatMap(({ name, job }) => {
    const [large, small] = measure([job(repoOf(size)), job(repoOf(tenth))]);
    const work = `${name}, ${describe(size)}`;
    return [
      ratioRow(work, 'ms', large.ms, [describe(tenth), small.ms], 10),
      ratioRow(`${work}: peak memory`, 'MB', large.mb, [describe(tenth), small.mb], 10),
    ];
  });

function levels(repoOf, measure) {
  const repo = repoOf({ ...SMALL, changed: 1000 });
  const [ours, parsing] = measure([COLD_CHECK.job(repo), parseBothVersions(repo)]);
  const [few] = measure([COLD_CHECK.job(repoOf(SMALL))], 1);
  const work = `${COLD_CHECK.name}, 1,000 changed files`;
  return [
    ratioRow(work, 'ms', ours.ms, ['parsing both versions', parsing.ms], 2),
    // With a process per file, this would be near 50 ×.
    ratioRow(`${work}: git`, 'processes', ours.gitProcesses, ['20 changed files', few.gitProcesses], 2),
  ];
}

/** At a tenth of the size too, which shows how the work beyond the floor grows. */
const update =
  ({ name, job }, limit) =>
  (repoOf, measure) =>
    [{ ...ONE_AREA, files: ONE_AREA.files / 10 }, ONE_AREA].flatMap((size) => {
      const repo = freshen(repoOf(size));
      const [ours, baseline] = measure([job(repo), rewrite(repo)]);
      const work = `${name}, ${describe(size)}`;
      const time = ratioRow(work, 'ms', ours.ms, ['rewriting', baseline.ms], limit);
      return size === ONE_AREA ? [time, statedMemoryRow(work, ours)] : [{ ...time, ...NO_TARGET }];
    });

function build(repoOf, measure) {
  const sizes = [5000, 500].map((files) => ({ areas: 1, files, changed: 2 }));
  const [large, small] = measure(sizes.map(repoOf).map(firstBuild), 1);
  const work = `first \`build --no-agent\`, ${describe(sizes[0])}`;
  return [ratioRow(work, 'ms', large.ms, [describe(sizes[1]), small.ms], 10), statedMemoryRow(work, large)];
}

export const SCENARIOS = {
  'check-1k': against(floor, 1.8, CHECK, SMALL),
  'notice-1k': against(floor, 1.8, NOTICE, SMALL),
  'hook-1k': against(floor, 1.8, HOOK, SMALL),
  'check-50k': against(floor, 2.5, CHECK, LARGE),
  'notice-50k': against(floor, 2.5, NOTICE, LARGE),
  'hook-50k': against(floor, 2.5, HOOK, LARGE),
  'cold-50k': against(plain, 1.3, COLD_HOOK, LARGE),
  'memory-50k': peakMemory(COLD_CHECK, LARGE),
  sync: update(SYNC, 2.5),
  refresh: update(REFRESH, 3.5),
  build,
  files: tenTimes(LARGE, { ...LARGE, files: LARGE.files / 10 }),
  areas: tenTimes(MANY_AREAS, { areas: MANY_AREAS.areas / 10, files: MANY_AREAS.files / 10 }),
  levels,
  'ask-1k': askSmall,
  'ask-10k': askLarge,
};
