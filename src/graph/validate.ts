import { groupBy } from '../system/collections';
import { isArray, isObject, type JsonObject, textOf } from '../system/json';
import { edgeKey, filesById, type Graph, type Group, isFileLevel, membersOf, titleOf } from './model';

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
  const { layers = [], tour = [] } = graph;
  const layersOf = groupBy(
    layers.flatMap((layer) => [...new Set(membersOf(layer))]),
    (id) => id,
  );
  return [
    ...fieldFaults('the project', isObject(graph.project) ? graph.project : {}, PROJECT),
    ...findBrokenTies(graph),
    ...graph.nodes.flatMap((node) => {
      const faults = fieldFaults(`node ${node.id}`, node, NODE);
      const homes = layersOf.get(node.id)?.length ?? 0;
      if (!isFileLevel(node) || homes === 1) return faults;
      return [...faults, `node ${node.id} is in ${homes === 0 ? 'no layer' : 'several layers'}`];
    }),
    ...repeated(graph.edges, edgeKey).map((edge) => `edge ${edge.source} → ${edge.target} occurs twice`),
    ...graph.edges.flatMap((edge) => fieldFaults(`edge ${edge.source} → ${edge.target}`, edge, EDGE)),
    ...layers.flatMap((layer) => fieldFaults(`layer ${titleOf(layer)}`, layer, LAYER)),
    ...tour.flatMap((step) => fieldFaults(`tour step ${titleOf(step)}`, step, STEP)),
  ];
}

/** The faults that no save may add: an id that two nodes have, or that none has. */
export function findBrokenTies({ nodes, edges, layers = [], tour = [] }: Graph): string[] {
  const ids = filesById(nodes);
  const inGroups = (kind: string, groups: readonly Group[]): string[] =>
    groups.flatMap((group) =>
      membersOf(group).flatMap((id) =>
        ids.has(id) ? [] : [`${kind} ${titleOf(group)} names the missing node ${id}`],
      ),
    );
  return [
    ...(ids.size < nodes.length
      ? repeated(nodes, ({ id }) => id).map(({ id }) => `node ${id} occurs twice`)
      : []),
    ...edges
      .filter(({ source, target }) => !ids.has(source) || !ids.has(target))
      .map(({ source, target }) => `edge ${source} → ${target} names a missing node`),
    ...inGroups('layer', layers),
    ...inGroups('tour step', tour),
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
