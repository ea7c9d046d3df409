import { isDeepStrictEqual } from 'node:util';
import { uniqueBy } from '../system/collections';
import {
  type Edge,
  edgeKey,
  fileOf,
  type Graph,
  type GraphNode,
  idsOf,
  membersOf,
  nodesByFile,
} from './model';

/** What became of one file's nodes. */
export type Fate = 'same' | 'fewer' | 'none' | 'rewritten';

/** Two versions of a graph, side by side. */
export class GraphComparison {
  private readonly oldNodes: Map<string, GraphNode[]>;
  private readonly newNodes: Map<string, GraphNode[]>;
  private readonly oldById: Map<string, GraphNode>;
  private readonly oldPlaced: Set<string>;
  private readonly newPlaced: Set<string>;

  constructor(
    private readonly before: Graph,
    private readonly after: Graph,
  ) {
    this.oldNodes = nodesByFile(before);
    this.newNodes = nodesByFile(after);
    this.oldById = new Map(before.nodes.map((node) => [node.id, node]));
    this.oldPlaced = new Set(before.layers?.flatMap(membersOf));
    this.newPlaced = new Set(after.layers?.flatMap(membersOf));
  }

  /** The files that had nodes before. */
  get files(): string[] {
    return [...this.oldNodes.keys()];
  }

  fateOf(file: string): Fate {
    const [old = [], now = []] = [this.oldNodes.get(file), this.newNodes.get(file)];
    if (!now.every((node) => this.isUnchanged(node))) return 'rewritten';
    if (idsOf(now).size === idsOf(old).size) return 'same';
    return now.length === 0 ? 'none' : 'fewer';
  }

  /** Whether a file has the same nodes, of which one was in a layer and is now in none. */
  lostLayer(file: string): boolean {
    const lost = ({ id }: GraphNode): boolean => this.oldPlaced.has(id) && !this.newPlaced.has(id);
    return (this.newNodes.get(file)?.some(lost) ?? false) && this.fateOf(file) === 'same';
  }

  /**
   * The edges that are gone although nobody looked at their source again.
   * @param wasAnalysed Whether a file was re-analysed.
   * @param comesBack Whether a file's missing nodes will be restored.
   */
  droppedEdges(
    wasAnalysed: (file: string) => boolean,
    comesBack: (file: string) => boolean,
  ): { restorable: Edge[]; targetGone: Edge[] } {
    const nodes = new Map(this.after.nodes.map((node) => [node.id, node]));
    for (const node of this.before.nodes) if (comesBack(fileOf(node) ?? '')) nodes.set(node.id, node);
    const kept = new Set(this.after.edges.map(edgeKey));
    const dropped = uniqueBy(this.before.edges, edgeKey).filter((edge) => {
      const source = nodes.get(edge.source);
      if (!source || !this.oldById.has(edge.target) || kept.has(edgeKey(edge))) return false;
      return this.isUnchanged(source) && !wasAnalysed(fileOf(source) ?? '');
    });
    return {
      restorable: dropped.filter((edge) => nodes.has(edge.target)),
      targetGone: dropped.filter((edge) => !nodes.has(edge.target)),
    };
  }

  private isUnchanged(node: GraphNode): boolean {
    return isDeepStrictEqual(node, this.oldById.get(node.id));
  }
}
