import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { areaAt } from '../../../src/area/area';
import { AreaFiles } from '../../../src/facts/imports/area-files';
import { Imports, isResolverConfig } from '../../../src/facts/imports/imports';
import { describeUnresolvedImports, readUnresolvedImports } from '../../../src/facts/imports/unresolved';
import { scanArea } from '../../../src/facts/scan';
import { Repo } from '../../support/repo';

async function open(repo: Repo, name = '.') {
  const area = areaAt(repo.root, name);
  const scan = await scanArea(area);
  const { files } = scan;
  await scan.compute(() => undefined, files.all);
  const imports = new Imports(area, files);
  return { area, files, imports, targets: (file: string) => imports.targets(files.get(file)) };
}

const aliasing = (place: string) => JSON.stringify({ compilerOptions: { paths: { '@/*': [place] } } });
const APP = { 'app/a.ts': "import '@/b';", 'app/src/b.ts': 'export {};' };
const SHARED = aliasing('${configDir}/src/*');

describe('a tsconfig', () => {
  it.each([
    ['${configDir}', { 'app/tsconfig.json': '{"extends": "../base.json"}', 'base.json': SHARED }],
    [
      'an installed package',
      { 'app/tsconfig.json': '{"extends": "preset"}', 'node_modules/preset/tsconfig.json': SHARED },
    ],
    [
      'a package of the workspace',
      {
        'app/tsconfig.json': '{"extends": "@shop/config/web"}',
        'config/package.json': '{"name": "@shop/config", "exports": {"./web": "./configs/web.json"}}',
        'config/configs/web.json': SHARED,
      },
    ],
    [
      'bases that are not there',
      { 'app/tsconfig.json': `{"extends": ["@gone/a", "b/c", "./.gone/d"], ${aliasing('src/*').slice(1)}` },
    ],
    ['a byte-order mark and a comma', { 'app/jsconfig.json': `\uFEFF${aliasing('./src/*').slice(0, -1)},}` }],
  ])('gives aliases with %s', async (_, configs) => {
    const { targets } = await open(new Repo().write({ ...APP, ...configs }));
    expect(targets('app/a.ts')).toEqual(['app/src/b.ts']);
  });

  it('holds from above the area', async () => {
    const { targets } = await open(
      new Repo().write({ ...APP, 'tsconfig.json': aliasing('app/src/*') }),
      'app',
    );
    expect(targets('a.ts')).toEqual(['src/b.ts']);
  });

  it('is read neither through a link nor outside the repository', async () => {
    const outside = path.join(new Repo().write({ 'base.json': SHARED }).root, 'base.json');
    const repo = new Repo().write({ ...APP, 'real.json': SHARED });
    fs.symlinkSync('../real.json', path.join(repo.root, 'app/linked.json'));
    const bases = [outside, path.relative(path.join(repo.root, 'app'), outside), './linked.json'];
    repo.write({ 'app/tsconfig.json': JSON.stringify({ extends: bases }) });
    expect((await open(repo)).targets('app/a.ts')).toEqual([]);
  });

  it('gives none if its bases form a circle, or multiply', async () => {
    const doubling = Array.from({ length: 40 }, (_, n) => [
      `app/${n}.json`,
      JSON.stringify({ extends: [`./${n + 1}.json`, `./${n + 1}.json`] }),
    ]);
    for (const base of ['./tsconfig.json', './0.json']) {
      const files = {
        ...APP,
        ...Object.fromEntries(doubling),
        'app/tsconfig.json': `{"extends": "${base}"}`,
      };
      expect((await open(new Repo().write(files))).targets('app/a.ts')).toEqual([]);
    }
  });
});

it('reads only the files that an import may name', async () => {
  const { area, files } = await open(
    new Repo().write({
      'a/A.java': 'package a;\nimport b.B;\nimport java.util.*;\nclass A {}',
      'b/B.java': 'package b;\npublic class B {}',
      'b/C.java': 'package b;\npublic class C {}',
      'd.ts': "import './e';",
      'e.ts': 'export {};',
    }),
  );
  const touched = new Set();
  const watched = files.all.map(
    (source) =>
      new Proxy(source, {
        get(target, key) {
          if (key === 'text' || key === 'outline') touched.add(target.path);
          return target[key];
        },
      }),
  );
  const imports = new Imports(area, new AreaFiles(watched, area.name));
  expect([imports.targets(watched[0]), imports.targets(watched[3])]).toEqual([['b/B.java'], ['e.ts']]);
  expect([...touched].sort()).toEqual(['a/A.java', 'b/B.java', 'd.ts']);
});

it('knows whose imports are read in full', async () => {
  const { files, imports } = await open(
    new Repo().write({
      'a.ts': 'f();',
      'b.css': 'a {}',
      'c.lua': 'f()',
      'd.md': '# D',
      'e.ts': 'import { from (',
    }),
  );
  expect(files.all.filter((file) => imports.areRead(file)).map((file) => file.path)).toEqual(['a.ts']);
});

it('knows the files that steer imports', () => {
  const steering = [
    'go.mod',
    'web/package.json',
    'tsconfig.app.json',
    'packages/typescript-config/next.json',
  ];
  expect([...steering, 'data.json', 'tsconfig.ts'].filter(isResolverConfig)).toEqual(steering);
});

it('names the imports that look internal and lead nowhere, with the cause', async () => {
  const { area, files } = await open(
    new Repo().write({
      'app/a.ts': ['./b', './gone', './dist/c', '../common/d', '@/e', './logo.png', 'react', 'lodash/get']
        .map((name) => `import '${name}';\n`)
        .join(''),
      'app/b.ts': 'export {};',
      'app/dist/c.js': 'f();',
      'app/logo.png': '\0',
      'app/go.mod': 'module example.com/m\n',
      'app/main.go': 'package main\nimport (\n"net/http"\n"example.com/m/gen"\n)\n',
      'app/shop/f.py': 'import os.path\nimport shop.lost\nfrom .gone import g\n',
      'common/d.ts': 'export {};',
    }),
    'app',
  );
  const unresolved = readUnresolvedImports(area, files);
  expect(unresolved.map(({ source, cause }) => `${source} ${cause}`)).toEqual([
    './gone missing',
    './dist/c excluded',
    '../common/d outside',
    '@/e alias',
    'example.com/m/gen missing',
    'shop.lost missing',
    '.gone missing',
  ]);
  expect(describeUnresolvedImports(unresolved)[0]).toBe(
    'No edge for 4 imports, such as ./gone in a.ts:2: there is no such file; it may be generated, or not built yet.',
  );
});

it('has a build count them', () => {
  const repo = Repo.with({ 'a.ts': "import '@/b';\nimport '@/c';\nimport './b';\n", 'b.ts': 'export {};' });
  expect(repo.cli(['build', '.', '--no-agent']).stdout.match(/No edge.*/g)).toEqual([
    expect.stringContaining('2 imports, such as @/b in a.ts:1: no tsconfig.json'),
  ]);
});
