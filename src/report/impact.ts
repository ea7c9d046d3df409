import { GRAPH_FILE } from '../area/area';
import { readGraph } from '../area/data-files';
import { readWiki, withAreaPath } from '../area/wiki';
import { type EdgeName, nameOfEdge } from '../graph/damage';
import { fileOf, type Graph, type Group, membersOf, nodesByFile, titleOf } from '../graph/model';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { pathKey } from '../system/paths';
import { count } from '../system/text';
import type { AreaReport } from './types';
import { readVanishedNodes } from './vanished';

/** What the graph says about one file, and so what a change to it puts in doubt. */
export interface FileImpact {
  readonly nodes: readonly string[];
  /** Nodes whose symbol or file no longer exists. */
  readonly vanishedNodes: readonly string[];
  /** Edges into the file from files that did not change. */
  readonly incomingEdges: readonly EdgeName[];
  readonly layers: readonly string[];
  readonly tourSteps: readonly string[];
}

export interface LayerShare {
  readonly name: string;
  readonly files: number;
  readonly structural: number;
  readonly cosmetic: number;
}

export interface Impact {
  /** By path. A moved file has the impact of its old path. */
  readonly files: ReadonlyMap<string, FileImpact>;
  readonly layers: readonly LayerShare[];
  /** Why there is no impact to show. */
  readonly problem: string | null;
}

/** Reads the graph for the impact of the given files, by default the changed ones. */
export async function readImpact(
  report: AreaReport,
  { paths = report.changes.map((change) => change.path), restricted = false } = {},
): Promise<Impact> {
  let graph: Graph | undefined;
  try {
    graph = readGraph(report.area);
  } catch (error) {
    return { files: new Map(), layers: [], problem: messageOf(error) };
  }
  if (!graph) return { files: new Map(), layers: [], problem: `${report.area.name} has no ${GRAPH_FILE}.` };

  const wiki = readWiki(report.area, graph);
  graph = { ...graph, nodes: graph.nodes.map((node) => withAreaPath(node, wiki)) };
  const changes = new Map(report.changes.map((change) => [pathKey(change.path), change]));
  const origins = new Set(
    report.changes.flatMap(({ from }): (string | undefined)[] => (from ? [pathKey(from)] : [])),
  );
  const nodes = nodesByFile(graph);
  const fileOfId = new Map(graph.nodes.map((node) => [node.id, fileOf(node)]));
  const filesIn = (group: Group): Set<string> =>
    new Set(membersOf(group).flatMap((id) => fileOfId.get(id) ?? []));
  const incoming = groupBy(graph.edges, (edge) => {
    const [from, to] = [fileOfId.get(edge.source), fileOfId.get(edge.target)];
    return from === to || !fileOfId.has(edge.source) || changes.has(from ?? '') || origins.has(from)
      ? undefined
      : to;
  });
  const [layers, tour] = [graph.layers ?? [], graph.tour ?? []].map((groups) =>
    groups.map((group) => ({ title: titleOf(group), files: filesIn(group) })),
  );
  const chosen = paths.flatMap((file) => changes.get(pathKey(file)) ?? []);
  const vanished = await readVanishedNodes(report, chosen, nodes, restricted);

  const files = new Map(
    paths.map((file): [string, FileImpact] => {
      const key = pathKey(changes.get(pathKey(file))?.from ?? file);
      const titles = (groups: typeof layers = []): string[] =>
        groups.filter((group) => group.files.has(key)).map((group) => group.title);
      const impact = {
        nodes: (nodes.get(key) ?? []).map((node) => node.id),
        vanishedNodes: (vanished.get(key) ?? []).map((node) => node.id),
        incomingEdges: (incoming.get(key) ?? []).map(nameOfEdge),
        layers: titles(layers),
        tourSteps: titles(tour),
      };
      return [file, impact];
    }),
  );
  const shares = (layers ?? []).map(({ title, files: members }): LayerShare => {
    const levels = groupBy(members, (file) => (origins.has(file) ? 'STRUCTURAL' : changes.get(file)?.level));
    const [structural = 0, cosmetic = 0] = [levels.get('STRUCTURAL')?.length, levels.get('COSMETIC')?.length];
    return { name: title, files: members.size, structural, cosmetic };
  });
  return { files, layers: shares, problem: null };
}

/** "3 nodes (1 gone), 2 edges from unchanged files, layer API, 1 tour step" */
export function describeImpact({
  nodes,
  vanishedNodes: gone,
  incomingEdges,
  layers,
  tourSteps,
}: FileImpact): string {
  if (nodes.length === 0) return 'not in the graph';
  return [
    count(nodes.length, 'node') + (gone.length > 0 ? ` (${gone.length} gone)` : ''),
    ...(incomingEdges.length > 0 ? [`${count(incomingEdges.length, 'edge')} from unchanged files`] : []),
    ...layers.map((layer) => `layer ${layer}`),
    ...(tourSteps.length > 0 ? [count(tourSteps.length, 'tour step')] : []),
  ].join(', ');
}
