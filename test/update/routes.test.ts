import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { syncArea } from '../../src/update/sync';
import { buildGraph } from '../support/graph';
import { edgesOf } from '../support/plugin';
import { Repo } from '../support/repo';
import { GRAPH } from '../support/sample';

const app = (routes: string) =>
  `import { list } from './orders';\nconst app = express();\nfunction ping() {}\n${routes}\n`;

test("an endpoint leads to its handler, and follows the code's edits", async () => {
  const repo = buildGraph(Repo.with({ 'orders.ts': 'export function list() {}\n' }));
  const sync = async (routes: string, all: boolean) => {
    const { report } = await syncArea(areaAt(repo.write({ 'app.ts': app(routes) }).root, '.'), { all });
    return [report.state, ...edgesOf(repo).filter((edge) => edge.includes(' routes '))];
  };
  const toList = 'endpoint:app.ts:GET /orders routes function:orders.ts:list';
  const toPing = 'endpoint:app.ts:GET /orders routes function:app.ts:ping';
  expect(await sync("app.get('/orders', ping);", true)).toEqual(['fresh', toPing]);
  expect(await sync("app.get('/orders', list);", false)).toEqual(['fresh', toList]);
  // As a model would have written it.
  repo.editJson(GRAPH, ({ edges }) => edges.forEach((edge) => delete edge.fact));
  expect(await sync("app.get('/orders', ping);", false)).toEqual(['fresh', toPing]);
  expect(await sync("app.post('/carts', list);", false)).toEqual(['stale', toPing]);
  expect(await sync("app.post('/carts', list);", true)).toEqual([
    'fresh',
    'endpoint:app.ts:POST /carts routes function:orders.ts:list',
  ]);
});
