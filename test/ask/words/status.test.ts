import { expect, test } from 'vitest';
import { Library, readScope } from '../../../src/ask/library';
import { runTool } from '../../../src/ask/tools';
import { project, STORE } from '../support';

test('a graph that is cut off is not called free of drift', async () => {
  const repo = project({ 'store.ts': STORE });
  const status = () => runTool(new Library(), readScope(repo.root), 'graph_status', {});
  expect(await status()).toContain('- The saved graph is fresh\n');
  repo.write({ '.ua/knowledge-graph.json': '{\n  "nodes": [' });
  expect(await status()).toMatch(/- The saved graph could not be checked in full\n- .*is cut off/);
});
