import { describe, expect, it } from 'vitest';
import { areaAt } from '../../src/area/area';
import { categoryOf, languageIdOf } from '../../src/area/file-kinds';
import { Imports } from '../../src/facts/imports/imports';
import { listItems } from '../../src/facts/nodes/items';
import { scanArea } from '../../src/facts/scan';
import { indexTestSubjects } from '../../src/facts/test-pairs';
import { Repo } from '../support/repo';

const scan = (files: Record<string, string>, area = '.') =>
  scanArea(areaAt(new Repo().write(files).root, area));
const empty = (paths: string) => Object.fromEntries(paths.split(' ').map((path) => [path, '']));
const imports = (...names: string[]) => names.map((name) => `import '${name}';\n`).join('');

async function readTargets(files: Record<string, string>, importers: string[], area = '.') {
  const found = await scan(files, area);
  return found.compute(() => {
    const resolver = new Imports(found.area, found.files);
    return importers.map((path) => resolver.targets(found.files.get(path)));
  });
}

/** What a first build makes nodes of. */
async function readItems(path: string, text: string) {
  const found = await scan({ [path]: text });
  return found.compute(() => listItems(found.files.get(path)).filter(({ isWorthANode }) => isWorthANode));
}

describe('imports', () => {
  /** The first file imports exactly `wanted`. `others` are there to be mistaken for them. */
  const cases: [name: string, files: Record<string, string>, wanted: string, others?: string][] = [
    [
      'relative scripts',
      {
        'src/a.ts': `${imports('./b', './b.js', './c.js', './dir', '..', './d.json', './e.css?raw', 'react', '../../x')}import('./f'); require('./g');`,
      },
      'index.js src/b.ts src/c.tsx src/d.json src/dir/index.ts src/e.css src/f.vue src/g.cjs',
      'src/b.js src/react.ts x.ts',
    ],
    [
      'tsconfig paths',
      {
        'app/a.ts': imports('@/b', '@/ui/c', 'exact', 'lib/d'),
        'app/tsconfig.json': '{"references": [{"path": "./tsconfig.app.json"}]}',
        'app/tsconfig.app.json': '{"extends": ["../base", "not-installed/tsconfig"], /* note */}',
        'base.json':
          '{"compilerOptions": {"baseUrl": "src", "paths": {"@/*": ["none/*", "*"], "@/ui/*": ["parts/*"], "exact": ["e.ts"]}}}',
      },
      'src/b.ts src/e.ts src/lib/d.ts src/parts/c.ts',
      'src/ui/c.ts',
    ],
    [
      'packages of a workspace',
      {
        'web/a.ts': imports('@shop/core', '@shop/core/money', '#db'),
        'web/package.json': '{"imports": {"#db": {"node": "./db.js"}}}',
        'core/package.json':
          '{"name": "@shop/core", "exports": {".": "./dist/index.js", "./*": "./parts/*.js"}}',
      },
      'core/parts/money.ts core/src/index.ts web/db.ts',
    ],
    [
      'Go',
      {
        'main.go': 'package main\nimport (\n"fmt"\n"example.com/m/db"\n"example.com/mine/api"\n)\n',
        'go.mod': 'module example.com/m\n',
      },
      'db/a.go db/b.go',
      'db/a_test.go db/sub/c.go fmt/d.go api/e.go',
    ],
    [
      'Dart',
      {
        'lib/a.dart': `${imports('package:shop/src/b.dart', 'c.dart', 'package:http/e.dart', 'dart:io')}part 'd.dart';`,
        'pubspec.yaml': 'name: shop\n',
      },
      'lib/c.dart lib/d.dart lib/src/b.dart',
      'lib/e.dart',
    ],
    [
      'Python',
      {
        'src/shop/api/a.py':
          'import json\nimport shop.db\nfrom . import b\nfrom ..util import name\nfrom shop import VERSION, cart\n',
        'src/shop/api/__init__.py': '',
      },
      'src/shop/__init__.py src/shop/api/b.py src/shop/cart.py src/shop/db/__init__.py src/shop/util.py',
      'src/shop/api/json.py src/shop/json.py',
    ],
    [
      'Rust',
      {
        'src/net/a.rs':
          'mod b;\nuse crate::{db::pool::Pool, Config};\nuse super::c::C;\nuse std::fmt;\nuse shop_core::money;\nmod tests {\nuse super::*;\n}\n',
        'core/Cargo.toml': '[package]\nname = "shop-core"\n',
      },
      'core/src/money.rs src/db/pool.rs src/lib.rs src/net/a/b.rs src/net/c.rs',
      'src/db/mod.rs src/net/mod.rs src/fmt.rs',
    ],
    [
      'Java and Kotlin',
      {
        'A.java':
          'package app;\nimport shop.Cart;\nimport static shop.Tax.RATE;\nimport ui.*;\nimport java.util.List;\nclass A { Button b; }',
        'x/Cart.java': 'package shop;\npublic class Cart {}',
        'x/Money.kt': 'package shop\nobject Tax {}\n',
        'y/Button.java': 'package ui;\npublic class Button {}',
        'y/Label.java': 'package ui;\npublic class Label {}',
      },
      'x/Cart.java x/Money.kt y/Button.java',
    ],
    [
      'C',
      { 'src/a.c': '#include "b.h"\n#include "../c.h"\n#include <shop/d.h>\n#include <stdio.h>\n' },
      'c.h include/shop/d.h src/b.h',
      'b.h stdio.h',
    ],
    [
      'Ruby',
      { 'bin/a.rb': "require_relative 'b'\nrequire 'shop/c'\nrequire 'json'\n" },
      'bin/b.rb lib/shop/c.rb',
      'other/json.rb',
    ],
    ['Sass', { 'css/a.scss': "@use 'colors';\n@import '../b.css';\n" }, 'b.css css/_colors.scss'],
    ['shell', { 'bin/a.sh': 'source "$DIR/b.sh"\n. ./c.sh\n' }, 'bin/b.sh bin/c.sh'],
  ];
  it.each(cases)('resolves %s', async (_, files, wanted, others = 'unrelated.txt') => {
    const [targets] = await readTargets({ ...empty(`${wanted} ${others}`), ...files }, Object.keys(files));
    expect(targets).toEqual(wanted.split(' '));
  });

  it('reads a go.mod and a base tsconfig above the area', async () => {
    const targets = await readTargets(
      {
        'go.mod': 'module example.com/m\n',
        'base.json': '{"compilerOptions": {"paths": {"~/*": ["./svc/*"]}}}',
        'svc/tsconfig.json': '{"extends": "../base.json"}',
        'svc/a.go': 'package a\nimport "example.com/m/svc/db"\n',
        'svc/a.ts': imports('~/db/b'),
        ...empty('svc/db/b.go svc/db/b.ts'),
      },
      ['a.go', 'a.ts'],
      'svc',
    );
    expect(targets).toEqual([['db/b.go'], ['db/b.ts']]);
  });
});

it.each([
  [
    {
      'go.mod': 'module example.com/shop/v2\nrequire github.com/labstack/echo/v4 v4.1.0\n',
      'README.md':
        '# Shop\n[![ci](a)](b)\n\nWe have a new release this week.\n\nShop sells [things](c) to people.\n',
    },
    'shop',
    'Shop sells things to people.',
    ['Echo'],
  ],
  [
    { 'pubspec.yaml': 'name: shop\ndescription: >\n  Sells\n  things.\ndependencies:\n  flutter:\n' },
    'shop',
    'Sells things.',
    ['Flutter'],
  ],
  [
    {
      'pyproject.toml':
        '[tool.x]\nname = "x"\n[project]\nname = "shop"\ndescription = "Not django."\ndependencies = ["Flask>=3"]\n',
      Dockerfile: 'FROM x',
    },
    'shop',
    'Not django.',
    ['Docker', 'Flask'],
  ],
  [
    {
      'Cargo.toml': '[package]\nname = "shop"\ndescription = """\nSells\nthings.\n"""\n',
      'pubspec.yaml': '[',
    },
    'shop',
    'Sells things.',
    [],
  ],
])('describes project %#', async (files, name, description, frameworks) => {
  const found = await scan(files);
  expect(await found.compute(() => found.project)).toMatchObject({ name, description, frameworks });
});

it.each([
  ['src/a.tsx', 'typescript', 'code'],
  ['.env.local', 'config', 'config'],
  ['Dockerfile.dev', 'dockerfile', 'infra'],
  ['.github/workflows/ci.yml', 'yaml', 'infra'],
  ['db/a.sql', 'sql', 'data'],
  ['run', 'unknown', 'code'],
])('knows the kind of %s', (path, language, category) => {
  expect([languageIdOf(path), categoryOf(path)]).toEqual([language, category]);
});

it('gives a node to what is exported or long', async () => {
  const long = `{\n${'work();\n'.repeat(9)}}`;
  const text = `export function a() {}\nfunction b() {}\nfunction c() ${long}\nclass D { e() {} f() ${long} }\nclass G {}\n`;
  for (const path of ['x.ts', 'x.test.ts'])
    expect((await readItems(path, text)).map(({ name }) => name)).toEqual(['a', 'c', 'D', 'D.f']);
});

it('counts a public method as exported, as the plugin does', async () => {
  const text = `public class A {\n  public void run() {\n${'work();\n'.repeat(9)}}\n}\n`;
  const exported = (await readItems('A.java', text)).filter((item) => item.exported);
  expect(exported.map(({ id }) => id)).toEqual(['class:A.java:A', 'function:A.java:A.run']);
});

it.each([
  ['src/test/java/UserDAOTest.java', 'src/main/java/UserDAO.java', 'src/main/java/User.java'],
  ['src/a.test.ts', 'src/a.tsx', 'lib/a.ts'],
  ['src/__tests__/a.ts', 'src/a.ts', 'src/other/a.ts'],
  ['db/pool_test.go', 'db/pool.go', 'pool.go'],
  ['tests/test_cart.py', 'shop/cart.py', 'shop/cart.ts'],
  ['src/test/java/a/CartTest.java', 'src/main/java/a/Cart.java', 'src/main/java/b/Cart.java'],
  ['test/cart_test.dart', 'lib/src/cart.dart', 'lib/src/other/cart.dart'],
])('pairs %s with %s', async (test, source, other) => {
  const found = await scan(empty(`${test} ${source} ${other}`));
  const { area, files } = found;
  const findSubject = () => indexTestSubjects(files, new Imports(area, files))(files.get(test));
  expect(await found.compute(findSubject)).toBe(source);
});
