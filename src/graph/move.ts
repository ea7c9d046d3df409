import path from 'node:path';
import { textOf } from '../system/json';
import { pathKey } from '../system/paths';
import { withMembers } from './groups';
import { type Edge, fileOf, type Graph, type GraphNode, isFileLevel, membersOf } from './model';
import type { Part } from './parts';

/** Leads from a file's `pathKey` to its new path. */
export type Moves = ReadonlyMap<string, string>;

/** Rewrites ids and paths everywhere. Every item keeps its position. */
export function moveFiles(graph: Graph, moves: Moves): Graph {
  if (moves.size === 0) return graph;
  const { nodes, edges, rename } = moveItems(graph, moves);
  return { ...withMembers(graph, (members) => members.map(rename)), nodes, edges };
}

/** A file's part as it reads under another path. */
export function movePart(part: Part, from: string, to: string): Part {
  if (pathKey(from) === pathKey(to)) return part;
  const { nodes, edges, rename } = moveItems(part, new Map([[pathKey(from), to]]));
  const places = part.places.map((place) => ({
    ...place,
    group: { ...place.group, nodeIds: membersOf(place.group).map(rename) },
  }));
  return { nodes, edges, places };
}

function moveItems(
  items: Pick<Part, 'nodes' | 'edges'>,
  moves: Moves,
): { nodes: GraphNode[]; edges: Edge[]; rename: (id: string) => string } {
  const newIds = new Map<string, string>();
  const nodes = items.nodes.map((node) => {
    const from = fileOf(node) ?? '';
    const to = moves.get(from);
    if (!to) return node;
    const moved = moveNode(node, from, to);
    newIds.set(node.id, moved.id);
    return moved;
  });
  const rename = (id: string): string => newIds.get(id) ?? id;
  const edges = items.edges.map((edge) =>
    newIds.has(edge.source) || newIds.has(edge.target)
      ? { ...edge, source: rename(edge.source), target: rename(edge.target) }
      : edge,
  );
  return { nodes, edges, rename };
}

function moveNode(node: GraphNode, from: string, to: string): GraphNode {
  const spelling = [textOf(node.filePath), from].find(
    (written) => written && `${node.id}:`.includes(`:${written}:`),
  );
  const id = spelling ? `${node.id}:`.replace(`:${spelling}:`, () => `:${to}:`).slice(0, -1) : node.id;
  const names = new Map([
    [from, to],
    [path.posix.basename(from), path.posix.basename(to)],
  ]);
  const name = isFileLevel(node) ? names.get(textOf(node.name)) : undefined;
  return { ...node, id, ...(name && { name }), ...('filePath' in node && { filePath: to }) };
}
