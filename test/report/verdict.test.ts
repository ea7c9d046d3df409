import { describe, expect, test } from 'vitest';
import { layersTokens, tourTokens } from '../../src/report/cost';
import { buildGraph } from '../support/graph';
import { Repo, tempFolder } from '../support/repo';
import { DB, freshRepo } from '../support/sample';

const many = (folder: string, total: number, text: (n: number) => string | null) =>
  Object.fromEntries(Array.from({ length: total }, (_, n) => [`${folder}/f${n}.ts`, text(n)]));
const source = (n: number) => `export function f${n}() {}\n`;
const grown = (n: number) => `${source(n)}export function more() {}\n`;
const small = (n: number) => `export function s${n}() {}\n`;

describe('the verdict on an area of 80 files', () => {
  test.each([
    ['40 cosmetic edits', many('src', 40, (n) => `${source(n)}// x\n`), 'SKIP', 'SKIP', 0],
    ['10 structural edits', many('src', 10, grown), 'PARTIAL_UPDATE', 'PARTIAL_UPDATE', 10],
    ['11', many('src', 11, grown), 'ARCHITECTURE_UPDATE', 'ARCHITECTURE_UPDATE', 11],
    ['30', many('src', 30, grown), 'ARCHITECTURE_UPDATE', 'ARCHITECTURE_UPDATE', 30],
    ['31', many('src', 31, grown), 'FULL_UPDATE', 'FULL_UPDATE', 31],
    ['a new top-level folder', many('new', 1, grown), 'ARCHITECTURE_UPDATE', 'ARCHITECTURE_UPDATE', 1],
    ['a new folder further down', many('src/new', 1, grown), 'PARTIAL_UPDATE', 'PARTIAL_UPDATE', 1],
    ['a deleted file', many('lib', 1, () => null), 'PARTIAL_UPDATE', 'SKIP', 0],
    ['a deleted top-level folder', many('lib', 2, () => null), 'ARCHITECTURE_UPDATE', 'SKIP', 0],
    ['16 moved files', { ...many('src', 16, () => null), ...many('moved', 16, source) }, 'SKIP', 'SKIP', 0],
  ])('%s', (_, files, action, afterSync, toReanalyze) => {
    const repo = buildGraph(Repo.with({ ...many('src', 78, source), ...many('lib', 2, small) }));
    const { update } = repo.write(files).check();
    expect([
      update.action,
      update.afterSync.action,
      update.filesToReanalyze.length,
      update.cost.files,
    ]).toEqual([action, afterSync, toReanalyze, toReanalyze]);
  });
});

test('the cost includes the layers and the tour where the verdict calls for them', () => {
  const repo = buildGraph(Repo.with(many('src', 9, source)));
  const tokensWith = (files) => repo.write(files).check().update.cost.inputTokens;
  const partial = tokensWith({ 'src/new.ts': source(9) });
  const architecture = tokensWith({ 'src/new.ts': null, 'api/new.ts': source(9) });
  expect(architecture - partial).toBe(layersTokens(10) + tourTokens(10));
});

test.each([
  [3, 'PARTIAL_UPDATE'],
  [4, 'FULL_UPDATE'],
])('%i structural edits in 6 files are a %s', (edits, action) => {
  expect(
    buildGraph(Repo.with(many('src', 6, source)))
      .write(many('src', edits, grown))
      .check().update.action,
  ).toBe(action);
});

test('files with one text are paired with the likest name, each once', () => {
  const repo = freshRepo({ 'a/x.txt': 'same', 'a/y.txt': 'same' });
  const { changes } = repo
    .write({ a: null, 'b/y.txt': 'same', 'b/z.txt': 'same', 'c/x.txt': 'same' })
    .check();
  expect(changes.filter(({ kind }) => kind === 'added').map(({ renamedFrom }) => renamedFrom)).toEqual([
    'a/y.txt',
    undefined,
    'a/x.txt',
  ]);
});

describe('the old text', () => {
  const draft = DB.replace('close()', 'close(force)');
  const judged = (repo: Repo, text: string) => repo.write({ 'src/db.ts': text }).check().changes[0];

  test('is found in history when the store does not match its own commit', () => {
    const repo = buildGraph(freshRepo().write({ 'src/db.ts': draft })).commit();
    repo.write({ 'src/db.ts': 'other' }).commit();
    expect(judged(repo, `${draft}// x\n`)).toMatchObject({ level: 'COSMETIC', coarse: false });
  });

  test("is replaced by the store's signatures when git never had it", () => {
    const repo = buildGraph(freshRepo().write({ 'src/db.ts': draft }));
    expect(judged(repo, `${draft}// x\n`)).toMatchObject({ level: 'COSMETIC', coarse: true, freeFix: null });
    expect(judged(repo, DB)).toMatchObject({
      level: 'STRUCTURAL',
      coarse: true,
      details: ['parameters changed: close'],
    });
  });

  test.each([['--depth=1'], ['--filter=blob:none']])('is not fetched in a clone made with %s', (flag) => {
    const origin = freshRepo()
      .write({ '.gitignore': '', 'src/db.ts': `${DB}// x\n` })
      .commit();
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const clone = new Repo(tempFolder());
    clone.git('clone', '-q', flag, `file://${origin.root}`, '.');
    const objects = clone.git('count-objects', '-v');
    expect(clone.check()).toMatchObject({ degraded: false, changes: [{ level: 'COSMETIC', coarse: true }] });
    expect(clone.git('count-objects', '-v')).toBe(objects);
  });
});

test.each([
  ['notes.txt', 'more', 'no outline for .txt files'],
  ['big.ts', `// ${'x'.repeat(2 ** 21)}`, 'over 2 MB'],
])('in doubt, %s is structural', (file, text, reason) => {
  expect(
    freshRepo({ [file]: '' })
      .write({ [file]: text })
      .check().changes,
  ).toMatchObject([{ level: 'STRUCTURAL', details: [reason] }]);
});
