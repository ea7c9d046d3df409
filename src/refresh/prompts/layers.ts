import { type Graph, type GraphNode, type Group, indexLayerTitles, titleOf } from '../../graph/model';
import { groupBy } from '../../system/collections';
import { count, printable } from '../../system/text';
import { MAX_LAYERS } from '../overview/layers';
import { type FolderGroup, Topology } from '../overview/topology';
import { compose, listOf, oneLine, type Setting } from './frame';

const MAX_GROUPS = 40;
const MAX_FILES = 300;
const SUMMARY_LENGTH = 140;

const TASK = `
You are dividing a codebase into the layers of its knowledge graph: the few parts that a maintainer would draw on a whiteboard for a newcomer.

- Name 3 to ${MAX_LAYERS} layers; one or two are enough for a handful of files. Order them from what a user of the code meets first down to what supports it.
- Name each for its role in this project ("Request routing"), not for its folder, and describe in one sentence what belongs in it.
- Folders are evidence, not the answer. A folder whose imports stay inside it is probably one layer. Each file's line counts the files that import it ("in") and that it imports ("out"): many in and few out mark a foundation.
- Tests, documentation, and build or deployment files each get a layer if there are enough of them. Otherwise they join what they serve.
- If there are earlier layers, keep each name that still fits, exactly, and move files only for a reason.
- Every file belongs to exactly one layer. "folders" takes all files below a folder, listed here or not; a deeper folder wins over one above it, and "." takes whatever is left. "nodeIds" takes single files, and wins over any folder.
`;

const ANSWER = `
{"layers": [{"name": "…", "description": "…", "folders": ["<folder>"], "nodeIds": ["<a listed id, copied exactly>"]}]}
`;

export function layersPrompt(graph: Graph, earlier: readonly Group[], setting: Setting): string {
  const topology = new Topology(graph);
  const groups = topology.folderGroups(MAX_GROUPS);
  const layerOf = indexLayerTitles(earlier);
  const describe = (node: GraphNode): string =>
    [
      printable(node.id),
      `${topology.fanIn(node)} in, ${topology.importsOf(node).length} out`,
      ...(layerOf.has(node.id) ? [`was in: ${oneLine(layerOf.get(node.id), 60)}`] : []),
      oneLine(node.summary, SUMMARY_LENGTH),
    ].join(' | ');

  // Each folder shows its share of the files, so that a large one crowds out no other.
  const files = new Set(topology.files);
  const share = Math.min(1, MAX_FILES / files.size);
  const folderOfNode = new Map(groups.flatMap(({ folder, nodes }) => nodes.map((node) => [node, folder])));
  const material = groups.map((group) => {
    const own = topology.byImportance(group.nodes.filter((node) => files.has(node)));
    return {
      title: `folder ${JSON.stringify(group.folder || '.')}`,
      body: `${statistics(group, topology, folderOfNode)}\n${listOf(own.map(describe), Math.ceil(own.length * share))}`,
    };
  });
  const before = earlier.map((layer) => `${oneLine(titleOf(layer))}: ${oneLine(layer.description)}`);
  return compose(
    TASK,
    setting,
    [{ title: 'earlier layers', body: listOf(before, 2 * MAX_LAYERS) }, ...material],
    ANSWER,
  );
}

function statistics(
  { folder, nodes }: FolderGroup,
  topology: Topology,
  folderOfNode: ReadonlyMap<GraphNode, string>,
): string {
  const imports = nodes.flatMap((node) => topology.importsOf(node));
  const byFolder = groupBy(imports, (node) => folderOfNode.get(node));
  const inside = byFolder.get(folder)?.length ?? 0;
  const fanIn = nodes.reduce((sum, node) => sum + topology.fanIn(node), 0) - inside;
  const others = [...byFolder]
    .filter(([other]) => other !== folder)
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([other, targets]) => `${other || '.'} (${targets.length})`);
  return [
    `${count(fanIn, 'import')} from other folders`,
    ...(imports.length > 0
      ? [`${Math.round((100 * inside) / imports.length)}% of its own imports stay inside`]
      : []),
    ...(others.length > 0 ? [`it imports ${oneLine(others.join(', '), 200)}`] : []),
  ].join('; ');
}
