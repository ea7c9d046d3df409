import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { describeTokens } from '../../src/report/wording';
import { syncArea } from '../../src/update/sync';
import { renderPage } from '../../src/worker/report-page/content';
import { waysToRefresh } from '../../src/worker/ways';
import { NEW_FILE, STRUCTURAL } from '../editor/support/fixtures';
import type { Repo } from '../support/repo';
import { freshRepo, GRAPH } from '../support/sample';

/** The page's text, and the ways that the picker lists. */
async function look(repo: Repo) {
  const query = { area: areaAt(repo.root, '.'), scanner: 'builtin', pluginCommand: '' } as const;
  const { report, ways } = await waysToRefresh(query);
  const page = await renderPage(report, { label: 'app', restricted: false, stylesheet: '', cspSource: '' });
  return { text: page.replace(/<[^>]*>/g, '').replace(/\s+/g, ' '), ways };
}

test('where the verdict is a rebuild, the page quotes what the advised way costs', async () => {
  const files = Array.from({ length: 31 }, (_, index) => [`src/new${index}.ts`, NEW_FILE + index]);
  const { text, ways } = await look(freshRepo().write(Object.fromEntries(files)));
  expect(ways[0].title).toBe('Re-analyse 31 files, layers and tour');
  expect(text.match(/about \S+ input tokens/g)).toEqual([
    `about ${describeTokens(ways[0].cost!.inputTokens)} input tokens`,
  ]);
});

test('outdated and missing summaries are counted, and each has its way', async () => {
  const repo = freshRepo().write({ 'src/db.ts': STRUCTURAL, 'src/new.ts': NEW_FILE });
  await syncArea(areaAt(repo.root, '.'), { all: true });
  const { text, ways } = await look(repo);
  expect(text).toContain('No file has drifted. 2 summaries outdated, 2 summaries missing.');
  expect(ways.map(({ title }) => title)).toEqual([
    'Nothing to do',
    'Write the missing summaries',
    'Renew 2 outdated summaries',
    'Rebuild',
  ]);
});

test('a stale step of the domain graph is named as text, with what renews it', async () => {
  const nodes = [{ id: 'step:a', type: 'step', name: '<b>Pay', filePath: 'src/pay.ts' }];
  const { text } = await look(freshRepo().writeJson('.ua/domain-graph.json', { nodes, edges: [] }));
  expect(text).toMatch(/1 step of the domain graph may be outdated: &#60;b&#62;Pay \(src\/pay.ts is gone\)/);
  expect(text).toContain('understand-domain');
});

test('a deleted graph is damaged, and the repair is the only way', async () => {
  const repo = freshRepo();
  repo.check();
  const { text, ways } = await look(repo.write({ [GRAPH]: null }));
  expect(text).toMatch(/app damaged .*Repair It brings back the last good files/);
  expect(text).not.toMatch(/Every file is as|ua-drift/);
  expect(ways.map(({ title }) => title)).toEqual(['Repair']);
});
