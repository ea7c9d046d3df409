import { groupBy } from '../system/collections';
import { textOf } from '../system/json';
import {
  type Edge,
  filesById,
  type Graph,
  type GraphNode,
  type Group,
  membersOf,
  nodesByFile,
  titleOf,
} from './model';

/** One file's share of a graph. */
export interface Part {
  readonly nodes: readonly GraphNode[];
  /** The edges that were found by reading this file: as a rule, those that leave its nodes. */
  readonly edges: readonly Edge[];
  readonly places: readonly Place[];
}

/** Where some of a file's nodes stand in the layers or the tour. */
export interface Place {
  readonly list: GroupList;
  /** The layer or step, with only this file's nodes as its members. */
  readonly group: Group;
  /** Its position in the list, and how many members it has in all. */
  readonly index: number;
  readonly size: number;
}

export const GROUP_LISTS = ['layers', 'tour'] as const;
export type GroupList = (typeof GROUP_LISTS)[number];

export const NO_PART: Part = { nodes: [], edges: [], places: [] };

/** What identifies a layer or a tour step. */
export function groupKey(group: Group): string {
  return textOf(group.id) || titleOf(group);
}

/** Returns what tells the file of a node's id. */
export function indexFiles(nodes: readonly GraphNode[]): (id: string) => string | undefined {
  const files = filesById(nodes);
  return (id) => files.get(id);
}

/** The file in whose part an edge is. It is the test that shows what it tests, though `tested_by` ends there. */
export function findOwner(edge: Edge, fileOfId: (id: string) => string | undefined): string | undefined {
  const [first, second] = edge.type === 'tested_by' ? [edge.target, edge.source] : [edge.source, edge.target];
  return fileOfId(first) ?? fileOfId(second);
}

/** A graph's parts, by `pathKey`: all, or those of some files. */
export function splitGraph(graph: Graph, only?: ReadonlySet<string>): Map<string, Part> {
  const wanted = [...nodesByFile(graph)].filter(([file]) => only?.has(file) ?? true);
  if (wanted.length === 0) return new Map();
  // To look an id up among a few is several times quicker than among all.
  const fileOfId = indexFiles(only ? wanted.flatMap(([, nodes]) => nodes) : graph.nodes);
  const findFile = indexFiles(graph.nodes);
  const edges = groupBy(graph.edges, (edge) => {
    const owner = findOwner(edge, fileOfId);
    return owner && only ? findOwner(edge, findFile) : owner;
  });
  const places = groupBy(
    GROUP_LISTS.flatMap((list) =>
      (graph[list] ?? []).flatMap((group, index) =>
        [...groupBy(membersOf(group), fileOfId)].map(([file, nodeIds]) => ({
          file,
          place: { list, group: { ...group, nodeIds }, index, size: membersOf(group).length },
        })),
      ),
    ),
    ({ file }) => file,
  );
  return new Map(
    wanted.map(([file, nodes]) => [
      file,
      { nodes, edges: edges.get(file) ?? [], places: places.get(file)?.map(({ place }) => place) ?? [] },
    ]),
  );
}
