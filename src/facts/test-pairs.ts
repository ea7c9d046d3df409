import { categoryOf, languageIdOf } from '../area/file-kinds';
import { groupBy } from '../system/collections';
import { folderOf } from '../system/paths';
import type { AreaFiles } from './imports/area-files';
import type { Imports } from './imports/imports';
import { isTestFile, stemOf, TEST_AFFIX, TEST_FOLDER } from './roles';
import type { Source } from './source';

/** Folders that a test's path and its subject's path do not share. */
const LAYOUT_FOLDER = /^(__tests__|tests?|specs?|src|lib|main|unit)$/i;
const FAMILIES: Record<string, string> = {
  javascript: 'typescript',
  vue: 'typescript',
  svelte: 'typescript',
  kotlin: 'java',
};

/** Returns what finds the file that a test is about, where their paths show that they belong together. */
export function indexTestSubjects(files: AreaFiles, imports: Imports): (test: Source) => string | undefined {
  const subjects = groupBy(
    files.all.map(({ path }) => path).filter((path) => categoryOf(path) === 'code' && !isTestFile(path)),
    (path) => `${familyOf(path)}:${stemOf(path)}`,
  );
  return (source) => {
    const test = source.path;
    // Among the tests, `DAOTest` is about `DAO`. Elsewhere, `ABTest` is no test at all.
    const stem = stemOf(test).replace(TEST_AFFIX.test(stemOf(test)) ? TEST_AFFIX : /Tests?$/, '');
    const named = subjects.get(`${familyOf(test)}:${stem}`) ?? [];
    const clues = [
      (path: string) => folderOf(path) === folderOf(test),
      (path: string) => placeOf(path) === placeOf(test),
      (path: string) => imports.targets(source).includes(path),
      () => TEST_AFFIX.test(stemOf(test)) && TEST_FOLDER.test(test),
    ];
    return clues.map((clue) => named.filter(clue)).find((found) => found.length === 1)?.[0];
  };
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
