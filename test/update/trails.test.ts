import { expect, test, vi } from 'vitest';
import { areaAt } from '../../src/area/area';
import { FactEdges } from '../../src/facts/nodes/edges';
import { syncArea } from '../../src/update/sync';
import { buildFree, edgesOf, filler, fn, sync } from '../support/engine';
import { Repo } from '../support/repo';

const shape = (name: string) =>
  `export class ${name} {\n  area() {\n${'    measure();\n'.repeat(10)}  }\n}\n`;
const make = (name: string) =>
  `import { Disc, Square } from './shapes';\nexport function make() {\n  return new ${name}();\n}\n`;
const FILES = {
  ...filler(),
  'shapes.ts': shape('Disc') + shape('Square'),
  'make.ts': make('Disc'),
  'use.ts': "import { make } from './make';\nexport function use() {\n  make().area();\n}\n",
};

async function listLinked(repo: Repo, all: boolean) {
  const find = vi.spyOn(FactEdges.prototype, 'find');
  await syncArea(areaAt(repo.root, '.'), { all });
  const linked = [...new Set(find.mock.calls.map(([source]) => source.path))].sort();
  find.mockRestore();
  return linked;
}

async function built(files: Record<string, string> = FILES) {
  const repo = Repo.with(files);
  await buildFree(repo);
  return repo;
}

test.each([
  ['nothing', {}, []],
  ['a comment', { 'make.ts': `// Makes.\n${make('Disc')}` }, ['make.ts']],
  ['a new function', { 'make.ts': make('Disc') + fn('more') }, ['make.ts', 'use.ts']],
])('after %s, only the files that it reaches are linked', async (_, edit, linked) =>
  expect(await listLinked((await built()).write(edit), true)).toEqual(linked),
);

test("a body edit moves another file's call, where that follows an inferred type", async () => {
  const repo = await built();
  await sync(repo.write({ 'make.ts': make('Square') }));
  expect(edgesOf(repo, 'calls').filter((edge) => edge.includes('.area'))).toEqual([
    'use.ts:use > shapes.ts:Square.area',
  ]);
});

test('an alias in a config above the area is followed', async () => {
  const tsconfig = (folder: string) =>
    JSON.stringify({ compilerOptions: { paths: { '@/*': [`./app/${folder}/*`] } } });
  const repo = Repo.with({
    'tsconfig.json': tsconfig('one'),
    'app/a.ts': `import { b } from '@/b';\n${fn('a', 'b')}`,
    'app/one/b.ts': fn('b'),
    'app/two/b.ts': `// Two.\n${fn('b')}`,
  });
  repo.cli(['build', 'app', '--no-agent']);
  repo.write({ 'tsconfig.json': tsconfig('two') }).cli(['sync', 'app', '--all']);
  const { edges } = JSON.parse(repo.read('app/.ua/knowledge-graph.json'));
  expect(edges.filter(({ type }) => type === 'imports').map(({ target }) => target)).toEqual([
    'file:two/b.ts',
  ]);
});
