import { groupBy } from '../system/collections';
import { deflate, inflate } from '../system/deflate';
import {
  type Edge,
  emptyGraph,
  fileOf,
  type Graph,
  type GraphNode,
  type Group,
  membersOf,
  titleOf,
} from './model';
import { findOwner, indexFiles } from './parts';
import { listFilesWith } from './tags';

/** The key of what belongs to no file. */
export const NO_FILE = '';

/** A graph for reading a few files at a time, in a fraction of the memory. It has no tour, and no edges that only group. */
export interface PackedGraph {
  /** Each file's nodes and edges as deflated JSON, by `pathKey`. */
  readonly parts: ReadonlyMap<string, Uint8Array>;
  readonly layers: readonly Group[];
  /** The files of the layers' members, by id. */
  readonly members: ReadonlyMap<string, string>;
  /** The files with a summary that is outdated or missing. */
  readonly lacking: ReadonlySet<string>;
}

export interface Contents {
  readonly nodes: readonly GraphNode[];
  readonly edges: readonly Edge[];
  /** The files of the nodes at the ends of those edges, where they are other files. */
  readonly homes: readonly (readonly [id: string, file: string])[];
}

/** @param only The files whose parts are wanted, if not all are. */
export function packGraph(graph: Graph, only?: ReadonlySet<string>): PackedGraph {
  const findFile = indexFiles(graph.nodes);
  const nodes = groupBy(graph.nodes, (node) => fileOf(node) ?? NO_FILE);
  const edges = groupBy(graph.edges, (edge) =>
    edge.type === 'contains' || edge.type === 'exports' ? undefined : (findOwner(edge, findFile) ?? NO_FILE),
  );
  const layers = graph.layers ?? [];
  const pack = (file: string, own: readonly GraphNode[]): Uint8Array => {
    const leaving = edges.get(file) ?? [];
    const ends = [...new Set(leaving.flatMap(({ source, target }) => [source, target]))];
    const homes = ends
      .map((id) => [id, findFile(id) ?? NO_FILE] as const)
      .filter(([, home]) => home !== file);
    return deflate(JSON.stringify({ nodes: own, edges: leaving, homes } satisfies Contents));
  };
  return {
    parts: new Map(
      [...nodes].filter(([file]) => only?.has(file) ?? true).map(([file, own]) => [file, pack(file, own)]),
    ),
    layers,
    members: new Map(layers.flatMap(membersOf).map((id) => [id, findFile(id) ?? NO_FILE])),
    lacking: new Set([...listFilesWith('outdated', graph), ...listFilesWith('none', graph)]),
  };
}

export function unpackPart({ parts }: PackedGraph, file: string): Contents {
  const part = parts.get(file);
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- packGraph() wrote it.
  return part ? JSON.parse(inflate(part).toString()) : { nodes: [], edges: [], homes: [] };
}

/** A graph of some files. Of the others it has bare nodes, for edges to end in and for new files to find a layer by. */
export function unpackFiles(packed: PackedGraph, files: ReadonlySet<string>): Graph {
  const parts = [...files].map((file) => unpackPart(packed, file));
  const others = [...new Map([...packed.members, ...parts.flatMap(({ homes }) => homes)])].flatMap(
    ([id, filePath]) => (files.has(filePath) || filePath === NO_FILE ? [] : [{ id, type: 'file', filePath }]),
  );
  return {
    ...emptyGraph(),
    nodes: [...parts.flatMap(({ nodes }) => nodes), ...others],
    edges: parts.flatMap(({ edges }) => edges),
    layers: packed.layers,
  };
}

/** Takes back a graph that was made from `unpackFiles`. */
export function replaceFiles(packed: PackedGraph, files: ReadonlySet<string>, graph: Graph): PackedGraph {
  const next = packGraph(graph, files);
  return {
    ...next,
    parts: new Map([...[...packed.parts].filter(([file]) => !files.has(file)), ...next.parts]),
    lacking: new Set([...[...packed.lacking].filter((file) => !files.has(file)), ...next.lacking]),
  };
}

/** The name of each file's layer. */
export function findLayers({ layers, members }: PackedGraph): Map<string | undefined, string> {
  return new Map(
    layers.flatMap((layer) => membersOf(layer).map((id) => [members.get(id), titleOf(layer)] as const)),
  );
}
