// Measures what one large or hostile file costs the CLI. Run `npm run build` first.
//
//   node bench/limits.mjs [part of a row's name]
//
// Times are CPU seconds of the CLI's own process, which other work on the machine disturbs least.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ScratchRepo } from '../scripts/scratch-repo.mjs';

const CLI = path.resolve(import.meta.dirname, '../dist/cli.js');
const USAGE = path.join(import.meta.dirname, 'processes', 'usage.cjs');
/** A large file of those that people write by hand. */
const USUAL_BYTES = 50_000;
const USUAL_RULES = 400;
const USUAL_NODES = 400;

const lines = (count, line, separator = '\n') =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);

/** By name: the file, the nth of its pieces, and what stands around them. */
const GROWING = {
  TypeScript: [
    'a.ts',
    (n) =>
      `export function run${n}(amount: number): number {\n  return amount > 1 ? run${n >> 1}(amount) : 0;\n}`,
  ],
  Python: ['a.py', (n) => `class Order${n}:\n    def total(self, amount):\n        return Order${n >> 1}()`],
  Markdown: ['a.md', (n) => `## Part ${n}\n\nSome words about the part, and [a link](to.md).\n`],
  JSON: ['a.json', (n) => `"key${n}": { "name": "value", "list": [1, 2] },`, (text) => `{${text} "end": 0}`],
  YAML: ['a.yml', (n) => `key${n}: &anchor${n}\n  name: value\ncopy${n}: *anchor${n}`],
  TOML: ['a.toml', (n) => `[table${n}]\nname = "value"\nlist = [1, 2]`],
  OpenAPI: [
    'api.yml',
    (n) => `  /orders${n}:\n    get:\n      summary: Lists the orders\n      operationId: list${n}`,
    (text) => `openapi: 3.1.0\npaths:\n${text}`,
  ],
  SQL: ['a.sql', (n) => `create table orders${n} (\n  id integer primary key,\n  name text not null\n);`],
  Protobuf: [
    'a.proto',
    (n) => `message Order${n} {\n  optional int64 id = 1;\n  optional string name = 2;\n}`,
  ],
  GraphQL: ['a.graphql', (n) => `type Order${n} {\n  id: ID!\n  items(first: Int): [String]\n}`],
  Terraform: ['a.tf', (n) => `resource "aws_s3_bucket" "logs${n}" {\n  bucket = "logs-${n}"\n}`],
  Make: ['Makefile', (n) => `target${n}: target${n + 1}\n\techo building the target\n`],
};

const HOSTILE = {
  'YAML, 3,000 aliases of 2,000 keys': [
    'a.yml',
    () => `a: &a\n${lines(2000, (n) => `  k${n}: v`)}\nb:\n${'- *a\n'.repeat(3000)}`,
  ],
  'YAML, 16,000 anchors': ['a.yml', () => lines(16_000, (n) => `a${n}: &a${n} x\nb${n}: *a${n}`)],
  'YAML, 1.8 MB': ['a.yml', () => lines(100_000, (n) => `key${n}: a value`)],
  'JSON, 1,500 levels around 90,000 keys': [
    'a.json',
    () => `${'{"a":'.repeat(1500)}{${lines(90_000, (n) => `"k${n}":1`, ',')}}${'}'.repeat(1500)}`,
  ],
  'JSON, a key of 18,000 characters': [
    'a.json',
    () => `{"${'a'.repeat(18_000)}":{${lines(1000, (n) => `"k${n}":1`, ',')}}}`,
  ],
  'TOML, a path of 18,000 characters': [
    'a.toml',
    () => `[${lines(3000, () => 'abcde', '.')}]\n${lines(2000, (n) => `k${n} = 1`)}`,
  ],
  'Markdown, a heading of 500 KB': ['a.md', () => `# ${'a'.repeat(500_000)}`],
  'JavaScript, 1.7 MB minified': ['a.js', () => lines(50_000, (n) => `function f${n}(a,b){return a+b}`, ';')],
  'TypeScript, just within the limits': [
    'a.ts',
    () => lines(34_000, (n) => `export function f${n}(a, b) { return a + b; }`),
  ],
  'Ignore file, 20,000 rules': ['.understandignore', () => writeRules(20_000)],
};

const chosen = (rows) => Object.entries(rows).filter(([name]) => name.includes(process.argv[2] ?? ''));
const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);

row('Input', 'check, usual', 'check, × 10', 'build, usual', 'build, × 10');
for (const [name, [file, piece, wrap = String]] of chosen(GROWING)) {
  const [usual, tenfold] = [1, 10].map((factor) =>
    costOfEdit(file, wrap(lines(Math.round((factor * USUAL_BYTES) / (piece(500).length + 1)), piece))),
  );
  row(name, usual.check, tenfold.check, usual.build, tenfold.build);
}
for (const [name] of chosen({ 'Ignore file': null })) {
  const [usual, tenfold] = [1, 10].map((factor) =>
    costOfEdit('.understandignore', writeRules(factor * USUAL_RULES)),
  );
  row(name, usual.check, tenfold.check, usual.build, tenfold.build);
}
console.log();
row('Input', 'check', 'build', 'First detail');
for (const [name, [file, create]] of chosen(HOSTILE)) {
  const { check, build, detail } = costOfEdit(file, create());
  row(name, check, build, detail.slice(0, 70));
}
console.log();
row('Input', 'apply');
for (const [name, nodes] of chosen({ 'Answer, usual': 1, 'Answer, × 10': 10, 'Answer, × 50': 50 }))
  row(name, costOfAnswer(nodes * USUAL_NODES));

function writeRules(count) {
  return lines(count, (n) => [`folder${n}/`, `*.ext${n}`, `src/**/name${n}.ts`, `!kept${n}.ts`][n % 4]);
}

/** Checks an area in which an empty file has got this text, and then builds it anew. An ignore file gets 1,000 others. */
function costOfEdit(file, text) {
  return inRepository((repo) => {
    const others = file === '.understandignore' ? 1000 : 1;
    for (let n = 0; n < others; n++) repo.write(`src/part${n % 30}/file${n}.txt`, 'text\n');
    repo.write(file, file.endsWith('.json') ? '{}' : '\n');
    repo.commit('Start');
    run(repo, 'build', '.', '--no-agent');
    repo.write(file, text);
    const check = run(repo, 'check', '--json');
    const [{ changes, reason }] = JSON.parse(check.stdout).areas;
    const build = run(repo, 'build', '.', '--no-agent', '--full');
    return { check: check.cost, build: build.cost, detail: reason ?? changes[0].details[0] };
  });
}

/** Takes in an answer that gives one file so many `table` nodes, each with an edge. */
function costOfAnswer(count) {
  return inRepository((repo) => {
    repo.write(
      'schema.prisma',
      lines(count, (n) => `model orders${n} {}`),
    );
    repo.commit('Start');
    const [, answerFile] = /Answer: +(.+)/.exec(run(repo, 'plan', '.').stdout);
    const file = { id: 'file:schema.prisma', summary: 'The schema.', tags: ['data'] };
    const tables = Array.from({ length: count }, (_, n) => ({
      ...file,
      id: `table:schema.prisma:orders${n}`,
      type: 'table',
      name: `orders${n}`,
      filePath: 'schema.prisma',
    }));
    const edges = tables.map(({ id }, n) => ({ source: id, target: tables[n >> 1].id, type: 'depends_on' }));
    repo.write(answerFile, JSON.stringify({ nodes: [file, ...tables], edges }));
    return run(repo, 'apply', '.').cost;
  });
}

function inRepository(work) {
  const repo = new ScratchRepo(fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-limits-'))).init();
  try {
    repo.write('.gitignore', '.ua/\n');
    return work(repo);
  } finally {
    fs.rmSync(repo.root, { recursive: true });
  }
}

function run(repo, ...args) {
  const env = { ...repo.env, USAGE_FILE: repo.path('.git/usage') };
  const options = { cwd: repo.root, env, encoding: 'utf8', maxBuffer: Infinity, timeout: 120_000 };
  const { status, stdout, error } = spawnSync(process.execPath, ['--require', USAGE, CLI, ...args], options);
  if (error) throw error;
  const { seconds, mb } = JSON.parse(fs.readFileSync(env.USAGE_FILE, 'utf8'));
  return { stdout, cost: `${seconds.toFixed(1)} s, ${Math.round(mb)} MB${status ? `, exit ${status}` : ''}` };
}
