import { filesById, type Graph, type GraphNode, nodesByFile } from '../../graph/model';
import { NO_PART, type Part, splitGraph } from '../../graph/parts';
import { spliceParts } from '../../graph/splice';
import { perObject } from '../../system/collections';

const indexNodes = perObject((nodes: readonly GraphNode[]) => new Map(nodes.map((node) => [node.id, node])));

/** A graph in which some files are getting other parts. Only those parts are ever taken out. Files are `pathKey`s. */
export class Workpiece {
  readonly changed = new Map<string, Part>();
  /** The files of the changed parts' nodes, by id. */
  private readonly homes = new Map<string, string>();

  constructor(private readonly graph: Graph) {}

  /** The parts of those of the files that have one. */
  getParts(files: Iterable<string>): Map<string, Part> {
    const wanted = new Set(files);
    const changed = [...this.changed].filter(([file]) => wanted.delete(file));
    return new Map([...splitGraph(this.graph, wanted), ...changed]);
  }

  setPart(file: string, part: Part): void {
    this.changed.set(file, part);
    for (const { id } of part.nodes) this.homes.set(id, file);
  }

  readonly findNodes = (file: string): readonly GraphNode[] =>
    this.changed.get(file)?.nodes ?? nodesByFile(this.graph).get(file) ?? NO_PART.nodes;

  readonly findNode = (id: string): GraphNode | undefined =>
    indexNodes(this.findNodes(this.findFile(id))).get(id);

  /** The file that has a node, or had it. */
  findFile(id: string): string {
    return this.homes.get(id) ?? filesById(this.graph.nodes).get(id) ?? '';
  }

  /** The ids of the nodes that the graph did not have. */
  listArrivals(): Set<string> {
    return new Set([...this.homes.keys()].filter((id) => !filesById(this.graph.nodes).has(id)));
  }

  toGraph(): Graph {
    return spliceParts(this.graph, this.changed);
  }
}
