import { expect, test } from 'vitest';
import { locateAreas } from '../../src/area/locate';
import { sync } from '../../src/worker/mending';
import { COSMETIC } from '../editor/support/fixtures';
import { freshRepo } from '../support/sample';

test('a sync says that it took an edit in, and nothing when there was none', async () => {
  const repo = freshRepo().write({ 'src/db.ts': COSMETIC });
  const [area] = locateAreas(repo.root);
  expect((await sync({ area })).done).toBe('synced 1 cosmetic edit');
  expect((await sync({ area })).done).toBe('');
});
