import { GRAPH_FILE } from '../area/area';
import { parseGraph, readDataFile } from '../area/data-files';
import { WorkTree } from '../area/work-tree';
import { nameOfEdge } from '../drift/aftermath';
import type { EdgeName } from '../drift/types';
import {
  fileOf,
  type Graph,
  type GraphNode,
  type Group,
  membersOf,
  nodesByFile,
  titleOf,
} from '../graph/model';
import { MAX_OUTLINE_BYTES } from '../structure/languages';
import { outlineFile } from '../structure/outliner';
import { declarationsOf, isSymbolNode, symbolNameOf } from '../structure/symbols';
import { groupBy } from '../system/collections';
import { messageOf } from '../system/errors';
import { pathKey } from '../system/paths';
import { count, decodeText } from '../system/text';
import { outlineNow } from './judge';
import { findOldTexts } from './old-text';
import type { AreaReport, AssessedChange } from './types';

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
export async function impactOf(
  report: AreaReport,
  { paths = report.changes.map((change) => change.path), restricted = false } = {},
): Promise<Impact> {
  let graph: Graph | undefined;
  try {
    const bytes = readDataFile(report.area, GRAPH_FILE);
    graph = bytes && parseGraph(report.area, bytes);
  } catch (error) {
    return { files: new Map(), layers: [], problem: messageOf(error) };
  }
  if (!graph) return { files: new Map(), layers: [], problem: `${report.area.name} has no ${GRAPH_FILE}.` };

  const changes = new Map(report.changes.map((change) => [pathKey(change.path), change]));
  const nodes = nodesByFile(graph);
  const fileOfId = new Map(graph.nodes.map((node) => [node.id, fileOf(node)]));
  const filesIn = (group: Group): Set<string> =>
    new Set(membersOf(group).flatMap((id) => fileOfId.get(id) ?? []));
  const incoming = groupBy(graph.edges, (edge) => {
    const [from, to] = [fileOfId.get(edge.source), fileOfId.get(edge.target)];
    return from === to || !fileOfId.has(edge.source) || changes.has(from ?? '') ? undefined : to;
  });
  const [layers, tour] = [graph.layers ?? [], graph.tour ?? []].map((groups) =>
    groups.map((group) => ({ title: titleOf(group), files: filesIn(group) })),
  );
  const chosen = paths.flatMap((file) => changes.get(pathKey(file)) ?? []);
  const vanished = await vanishedNodes(report, chosen, nodes, restricted);

  const files = new Map(
    paths.map((file): [string, FileImpact] => {
      const key = pathKey(changes.get(pathKey(file))?.renamedFrom ?? file);
      const titles = (groups: typeof layers = []): string[] =>
        groups.filter((group) => group.files.has(key)).map((group) => group.title);
      const impact = {
        nodes: (nodes.get(key) ?? []).map((node) => node.id),
        vanishedNodes: vanished.get(key) ?? [],
        incomingEdges: (incoming.get(key) ?? []).map(nameOfEdge),
        layers: titles(layers),
        tourSteps: titles(tour),
      };
      return [file, impact];
    }),
  );
  const shares = (layers ?? []).map(({ title, files: members }): LayerShare => {
    const levels = groupBy(members, (file) => changes.get(file)?.level);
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

async function vanishedNodes(
  report: AreaReport,
  changes: readonly AssessedChange[],
  nodes: ReadonlyMap<string, readonly GraphNode[]>,
  restricted: boolean,
): Promise<Map<string, string[]>> {
  const tree = new WorkTree(report.area.dir);
  const vanished = new Map<string, string[]>();
  const doubtful = new Map<AssessedChange, GraphNode[]>();
  for (const change of changes) {
    const own = nodes.get(pathKey(change.path)) ?? [];
    if (change.freeFix === 'remove')
      vanished.set(
        pathKey(change.path),
        own.map((node) => node.id),
      );
    if (change.kind !== 'modified' || change.level === 'COSMETIC' || !own.some(isSymbolNode)) continue;
    const now = await outlineNow(tree, change);
    const undeclared = own.filter(
      (node) => isSymbolNode(node) && !('outline' in now && declarationsOf(node, now.outline).length > 0),
    );
    if (undeclared.length > 0 && ('outline' in now || !now.transient)) doubtful.set(change, undeclared);
  }

  // A model also gives nodes to things that no outline lists, such as closures. Such a node is gone
  // only if its name has left the file.
  const oldTexts = await findOldTexts(report, [...doubtful.keys()], { restricted });
  for (const [change, undeclared] of doubtful) {
    const [oldText, text] = [oldTexts.get(change.path), tree.read(change.path, MAX_OUTLINE_BYTES)];
    const before =
      oldText && 'outline' in (await outlineNow(tree, change))
        ? await outlineFile(change.path, decodeText(oldText))
        : undefined;
    const gone = undeclared.filter(
      (node) =>
        (before && 'outline' in before && declarationsOf(node, before.outline).length > 0) ||
        text?.includes(symbolNameOf(node)) === false,
    );
    vanished.set(
      pathKey(change.path),
      gone.map((node) => node.id),
    );
  }
  return vanished;
}
