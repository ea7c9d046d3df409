import { type GraphNode, idsOf, nodesByFile } from '../../graph/model';
import { isSymbolNode, symbolNameOf } from '../../facts/outline/symbols';
import { groupBy, uniqueBy } from '../../system/collections';
import { textOf } from '../../system/json';
import { folderOf, pathKey } from '../../system/paths';
import { merge } from '../merge';
import type { Surroundings } from '../prompts/analyze';
import { Review } from '../answers/review';
import { isWholeFile, nodesOf, type Skeleton } from '../../facts/skeleton';
import { wordsIn } from '../../facts/source';
import { Topology } from '../overview/topology';
import type { Work } from '../work';

const NAMED_FILES = 40;
/** Documents and configuration are often about these without naming them. */
const CENTRAL_FILES = 20;

/** Finds what a batch may have to do with: what it imports, what it names, and what lies beside it. */
export function surveyor({
  draft,
  scan,
  skeletons,
  prefixes,
}: Work): (batch: readonly Skeleton[]) => Surroundings {
  const graph = merge(
    draft.graph,
    { skeletons, analyses: [], imports: scan.imports, prefixes },
    new Review(),
  );
  const byFile = nodesByFile(graph);
  const byId = new Map(graph.nodes.map((node) => [node.id, node]));
  const topology = new Topology(graph);
  const central = topology.byImportance(topology.files);
  const oldEdges = groupBy(draft.graph.edges, ({ source }) => source);
  const importsOf = (path: string): readonly string[] => scan.imports.get(path) ?? [];

  return (batch) => {
    const words = new Set(batch.flatMap(({ source }) => [...source.words()]));
    const isNamed = (node: GraphNode): boolean => wordsOf(node).every((word) => words.has(word));
    const nodesIn = (paths: readonly string[]): GraphNode[] =>
      [...new Set(paths)].flatMap((path) => byFile.get(pathKey(path)) ?? []);
    const imported = nodesIn(batch.flatMap(({ source }) => importsOf(source.path)));
    const beside = nodesIn(
      batch.flatMap(({ source }) => scan.files.inFolder(folderOf(source.path)).map(({ path }) => path)),
    );
    const pointedAt = batch
      .flatMap(({ old }) => old.flatMap(({ id }) => oldEdges.get(id) ?? []))
      .flatMap(({ target }) => byId.get(target) ?? []);
    const own = idsOf(batch.flatMap(nodesOf));
    const candidates = [
      ...pointedAt,
      ...imported.filter((node) => isWholeFile(node) || isNamed(node)),
      ...beside.filter(isNamed),
      ...topology.byImportance(topology.fileLevel.filter(isNamed)).slice(0, NAMED_FILES),
      ...central.slice(0, CENTRAL_FILES),
    ];
    return {
      importsOf,
      edgesFrom: (id) => oldEdges.get(id) ?? [],
      neighbours: uniqueBy(candidates, ({ id }) => id).filter(({ id }) => !own.has(id)),
    };
  };
}

/** What a text has to contain to be speaking of a node. */
function wordsOf(node: GraphNode): string[] {
  return isSymbolNode(node) ? [symbolNameOf(node)] : wordsIn(textOf(node.name).replace(/(?<=.)\.\w+$/, ''));
}
