import type { GraphNode, LineRange } from '../../graph/model';
import { groupBy, lazy } from '../../system/collections';
import { textOf } from '../../system/json';
import { isSymbolNode, symbolNameOf } from '../outline/symbols';
import { type Source, wordsIn } from '../source';
import { digestValues } from './items';

// A loose node is one that a model made for something that no outline lists, such as a closure. All that can
// be known of it comes from the text's words and lines.

const COMMENT_LINE = /^\s*(\/\/|\/\*|\*|#(?![\w[!])|--\s|<!--).*$/gm;

/** Whether a text still seems to define what a loose node stands for. */
export function isStillThere(node: GraphNode, before: Source | undefined, now: Source): boolean {
  if (!isSymbolNode(node)) return isNamedIn(now, node) || (before !== undefined && !isNamedIn(before, node));
  const name = symbolNameOf(node);
  const mustBeInside = now.outline?.unparsed.length === 0 && (!before || definesInside(before.text, name));
  return mustBeInside ? definesInside(now.text, name) : now.words().has(name);
}

/** A model words a name as it likes, `GET /users` for `get('/users')`, so the one in the id counts too. */
function isNamedIn(source: Source, { id, name, filePath }: GraphNode): boolean {
  const known = source.lowerCaseWords();
  return [textOf(name), id.split(`${textOf(filePath)}:`)[1] ?? '']
    .map((written) => wordsIn(written.toLowerCase()))
    .some((words) => words.length > 0 && words.every((word) => known.has(word)));
}

/** Some lines, or else all, without those that are comments. */
export function sliceCode({ text }: Source, lines: LineRange | undefined): string {
  const chosen = lines
    ? text
        .split('\n', lines[1])
        .slice(Math.max(0, lines[0] - 1))
        .join('\n')
    : text;
  return chosen.replace(COMMENT_LINE, '');
}

/** Without the strings that are plain prose. One word alone may be a name that is called by reflection. */
export function withoutMessages(code: string): string {
  return code.replace(/(["'])[^"'\n]{0,300}\1/g, (text) =>
    /^.[^(){}$#@=]* [^(){}$#@=]*$/.test(text) ? '' : text,
  );
}

export function digestLines(source: Source, lines: LineRange | undefined): string {
  return digestValues([sliceCode(source, lines).replace(/\s+/g, '')]);
}

/** A line follows its own text, or the nearest text above it, where that occurs equally often in both. */
export function mapLines(before: Source, now: Source): (range: LineRange) => LineRange {
  const index = ({ text }: Source): { lines: string[]; places: Map<string, number[]> } => {
    const lines = text.split('\n').map((line) => line.trim());
    return { lines, places: groupBy(lines.keys(), (at) => lines[at]) };
  };
  const indexes = lazy(() => [index(before), index(now)] as const);
  const move = (line: number): number => {
    const [olds, news] = indexes();
    for (let at = Math.min(line, olds.lines.length) - 1; at >= 0; at--) {
      const text = olds.lines[at] ?? '';
      const [old = [], fresh = []] = [olds.places.get(text), news.places.get(text)];
      if (text && old.length === fresh.length) return line + (fresh[old.indexOf(at)] ?? at) - at;
    }
    return line;
  };
  return ([first, last]) => [Math.max(1, move(first)), Math.max(1, move(first), move(last))];
}

/** An outline leaves out what is defined inside a function or an object. A mere mention is not enough. */
function definesInside(text: string, name: string): boolean {
  const word = name.replace(/[$?]/g, '\\$&');
  const declared = String.raw`(?:\w+ )*(?:function\*?|class|def|fn|func?|const|let|va[lr]) ${word}\b`;
  const member = String.raw`(?:async )?${word}(?:\(.*\).*\{$| ?(?::=|[:=]) ?(?:async ?)?(?:func|\())`;
  return new RegExp(String.raw`^[ \t]+(?:${declared}|${member})`, 'm').test(text);
}
