import { describe, expect, test } from 'vitest';
import { onPosix, Project } from './project';

const GRAPH = 'api/.ua/knowledge-graph.json';
const PROGRAM = '.git/ua-drift/cli.js';

/** Two branches whose committed graphs differ in the same line. */
const diverged = () =>
  Project.copyOf('diverged', () => {
    const project = Project.create({ '.gitignore': '' }).commit();
    const graph = project.read(GRAPH);
    project.unhooked('switch -q -c side');
    project.change(GRAPH, graph.replace('A sample.', 'Theirs.')).unhooked('switch -q main');
    project.change(GRAPH, graph.replace('A sample.', 'Ours.')).install();
    return project;
  });

const merge = (project: Project) =>
  project.run('git', ['-c', 'core.hooksPath=none', 'merge', '--no-edit', 'side']);
const driverOf = (project: Project, file: string) =>
  project.git('check-attr', 'merge', file).split(' ').at(-1);

test('git hands the three versions and the path to our program, and takes its result', () => {
  const project = diverged().write({
    [PROGRAM]: `
      const fs = require('fs');
      const [command, base, ours, theirs, name] = process.argv.slice(2);
      const said = [base, ours, theirs].map((file) => JSON.parse(fs.readFileSync(file)).project.description);
      fs.writeFileSync(ours, [command, ...said, name].join(' '));`,
  });
  expect(merge(project).code).toBe(0);
  expect([project.read(GRAPH), project.status()]).toEqual([
    `merge-driver A sample. Ours. Theirs. ${GRAPH}`,
    '',
  ]);
});

describe('the result is an ordinary conflict', () => {
  const SPOILS = `require('fs').writeFileSync(process.argv[4], 'half');`;
  test.each<[string, Record<string, string | null>]>([
    ['without our folder', { '.git/ua-drift': null }],
    ['with the detector alone, as a teammate has it', { [PROGRAM]: null }],
    ['when the program fails after a write', { [PROGRAM]: `${SPOILS} process.exit(1)` }],
    ['when the program is killed', { [PROGRAM]: `${SPOILS} process.kill(process.pid, 'SIGKILL')` }],
    ["with an older release's launcher, which always exits 0", { '.git/ua-drift/ua-drift.sh': 'exit 0\n' }],
  ])('%s', (_, files) => {
    const project = diverged().write(files);
    expect(merge(project).code).toBe(1);
    expect(project.read(GRAPH)).toMatch(/^<{7} ours\n.*Ours.*\n={7}\n.*Theirs.*\n>{7} theirs$/m);
    expect(project.status()).toBe(`UU ${GRAPH}`);
  });

  test.runIf(onPosix)('when Node does not start', () => {
    const project = diverged().script('.git/node', '#!/bin/sh\nexit 127\n');
    project.write({ '.git/ua-drift/node-path': `${project.path('.git/node')}\n` });
    expect([merge(project).code, project.read(GRAPH)]).toEqual([1, expect.stringContaining('<<<<<<< ours')]);
  });
});

test('the doctor vouches for it only where the clone has the full CLI', () => {
  const clone = Project.installed('--shared').clone();
  clone.shell('node scripts/hooks/ua-stale-check.mjs install');
  expect(clone.cli(['doctor']).stdout).toMatch(/^note +merge driver .*needs the full CLI/m);
  clone.write({ 'node_modules/ua-drift/dist/cli.js': '' });
  expect(clone.cli(['doctor']).stdout).toMatch(/^ok +merge driver/m);
});

test('it has the data files of any area, under either folder name, and no others', () => {
  const project = Project.installed();
  const ours = [
    '.ua/meta.json',
    'new/x/.understand-anything/fingerprints.json',
    'a/.ua/intermediate/scan-result.json',
  ];
  for (const file of [GRAPH, ...ours]) expect(driverOf(project, file), file).toBe('ua-drift');
  for (const file of ['api/meta.json', 'api/.ua/config.json'])
    expect(driverOf(project, file)).toBe('unspecified');
});

test.each([
  ['.gitattributes', `${GRAPH} filter=lfs diff=lfs merge=lfs -text\n`, 'lfs'],
  ['api/.ua/.gitattributes', 'knowledge-graph.json merge=ours\n', 'ours'],
  ['.git/info/attributes', 'knowledge-graph.json -merge\n', 'unset'],
])('it leaves a file to what %s says', (file, text, driver) => {
  const project = Project.create().write({ [file]: text });
  project.install();
  expect([driverOf(project, GRAPH), driverOf(project, 'api/.ua/meta.json')]).toEqual([driver, 'ua-drift']);
  expect(project.problems()).toEqual([]);
});

test('the doctor finds a graph that went into Git LFS after the install', () => {
  const project = Project.installed().write({ '.gitattributes': `${GRAPH} filter=lfs merge=lfs\n` });
  expect(project.problems()).toEqual([expect.stringContaining('merge driver')]);
  project.install();
  expect(driverOf(project, GRAPH)).toBe('lfs');
});
