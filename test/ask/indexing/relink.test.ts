import { expect, test } from 'vitest';
import { askerOf, names, project } from '../support';

const classes = 'export class A { run() {} }\nexport class B { run() {} }\n';
const factory = (made: string) =>
  `import { A, B } from './classes';\nexport function make() { return new ${made}(); }\n`;
const alias = (folder: string) =>
  JSON.stringify({ compilerOptions: { paths: { '@/*': [`./${folder}/*`] } } });

test.each([
  {
    change: 'a file that the caller does not import',
    files: {
      'classes.ts': classes,
      'factory.ts': factory('A'),
      'index.ts': "export * from './factory';\n",
      'main.ts': "import { make } from './index';\nexport function main() { make().run(); }\n",
    },
    edit: { 'factory.ts': factory('B') },
    targets: ['A.run', 'B.run'],
  },
  {
    change: 'a tsconfig',
    files: {
      'tsconfig.json': alias('a'),
      'a/job.ts': 'export function run() {}\n',
      'b/job.ts': 'export function run() {}\n',
      'main.ts': "import { run } from '@/job';\nexport function main() { run(); }\n",
    },
    edit: { 'tsconfig.json': alias('b') },
    targets: ['a/job.ts:run', 'b/job.ts:run'],
  },
  {
    change: 'a file of the same package',
    files: {
      'a.go': 'package p\nfunc run() {}\nfunc first() { run() }\n',
      'b.go': 'package p\n',
      'main.go': 'package p\nfunc main() { run() }\n',
    },
    edit: { 'a.go': 'package p\n', 'b.go': 'package p\nfunc run() {}\n' },
    targets: ['a.go:run', 'b.go:run'],
  },
])('an unchanged caller follows an edit to $change', async ({ files, edit, targets: [before, after] }) => {
  const repo = project(files as Record<string, string>);
  const { show } = askerOf(repo);
  expect(names((await show(before)).callers)).toContain('main');
  repo.write(edit as Record<string, string>);
  expect(names((await show(after)).callers)).toEqual(['main']);
});
