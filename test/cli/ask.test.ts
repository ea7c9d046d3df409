import { expect, test } from 'vitest';
import { JOBS, project, STORE } from '../ask/support';

test('find, show and impact answer from any folder, as text and as JSON', () => {
  const repo = project({ 'api/store.ts': STORE }, ['api']).write({ 'api/jobs.ts': JOBS });
  const run = (...args: string[]) => repo.cli(args, { cwd: 'api' });
  expect(run('show', 'store.ts:2').stdout).toMatch(
    /^function erase api\/store\.ts:1\n.*Callers \(2\)\n {2}purge api\/jobs\.ts:4\n/s,
  );
  expect(run('impact', 'erase', '--hops', '1').stdout).toContain('  purge api/jobs.ts:4 calls erase\n');
  expect(JSON.parse(run('find', 'purge', '--json').stdout)).toMatchObject({
    schema: 1,
    results: [{ area: 'api', id: 'function:jobs.ts:purge', name: 'purge', path: 'jobs.ts', trust: 'none' }],
  });
  expect(run('show', 'erace')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/nearest names\n {2}function erase/),
  });
  expect(repo.exists('api/.ua/STALE.json') || repo.exists('api/.ua/drift')).toBe(false);
});
