import { describe, expect, test } from 'vitest';
import { buildGraph, edge } from '../support/graph';
import { Repo } from '../support/repo';
import { askerOf, JOBS, names, project, STORE } from './support';

describe('show', () => {
  test('gives the facts of the work tree now, and the trust of each summary', async () => {
    const repo = project({ 'store.ts': STORE });
    const { show } = askerOf(repo);
    expect(names((await show('erase')).callers)).toEqual(['remove']);

    repo.write({ 'jobs.ts': JOBS, 'store.ts': STORE.replace('id.length', 'id.length + 1') });
    const before = repo.git('status', '--porcelain', '--ignored', '-uall');
    expect(await show('erase')).toMatchObject({
      id: 'function:store.ts:erase',
      signature: 'export function erase(id: string)',
      layer: 'root',
      trust: 'outdated',
      callers: [
        { name: 'purge', area: '.', path: 'jobs.ts', line: 4 },
        { name: 'remove', area: '.', path: 'store.ts', line: 6 },
      ],
    });
    expect([(await show('remove')).trust, (await show('purge')).trust]).toEqual(['current', 'none']);
    expect(repo.git('status', '--porcelain', '--ignored', '-uall')).toBe(before);

    // The same size, in the same instant.
    repo.write({ 'jobs.ts': JOBS.replace("erase('all')", "eRase('all')") });
    expect(names((await show('erase')).callers)).toEqual(['remove']);
  });

  test('a function too short for a node is a target and a caller', async () => {
    const { show } = askerOf(
      project({
        'pool.ts': `const tidy = (id: string) => id.trim();
interface Source { take(id: string): string }
export class Pool implements Source {
  take(id: string) { return tidy(id); }
  all(ids: string[]) { return ids.map(tidy); }
}
export function viaBase(source: Source) { return source.take('a'); }
export function untyped(thing) { return thing.take('b'); }
`,
      }),
    );
    const tidy = await show('tidy');
    expect([names(tidy.callers), names(tidy.passedBy)]).toEqual([['Pool.take'], ['Pool.all']]);
    const take = await show('Pool::take()');
    expect(take.callers).toMatchObject([{ name: 'viaBase', through: 'Source.take' }]);
    expect([names(take.possibleCallers), names(take.callees)]).toEqual([['untyped'], ['tidy']]);
    expect(names((await show('Pool')).bases)).toEqual(['Source']);
  });

  test.each([
    ['a.py', 'def submit():\n    pass\ndef build(form):\n    form.add(on_press=submit)\n', 'passedBy'],
    ['a.dart', 'void submit() {}\nvoid build(form) {\n  form.add(onPress: submit);\n}\n', 'passedBy'],
    [
      'b.py',
      'class A:\n    def submit(self):\n        pass\ndef build(app):\n    print(app.a.submit)\n',
      'possibleCallers',
    ],
  ])('finds a callback in %s', async (file, text, list) => {
    expect(names((await askerOf(project({ [file]: text })).show('submit'))[list])).toEqual(['build']);
  });

  test.each([
    ['a.ts', 'class Pool {\n  constructor() {}\n}\nfunction open() { new Pool(); }\n', 'Pool.constructor'],
    [
      'a.py',
      'class Pool:\n    def __init__(self):\n        pass\ndef open():\n    Pool()\n',
      'Pool.__init__',
    ],
  ])("a constructor is called by its class's name in %s", async (file, text, target) => {
    const { show, impact } = askerOf(project({ [file]: text }));
    expect([names((await show(target)).callers), names((await impact(target)).results)]).toEqual([
      ['open'],
      ['open'],
    ]);
  });

  test('gives every line of a caller, and every importer', async () => {
    const jobs = JOBS.replace('  return', "  erase('some');\n  return");
    expect(await askerOf(project({ 'store.ts': STORE, 'jobs.ts': jobs })).show('erase')).toMatchObject({
      callers: [{ name: 'purge', line: 4, moreLines: [5] }, { name: 'remove' }],
      importers: [{ path: 'jobs.ts' }],
    });
  });

  test('a field is a member and a target, but hides no function of its name', async () => {
    const text =
      'class Services:\n    execute: object\n    limit: int\ndef execute():\n    pass\ndef click(app):\n    app.services.execute()\n';
    const { show } = askerOf(project({ 'a.py': text }));
    expect(names((await show('Services')).members)).toEqual(['Services.execute', 'Services.limit']);
    expect(names((await show('Services.execute')).possibleCallers)).toEqual(['click']);
    expect((await show('execute')).name).toBe('execute');
  });

  test('a config is named by the code that has its name in a string', async () => {
    const load = 'def load(folder):\n    return open(folder / "app.schema.json")\n';
    const { ask, impact } = askerOf(project({ 'config/app.schema.json': '{}', 'load.py': load }));
    expect(await ask({ ask: 'show', target: 'config/app.schema.json' })).toMatchObject({
      results: [{ namedBy: [{ name: 'load', line: 2 }] }],
      limits: [expect.stringMatching(/Who reads a file is not known/)],
    });
    expect(names((await impact('app.schema.json')).possible)).toEqual(['load']);
  });

  test("a summary follows its file when that moves, and a new file joins its neighbours' layer", async () => {
    const repo = project({
      'data/store.ts': STORE,
      'data/pool.ts': 'export function open() {}\n',
      'web/a.ts': 'export {};\n',
    });
    const { show } = askerOf(repo);
    const [{ summary }, { layer }] = [await show('erase'), await show('open')];
    repo.write({
      'data/store.ts': null,
      'data/disk.ts': STORE,
      'data/new.ts': 'export function added() {}\n',
    });
    expect(await show('erase')).toMatchObject({ path: 'data/disk.ts', summary, trust: 'current', layer });
    expect(await show('added')).toMatchObject({ trust: 'none', layer });
  });

  test('a target is an id, a name, a path or a place', async () => {
    const repo = project({ 'api/src/store.ts': STORE, 'web/store.ts': 'export function erase() {}\n' }, [
      'api',
      'web',
    ]);
    const { ask, show } = askerOf(repo);
    for (const target of [
      'function:src/store.ts:erase',
      'api/src/store.ts:2',
      'src/store.ts:erase',
      `${repo.path('api/src/store.ts')}:1`,
    ]) {
      expect(await show(target), target).toMatchObject({ area: 'api', name: 'erase' });
    }
    expect(await show('web\\store.ts')).toMatchObject({ area: 'web', id: 'file:store.ts' });
    expect(await ask({ ask: 'show', target: 'erase' })).toMatchObject({
      match: 'ambiguous',
      results: [{ area: 'api' }, { area: 'web' }],
    });
    const unknown = await ask({ ask: 'show', target: 'remvoe' });
    expect([unknown.match, unknown.results, unknown.nearest[0].name]).toEqual(['unknown', [], 'remove']);
  });

  test('a name may stand behind its module or package, as its callers write it', async () => {
    const { ask } = askerOf(
      project({
        'src/kit/talk.py': 'def echo():\n    pass\nclass Pipe:\n    def drain(self):\n        pass\n',
        'other/cave.py': 'def echo():\n    pass\n',
      }),
    );
    const found = async (target: string) =>
      (await ask({ ask: 'show', target })).results.map(({ name, path }) => `${path}:${name}`);
    for (const target of ['talk.echo', 'kit.echo', 'kit.talk.echo', 'kit::talk::echo()'])
      expect(await found(target), target).toEqual(['src/kit/talk.py:echo']);
    expect(await found('kit.Pipe.drain')).toEqual(['src/kit/talk.py:Pipe.drain']);
    for (const target of ['it.echo', 'kit.cave.echo', 'talk.drain']) expect(await found(target)).toEqual([]);
  });

  test("an endpoint also goes by the graph's name for it", async () => {
    const repo = project({
      'r.ts':
        "import { Router } from 'express';\nconst router = Router();\nfunction list() {}\nrouter.get('/', list);\n",
    });
    repo.editJson('.ua/knowledge-graph.json', ({ nodes }) => {
      nodes.push({
        ...nodes[0],
        id: 'endpoint:r.ts:GET /api/users',
        type: 'endpoint',
        name: 'GET /api/users',
        lineRange: [4, 4],
      });
    });
    const { show, find } = askerOf(repo);
    expect(await show('GET /api/users')).toMatchObject({ name: 'GET /', graphName: 'GET /api/users' });
    expect((await find('GET /api/users'))[0]).toBe('GET /');
  });

  test('a file in two nested areas is one file', async () => {
    const files = { 'lib/store.ts': STORE, 'jobs.ts': JOBS.replace('./store', './lib/store') };
    const erase = await askerOf(project(files, ['.', 'lib'])).show('erase');
    expect([erase.area, names(erase.callers)]).toEqual(['lib', ['purge', 'remove']]);
  });

  test("a model's call is marked as its claim, and goes once the caller changes", async () => {
    const text =
      "export function erase() {}\nexport function run(name) {\n  return globalThis['erase']();\n}\n";
    const repo = Repo.with({ 'a.ts': text });
    buildGraph(repo, '.', { edges: [edge('function:a.ts:run', 'function:a.ts:erase', 'calls')] });
    const { show } = askerOf(repo);
    expect((await show('erase')).callers).toMatchObject([{ name: 'run', byModel: true }]);
    repo.write({ 'a.ts': text.replace("globalThis['erase']()", '1') });
    expect((await show('erase')).callers).toEqual([]);
  });

  test('says what it cannot know, and only where that bears on the answer', async () => {
    const repo = project(
      {
        'api/store.ts': STORE,
        'api/broken.ts': 'export function half( {{ erase(\n',
        'api/hook.lua': 'erase()\n',
        'web/a.ts': 'export function alone() {}\n',
      },
      ['api', 'web'],
    );
    const { ask } = askerOf(repo);
    expect((await ask({ ask: 'show', target: 'erase' })).limits).toEqual([
      expect.stringMatching(/api\/broken\.ts.*not be parsed/),
      expect.stringMatching(/Calls are not read in lua/),
    ]);
    expect((await ask({ ask: 'show', target: 'alone' })).limits).toEqual([]);

    repo.write({ 'app/a.ts': 'export function apart() {}\n' });
    buildGraph(repo, 'app');
    for (const area of ['app', 'web'])
      repo.write({ [`${area}/.ua/knowledge-graph.json`]: '{\n  "nodes": [' });
    const { limits, results } = await ask({ ask: 'show', target: 'alone' });
    // Only the graph that was seen whole can be recalled.
    expect(results).toMatchObject([{ name: 'alone', trust: 'current' }]);
    expect(await askerOf(repo).show('apart')).toMatchObject({ name: 'apart', trust: 'none' });
    expect(limits).toEqual([expect.stringMatching(/In area app.*knowledge-graph\.json is cut off/)]);
  });
});

describe('find', () => {
  const files = {
    'http.ts':
      'export function parseHTTPHeader() {}\nexport function parse() {}\nexport function parseParseParse() {}\n',
    'billing/fare.py': 'def round_fare_up():\n    pass\n',
  };

  test('splits names, forgives a typo, reads summaries, and puts an exact name first', async () => {
    const repo = project(files).editJson('.ua/knowledge-graph.json', ({ nodes }) => {
      nodes.find(({ name }) => name === 'parse').summary = 'Turns a wire message into a request.';
    });
    const { find } = askerOf(repo);
    const best = {
      parse: 'parse',
      'http header': 'parseHTTPHeader',
      'rounding fares': 'round_fare_up',
      roundFare: 'round_fare_up',
      haeder: 'parseHTTPHeader',
      htpt: 'http.ts',
      'where is the wire message read': 'parse',
    };
    for (const [query, name] of Object.entries(best)) expect((await find(query))[0], query).toBe(name);
    expect(await find('billing')).toContain('fare.py');
    expect(await find('zzzzzz')).toEqual([]);
  });

  test('searches the best files of a large area, and says that there are more', async () => {
    const notes = Array.from({ length: 1001 }, (_, index) => [`notes/parse-${index}.txt`, `${index}`]);
    const repo = project(files).write(Object.fromEntries(notes));
    const { find, ask } = askerOf(repo);
    expect([(await find('parse'))[0], (await find('haeder'))[0]]).toEqual(['parse', 'parseHTTPHeader']);
    expect(await ask({ ask: 'find', query: 'parse', limit: 1 })).toMatchObject({ isWhole: false });
  });

  test('says when nothing has the very name, since code is not searched', async () => {
    const { ask } = askerOf(project(files));
    const limits = async (query: string) => (await ask({ ask: 'find', query, limit: 1 })).limits;
    expect(await limits('parseInput')).toEqual([expect.stringMatching(/not the text of the code/)]);
    expect(await limits('parse')).toEqual([]);
  });
});
