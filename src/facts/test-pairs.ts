import { categoryOf, languageIdOf } from '../area/file-kinds';
import { groupBy } from '../system/collections';
import { folderOf } from '../system/paths';
import type { ImportMap } from './imports/import-map';
import { isTestFile, stemOf, TEST_AFFIX, TEST_FOLDER } from './roles';

/** Folders that a test's path and its subject's path do not share. */
const LAYOUT_FOLDER = /^(__tests__|tests?|specs?|src|lib|main|unit)$/i;
const FAMILIES: Record<string, string> = {
  javascript: 'typescript',
  vue: 'typescript',
  svelte: 'typescript',
  kotlin: 'java',
};

/** The source files and tests whose paths show that they belong together. */
export function testPairs(imports: ImportMap): { source: string; test: string }[] {
  const code = [...imports.keys()].filter((path) => categoryOf(path) === 'code');
  const subjects = groupBy(
    code.filter((path) => !isTestFile(path)),
    (path) => `${familyOf(path)}:${stemOf(path)}`,
  );
  return code.filter(isTestFile).flatMap((test) => {
    // Among the tests, `DAOTest` is about `DAO`. Elsewhere, `ABTest` is no test at all.
    const stem = stemOf(test).replace(TEST_AFFIX.test(stemOf(test)) ? TEST_AFFIX : /Tests?$/, '');
    const named = subjects.get(`${familyOf(test)}:${stem}`) ?? [];
    const clues = [
      (path: string) => folderOf(path) === folderOf(test),
      (path: string) => placeOf(path) === placeOf(test),
      (path: string) => imports.get(test)?.includes(path),
      () => TEST_AFFIX.test(stemOf(test)) && TEST_FOLDER.test(test),
    ];
    const [source] = clues.map((clue) => named.filter(clue)).find((found) => found.length === 1) ?? [];
    return source ? [{ source, test }] : [];
  });
}

function familyOf(path: string): string {
  const language = languageIdOf(path);
  return FAMILIES[language] ?? language;
}

function placeOf(path: string): string {
  return folderOf(path)
    .split('/')
    .filter((name) => !LAYOUT_FOLDER.test(name))
    .join('/');
}
