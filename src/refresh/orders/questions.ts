import { listItems, matchNodes } from '../../facts/nodes/items';
import type { Source } from '../../facts/source';
import { type GraphNode, isWholeFile, type LineRange, lineRangeOf } from '../../graph/model';
import type { Part } from '../../graph/parts';
import { countBytesSent } from '../../report/cost';
import { BATCH_SYMBOLS } from './batches';

/** What a model is asked about one text, or about one piece of a long one. */
export interface Question {
  readonly source: Source;
  /** All that is known of the file without a model. */
  readonly part: Part;
  /** The nodes to describe. */
  readonly asked: readonly GraphNode[];
  /** Nodes that a model once made for something that no outline lists. A model says whether they stay. */
  readonly loose: readonly GraphNode[];
  /** Set if the text is too long for one order. */
  readonly piece?: { readonly index: number; readonly lines: LineRange };
  /** How much of the text is sent. */
  readonly bytes: number;
}

/**
 * @param ids The nodes to ask for; undefined for all.
 * @param maxBytes How much of a text one order may show.
 */
export function listQuestions(
  source: Source,
  part: Part,
  ids: readonly string[] | undefined,
  maxBytes: number,
): Question[] {
  const items = matchNodes(part.nodes, source);
  const isLoose = (node: GraphNode): boolean => !ids && !items.has(node) && !isWholeFile(node);
  const named = ids && new Set(ids);
  const wanted = part.nodes.filter(({ id }) => named?.has(id) ?? true);
  const ask = (nodes: readonly GraphNode[], bytes: number): Question => ({
    source,
    part,
    asked: nodes.filter((node) => !isLoose(node)),
    loose: nodes.filter(isLoose),
    bytes: Math.min(bytes, maxBytes),
  });
  const pieces = countBytesSent(source.path, source.size) === source.size ? cutText(source, maxBytes) : [];
  if (pieces.length < 2) return wanted.length > 0 ? [ask(wanted, source.size)] : [];
  return pieces.flatMap(({ lines, bytes }, index) => {
    const own = wanted.filter((node) => {
      const [first = 1] = lineRangeOf(node) ?? [];
      return lines[0] <= first && (first <= lines[1] || index === pieces.length - 1);
    });
    return own.length > 0 ? [{ ...ask(own, bytes), piece: { index, lines } }] : [];
  });
}

/** Cuts before the symbol that would not fit, so that each is shown whole if any order could. */
function cutText(source: Source, maxBytes: number): { lines: LineRange; bytes: number }[] {
  const starts = listItems(source).map(({ lineRange }) => lineRange[0]);
  if (starts.length === 0 || (source.size <= maxBytes && starts.length <= BATCH_SYMBOLS)) return [];
  const offsets = [0, 0];
  for (const line of source.text.split('\n'))
    offsets.push((offsets.at(-1) ?? 0) + Buffer.byteLength(line) + 1);
  const end = offsets.length - 1;
  const measure = (from: number, to: number): number => (offsets[to] ?? 0) - (offsets[from] ?? 0);

  const cuts = [1];
  let symbols = 0;
  starts.forEach((start, index) => {
    const first = cuts.at(-1) ?? 1;
    const isFull = ++symbols > BATCH_SYMBOLS || measure(first, starts[index + 1] ?? end) > maxBytes;
    if (!isFull || start <= first) return;
    cuts.push(start);
    symbols = 1;
  });
  return cuts.map((first, index) => {
    const next = cuts[index + 1] ?? end;
    return { lines: [first, next - 1], bytes: measure(first, next) };
  });
}
