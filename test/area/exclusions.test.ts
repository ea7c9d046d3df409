import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { areaAt } from '../../src/area/area';
import { readExclusions, readLeftOut } from '../../src/area/scope/exclusions';
import { filesInScope } from '../../src/area/scope/listing';
import { Repo } from '../support/repo';

const within = (names: string[]) => Object.fromEntries(names.map((name) => [`app/${name}`, 'x\n']));
const appOf = (repo: Repo) => areaAt(repo.root, 'app');

describe('source that a default rule leaves out', () => {
  const SOURCE = ['src/build/plan.ts', 'src/build/b.ts', '[id]/out/obj/a.lua', 'a.generated.go'];
  const create = () =>
    Repo.with(within([...SOURCE, 'a.ts', 'a.min.js', 'dist/a.png', '.vscode/a.json'])).write({
      'app/dist/untracked.js': '',
    });

  it('is named, with the lines that bring back just that', async () => {
    const repo = create();
    const { source } = await readLeftOut(appOf(repo));
    expect(source.map(({ exclusion, files }) => [exclusion.rule, exclusion.keep, files.length])).toEqual([
      ['build/', ['!/src/build/'], 2],
      ['out/', ['!/\\[id\\]/out/', '!/\\[id\\]/out/obj/'], 1],
      ['*.generated.*', ['!/a.generated.go'], 1],
    ]);
    repo.write({ [source[0].exclusion.file]: source.flatMap(({ exclusion }) => exclusion.keep).join('\n') });
    expect(await filesInScope(appOf(repo))).toEqual([...SOURCE, 'a.ts'].sort());
    expect((await readLeftOut(appOf(repo))).source).toEqual([]);
  });

  it('is not named once a rule of the user says the same', async () => {
    const repo = create().write({ 'app/.understandignore': 'build/\nobj/\n*.go\n' });
    expect((await readLeftOut(appOf(repo))).source).toEqual([]);
  });

  it('is named outside git too', async () => {
    const { source } = await readLeftOut(appOf(new Repo().write(within(['a.ts', 'out/b.ts']))));
    expect(source.map(({ files }) => files)).toEqual([['app/out/b.ts']]);
  });
});

describe('in an area with clones, links and rules', () => {
  const repo = Repo.with({
    '.gitignore': '.ua/\ndist/\n*.tmp\n!kept.tmp\n',
    'app/.understandignore': '# Prose\ndocs/\nunwanted/\n',
    ...within(['a.ts', 'docs/a.md', 'src/build/plan.ts']),
  });
  const library = Repo.with({ 'b.ts': '' });
  for (const name of ['module', 'missing'])
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, `app/${name}`);
  repo.commit().git('submodule', 'deinit', '-f', 'app/missing');
  for (const name of ['engine', 'unwanted', 'built']) repo.git('clone', library.root, `app/${name}`);
  repo.git('worktree', 'add', 'app/task');
  repo.write(within(['dist/a.js', 'kept.tmp', 'built/.ua/knowledge-graph.json']));
  fs.symlinkSync('docs', repo.path('app/link'), 'junction');

  it('names each repository that has no graph and no rule', async () => {
    expect((await readLeftOut(appOf(repo))).repositories).toEqual([
      { cause: 'clone', path: 'app/engine' },
      { cause: 'missing-submodule', path: 'app/missing' },
      { cause: 'clone', path: 'app/module' },
    ]);
  });

  const docs = { cause: 'rule', rule: 'docs/', file: 'app/.understandignore', line: 2 };
  it.each([
    ['a.ts', []],
    ['kept.tmp', []],
    ['docs', [docs]],
    ['docs/not-yet.md', [docs]],
    ['a.tmp', [{ cause: 'rule', rule: '*.tmp', file: '.gitignore', line: 3 }]],
    ['dist/a.js', [{ keep: ['!/dist/'], file: 'app/.understandignore' }, { file: '.gitignore' }]],
    ['engine/b.ts', [{ cause: 'clone', path: 'app/engine' }]],
    ['module/b.ts', [{ cause: 'clone', path: 'app/module' }]],
    ['task/app/a.ts', [{ cause: 'worktree', path: 'app/task' }]],
    ['link/a.md', [{ cause: 'special-file', path: 'app/link' }]],
    ['.ua/meta.json', [{ cause: 'data-folder' }]],
  ])('says what excludes %s', async (name, exclusions) => {
    expect(await readExclusions(appOf(repo), name)).toMatchObject(exclusions);
  });

  it('has build and explain say so', () => {
    const note =
      'src/build/plan.ts. The default rule `build/` applies. To override it, add `!/src/build/` to app/.understandignore';
    const { stdout } = repo.cli(['build', 'app', '--no-agent']);
    expect(stdout).toContain(note);
    expect(stdout).toMatch(/app\/engine is a repository of its own.* build app\/engine/);
    expect(repo.cli(['explain', 'app/src/build/plan.ts']).stdout).toContain(note);
    const json = repo.cli(['explain', 'app/docs/not-yet.md', '--json']).stdout;
    expect(JSON.parse(json).exclusions).toEqual([docs]);
  });
});
