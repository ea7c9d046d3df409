import { isDeepStrictEqual } from 'node:util';
import { FactEdges } from '../../facts/nodes/edges';
import { matchNodes } from '../../facts/nodes/items';
import type { Scan } from '../../facts/scan';
import { isJudgement } from '../../graph/edge-types';
import { withGroups } from '../../graph/groups';
import {
  type Edge,
  edgeKey,
  fileOf,
  type Graph,
  type GraphNode,
  isFileLevel,
  isWholeFile,
  membersOf,
  nodesByFile,
  titleOf,
} from '../../graph/model';
import { findOwner, indexFiles } from '../../graph/parts';
import { isUnsummarised, judgeSummary, markOutdated } from '../../graph/tags';
import { groupBy } from '../../system/collections';
import { isArray, isObject, type JsonObject, objectsOf, textOf } from '../../system/json';
import { count, sentenceList } from '../../system/text';
import { DEFINED_TYPES, withMeaning } from './descriptions';
import { proseOf } from './answer';
import { Corrections } from './corrections';
import { parseEdges } from './edges';
import { NodeIndex } from './node-index';
import { nodeTypeOf } from './vocabulary';

/** A graph as a model's review leaves it. */
export interface Review {
  readonly graph: Graph;
  /** The files whose parts it has changed, as `pathKey`s. */
  readonly touched: readonly string[];
  /** What the model found, in its own words. */
  readonly findings: readonly string[];
  /** What was done with its answer, in a sentence. */
  readonly outcome: string;
}

const MAX_FINDINGS = 20;
const FILE_TYPES = ['file', 'config', 'document', ...DEFINED_TYPES];

/** Mends a graph as a review asks, but for what would change a fact. Call it within `scan.compute`. */
export function applyReview(
  answer: JsonObject,
  graph: Graph,
  scan: Scan,
  prefixes: readonly string[],
): Review {
  const mender = new Mender(graph, scan, prefixes);
  mender.apply(answer);
  const findings = (isArray(answer.findings) ? answer.findings : [])
    .map((finding) =>
      proseOf(isObject(finding) ? Object.values(finding).map(textOf).join(' ') : finding, 500),
    )
    .filter(Boolean);
  return { ...mender.finish(), findings: findings.slice(0, MAX_FINDINGS) };
}

class Mender {
  private readonly index: NodeIndex;
  private readonly byFile: ReadonlyMap<string, readonly GraphNode[]>;
  private readonly findFile: (id: string) => string | undefined;
  private readonly facts: FactEdges;
  private readonly nodes = new Map<string, GraphNode>();
  /** The title of each moved node's new layer. */
  private readonly homes = new Map<string, string>();
  private readonly edges: Map<string, Edge>;
  private readonly added = new Set<Edge>();
  private readonly removed = new Set<string>();
  private refused = 0;

  constructor(
    private readonly graph: Graph,
    private readonly scan: Scan,
    prefixes: readonly string[],
  ) {
    this.index = new NodeIndex(graph.nodes, prefixes);
    this.byFile = nodesByFile(graph);
    this.findFile = indexFiles(graph.nodes);
    this.facts = new FactEdges(scan, (file) => this.byFile.get(file) ?? []);
    this.edges = new Map(graph.edges.map((edge) => [edgeKey(edge), edge]));
  }

  apply({ nodes, removeEdges, edges }: JsonObject): void {
    for (const entry of objectsOf(nodes)) if (!this.mendNode(entry)) this.refuse();
    for (const entry of objectsOf(removeEdges)) if (!this.removeEdge(entry)) this.refuse();
    for (const entry of objectsOf(edges)) if (!this.addEdge(entry)) this.refuse();
  }

  private mendNode(entry: JsonObject): boolean {
    const node = this.index.find(entry.id);
    if (!node) return false;
    const mended = this.retype(this.reword(node, entry), nodeTypeOf(entry.type));
    if (!isDeepStrictEqual(mended, node)) this.nodes.set(node.id, mended);
    return entry.layer === undefined || this.move(node, textOf(entry.layer));
  }

  private removeEdge(entry: JsonObject): boolean {
    const [source = '', target = ''] = [entry.source, entry.target].map(
      (id) => this.index.find(id)?.id ?? textOf(id),
    );
    const key = edgeKey({ source, target, type: entry.type });
    const edge = this.edges.get(key);
    if (!edge) return false;
    // A model may have written an edge before the program found it too.
    const isFact = !isJudgement(edge) || this.listFacts(edge).some((fact) => edgeKey(fact) === key);
    const dangles = [source, target].some((id) => this.index.find(id)?.id !== id);
    if (isFact && !dangles) return false;
    this.removed.add(key);
    return true;
  }

  private addEdge(entry: JsonObject): boolean {
    const find = (id: unknown): GraphNode | undefined => this.index.find(id);
    const [[file, [edge] = []] = ['']] = parseEdges([entry], this.byFile, find, new Corrections());
    if (!edge) return false;
    if (this.edges.has(edgeKey(edge))) return true;
    const source = this.scan.files.get(file);
    if (source && this.facts.contradicts(source, edge, this.listFacts(edge), find, false)) return false;
    this.edges.set(edgeKey(edge), edge);
    this.added.add(edge);
    return true;
  }

  finish(): Omit<Review, 'findings'> {
    const { graph, nodes, homes, added, removed, refused } = this;
    const joining = groupBy(homes.keys(), (id) => homes.get(id));
    const layers = (graph.layers ?? []).flatMap((layer) => {
      const staying = membersOf(layer).filter((id) => !homes.has(id));
      const nodeIds = [...staying, ...(joining.get(titleOf(layer)) ?? [])];
      joining.delete(titleOf(layer));
      return nodeIds.length > 0 || membersOf(layer).length === 0 ? [{ ...layer, nodeIds }] : [];
    });
    const mended = {
      ...(homes.size > 0 ? withGroups(graph, layers, graph.tour ?? []) : graph),
      nodes: graph.nodes.map((node) => nodes.get(node.id) ?? node),
      edges: [...graph.edges.filter((edge) => !removed.has(edgeKey(edge))), ...added],
    };
    const edges = [...added, ...[...removed].flatMap((key) => this.edges.get(key) ?? [])];
    const touched = [
      ...[...nodes.keys(), ...homes.keys()].map(this.findFile),
      ...edges.map((edge) => findOwner(edge, this.findFile)),
    ].filter((file) => file !== undefined);
    const done = [
      nodes.size > 0 && `mended ${count(nodes.size, 'node')}`,
      homes.size > 0 && `moved ${count(homes.size, 'node')} to another layer`,
      added.size > 0 && `added ${count(added.size, 'edge')}`,
      removed.size > 0 && `removed ${count(removed.size, 'edge')}`,
    ].filter((part) => part !== false);
    const rest =
      refused > 0 ? `; refused ${count(refused, 'change')} to facts or to what the graph does not hold` : '';
    return { graph: mended, touched, outcome: (sentenceList(done) || 'changed nothing') + rest };
  }

  /** A review sees little code, so it neither writes a first summary nor makes an outdated one current. */
  private reword(node: GraphNode, entry: JsonObject): GraphNode {
    if ((entry.summary ?? entry.tags ?? entry.complexity) === undefined) return node;
    if (isUnsummarised(node) || this.scan.files.get(fileOf(node) ?? '')?.withheld) {
      this.refuse();
      return node;
    }
    const summary = proseOf(entry.summary) || node.summary;
    const worded = withMeaning(node, { ...entry, summary }, new Corrections());
    return judgeSummary(node) === 'outdated' ? markOutdated(worded, undefined) : worded;
  }

  /** The type of what an outline lists is a fact. The id stays, so that all which names the node holds. */
  private retype(node: GraphNode, type: string | undefined): GraphNode {
    if (type === undefined || type === node.type) return node;
    const file = fileOf(node) ?? '';
    const source = this.scan.files.get(file);
    const matches = source ? [...matchNodes(this.byFile.get(file) ?? [], source)] : [];
    const item = matches.find(([{ id }]) => id === node.id)?.[1];
    const retyped = { ...node, type };
    const keepsItsPlace =
      isFileLevel(retyped) === isFileLevel(node) && isWholeFile(retyped) === isWholeFile(node);
    const allowed = item
      ? [item.type]
      : isWholeFile(node)
        ? FILE_TYPES
        : [...DEFINED_TYPES, 'function', 'class'];
    if (keepsItsPlace && allowed.includes(type)) return retyped;
    this.refuse();
    return node;
  }

  /** A file takes along its tables, endpoints and the like. */
  private move(node: GraphNode, name: string): boolean {
    const layers = this.graph.layers ?? [];
    const layer = layers.find((other) => titleOf(other) === name || other.id === name);
    if (!layer || !isFileLevel(node)) return false;
    const own = isWholeFile(node) ? this.byFile.get(fileOf(node) ?? '') : undefined;
    for (const { id } of own?.filter(isFileLevel) ?? [node])
      if (layers.some((other) => membersOf(other).includes(id) !== (other === layer)))
        this.homes.set(id, titleOf(layer));
    return true;
  }

  /** Those of the file that an edge belongs to. */
  private listFacts(edge: Edge): Edge[] {
    const source = this.scan.files.get(findOwner(edge, this.findFile) ?? '');
    return source ? this.facts.find(source).edges : [];
  }

  private refuse(): void {
    this.refused++;
  }
}
