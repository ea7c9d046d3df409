import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { reportOn } from '../../src/report/assess';
import { buildGraph } from '../support/graph';
import type { Repo } from '../support/repo';
import { FILES, freshRepo, STORE } from '../support/sample';
import { everydayStep, git, stealthyEdit, step } from '../support/steps';

const CACHE = '.git/ua-drift-cache';
/** The cache does not trust a file that was written a moment ago, and these tests are about those that it does. */
const settle = () => sleep(70);
const report = (repo: Repo, cache: boolean) =>
  reportOn(areaAt(repo.root, '.'), { cache, markers: cache ? 'write' : 'none' });

const otherStep = fc.constantFrom(
  git('stash', '-u'),
  git('stash', 'pop'),
  git('reset', '--hard', 'HEAD~1'),
  step('ignore src', (repo) => repo.write({ '.ua/.understandignore': 'src/' })),
  step('ignore lib', (repo) => repo.write({ '.ua/.understandignore': 'lib/' })),
  step('have git ignore lib', (repo) => repo.write({ '.gitignore': '.ua/\nlib/\n' })),
  step('swap the store', (repo) => buildGraph(repo)),
  step('thin out the store', (repo) => repo.editJson(STORE, (store) => delete store.files['src/db.ts'])),
  step('damage the cache', (repo) => {
    for (const name of fs.readdirSync(repo.path(CACHE))) {
      const bytes = fs.readFileSync(repo.path(`${CACHE}/${name}`));
      bytes[bytes.length >> 1] ^= 1;
      repo.write({ [`${CACHE}/${name}`]: bytes });
    }
  }),
);

test('a cached check equals one without a cache', async () => {
  const series = fc.array(fc.tuple(fc.oneof(everydayStep, stealthyEdit, otherStep), fc.boolean()), {
    minLength: 4,
    maxLength: 10,
  });
  await fc.assert(
    fc.asyncProperty(series, async (steps) => {
      const repo = freshRepo();
      repo.git('branch', 'other');
      // A whole second survives utimes exactly, so that a stealthy edit restores it.
      for (const file of Object.keys(FILES)) fs.utimesSync(repo.path(file), 1.7e9, 1.7e9);
      await settle();
      await report(repo, true);
      for (const [next, pause] of steps) {
        next.run(repo);
        if (pause) await settle();
        const uncached = await report(repo, false);
        expect(await report(repo, true)).toEqual(uncached);
      }
    }),
    { seed: 20_260_107, numRuns: Number(process.env.PROPERTY_RUNS ?? 15) },
  );
}, 600_000);

test('a repeat check opens only the file that changed', async () => {
  const repo = freshRepo();
  await settle();
  repo.check();
  const spy = `const fs = require('fs'); const open = fs.openSync; fs.openSync = (file, ...rest) => (console.error(file), open(file, ...rest));`;
  repo.write({ '.git/spy.cjs': spy, 'src/db.ts': 'x' });
  const { stderr } = repo.cli(['check', '--no-marker'], { node: ['--require', repo.path('.git/spy.cjs')] });
  const opened = stderr
    .split('\n')
    .filter((file) => file.startsWith(repo.root) && !/\.git\b|meta\.json/.test(file));
  expect(new Set(opened.map((file) => fs.realpathSync(file)))).toEqual(new Set([repo.path('src/db.ts')]));
});
