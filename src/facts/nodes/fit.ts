import { isDeepStrictEqual } from 'node:util';
import { type GraphNode, isWholeFile, type LineRange, lineRangeOf } from '../../graph/model';
import { isUnsummarised, judgeSummary, markCurrent, markOutdated } from '../../graph/tags';
import { uniqueBy } from '../../system/collections';
import { compareOutlines } from '../outline/compare';
import type { Source } from '../source';
import { bareFileNode, bareItemNode } from './bare';
import { digestStructure, digestValues, type Item, listItems, matchNodes } from './items';
import { digestLines, isStillThere, mapLines } from './loose';

/**
 * The nodes of a text, from those that were written for another. Each gets its lines, and the tag `outdated`
 * for as long as its code is not what its summary describes. What is gone loses its node, and what is new
 * gets a bare one.
 * @param before The text that the nodes were fitted to last; undefined if it is not to be had.
 * @param isSparing What a model passed over in that text gets no node now either.
 */
export function fitNodes(
  nodes: readonly GraphNode[],
  before: Source | undefined,
  now: Source,
  isSparing = false,
): GraphNode[] {
  const fileNode = nodes.find(isWholeFile);
  const items = new Map(listItems(now).map((item) => [item.id, item]));
  const olds = before && matchNodes(nodes, before);
  const news = before && isParsed(before) ? undefined : matchNodes(nodes, now);
  const moveLines = before && mapLines(before, now);
  const hasNode = new Set<Item>();

  const fit = (node: GraphNode): GraphNode | undefined => {
    if (node === fileNode) return fitFileNode(node, before, now);
    const [was, oldLines] = [olds?.get(node), lineRangeOf(node)];
    const item = was ? items.get(was.id) : news?.get(node);
    if (item) {
      // A model may give a node to something small. One that the rule gave goes when the rule does.
      const stays = item.isWorthANode || (!isUnsummarised(node) && !(was?.isWorthANode && isParsed(now)));
      if (!stays) return undefined;
      hasNode.add(item);
      if (isUnsummarised(node)) return bareItemNode(now.path, item, node);
      // What a syntax error hid in the earlier text is compared by its lines.
      const hasSameLines =
        !was && before && digestLines(before, oldLines) === digestLines(now, item.lineRange);
      return withTrust(
        withLines(node, item.lineRange),
        hasSameLines ? item.digest : was?.digest,
        item.digest,
      );
    }
    if (before === now) return isUnsummarised(node) ? undefined : node;
    const isKnownGone = was !== undefined && isParsed(now);
    if (isUnsummarised(node) || isKnownGone || !isStillThere(node, before, now)) return undefined;
    const lines = oldLines && moveLines?.(oldLines);
    const [old, present] = [before && digestLines(before, oldLines), digestLines(now, lines)];
    return withTrust(withLines(node, lines), old === present ? old : (was?.digest ?? old), present);
  };

  const fitted = nodes.flatMap((node) => fit(node) ?? []);
  const seen = isSparing && before && fileNode && !isUnsummarised(fileNode) ? listItems(before) : [];
  const passedOver = new Set(seen.flatMap(({ id, isWorthANode }) => (isWorthANode ? [id] : [])));
  const arrivals = [...items.values()].filter(
    (item) => item.isWorthANode && !hasNode.has(item) && !passedOver.has(item.id),
  );
  return uniqueBy(
    [
      ...(fileNode ? [] : [bareFileNode(now)]),
      ...fitted,
      ...arrivals.map((item) => bareItemNode(now.path, item)),
    ],
    ({ id }) => id,
  );
}

/** Whether two texts differ in no more than comments, spacing and bodies. */
export function isCosmeticEdit(before: Source, now: Source): boolean {
  return before.outline && now.outline
    ? compareOutlines(before.outline, now.outline).length === 0
    : digestStructure(before) === digestStructure(now);
}

function isParsed({ outline }: Source): boolean {
  return outline?.unparsed.length === 0;
}

/** A file's own node. Its summary is about the outline, so only a structural edit makes it outdated. */
function fitFileNode(node: GraphNode, before: Source | undefined, now: Source): GraphNode {
  if (isUnsummarised(node)) return bareFileNode(now, node);
  if (before === now) return node;
  if (now.withheld ?? before?.withheld) return bareFileNode(now, node);
  const fitted = lineRangeOf(node) ? withLines(node, [1, Math.max(1, now.lines)]) : node;
  const structure = digestStructure(now);
  return withTrust(
    fitted,
    before && (isCosmeticEdit(before, now) ? structure : digestStructure(before)),
    structure,
  );
}

/**
 * Tags a node as outdated if its code has changed, and takes the tag off if that code is back. `summaryOf`
 * digests the summary too, so that one which is rewritten under the tag does not pass for the earlier code's.
 * @param before A digest of the node's code when it was fitted last, and `now` one of its present code.
 */
function withTrust(node: GraphNode, before: string | undefined, now: string): GraphNode {
  const tie = (code: string): string => digestValues([code, node.summary]);
  if (judgeSummary(node) === 'outdated') return node.summaryOf === tie(now) ? markCurrent(node) : node;
  return before === now ? node : markOutdated(node, before && tie(before));
}

function withLines(node: GraphNode, lines: LineRange | undefined): GraphNode {
  if (isDeepStrictEqual(node.lineRange, lines)) return node;
  const moved = { ...node, lineRange: lines && [...lines] };
  if (!lines) Reflect.deleteProperty(moved, 'lineRange');
  return moved;
}
