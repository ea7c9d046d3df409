import { describe, expect, test } from 'vitest';
import { Repo } from '../support/repo';
import { buildGraph } from '../support/graph';
import { askerOf, names, project } from './support';

const ERASE = { 'src/store.ts': 'export function erase() {}\n' };
const places = (found: { name: string; line: number }[]) => found.map(({ name, line }) => `${name}:${line}`);

describe('a name that no link accounts for', () => {
  test.each<[string, Record<string, string>, string[]]>([
    [
      'an alias',
      { 'a.ts': "import { erase } from '@/store';\nexport function go() {\n  erase();\n}\n" },
      ['go:3'],
    ],
    [
      'an alias, renamed',
      { 'a.ts': "import { erase as wipe } from '@lib';\nexport function go() { wipe(); }\n" },
      ['go:2'],
    ],
    [
      'an alias, whole',
      { 'a.ts': "import * as all from '@/store';\nexport function go() { all.erase(); }\n" },
      ['go:2'],
    ],
    ['an alias, passed on', { 'a.ts': "export { erase } from '@/store';\n" }, ['a.ts:1']],
    [
      'a table',
      { 'a.ts': "import {\n  erase,\n} from './src/store';\nexport const JOBS = { drop: erase };\n" },
      ['JOBS:4'],
    ],
    ['a script', { 'a.html': '<p>erase it</p>\n<script>\n  erase();\n</script>\n' }, ['a.html:3']],
    ['a handler', { 'a.html': '<a class="erase">\n<b onclick="app.erase()">\n' }, ['a.html:2']],
    ['MDX', { 'a.mdx': "# How to erase\n\nIt's {erase()}.\n" }, ['a.mdx:3']],
    [
      'a template',
      {
        'a.vue':
          '<script setup>\nimport { erase } from \'./src/store\';\n</script>\n<template><a @x="erase" /></template>\n',
      },
      ['a.vue:4'],
    ],
    [
      'comments, strings, keys, locals, namesakes and other languages',
      {
        'a.ts':
          "// erase()\n/* erase */\nexport const A = { erase: 'erase()' };\nexport function go(erase) { return [erase, erase()]; }\n",
        'b.ts': 'function erase() {}\nexport const B = [erase];\n',
        'c.ts': "import disk from 'disk';\nexport function go() { return disk.erase; }\n",
        'd.go': 'package p\nvar d = erase\n',
        'e.html': '<p>erase</p><!-- erase() -->\n<script>function erase() {}\nerase();</script>\n',
        'f.mdx': '```js\nerase();\n```\n',
        'g.ts': "import { erase } from './src/store';\nexport { erase };\n",
      },
      [],
    ],
  ])('in %s', async (_, files, possible) => {
    const { ask } = askerOf(project({ ...ERASE, ...files }));
    const { results, limits } = await ask({ ask: 'show', target: 'src/store.ts:erase' });
    expect([places(results[0].possibleCallers), results[0].callers, limits]).toEqual([possible, [], []]);
  });

  test.each([
    [
      'a.vue',
      '<template>\n  <a @x="local()" />\n</template>\n<script setup>\nfunction local() {}\n</script>\n',
      'a.vue:2',
    ],
    [
      'A.java',
      'class A {\n  void local() {}\n  Runnable get() {\n    return this::local;\n  }\n}\n',
      'A.get:4',
    ],
  ])('in its own file, %s', async (file, text, place) => {
    const { possibleCallers, passedBy } = await askerOf(project({ [file]: text })).show('local');
    expect(places([...possibleCallers, ...passedBy])).toEqual([place]);
  });

  test('a method may be called on what an alias brings in', async () => {
    const { show } = askerOf(
      project({
        'src/pool.ts':
          'export class Pool {\n  constructor() {}\n  take() {}\n}\nexport const shared = new Pool();\n',
        'a.ts':
          "import { Pool } from '@lib';\nexport function made() { const pool = new Pool(); pool.take(); }\n",
        'b.ts': "import { shared } from '@/pool';\nexport function given() { shared.take(); }\n",
        'c.ts': "import queue from 'queue';\nexport function other() { return queue.take; }\n",
      }),
    );
    expect(names((await show('take')).possibleCallers)).toEqual(['made', 'given']);
    expect(names((await show('Pool.constructor')).possibleCallers)).toEqual(['made']);
  });

  test('a default export goes by its file', async () => {
    const { show, impact } = askerOf(
      project({
        'src/store.ts': 'export default function erase() {}\n',
        'a.ts': "import wipe from '@/store';\nwipe();\n",
      }),
    );
    expect(names((await show('erase')).possibleCallers)).toEqual(['a.ts']);
    expect(names((await impact('src/store.ts')).possible)).toEqual(['a.ts']);
  });

  test("a file's types and values are used within their package", async () => {
    const { impact } = askerOf(
      project({
        'p/a.go': 'package p\ntype Cfg struct{}\nconst Max = 3\nfunc Job() {}\n',
        'p/b.go':
          'package p\nfunc typed(c Cfg) {}\nfunc most() int { return Max }\nfunc job() func() { return Job }\n',
        'p/b_test.go': 'package p\nfunc TestMost() { most() }\n',
        'q/c.go': 'package q\nfunc other(c Cfg) {}\n',
        'j/Color.java': 'package j;\npublic enum Color { RED }\n',
        'j/Pen.java': 'package j;\nclass Pen {\n  Object ink() {\n    return Color.RED;\n  }\n}\n',
      }),
    );
    const go = await impact('a.go');
    expect([names(go.possible), names(go.possibleTests), go.limits]).toEqual([
      ['typed', 'most', 'job'],
      ['b_test.go'],
      [],
    ]);
    expect(names((await impact('Color.java')).possible)).toEqual(['Pen.ink']);
  });

  test('a dependency that is injected by an annotation may reach endpoints', async () => {
    const { impact } = askerOf(
      project({
        'deps.py':
          'from fastapi import Depends\ndef get_current_user():\n    pass\nCurrentUser = Annotated[User, Depends(get_current_user)]\n',
        'items.py': `from fastapi import APIRouter
from deps import CurrentUser
router = APIRouter()
@router.get("/items")
def read_items(current_user: CurrentUser):
    pass
@router.get("/health")
def health():
    """Needs no CurrentUser."""
`,
      }),
    );
    const { possible, possibleEndpoints } = await impact('get_current_user');
    expect(possible).toMatchObject([{ name: 'read_items', line: 5, mayUse: 'CurrentUser' }]);
    expect(names(possibleEndpoints)).toEqual(['GET /items']);
  });

  test('what another area imports is no possible caller of a namesake', async () => {
    const call = "import { erase } from '../src/store';\nexport function go() { erase(); }\n";
    const { show, impact } = askerOf(
      project({ ...ERASE, 'web/a.ts': call, 'cli/store.ts': ERASE['src/store.ts'] }, ['src', 'web', 'cli']),
    );
    expect(await show('src/store.ts:erase')).toMatchObject({
      callers: [{ name: 'go' }],
      possibleCallers: [],
    });
    expect((await impact('cli/store.ts')).possible).toEqual([]);
  });
});

describe('code that no area holds', () => {
  const API =
    'export function hide() {}\nexport function wrap() { inner(); }\nfunction inner() {}\nexport function alone() {}\n';
  const TOOL = "import { hide, wrap } from '../api/s';\nhide(wrap()); // alone\n";

  test('is a limit of the answers that it bears on, and an edit is in the next one', async () => {
    const repo = project(
      {
        'api/s.ts': API,
        'tools/t.ts': TOOL,
        'tools/own.ts': 'function alone() {}\nalone();\n',
        'tools/u.py': 'alone()\n',
        'dist/all.js': 'alone();\n',
      },
      ['api'],
    );
    const { ask, impact } = askerOf(repo);
    const limits = async (target: string) => (await ask({ ask: 'show', target })).limits;
    expect(await limits('hide')).toEqual([
      expect.stringMatching(/names hide: tools\/t\.ts\. Callers there were not looked for/),
    ]);
    expect((await impact('inner')).limits).toEqual([expect.stringMatching(/names wrap: tools\/t\.ts/)]);
    expect([await limits('alone'), await limits('inner')]).toEqual([[], []]);

    repo.write({ 'tools/t.ts': TOOL.replaceAll('hide', 'show'), 'new.ts': 'api.alone();\n' });
    expect([await limits('hide'), await limits('alone')]).toEqual([[], [expect.stringContaining('new.ts')]]);
  });

  test('may be left out by an ignore rule', async () => {
    const repo = Repo.with({ 'api/s.ts': API, '.understandignore': 'tools/\n' });
    buildGraph(repo, '.');
    repo.write({ 'tools/t.ts': TOOL });
    expect((await askerOf(repo).impact('hide')).limits).toEqual([expect.stringContaining('tools/t.ts')]);
  });
});
