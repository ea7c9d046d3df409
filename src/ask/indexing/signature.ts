import { isCallable } from '../../facts/outline/kinds';
import type { Declaration } from '../../facts/outline/outline';

const MAX_LINES = 30;
const MAX_LENGTH = 400;

/** A declaration's head as it is written, on one line, without decorators. A constant's value is no part of it. */
export function findSignature(declaration: Declaration, lines: readonly string[]): string {
  const { name, lineRange, bodyLine = lineRange[1] } = declaration;
  const written = lines
    .slice(lineRange[0] - 1, Math.min(bodyLine, lineRange[0] + MAX_LINES))
    .map((line) => line.slice(0, MAX_LENGTH).trim());
  const start = written.findIndex((line) => line.includes(name) && !/^(@|#\[|\[|\/[/*]|\*)/.test(line));
  const text = written.slice(Math.max(0, start)).join('\n');
  const isClosedByWord = /^\s*end\s*(#.*)?$/.test(lines[lineRange[1] - 1] ?? '');
  const head = isClosedByWord ? cutAtLineEnd(text) : text;
  return head
    .slice(0, findBody(head, isCallable(declaration)))
    .replace(/\s(\/\/|# ).*/g, '')
    .replace(/(?<=[([<])\n|,?\n(?=[)\]>])/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_LENGTH);
}

/** Where no token opens a body, as in Ruby, the head ends with the first line that is not continued. */
function cutAtLineEnd(text: string): string {
  return text.replace(/ +#.*/g, '').replace(/(?<![,(\\])\n(?!\))[^]*/, '');
}

/** Where the body or the value starts: at the first opener that stands in no bracket and is no part of a type. */
function findBody(text: string, isFunction: boolean): number {
  let depth = 0;
  let hasParameters = false;
  for (const { 0: token, index } of text.matchAll(/=>|->|:[ \t]*(?:#.*)?$|[=;()[\]{}<>]/gm)) {
    const opensType =
      token === '{' && /([:|&,]|\binterface|\bstruct)\s*$/.test(text.slice(0, index)) && isFunction;
    const assigns = token === '=' && (hasParameters || !isFunction);
    if (depth === 0 && !opensType && (assigns || /^([{;:]|=>)/.test(token))) return index;
    if ('([{<'.includes(token)) depth++;
    if (')]}>'.includes(token)) depth = Math.max(0, depth - 1);
    if (token === ')') hasParameters = true;
  }
  return text.length;
}
