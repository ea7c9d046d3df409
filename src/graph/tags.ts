import { fileOf, type Graph, type GraphNode, isFileLevel } from './model';
import { stringsOf } from '../system/json';

/** The tag of a node whose summary the program made up from its outline. */
export const UNSUMMARISED_TAG = 'not-summarised';

export function isUnsummarised(node: GraphNode): boolean {
  return stringsOf(node.tags).includes(UNSUMMARISED_TAG);
}

/** The files that no model has described yet, sorted. This loads no parser. */
export function unsummarisedFiles(graph: Graph): string[] {
  const waiting = graph.nodes.filter((node) => isFileLevel(node) && isUnsummarised(node));
  return [...new Set(waiting.flatMap((node) => fileOf(node) ?? []))].sort();
}
