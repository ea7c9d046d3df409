import { posix } from 'node:path';
import { findCode, findFamily } from './code';

/** One place where code writes a name. */
export interface Written {
  readonly word: string;
  readonly offset: number;
  readonly line: number;
  /** For a member, the name before its dot, or '' after any other expression. */
  readonly qualifier: string | undefined;
  readonly isCalled: boolean;
  /** It stands after a word such as `function` or `class`. */
  readonly isDeclared: boolean;
}

const TOKEN = /[\p{L}_$][\p{L}\p{N}_$]*|\p{N}\w*|\.\.\.?|\??\.|::|->|\S|\n/gu;
const NAME = /^[\p{L}_$]/u;
const DECLARING = new Set('function def func fn fun class interface enum const let var val'.split(' '));
const KEYWORDS = new Set([
  ...DECLARING,
  ...'if else for while return import export default from as in this self new true false null nil None True False public private static void await async'.split(
    ' ',
  ),
]);
/** Elsewhere, an arrow leads to a body or a type. */
const ARROW_MEMBERS = ['c', 'php'];
const KEY = /\??:(?!:)/y;
const LABEL = /=(?![=>])/y;
const CALL = /\s*\(/y;

/** The names in a file's code, less keywords, the keys of objects and the labels of arguments. */
export function findWritten(path: string, text: string): Written[] {
  const [code, family] = [findCode(path, text), findFamily(path)];
  const dots = ['.', '?.', '::', ...(ARROW_MEMBERS.includes(family) ? ['->'] : [])];
  const written: Written[] = [];
  let [line, last, beforeLast] = [1, '', ''];
  for (const { 0: word, index: offset } of code.matchAll(TOKEN)) {
    if (word === '\n') {
      line++;
      continue;
    }
    if (NAME.test(word)) {
      const isBefore = (pattern: RegExp): boolean => {
        pattern.lastIndex = offset + word.length;
        return pattern.test(code);
      };
      const qualifier = dots.includes(last) ? (NAME.test(beforeLast) ? beforeLast : '') : undefined;
      const isKey = family === 'javascript' && '{,;'.includes(last) && isBefore(KEY);
      if (qualifier !== undefined || !(KEYWORDS.has(word) || isKey || isBefore(LABEL))) {
        const isDeclared = DECLARING.has(last);
        written.push({ word, offset, line, qualifier, isCalled: isBefore(CALL), isDeclared });
      }
    }
    [beforeLast, last] = [last, word];
  }
  return written;
}

/** What an import of a file ends in: its name without the extension, or its folder's if it stands for that. */
export function findModuleName(path: string): string {
  const { dir, name } = posix.parse(path);
  return /^(index|__init__|mod)$/.test(name) ? posix.basename(dir) : name;
}
