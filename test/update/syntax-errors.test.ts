import { expect, test } from 'vitest';
import { filler, paidRepo, sync } from '../support/engine';
import { GRAPH } from '../support/sample';

const ROUTES = "import { Router } from 'express';\nconst r = Router();\nr.get('/a', (q, s) => s.end());\n";

test.each([
  [
    'm.ts',
    'export function a() { return 1 }\nexport function b() { return 2 }\n',
    ['a() {', 'a( {'],
    'export function z() {}\n',
  ],
  ['r.ts', ROUTES, ['Router();', 'Router(`;'], 'export function z() {}\n'],
  [
    's.sql',
    "INSERT INTO t VALUES ('x');\nCREATE TABLE t (a int);\n",
    ["'x'", "'x"],
    'CREATE TABLE z (a int);\n',
  ],
])(
  'the summaries of %s outlast a sync over a syntax error',
  async (file, text, [sound, broken], addition) => {
    const repo = await paidRepo({ [file]: text, ...filler() });
    // A model names a route as it likes.
    repo.write({ [GRAPH]: repo.read(GRAPH).replaceAll('GET /a', 'GET /api/a') });
    const listInner = () =>
      repo.json(GRAPH).nodes.filter(({ id }) => id.includes(`${file}:`) && !id.endsWith(':z'));
    const before = listInner();
    await sync(repo.write({ [file]: text.replace(sound, broken) }), { all: true });
    await sync(repo.write({ [file]: text + addition }), { all: true });
    expect([before.length > 0, listInner()]).toEqual([true, before]);
  },
);
