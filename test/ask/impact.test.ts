import { describe, expect, test } from 'vitest';
import { askerOf, JOBS, names, project, STORE } from './support';

const steps = ({ results }) =>
  results.map(({ distance, area, chain }) => `${distance} ${area}: ${chain.join(' > ')}`);

describe('impact', () => {
  test('lists dependants nearest first, with their chains, endpoints and tests', async () => {
    const { impact } = askerOf(
      project({
        'store.ts': STORE,
        'server.ts': `import express from 'express';
import { remove } from './store';
const app = express();
function drop(request) { return remove(request.id); }
app.delete('/items/:id', drop);
app.post('/reset', () => {
  remove('all');
});
app.get('/health', () => 'ok');
`,
        'store.test.ts': "import { remove } from './store';\ntest('removes', () => remove('a'));\n",
        'other.ts': 'export function other() {}\n',
        'other.test.ts': "import { other } from './other';\nother();\n",
      }),
    );
    const all = await impact('erase');
    expect(steps(all)).toEqual([
      '1 .: remove > erase',
      '2 .: drop > remove > erase',
      '2 .: POST /reset > remove > erase',
      '2 .: store.test.ts > remove > erase',
      '3 .: DELETE /items/:id > drop > remove > erase',
    ]);
    expect([names(all.endpoints), names(all.tests)]).toEqual([
      ['POST /reset', 'DELETE /items/:id'],
      ['store.test.ts'],
    ]);
    expect(await impact('erase', 1)).toMatchObject({ results: [{ name: 'remove' }], goesOn: true });
  });

  test('lists what may use anything on the way, with its tests', async () => {
    const { impact, show } = askerOf(
      project({
        'app.py': 'def launch():\n    pass\nclass App:\n    def execute(self):\n        launch()\n',
        'menu.py': 'def click(services):\n    services.execute()\n',
        'test_menu.py': 'def test_run(app):\n    app.execute()\n',
      }),
    );
    for (const target of ['launch', 'App', 'app.py']) {
      expect(await impact(target), target).toMatchObject({
        possible: [{ name: 'click', line: 2, mayUse: 'App.execute' }, { name: 'test_run' }],
        possibleTests: [{ path: 'test_menu.py' }],
      });
    }
    expect((await impact('launch', 1)).possible).toEqual([]);
    expect(names((await show('app.py')).possibleCallers)).toEqual(['click', 'test_run']);
  });

  test('ends in a cycle, and does not spread through a barrel', async () => {
    const { impact } = askerOf(
      project({
        'a.ts':
          'export function ping() { pong(); }\nexport function pong() { ping(); }\nexport const LIMIT = 3;\n',
        'index.ts': "export { ping, LIMIT } from './a';\n",
        'pings.ts': "import { ping } from './index';\nexport function go() { ping(); }\n",
        'limits.ts': "import { LIMIT } from './index';\nconsole.log(LIMIT);\n",
      }),
    );
    expect(names((await impact('ping')).results)).toEqual(['pong', 'index.ts', 'go']);
    expect(names((await impact('LIMIT')).results)).toEqual(['index.ts', 'limits.ts']);
  });

  test('crosses areas by relative paths and workspace packages, and by no mere namesake', async () => {
    const repo = project(
      {
        'package.json': '{ "workspaces": ["core", "web"] }',
        'core/package.json': '{ "name": "@shop/core", "main": "store.ts" }',
        'core/store.ts': STORE,
        'core/utils.py': 'def tidy():\n    pass\n',
        'jobs/jobs.ts': JOBS.replace('./store', '../core/store'),
        'jobs/run.py': 'import utils\nutils.tidy()\n',
        'web/page.ts': "import { remove } from '@shop/core';\nexport function click() { remove('a'); }\n",
        'web/app.ts': "import { click } from './page';\nexport function start() { click(); }\n",
      },
      ['core', 'jobs', 'web'],
    );
    const { impact, show } = askerOf(repo);
    expect(steps(await impact('erase'))).toEqual([
      '1 core: remove > erase',
      '1 jobs: purge > erase',
      '2 web: click > remove > erase',
      '3 web: start > click > remove > erase',
    ]);
    expect((await impact('tidy')).results).toEqual([]);
    repo.write({ 'jobs/jobs.ts': null });
    expect(names((await show('erase')).callers)).toEqual(['remove']);
  });
});
