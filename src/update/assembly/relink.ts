import { FactEdges } from '../../facts/nodes/edges';
import type { Scan } from '../../facts/scan';
import type { Source } from '../../facts/source';
import { isJudgement } from '../../graph/edge-types';
import { type Edge, edgeKey, fileOf, type GraphNode } from '../../graph/model';
import { NO_PART, type Part } from '../../graph/parts';
import { digestWords } from '../../memory/analysis';
import type { Memory } from '../../memory/memory';
import { uniqueBy } from '../../system/collections';
import { pathKey } from '../../system/paths';

/** How far a change reaches. Files are `pathKey`s. */
export interface Reach {
  /** The files whose edges are all worked out anew. */
  readonly taken: ReadonlySet<string>;
  /** Files that have come, gone or changed their structure. If there are none, no other file is affected. */
  readonly reshaped: ReadonlySet<string>;
  /** The new paths of moved files. */
  readonly moved: ReadonlySet<string>;
  /** A file has changed that says how imports resolve. */
  readonly hasNewConfig: boolean;
  /** The file of a node in the graph as it was. */
  readonly findOldFile: (id: string) => string | undefined;
}

/**
 * The parts whose edges change when these files' facts are worked out again. A model's graph misses much, and
 * to add it all would drown a small change, so a file that was not taken gets only what leads to a reshaped one.
 */
export function relink(
  scan: Scan,
  sources: readonly Source[],
  parts: ReadonlyMap<string, Part>,
  reach: Reach,
): Map<string, Part> {
  const facts = new FactEdges(scan, (file) => parts.get(file)?.nodes ?? []);
  const nodes = new Map<string, GraphNode>();
  for (const part of parts.values()) for (const node of part.nodes) nodes.set(node.id, node);
  const findFile = (id: string): string => fileOf(nodes.get(id) ?? {}) ?? reach.findOldFile(id) ?? '';
  const isReached = ({ source, target }: Edge): boolean =>
    [source, target].some((id) => reach.reshaped.has(findFile(id)));

  const changed = new Map<string, Part>();
  for (const source of sources) {
    const file = pathKey(source.path);
    const part = parts.get(file) ?? NO_PART;
    const found = facts.find(source);
    const [foundKeys, keys] = [new Set(found.map(edgeKey)), new Set(part.edges.map(edgeKey))];
    const missing = found.filter((edge) => !keys.has(edgeKey(edge)));
    const wrong = part.edges.filter(
      (edge) =>
        !foundKeys.has(edgeKey(edge)) &&
        facts.contradicts(source, edge, found, (id) => nodes.get(id), reach.moved.has(findFile(edge.target))),
    );
    const imports = part.edges.filter(isImport);
    const isWhole =
      reach.taken.has(file) ||
      (imports.length > 0 && imports.every((edge) => edge.fact === true)) ||
      imports.some((edge) => isReached(edge) && (!nodes.has(edge.target) || wrong.includes(edge))) ||
      (reach.hasNewConfig && [...missing, ...wrong].some(isImport));
    const dropped = new Set(wrong.filter((edge) => isWhole || edge.fact === true || isReached(edge)));
    const added = missing.filter((edge) => isWhole || isReached(edge));
    if (dropped.size + added.length > 0)
      changed.set(file, { ...part, edges: [...part.edges.filter((edge) => !dropped.has(edge)), ...added] });
  }
  return changed;
}

/** The parts that get back a model's edges, because the nodes at their other end have returned. */
export function reviveEdges(
  parts: ReadonlyMap<string, Part>,
  arrivals: ReadonlySet<string>,
  memory: Memory,
): Map<string, Part> {
  const revived = new Map<string, Part>();
  const linked =
    arrivals.size > 0 ? memory.search(({ neighbours }) => neighbours.some((id) => arrivals.has(id))) : [];
  for (const found of linked) {
    const part = revived.get(found.path) ?? parts.get(found.path);
    if (!part || digestWords(part) !== found.words) continue;
    const own = new Set(part.nodes.map(({ id }) => id));
    const returns = (here: string, there: string): boolean =>
      own.has(here) && !own.has(there) && arrivals.has(there);
    const edges = (found.read()?.edges ?? []).filter(
      (edge) => isJudgement(edge) && (returns(edge.source, edge.target) || returns(edge.target, edge.source)),
    );
    revived.set(found.path, { ...part, edges: uniqueBy([...part.edges, ...edges], edgeKey) });
  }
  return revived;
}

function isImport(edge: Edge): boolean {
  return edge.type === 'imports';
}
