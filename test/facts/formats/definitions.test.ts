import { expect, it } from 'vitest';
import { compareSignatures } from '../../../src/facts/outline/signatures';
import { checkTable, outlineOf } from '../outline/table';

const K8S = (kind: string, rest = '') => `apiVersion: v1\nkind: ${kind}\nmetadata:\n  name: web\n${rest}`;

it.each([
  [
    'a.sql',
    `-- note\nCREATE TABLE IF NOT EXISTS public."Users" (\n  id int PRIMARY KEY,\n  prénom text[]\n);\ncreate or replace view v as\n select u.id, count(*) as n from users u;\nCREATE TEMP TABLE t (a int);`,
    ['table public.Users 2-5: id int primary key; prénom text[]', 'table v 6-7: id; n; from users'],
  ],
  [
    'a.sql',
    "# it's MySQL\nINSERT INTO `a` VALUES ('it\\'s');\nCREATE TABLE `b` (`id` int) ENGINE=InnoDB AUTO_INCREMENT=7;",
    ['table b 3-3: id int; engine = innodb'],
  ],
  [
    'a.sql',
    'CREATE TABLE [dbo].[a] ([id] int)\nGO\nCREATE TABLE b (id int)\nALTER TABLE b ADD c int',
    ['table dbo.a 1-1: id int', 'table b 3-3: id int'],
  ],
  ['a.sql', "CREATE FUNCTION f() AS $x$ CREATE TABLE a (b int); $x$;\nSELECT 'CREATE TABLE c (d int)';", []],
  [
    'a.proto',
    `syntax = "proto3";\npackage a.b;\n// note\nmessage M {\n  optional string s = 1 [json_name = "}"];\n  enum E { A = 0; }\n  map<string, M> m = 2;\n}\nservice S {\n  rpc Get(M) returns (stream M);\n  rpc Put(M) returns (M) {\n    option (http) = { get: "/{id}" };\n  }\n}`,
    [
      'schema M 4-8: optional string s = 1; map<string, M> m = 2',
      'schema M.E 6-6: A = 0',
      'service S 9-14: ',
      'endpoint S.Get 10-10: takes M; returns stream M',
      'endpoint S.Put 11-13: takes M; returns M',
    ],
  ],
  [
    'a.graphql',
    'type User implements Node {\n  id: ID!\n}\nextend type User { age: Int }\nenum Role { A }\ntype Query {\n  user(id: ID): User\n}',
    [
      'schema User 1-3: implements Node; id: ID!; age: Int',
      'schema Role 5-5: A',
      'schema Query 6-8: ',
      'endpoint Query.user 7-7: id: ID; returns User',
    ],
  ],
  ['a.graphql', '# nothing yet', []],
  [
    'a.tf',
    'resource "aws_s3_bucket" "logs" {\n  a = 1\n}\ndata "aws_ami" "x" {}\nmodule "vpc" {}\nvariable "v" {}',
    ['resource aws_s3_bucket.logs 1-3: ', 'resource data.aws_ami.x 4-4: ', 'resource module.vpc 5-5: '],
  ],
  [
    'Dockerfile',
    'ARG V\nFROM --platform=$P node:${V} AS build\nRUN <<E\nFROM x\nE\n\nFROM a.io:5000/b/nginx:1\nCOPY --from=build /a /b\nEXPOSE 80/tcp 53/udp\nFROM nginx',
    [
      'service build 2-5: from node',
      'service nginx 7-9: from a.io:5000/b/nginx; copy from build; port 80; port 53/udp',
      'service nginx-2 10-10: from nginx',
    ],
  ],
  [
    'Makefile',
    '.PHONY: a\na b: c $(X) ## help\n\techo\n\n# next\nifdef Y\nd:\n\tcc\nendif',
    ['pipeline a 2-3: c; $(X)', 'pipeline b 2-3: c; $(X)', 'pipeline d 7-8: '],
  ],
  [
    'compose.yaml',
    'x-a: &a\n  image: a\nservices:\n  web:\n    <<: *a\n    expose: [80]\n\n  # note\n  db: *a',
    ['service web 4-6: port 80', 'service db 9-9: '],
  ],
  ['services.yaml', 'services:\n  mailer:\n    class: Mailer', []],
  [
    'a.yaml',
    `${K8S('Deployment')}---\n${K8S('Service', 'spec:\n  ports:\n  - port: 80')}`,
    ['resource Deployment/web 1-4: ', 'resource Service/web 6-12: port 80'],
  ],
  [
    'a.yaml',
    [
      ['Pod', 'a'],
      ['Pod', 'b'],
      ['Pod', ''],
      ['Service', 'a'],
    ]
      .map(([kind, space]) => K8S(kind, `  namespace: ${space}\n`))
      .join('---\n'),
    [
      'resource Pod/a/web 1-5: ',
      'resource Pod/b/web 7-11: ',
      'resource Pod/web 13-17: ',
      'resource Service/web 19-23: ',
    ],
  ],
  [
    'Dockerfile',
    'ARG BASE=node:20\nARG P=80\nFROM $BASE AS a\nARG P\nENV PORT=$P\nFROM a AS b\nEXPOSE ${PORT:-1}/tcp $P2\nFROM c\nEXPOSE $PORT',
    [
      'service a 3-5: from node',
      'service b 6-7: from a; port 80; port $P2',
      'service c 8-9: from c; port $PORT',
    ],
  ],
  [
    'ci.yml',
    'on: push\njobs:\n  test:\n    runs-on: a\n    steps:\n    - run: |\n        a\n\n  b:\n    uses: c',
    ['pipeline test 3-7: ', 'pipeline b 9-10: '],
  ],
  [
    '.gitlab-ci.yml',
    'variables: {A: b}\n.base: {script: a}\ntest:\n  script: !reference [.base, script]',
    ['pipeline test 3-4: '],
  ],
  [
    'api.json',
    '{"openapi": "3.1.0", "paths": {"/a/{id}": {\n"parameters": [{"name": "id", "in": "path", "required": true}],\n"get": {\n}}}}',
    ['endpoint GET /a/{id} 3-4: required path parameter id'],
  ],
])('%s defines (%#)', async (file, text, expected) => {
  const { definitions, unparsed } = await outlineOf(file, text);
  expect(unparsed).toEqual([]);
  expect(
    definitions.map(
      ({ type, name, lineRange, parts }) => `${type} ${name} ${lineRange.join('-')}: ${parts.join('; ')}`,
    ),
  ).toEqual(expected);
});

it.each([
  ['a.sql', 'create view v as select a from t where b = 1;', '--'],
  ['a.proto', 'message M { optional int32 a = 1; }', '//'],
  ['a.graphql', 'type T { a(b: Int = 1): Int }', '#'],
  ['a.tf', 'module "m" { count = 1 }', '#'],
  ['Dockerfile', 'FROM a\nRUN sleep 1', '#'],
  ['Makefile', 'a:\n\tsleep 1', '#'],
  ['a.yml', 'services:\n  a: {image: b, cpus: 1}', '#'],
])('a digest in %s follows the code, and no comment', async (file, text, comment) => {
  const digest = async (code: string) => (await outlineOf(file, code)).definitions[0].digest;
  expect(await digest(`${comment} a\n${text.replace('\n', `\n${comment} b\n`)}\n${comment} c\n`)).toBe(
    await digest(text),
  );
  expect(await digest(text.replace('1', '2'))).not.toBe(await digest(text));
});

it.each([
  [
    "create table a (b text);\nCOPY a (b) FROM stdin;\nO'Brien (\n# x\ncreate table no (c int);\n\\.\ncreate table c (d int);",
    'a 1, c 7',
  ],
  ["\\echo it's\n\\copy a from stdin csv\n'\n\\.\nCOPY b\nFROM STDIN;\n\\.\ncreate table c (d int);", 'c 8'],
  ["copy a from '/a.csv';\ncreate table b (c int);\ncopy b from stdin;\n'\n\\.", 'b 2'],
  ['create table g (a int);\ncreate table h (a int);\ndrop table g;', 'h 2'],
  [
    'create table public.G (a int); create view h as select 1; drop table if exists x, g cascade; drop view h;',
    '',
  ],
  ['create table audit.g (a int); drop table g; alter publication p drop table audit.g;', 'audit.g 1'],
  ['drop table if exists g;\ncreate table g (a int);', 'g 2'],
  ['create table g (a int);\ndrop table g;\ncreate table g (b int);', 'g 3'],
  [
    'create table g (a int);\ncreate procedure p() begin\ncreate table s (a int); drop table s; drop table g; end;',
    'g 1',
  ],
  ['create table g (a int);\ncreate function f() as $$ drop table h $$;\ndrop table g;', ''],
  ['create table s.a (x int); alter table s.a rename to b;', 's.b 1'],
  ['create table a (x int); alter table a set schema s;', 's.a 1'],
  ['create table a (x int); alter table a rename x to y; alter table a rename column y to z;', 'a 1'],
  [
    'create table a (x int);\ncreate table b (x int);\nrename table a to c, b to a; alter table c rename `d`;',
    'd 1, a 2',
  ],
  [
    'create table t (x int);\ncreate table new_t (y int);\ndrop table t; alter table new_t rename to t;',
    't 2',
  ],
  [
    '-- +goose Up\ndrop table old;\ncreate table g (a int);\n-- +goose Down\ndrop table g;\ncreate table old (a int);',
    'g 3',
  ],
  ['-- migrate:down\ndrop table g;\n-- migrate:up\ncreate table g (a int);', 'g 4'],
  ['create table g (a int);\n---- create above / drop below ----\ndrop table g;', 'g 1'],
  ['create table g (a int);\n-- Down Migration\nalter table g rename to h;', 'g 1'],
  ['-- down the line, more will come\ncreate table g (a int);', 'g 2'],
])('SQL leaves these tables, from these lines (%#)', async (text, tables) => {
  const { definitions } = await outlineOf('a.sql', text);
  expect(definitions.map(({ name, lineRange }) => `${name} ${lineRange[0]}`).join(', ')).toBe(tables);
});

it.each([
  ['alter table t add column b int;', ['t']],
  ['ALTER TABLE IF EXISTS ONLY public."U" DROP a;', ['u']],
  ['alter table other add b int;', []],
  ['-- +migrate Down\nalter table t drop a;', []],
])('%s changes the digests of %j', async (statement, changed) => {
  const tables = 'create table t (a int);\ncreate table u (a int);\n';
  const [before, after] = [await outlineOf('a.sql', tables), await outlineOf('a.sql', tables + statement)];
  const differing = after.definitions.filter(({ digest }, at) => digest !== before.definitions[at].digest);
  expect(differing.map(({ name }) => name)).toEqual(changed);
});

checkTable('a.sql', {
  cosmetic: {
    "a dump's rows and key": [
      '\\restrict a\nCOPY a (b) FROM stdin;\nx\n\\.',
      "\\restrict b\nCOPY a (b) FROM stdin;\nO'Brien\ny\n\\.",
    ],
    'comments, case and quotes': [
      'create table a (b int, c text);',
      '/* x */ CREATE TABLE a (\n  "c" TEXT, -- y\n  b INT\n)',
    ],
    rows: [
      "insert into a values (1, 'x');",
      "insert into a values (2, 'y');\ninsert into a values (3, 'z');",
    ],
    "a routine's body": ['create function f() as $$ select 1 $$;', 'create function f() as $$ select 2 $$;'],
  },
  structural: {
    table: ['create table a (b int);', 'create table c (b int);', 'new table: c', 'removed table: a'],
    column: [
      'create table a (b int);',
      'create table a (b text, c int);',
      'table changed: a (+b text, +c int, -b int)',
    ],
    "a view's column": [
      'create view v as select a from t',
      'create view v as select a, b from t',
      'view changed: v (+b)',
    ],
    migration: ['alter table a add b int;', 'alter table a add c int;', 'statement changed: ALTER TABLE a'],
    index: ['', 'create unique index i on a (b);', 'new statement: CREATE INDEX i'],
    "a query's table": [
      'select 1 from a',
      'select 1 from b',
      'new statement: SELECT b',
      'removed statement: SELECT a',
    ],
  },
});

checkTable('a.proto', {
  frame: (code) => `syntax = "proto3";\n${code}`,
  cosmetic: {
    'comments and order': [
      'message M { int32 a = 1; bool b = 2; }',
      '// x\nmessage M {\n  bool b = 2; /* y */\n  int32 a = 1;\n}',
    ],
  },
  structural: {
    number: [
      'message M { int32 a = 1; }',
      'message M { repeated int32 a = 2; }',
      'message changed: M (+repeated int32 a = 2, -int32 a = 1)',
    ],
    rpc: ['service S {}', 'service S { rpc A(B) returns (C) { option deprecated = true; } }', 'new rpc: S.A'],
    import: ['', 'import "a.proto";', 'new statement: import a.proto'],
    option: ['option go_package = "a";', 'option go_package = "b";', 'statement changed: option go_package'],
  },
});

checkTable('a.graphql', {
  cosmetic: {
    'comments and descriptions': [
      'type A { b(c: Int): Int }',
      '# x\n"""y"""\ntype A {\n  "z"\n  b("w" c: Int): Int\n}',
    ],
  },
  structural: {
    field: ['type A { b: Int }', 'type A { b: Int! }', 'type changed: A (+b: Int!, -b: Int)'],
    query: ['type Query { a: Int }', 'type Query { a: Int, b: Int }', 'new field: Query.b'],
    operation: ['query A { b }', 'query A { c }', 'statement changed: query A'],
  },
});

checkTable('a.tf', {
  cosmetic: {
    'comments, numbers and versions': [
      'module "m" {\n version = "1.0.0"\n n = 1\n l = [a,b]\n}',
      '# x\nmodule "m" {\n n       = 2 // y\n version = "~> 2.0"\n l = [\n a,\n b,\n ]\n}',
    ],
  },
  structural: {
    resource: ['', 'resource "a" "b" {\n c = 1\n}', 'new resource: a.b'],
    argument: [
      'resource "a" "b" {\n t = { c = d.e }\n}',
      'resource "a" "b" {\n t = { c = d.f }\n}',
      'value changed: a.b.t.c',
    ],
    variable: ['', 'variable "v" {}', 'new key: variable.v'],
    broken: ['a = 1', 'a = 1\n}', 'parse error at line 2'],
  },
});

checkTable('Dockerfile', {
  cosmetic: {
    'comments, tags and commands': ['FROM node:20\nRUN a', '# x\nfrom node:22-alpine\nRUN a && \\\n  b'],
  },
  structural: {
    port: ['FROM a\nEXPOSE 80', 'FROM a\nEXPOSE 81', 'stage changed: a (+port 81, -port 80)'],
    'a port in a variable': [
      'FROM a\nENV PORT=80\nEXPOSE $PORT',
      'FROM a\nENV PORT=81\nEXPOSE $PORT',
      'stage changed: a (+port 81, -port 80)',
    ],
    stage: ['FROM a', 'FROM b AS build\nFROM a', 'new stage: build'],
  },
});

checkTable('a.yml', {
  cosmetic: {
    "an API's prose": [
      'openapi: 3.0.0\npaths: {/a: {get: {summary: a}}}',
      'openapi: 3.0.0\npaths: {/a: {get: {description: b}}}',
    ],
    replicas: [K8S('Deployment', 'spec: {replicas: 1}'), K8S('Deployment', 'spec: {replicas: 2} # x')],
  },
  structural: {
    endpoint: [
      'openapi: 3.0.0\npaths: {/a: {get: {}}}',
      'openapi: 3.0.0\npaths: {/a: {put: {}}}',
      'new endpoint: PUT /a',
      'removed endpoint: GET /a',
    ],
    service: ['services: {a: {image: b}}', 'services: {a: {image: b}, c: {image: d}}', 'new service: c'],
    object: [K8S('Pod'), `${K8S('Pod')}---\n${K8S('Service')}`, 'new object: Service/web'],
    port: [
      K8S('Service', 'port: 80'),
      K8S('Service', 'port: 81'),
      'object changed: Service/web (+port 81, -port 80)',
    ],
    step: [
      'jobs: {a: {runs-on: b, steps: [run: c]}}',
      'jobs: {a: {runs-on: b, steps: [run: d]}}',
      'value changed: jobs.a.steps.run',
    ],
  },
});

checkTable('Makefile', {
  cosmetic: { 'comments and recipes': ['X = 1\na: b c\n\tone', '# x\nX = 2\na: b \\\n  c # y\n\ttwo'] },
  structural: {
    target: ['a:', 'a:\nb:', 'new target: b'],
    prerequisite: ['a: b', 'a: b c', 'target changed: a (+c)'],
    include: ['', '-include a.mk', 'new statement: include a.mk'],
  },
});

it.each([
  'a: b\n\t# x\n\tone\n\ttwo',
  'a: b\n\tone\n\t@# x\n\ttwo\n\t  # y\n',
  'a: b ## x\n\tone\n# y\n\ttwo',
])("a target's digest holds no comment of its recipe (%#)", async (text) => {
  const digest = async (code: string) => (await outlineOf('Makefile', code)).definitions[0].digest;
  expect(await digest(text)).toBe(await digest('a: b\n\tone\n\ttwo'));
});

checkTable('a.sh', {
  size: [(statements) => `f() {\n${statements}}`, 'echo a', '# note'],
  cosmetic: { 'comments, style and commands': ['f() { a; }\nf', '# x\nfunction f {\n  b\n}\nf --now'] },
  structural: {
    function: ['f() { a; }', 'g() { a; }', 'new function: g', 'removed function: f'],
    source: ['', '. ./lib.sh', 'include added: ./lib.sh'],
  },
});

it.each([
  ['a.sql', "create table a (b text default 'hunter2');\ncreate role c password 'hunter2';"],
  ['a.graphql', 'type A { b(c: String = "hunter2"): Int }'],
])('no name or part in %s holds a string', async (file, text) => {
  const { definitions, entries } = await outlineOf(file, text);
  expect(definitions).toHaveLength(1);
  expect(JSON.stringify([definitions, entries.map(({ name }) => name)])).not.toContain('hunter2');
});

it('never calls an edit cosmetic by a fingerprint that cannot hold its definitions', async () => {
  const outline = await outlineOf('a.ts', 'export function f() {}');
  const stored = {
    functions: [{ name: 'f', params: [], exported: true, lineCount: 1 }],
    classes: [],
    imports: [],
    exports: ['f'],
  };
  const route = {
    type: 'endpoint',
    kind: 'route',
    name: 'GET /',
    lineRange: [1, 1],
    parts: [],
    digest: '',
  } as const;
  expect(compareSignatures(stored, outline)).toEqual([]);
  expect(compareSignatures(stored, { ...outline, definitions: [route] })).toEqual([
    'the fingerprint records no routes to compare with',
  ]);
  expect(compareSignatures(stored, await outlineOf('a.sh', 'f() { a; }'))).toEqual([
    'the fingerprint records no structure to compare with',
  ]);
});
