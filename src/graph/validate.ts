import { groupBy } from '../system/collections';
import { isArray, isObject, type JsonObject, textOf } from '../system/json';
import { edgeKey, type Graph, type Group, idsOf, isFileLevel, membersOf, titleOf } from './model';

const COMPLEXITIES: readonly string[] = ['simple', 'moderate', 'complex'];
export const DIRECTIONS: readonly string[] = ['forward', 'backward', 'bidirectional'];

type Fields = Record<string, (value: unknown) => boolean>;

const isText = (value: unknown): boolean => typeof value === 'string';

const PROJECT: Fields = {
  name: isText,
  languages: isArray,
  frameworks: isArray,
  description: isText,
  analyzedAt: isText,
  gitCommitHash: isText,
};
const NODE: Fields = {
  type: isText,
  name: isText,
  summary: isText,
  tags: isArray,
  complexity: (value) => COMPLEXITIES.includes(textOf(value)),
};
const EDGE: Fields = {
  type: isText,
  direction: (value) => DIRECTIONS.includes(textOf(value)),
  weight: (value) => typeof value === 'number' && value >= 0 && value <= 1,
};
const LAYER: Fields = { id: isText, name: isText, description: isText, nodeIds: isArray };
const STEP: Fields = {
  order: (value) => typeof value === 'number',
  title: isText,
  description: isText,
  nodeIds: isArray,
};

/** All that keeps a graph from being valid, each fault in words. */
export function faultsOf(graph: Graph): string[] {
  const ids = idsOf(graph.nodes);
  const layersOf = groupBy(
    (graph.layers ?? []).flatMap((layer) => [...new Set(membersOf(layer))]),
    (id) => id,
  );
  const groupFaults = (kind: string, fields: Fields, groups: readonly Group[] = []): string[] =>
    groups.flatMap((group) => [
      ...fieldFaults(`${kind} ${titleOf(group)}`, group, fields),
      ...membersOf(group)
        .filter((id) => !ids.has(id))
        .map((id) => `${kind} ${titleOf(group)} names the missing node ${id}`),
    ]);

  return [
    ...fieldFaults('the project', isObject(graph.project) ? graph.project : {}, PROJECT),
    ...repeated(graph.nodes, (node) => node.id).map((node) => `node ${node.id} occurs twice`),
    ...graph.nodes.flatMap((node) => {
      const faults = fieldFaults(`node ${node.id}`, node, NODE);
      const layers = layersOf.get(node.id)?.length ?? 0;
      if (!isFileLevel(node) || layers === 1) return faults;
      return [...faults, `node ${node.id} is in ${layers === 0 ? 'no layer' : 'several layers'}`];
    }),
    ...repeated(graph.edges, edgeKey).map((edge) => `edge ${edge.source} → ${edge.target} occurs twice`),
    ...graph.edges.flatMap((edge) => {
      const label = `edge ${edge.source} → ${edge.target}`;
      const dangling = ids.has(edge.source) && ids.has(edge.target) ? [] : [`${label} names a missing node`];
      return [...fieldFaults(label, edge, EDGE), ...dangling];
    }),
    ...groupFaults('layer', LAYER, graph.layers),
    ...groupFaults('tour step', STEP, graph.tour),
  ];
}

function fieldFaults(label: string, value: JsonObject, fields: Fields): string[] {
  return Object.entries(fields)
    .filter(([name, isValid]) => !isValid(value[name]))
    .map(([name]) => `${label} has no valid ${name}`);
}

function repeated<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  return [...groupBy(items, keyOf).values()].flatMap((same) => same.slice(1, 2));
}
