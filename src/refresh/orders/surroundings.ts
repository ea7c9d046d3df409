import { isSymbolNode, symbolNameOf } from '../../facts/outline/symbols';
import type { Scan } from '../../facts/scan';
import { wordsIn } from '../../facts/source';
import { fileOf, type Graph, type GraphNode, idsOf, isWholeFile, nodesByFile } from '../../graph/model';
import { groupBy, uniqueBy } from '../../system/collections';
import { textOf } from '../../system/json';
import { folderOf, pathKey } from '../../system/paths';
import { Topology } from '../overview/topology';
import type { Question } from './questions';

const NAMED_FILES = 40;
/** Documents and configuration are often about these without naming them. */
const CENTRAL_FILES = 20;

/** What batches are told about the rest of the area. */
export class Surroundings {
  private readonly byFile: ReadonlyMap<string, readonly GraphNode[]>;
  private readonly byId: Map<string, GraphNode>;
  private readonly imports: Map<string, { target: string }[]>;
  private readonly topology: Topology;
  private readonly central: readonly GraphNode[];

  constructor(
    graph: Graph,
    private readonly scan: Scan,
  ) {
    this.byFile = nodesByFile(graph);
    this.byId = new Map(graph.nodes.map((node) => [node.id, node]));
    this.imports = groupBy(graph.edges, ({ type, source }) =>
      type === 'imports' ? this.findFile(source) : undefined,
    );
    this.topology = new Topology(graph);
    this.central = this.topology.byImportance(this.topology.files).slice(0, CENTRAL_FILES);
  }

  readonly listImports = (path: string): string[] =>
    this.imports.get(pathKey(path))?.flatMap(({ target }) => this.findFile(target) ?? []) ?? [];

  findName(id: string): string {
    return textOf(this.byId.get(id)?.name) || id;
  }

  /** The nodes outside a batch that its edges may lead to, the likeliest first: what it imports, names or lies beside. */
  listNeighbours(batch: readonly Question[]): GraphNode[] {
    const words = new Set(batch.flatMap(({ source }) => [...source.words()]));
    const isNamed = (node: GraphNode): boolean => listWords(node).every((word) => words.has(word));
    const listNodes = (paths: readonly string[]): GraphNode[] =>
      [...new Set(paths)].flatMap((path) => this.byFile.get(pathKey(path)) ?? []);
    const imported = listNodes(batch.flatMap(({ source }) => this.listImports(source.path)));
    const beside = listNodes(
      batch.flatMap(({ source }) => this.scan.files.inFolder(folderOf(source.path)).map(({ path }) => path)),
    );
    const listed = idsOf(batch.flatMap(({ asked, loose }) => [...asked, ...loose]));
    const candidates = [
      ...batch.flatMap(({ part }) => part.edges.flatMap(({ target }) => this.byId.get(target) ?? [])),
      ...imported.filter((node) => isWholeFile(node) || isNamed(node)),
      ...beside.filter(isNamed),
      ...this.topology.byImportance(this.topology.fileLevel.filter(isNamed)).slice(0, NAMED_FILES),
      ...this.central,
    ];
    return uniqueBy(candidates, ({ id }) => id).filter(({ id }) => !listed.has(id));
  }

  private findFile(id: string): string | undefined {
    return fileOf(this.byId.get(id) ?? {});
  }
}

/** What a text has to contain to be speaking of a node. */
function listWords(node: GraphNode): string[] {
  return isSymbolNode(node) ? [symbolNameOf(node)] : wordsIn(textOf(node.name).replace(/(?<=.)\.\w+$/, ''));
}
