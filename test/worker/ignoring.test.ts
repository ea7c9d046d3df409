import { expect, test } from 'vitest';
import { areaAt } from '../../src/area/area';
import { checkArea } from '../../src/drift/check';
import {
  addIgnoreRules,
  planIgnore,
  readIgnoreList,
  removeIgnoreRule,
  undoIgnoreEdit,
} from '../../src/worker/ignoring';
import type { Repo } from '../support/repo';
import { freshRepo, STORE } from '../support/sample';

const RULES = '.ua/.understandignore';
const check = (repo: Repo) => checkArea(areaAt(repo.root, '.'), { markers: 'none' });
const drifted = async (repo: Repo) => (await check(repo)).changes.map(({ path }) => path);

async function ignore(repo: Repo, target: string, file = target) {
  const drift = await check(repo);
  const { rules, hidden } = await planIgnore({ drift, target, kind: file === target ? 'file' : 'folder' });
  return { hidden, edit: addIgnoreRules({ area: drift.area, rules, file }) };
}

test('a rule takes exactly its file or folder out of scope', async () => {
  const added = ['[id].ts', 'i.ts', '#a.ts', '!b.ts', 'gen/a.ts', 'src/gen/a.ts'];
  const repo = freshRepo().write({ ...Object.fromEntries(added.map((file) => [file, ''])), [RULES]: 'x' });
  for (const file of ['[id].ts', '#a.ts', '!b.ts']) expect((await ignore(repo, file)).hidden).toBe(0);
  await ignore(repo, 'gen', 'gen/a.ts');
  expect(await drifted(repo)).toEqual(['i.ts', 'src/gen/a.ts']);
});

test("the graph's files that a folder hides are counted, and an undo leaves no trace", async () => {
  const repo = freshRepo().write({ 'src/new.ts': '', 'src/log.ts': null });
  const { hidden, edit } = await ignore(repo, 'src', 'src/new.ts');
  expect(hidden).toBe(Object.keys(repo.json(STORE).files).filter((file) => file.startsWith('src/')).length);
  expect(undoIgnoreEdit(edit)).toBe(true);
  expect(repo.exists(RULES)).toBe(false);
});

test.each([['lib/clock.ts'], ['lib']])(
  'a moved file is ignored along with its old path: %s',
  async (target) => {
    const repo = freshRepo();
    repo.write({ 'lib/clock.ts': repo.read('src/time.ts'), 'src/time.ts': null });
    expect((await ignore(repo, target, 'lib/clock.ts')).hidden).toBe(1);
    expect(await drifted(repo)).toEqual([]);
  },
);

test('a rule that keeps the file is named, and nothing is added', async () => {
  const repo = freshRepo().write({ '.understandignore': '!a.md\n!keep.*\n', 'keep.ts': '' });
  await expect(ignore(repo, 'keep.ts')).rejects.toThrow(/!keep\.\*.* \.understandignore/);
  expect(repo.exists(RULES)).toBe(false);
});

test('removing a rule leaves the other lines as they were, and a later edit is not undone', () => {
  const repo = freshRepo().write({ [RULES]: '# Mine\r\n/a/\r\n\r\n/b' });
  const area = areaAt(repo.root, '.');
  expect(readIgnoreList(area)).toEqual(['/a/', '/b']);
  const edit = removeIgnoreRule({ area, rule: '/a/' });
  expect(repo.read(RULES)).toBe('# Mine\r\n\r\n/b');
  repo.write({ [RULES]: '/c\n' });
  expect([undoIgnoreEdit(edit), repo.read(RULES)]).toEqual([false, '/c\n']);
});

test('an ignore file that is not UTF-8 is named, and not rewritten', () => {
  const repo = freshRepo().write({ [RULES]: Buffer.from('r\xe9sum\xe9.md\n', 'latin1') });
  const area = areaAt(repo.root, '.');
  expect(() => addIgnoreRules({ area, rules: ['/a'], file: 'a' })).toThrow(`${RULES} is not UTF-8`);
});
