import { isDeepStrictEqual } from 'node:util';
import { isArray, isObject, type JsonObject, parseObject, textOf } from '../system/json';
import { fileOf, type GraphNode, type LineRange, lineRangeOf } from './model';

/**
 * `domain-graph.json`: business domains, their flows and their steps. Only the plugin can write one, so all
 * that we change is where a step points, and whether it is tagged as outdated.
 */
export interface DomainGraph extends Readonly<JsonObject> {
  readonly nodes: readonly unknown[];
}

/** A node of the domain graph that names a file. */
export interface Step {
  readonly node: GraphNode;
  /** A `pathKey`. */
  readonly file: string;
}

/** Why a step may no longer be true: its file is gone, or has changed in structure. */
export type StepFault = 'gone' | 'changed';

export interface StaleStep {
  readonly id: string;
  readonly name: string;
  readonly path: string;
  readonly why: StepFault;
}

/** Undefined if the text is none. */
export function parseDomainGraph(text: string): DomainGraph | undefined {
  const value = parseObject(text);
  return value && isArray(value.nodes) ? { ...value, nodes: value.nodes } : undefined;
}

export function listSteps({ nodes }: DomainGraph): Step[] {
  return nodes.flatMap((node) => parseStep(node) ?? []);
}

/** The very same graph if no step has changed. */
export function mapSteps(graph: DomainGraph, change: (step: Step) => GraphNode): DomainGraph {
  const nodes = graph.nodes.map((node) => {
    const step = parseStep(node);
    return step ? change(step) : node;
  });
  return isDeepStrictEqual(nodes, graph.nodes) ? graph : { ...graph, nodes };
}

/** A step in a file that has moved, or been edited, or both. */
export function relocateStep(
  node: GraphNode,
  { to, moveLines }: { to?: string | undefined; moveLines?: ((range: LineRange) => LineRange) | undefined },
): GraphNode {
  const range = lineRangeOf(node);
  // The plugin's template has `[0, 0]`, which models leave for "no lines".
  const lineRange = range && range[1] > 0 ? moveLines?.(range) : undefined;
  return { ...node, ...(to && { filePath: to }), ...(lineRange && { lineRange }) };
}

export function findStaleSteps(
  graph: DomainGraph,
  judge: (step: Step) => StepFault | undefined,
): StaleStep[] {
  return listSteps(graph).flatMap((step) => {
    const { id, name } = step.node;
    const why = judge(step);
    return why ? [{ id, name: textOf(name) || id, path: step.file, why }] : [];
  });
}

/** Whether both come from one run of the plugin, and differ in no more than what we change. */
export function isSameAnalysis(a: DomainGraph, b: DomainGraph): boolean {
  const strip = (graph: DomainGraph): DomainGraph =>
    mapSteps(graph, ({ node }) => ({ ...node, filePath: 0, lineRange: 0, tags: 0, summaryOf: 0 }));
  return isDeepStrictEqual(strip(a), strip(b));
}

function parseStep(node: unknown): Step | undefined {
  if (!isObject(node) || typeof node.id !== 'string') return undefined;
  const file = fileOf({ filePath: node.filePath });
  return file ? { node: { ...node, id: node.id }, file } : undefined;
}
