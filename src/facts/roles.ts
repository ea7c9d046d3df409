import { posix } from 'node:path';
import { categoryOf } from '../area/file-kinds';

// What a file's path says about the part that it plays.

/** What a test's name adds to that of its subject. */
export const TEST_AFFIX = /[._-](test|spec)s?$|^test_|(?<=[a-z\d])Tests?$/;
export const TEST_FOLDER = /(^|\/)(__tests__|([\w.-]+[._-])?tests?|specs?|e2e)\//i;
const SIDELINE =
  /(^|\/)((examples?|samples?|demos?|perf)([_-]\w+)?|bench(marks?|es)?|scripts?|tools?|docs?|fixtures?|testdata|\.\w+)\//i;

export function isTestFile(path: string): boolean {
  return categoryOf(path) === 'code' && (TEST_AFFIX.test(stemOf(path)) || TEST_FOLDER.test(path));
}

/** Whether a path lies among examples, tools or the like. */
export function isSideline(path: string): boolean {
  return SIDELINE.test(path);
}

/** A file's name without its extension. */
export function stemOf(path: string): string {
  return posix.basename(path, posix.extname(path));
}
