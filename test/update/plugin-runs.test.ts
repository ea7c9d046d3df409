// Version 2.9.7 of the plugin, as its `prepare-incremental.mjs` and `finalize-incremental.mjs` have it.
import { expect, test } from 'vitest';
import { entryFor } from '../support/graph';
import type { Repo } from '../support/repo';
import { FILES, freshRepo, GRAPH, META, STORE } from '../support/sample';

const SEED = 'scripts/seed.ts';

/** Its run when it finds no structural change: new fingerprints and commits, the same nodes, and no `pending`. */
function runCosmetically(repo: Repo, ...files: string[]) {
  const gitCommitHash = repo.head();
  const entries = Object.fromEntries(files.map((file) => [file, entryFor(file, repo.read(file))]));
  const generatedAt = new Date().toISOString();
  return repo
    .editJson(GRAPH, ({ project }) => Object.assign(project, { gitCommitHash, analyzedAt: generatedAt }))
    .writeJson(STORE, {
      version: '1.0.0',
      gitCommitHash,
      generatedAt,
      files: { ...repo.json(STORE).files, ...entries },
    })
    .editJson(META, (meta) => Object.assign(meta, { gitCommitHash, lastAnalyzedAt: generatedAt }));
}

test.each([
  ['a comment', `// Seeds.\n${FILES[SEED]}`, 'fresh', 0],
  ['a body', FILES[SEED].replace(/\{\n/, '{\n  console.log(1);\n'), 'fresh', 0],
  ['a new interface, which it takes for cosmetic', `${FILES[SEED]}export interface Row {}\n`, 'stale', 1],
])('after its cosmetic run over %s the area is judged by the outlines', (_, text, state, code) => {
  expect(text).not.toBe(FILES[SEED]);
  const repo = freshRepo();
  expect(
    repo
      .write({ [SEED]: text })
      .commit()
      .check().state,
  ).toBe('stale');
  const report = runCosmetically(repo, SEED).check();
  expect([report.state, report.damage?.skippedFiles ?? []]).toEqual([state, code ? [SEED] : []]);
  expect(repo.cli(['check', '--fail-on', 'stale']).code).toBe(code);
});

test.each([true, false])(
  'a file that comes back gets its nodes back, though `pending` was dropped (committed: %s)',
  (isCommitted) => {
    const repo = freshRepo().write({ [SEED]: null });
    const nodes = () => repo.json(GRAPH).nodes.filter(({ filePath }) => filePath === SEED);
    const before = nodes();
    (isCommitted ? repo.commit() : repo).cli(['sync', '.']);
    runCosmetically(repo).write({ [SEED]: FILES[SEED] });
    const { files, damage } = repo.check();
    expect([...files.added, ...(damage?.lostFiles ?? [])]).toEqual([SEED]);
    repo.cli(['sync', '.']);
    expect(nodes()).toMatchObject(before);
  },
);

test('a new file that is left stale stays so, though the plugin has dropped `pending`', () => {
  const repo = freshRepo().write({ 'src/new.ts': 'export function f() {}\n', [SEED]: `//\n${FILES[SEED]}` });
  repo.commit().cli(['sync', '.']);
  repo.editJson(STORE, (store) => delete store.pending);
  expect(repo.check().files.added).toEqual(['src/new.ts']);
});

test.each([
  ['a sync that leaves nothing', ['sync', '.'], '', true],
  ['a sync that leaves a file to it', ['sync', '.'], 'export function more() {}\n', false],
  ['sync --all', ['sync', '.', '--all'], 'export function more() {}\n', true],
  ['a free rebuild', ['build', '.', '--no-agent', '--full', '--yes'], '', true],
])('its next run can start after %s', (_, command, more, isAtHead) => {
  const repo = freshRepo();
  const first = repo.head();
  repo.write({ [SEED]: `// Seeds.\n${FILES[SEED]}`, 'src/db.ts': FILES['src/db.ts'] + more }).commit();
  const before = repo.read(STORE);
  repo.cli(command);
  expect(repo.read(STORE)).not.toBe(before);
  const commits = [repo.json(META), repo.json(GRAPH).project].map((it) => it.gitCommitHash);
  expect(commits).toEqual(Array(2).fill(isAtHead ? repo.head() : first));
  expect(repo.git('status', '--porcelain')).toBe('');
  expect(repo.json(STORE).files[SEED]).toMatchObject({
    hasStructuralAnalysis: true,
    exports: entryFor(SEED, FILES[SEED]).exports,
  });
});
