import { groupBy, perObject } from '../system/collections';
import { isArray, isObject, type JsonObject, textOf } from '../system/json';
import { cleanPath, pathKey } from '../system/paths';

// A model wrote these, so only the keys that tie a graph together are typed. All others are carried
// along as they are, whether we know them or not.

export interface GraphNode extends Readonly<JsonObject> {
  readonly id: string;
}

export interface Edge extends Readonly<JsonObject> {
  readonly source: string;
  readonly target: string;
}

/** A layer or a tour step. */
export interface Group extends Readonly<JsonObject> {
  readonly nodeIds?: readonly string[];
}

export interface Graph extends Readonly<JsonObject> {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly Edge[];
  readonly layers?: readonly Group[];
  readonly tour?: readonly Group[];
}

function isGraphNode(value: unknown): value is GraphNode {
  return isObject(value) && typeof value.id === 'string';
}

function isEdge(value: unknown): value is Edge {
  return isObject(value) && typeof value.source === 'string' && typeof value.target === 'string';
}

function isGroup(value: unknown): value is Group {
  return isObject(value) && isListOrAbsent(value.nodeIds, (id) => typeof id === 'string');
}

function isListOrAbsent(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return value === undefined || (isArray(value) && value.every(isItem));
}

/** Whether a value has the plugin's schema. It may still have faults; see `faultsOf`. */
export function isGraph(value: JsonObject): value is Graph {
  const { nodes, edges, layers, tour } = value;
  return (
    isArray(nodes) &&
    nodes.every(isGraphNode) &&
    isArray(edges) &&
    edges.every(isEdge) &&
    isListOrAbsent(layers, isGroup) &&
    isListOrAbsent(tour, isGroup)
  );
}

export function emptyGraph(): Graph {
  return { version: '1.0.0', project: {}, nodes: [], edges: [], layers: [], tour: [] };
}

/** `filePath` is optional. The id stands in for it where it plainly names a file. */
const PATH_IN_ID =
  /(?<=^file:)[^:]+$|(?<=^(?:config|document):)[^:]+\.\w+$|(?<=^(?:function|class):)[^:]+\.\w+(?=:)/;

/** The file that a node describes, as a `pathKey`. */
export function fileOf(node: JsonObject): string | undefined {
  const file = cleanPath(textOf(node.filePath) || (PATH_IN_ID.exec(textOf(node.id))?.[0] ?? ''));
  return file && pathKey(file);
}

const groupByFile = perObject((nodes: readonly GraphNode[]) => {
  // A file's nodes mostly stand together.
  let [written, file]: [unknown, string | undefined] = [undefined, undefined];
  return groupBy(nodes, (node) => {
    if (!written || node.filePath !== written) [written, file] = [textOf(node.filePath), fileOf(node)];
    return file;
  });
});

/** Nodes by the `pathKey` of their file. */
export function nodesByFile({ nodes }: Pick<Graph, 'nodes'>): ReadonlyMap<string, readonly GraphNode[]> {
  return groupByFile(nodes);
}

/** The `pathKey` of each node's file, by the node's id. A node of no file has undefined. */
export const filesById = perObject((nodes: readonly GraphNode[]): ReadonlyMap<string, string | undefined> => {
  const files = new Map<string, string | undefined>();
  for (const [file, own] of groupByFile(nodes)) for (const { id } of own) files.set(id, file);
  if (files.size < nodes.length) for (const { id } of nodes) files.set(id, files.get(id));
  return files;
});

export function idsOf(nodes: readonly GraphNode[]): Set<string> {
  return new Set(nodes.map((node) => node.id));
}

/** What identifies an edge. */
export function edgeKey(edge: Edge): string {
  return `${edge.source}\0${edge.target}\0${textOf(edge.type)}`;
}

const FILE_LEVEL_TYPES = new Set([
  'file',
  'config',
  'document',
  'service',
  'pipeline',
  'resource',
  'schema',
  'table',
  'endpoint',
]);

/** Whether a node belongs in a layer. */
export function isFileLevel(node: GraphNode): boolean {
  return FILE_LEVEL_TYPES.has(textOf(node.type));
}

/** Whether a node stands for its file as a whole, and not for a table or a service in it. */
export function isWholeFile(node: GraphNode): boolean {
  if (!isFileLevel(node)) return false;
  const path = pathKey(node.id.slice(node.id.indexOf(':') + 1));
  return (
    path === pathKey(textOf(node.filePath)) ||
    ['file', 'document'].includes(textOf(node.type)) ||
    (node.type === 'config' && !path.includes(':'))
  );
}

export function membersOf(group: Group): readonly string[] {
  return group.nodeIds ?? [];
}

/** A layer's name, or a tour step's title. */
export function titleOf(group: Group): string {
  return textOf(group.name) || textOf(group.title) || textOf(group.id);
}

/** The title of each node's layer, by the node's id. */
export function indexLayerTitles(layers: readonly Group[]): Map<string, string> {
  return new Map(layers.flatMap((layer) => membersOf(layer).map((id) => [id, titleOf(layer)])));
}

export type LineRange = readonly [first: number, last: number];

export function lineRangeOf(node: GraphNode): LineRange | undefined {
  const [first, last] = isArray(node.lineRange) ? node.lineRange : [];
  return typeof first === 'number' && typeof last === 'number' ? [first, last] : undefined;
}
