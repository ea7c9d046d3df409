import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { waysToRefresh } from '../../src/worker/ways';
import { syncArea } from '../../src/update/sync';
import { freshRepo, STORE } from '../support/sample';
import { COSMETIC, NEW_FILE, STRUCTURAL } from './support/fixtures';

const PLUGIN = 'Refresh with Understand-Anything';
const REBUILDS = ['Rebuild', 'Rebuild without the plugin'];
const many = Object.fromEntries([1, 2, 3, 4, 5].map((index) => [`src/new${index}.ts`, NEW_FILE + index]));

// A star marks the recommended way.
test.each([
  ['no change', {}, REBUILDS],
  ['an unreadable store', { [STORE]: '{' }, REBUILDS],
  ['a cosmetic edit', { 'src/db.ts': COSMETIC }, ['*Update without tokens', PLUGIN, ...REBUILDS]],
  ['a structural edit', { 'src/db.ts': STRUCTURAL }, ['*Re-analyse 1 file', PLUGIN, ...REBUILDS]],
  [
    'a new and a deleted file',
    { 'src/new.ts': NEW_FILE, 'src/log.ts': null },
    ['Update without tokens', '*Re-analyse 1 file', PLUGIN, ...REBUILDS],
  ],
  ['more than half of the files', many, ['Re-analyse 5 files', PLUGIN, '*Rebuild', REBUILDS[1]]],
])('the ways to refresh after %s', async (_, files, expected) => {
  const repo = freshRepo().write(files).commit();
  const { ways } = await waysToRefresh(areaAt(repo.root, '.'), 'builtin');
  expect(ways.map(({ title, recommended }) => (recommended ? `*${title}` : title))).toEqual(expected);
  const tokens = ways.map(({ cost }) => cost.inputTokens);
  expect(tokens).toEqual(tokens.toSorted((a, b) => a - b));
});

test.each([
  ['a broken store', { [STORE]: '{' }, { id: 'undo', recommended: false }],
  ['an interrupted save', { '.ua/drift/journal.json': '{}' }, { id: 'repair', recommended: true }],
])('%s has a free way out, ahead of the rebuilds', async (_, files, expected) => {
  const repo = freshRepo().write({ 'src/db.ts': COSMETIC });
  const area = areaAt(repo.root, '.');
  await syncArea(area);
  repo.write(files);
  const { ways } = await waysToRefresh(area, 'builtin');
  expect(ways).toMatchObject([expected, { id: 'pluginFull' }, { id: 'agentFull' }]);
});

test('each way says what it leaves stale', async () => {
  const repo = freshRepo().write({ 'src/db.ts': COSMETIC }).commit().write({ 'src/new.ts': NEW_FILE });
  const { ways } = await waysToRefresh(areaAt(repo.root, '.'), 'builtin');
  const outcomes = Object.fromEntries(ways.map(({ id, outcome }) => [id, outcome]));
  expect(outcomes.sync).toBe('Settles 1 change. Leaves 1 file stale: src/new.ts.');
  expect(outcomes.plugin).toBe('Will miss 1 file (new).');
  expect(outcomes.agent).toMatch(/Leaves nothing stale/);
});
