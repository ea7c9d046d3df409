import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { waysToRefresh } from '../../src/worker/ways';
import type { Repo } from '../support/repo';
import { freshRepo } from '../support/sample';
import { COSMETIC, NEW_FILE, STRUCTURAL } from '../editor/support/fixtures';

const PLUGIN = 'Refresh with Understand-Anything';
const many = Object.fromEntries([1, 2, 3, 4, 5].map((index) => [`src/new${index}.ts`, NEW_FILE + index]));

/** The titles, the advised one first. Node stands in for the plugin's agent, and is not started. */
async function waysIn(repo: Repo, pluginCommand = 'node') {
  const { ways } = await waysToRefresh({ area: areaAt(repo.root, '.'), scanner: 'builtin', pluginCommand });
  return ways.map(({ title }) => title);
}

const REBUILDS = ['Rebuild', 'Rebuild with Understand-Anything'];
const STRUCTURE = 'Update the structure only';

test.each([
  ['no change', {}, ['Nothing to do']],
  ['a cosmetic edit', { 'src/db.ts': COSMETIC }, ['Update without tokens', PLUGIN]],
  ['a structural edit', { 'src/db.ts': STRUCTURAL }, ['Re-analyse 1 file', STRUCTURE, PLUGIN]],
  ['more than half of the files', many, ['Re-analyse 5 files, layers and tour', STRUCTURE]],
])('the ways to refresh after %s', async (_, files, expected) => {
  expect(await waysIn(freshRepo().write(files).commit())).toEqual([...expected, ...REBUILDS]);
});

test('the plugin is not offered where it is absent, or would miss every change', async () => {
  const repo = freshRepo().write({ 'src/db.ts': STRUCTURAL });
  expect(await waysIn(repo)).not.toContain(PLUGIN);
  repo.commit();
  expect(await waysIn(repo, '')).not.toContain(PLUGIN);
  expect(await waysIn(repo, 'no-such-agent')).not.toContain(PLUGIN);
});

test('a file with no fingerprint has the way that its reason names', async () => {
  const repo = freshRepo();
  repo.editJson('.ua/fingerprints.json', (store) => {
    delete store.files['src/db.ts'];
    store.gitCommitHash = '';
  });
  repo.editJson('.ua/meta.json', (meta) => (meta.gitCommitHash = ''));
  repo.editJson('.ua/knowledge-graph.json', (graph) => (graph.project.gitCommitHash = ''));
  expect(await waysIn(repo)).toEqual(['Remove the cause', STRUCTURE]);
});
