import { isArray, stringsOf } from '../system/json';
import { fileOf, type Graph, type GraphNode } from './model';

/** No model has described the node. Its summary is made up from its outline. */
export const UNSUMMARISED_TAG = 'not-summarised';
/** The node's code has changed since its summary was written. */
export const OUTDATED_TAG = 'outdated';

/** How far a node's summary can be believed. */
export type Trust = 'current' | 'outdated' | 'none';

const RANKS: Record<Trust, number> = { none: 0, outdated: 1, current: 2 };

export function judgeSummary(node: Readonly<Record<string, unknown>>): Trust {
  const tags = isArray(node.tags) ? node.tags : [];
  return tags.includes(UNSUMMARISED_TAG) ? 'none' : tags.includes(OUTDATED_TAG) ? 'outdated' : 'current';
}

export function isUnsummarised(node: GraphNode): boolean {
  return judgeSummary(node) === 'none';
}

/** Higher for a summary that is worth more. */
export function rankSummary(node: GraphNode): number {
  return RANKS[judgeSummary(node)];
}

/**
 * Tags a node as outdated. `fitNodes` decides when.
 * @param summaryOf A digest of the code that the summary describes, if that is known. The node carries it,
 * so that the tag can go in any clone once the code is back.
 */
export function markOutdated(node: GraphNode, summaryOf: string | undefined): GraphNode {
  const current = markCurrent(node);
  return { ...current, tags: [...stringsOf(current.tags), OUTDATED_TAG], ...(summaryOf && { summaryOf }) };
}

export function markCurrent(node: GraphNode): GraphNode {
  if (judgeSummary(node) !== 'outdated') return node;
  const current = { ...node, tags: stringsOf(node.tags).filter((tag) => tag !== OUTDATED_TAG) };
  Reflect.deleteProperty(current, 'summaryOf');
  return current;
}

/** The files that have a node of this trust, sorted. */
export function listFilesWith(trust: Trust, graph: Graph): string[] {
  const nodes = graph.nodes.filter((node) => judgeSummary(node) === trust);
  return [...new Set(nodes.flatMap((node) => fileOf(node) ?? []))].sort();
}
