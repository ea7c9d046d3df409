import { isDeepStrictEqual } from 'node:util';
import { type GraphNode, type LineRange, lineRangeOf } from '../graph/model';
import type { Declaration, Outline } from '../facts/outline/outline';
import { declarationsOf, isSymbolNode } from '../facts/outline/symbols';
import { groupBy } from '../system/collections';

export interface Text {
  readonly lines: readonly string[];
  readonly outline: Outline | undefined;
}

/** Returns what moves a node's line range from where its code was to where it is. */
export function lineMover(before: Text, after: Text): (node: GraphNode) => GraphNode {
  const moveLine = lineMap(before.lines, after.lines);
  return (node) => {
    const range = lineRangeOf(node);
    if (!range) return node;
    const [first, last] =
      byDeclaration(node, range, before, after) ?? byLines(range, before, after, moveLine);
    const moved = [Math.max(1, first), Math.max(1, first, last)];
    return isDeepStrictEqual(moved, range) ? node : { ...node, lineRange: moved };
  };
}

/** A model's range may differ from the parser's, say by a doc comment, so both ends move and neither is replaced. */
function byDeclaration(
  node: GraphNode,
  [first, last]: LineRange,
  before: Text,
  after: Text,
): LineRange | undefined {
  if (!isSymbolNode(node) || !before.outline || !after.outline) return undefined;
  const distance = ({ lineRange }: Declaration): number =>
    Math.abs(lineRange[0] - first) + Math.abs(lineRange[1] - last);
  const olds = declarationsOf(node, before.outline);
  const [old] = olds.toSorted((a, b) => distance(a) - distance(b));
  if (!old) return undefined;
  const isTwin = (other: Declaration): boolean =>
    other.owner === old.owner && isDeepStrictEqual(other.signature, old.signature);
  const news = declarationsOf(node, after.outline);
  const now = news.filter(isTwin)[olds.filter(isTwin).indexOf(old)] ?? news[olds.indexOf(old)];
  return now && [first + now.lineRange[0] - old.lineRange[0], last + now.lineRange[1] - old.lineRange[1]];
}

function byLines(
  [first, last]: LineRange,
  before: Text,
  after: Text,
  move: (line: number) => number,
): LineRange {
  const wholeFile = first === 1 && last >= before.lines.length - 1;
  return wholeFile ? [1, last + after.lines.length - before.lines.length] : [move(first), move(last)];
}

/** A line follows its own text, or the nearest text above it, where that occurs equally often in both. */
function lineMap(before: readonly string[], after: readonly string[]): (line: number) => number {
  const places = (lines: readonly string[]): Map<string, number[]> =>
    groupBy(lines.keys(), (index) => lines[index]?.trim());
  const [olds, news] = [places(before), places(after)];
  return (line) => {
    for (let index = Math.min(line, before.length) - 1; index >= 0; index--) {
      const text = before[index]?.trim() ?? '';
      const [old = [], now = []] = [olds.get(text), news.get(text)];
      if (text && old.length === now.length) return line + (now[old.indexOf(index)] ?? index) - index;
    }
    return line;
  };
}
