import type { Lookups } from '../../facts/imports/configs';
import { FactEdges } from '../../facts/nodes/edges';
import type { Scan } from '../../facts/scan';
import type { Source } from '../../facts/source';
import { isJudgement } from '../../graph/edge-types';
import { type Edge, edgeKey } from '../../graph/model';
import { NO_PART, type Part } from '../../graph/parts';
import { digestWords } from '../../memory/analysis';
import type { Memory } from '../../memory/memory';
import { uniqueBy } from '../../system/collections';
import { pathKey } from '../../system/paths';
import type { Trail } from './trails';
import type { Workpiece } from './workpiece';

/** How far a change reaches. Files are `pathKey`s. */
export interface Reach {
  /** Whether a file of the scan is to have all of its facts. */
  readonly isWhole: (source: Source) => boolean;
  /** Files that have come, gone or changed their structure. */
  readonly reshaped: ReadonlySet<string>;
  /** The new paths of moved files. */
  readonly moved: ReadonlySet<string>;
  /** A file has changed that says how imports resolve. */
  readonly hasNewConfig: boolean;
}

export interface Relinked {
  /** The parts whose edges have changed. */
  readonly changed: ReadonlyMap<string, Part>;
  /** By the scan's paths. */
  readonly trails: ReadonlyMap<string, Trail>;
  readonly lookups: Lookups;
}

/**
 * Works these files' edges out again. A model's graph misses much, and to add it all would drown a small
 * change, so a file that is not to be whole gets only what leads to a reshaped one.
 */
export function relink(scan: Scan, sources: readonly Source[], piece: Workpiece, reach: Reach): Relinked {
  const parts = piece.getParts(sources.map(({ path }) => pathKey(path)));
  const facts = new FactEdges(scan, piece.findNodes);
  const isReached = ({ source, target }: Edge): boolean =>
    [source, target].some((id) => reach.reshaped.has(piece.findFile(id)));

  const trails = new Map<string, Trail>();
  const changed = new Map<string, Part>();
  for (const source of sources) {
    const file = pathKey(source.path);
    const part = parts.get(file) ?? NO_PART;
    const { edges: found, consulted } = facts.find(source);
    const [foundKeys, keys] = [new Set(found.map(edgeKey)), new Set(part.edges.map(edgeKey))];
    const missing = found.filter((edge) => !keys.has(edgeKey(edge)));
    const wrong = part.edges.filter(
      (edge) =>
        !foundKeys.has(edgeKey(edge)) &&
        facts.contradicts(source, edge, found, piece.findNode, reach.moved.has(piece.findFile(edge.target))),
    );
    const imports = part.edges.filter(isImport);
    const isWhole =
      reach.isWhole(source) ||
      (imports.length > 0 && imports.every((edge) => edge.fact === true)) ||
      imports.some((edge) => isReached(edge) && (!piece.findNode(edge.target) || wrong.includes(edge))) ||
      (reach.hasNewConfig && [...missing, ...wrong].some(isImport));
    const dropped = new Set(wrong.filter((edge) => isWhole || edge.fact === true || isReached(edge)));
    const added = missing.filter((edge) => isWhole || isReached(edge));
    if (dropped.size + added.length > 0)
      changed.set(file, { ...part, edges: [...part.edges.filter((edge) => !dropped.has(edge)), ...added] });
    trails.set(source.path, { consulted, isWhole: reach.isWhole(source) });
  }
  return { changed, trails, lookups: facts.imports.lookups };
}

/** Gives parts a model's edges back, where the nodes at their other end have returned. */
export function reviveEdges(piece: Workpiece, memory: Memory): void {
  const arrivals = piece.listArrivals();
  const linked =
    arrivals.size > 0 ? memory.search(({ neighbours }) => neighbours.some((id) => arrivals.has(id))) : [];
  const parts = piece.getParts(linked.map(({ path }) => path));
  for (const found of linked) {
    const part = piece.changed.get(found.path) ?? parts.get(found.path);
    if (!part || digestWords(part) !== found.words) continue;
    const own = new Set(part.nodes.map(({ id }) => id));
    const returns = (here: string, there: string): boolean =>
      own.has(here) && !own.has(there) && arrivals.has(there);
    const edges = (found.read()?.edges ?? []).filter(
      (edge) => isJudgement(edge) && (returns(edge.source, edge.target) || returns(edge.target, edge.source)),
    );
    piece.setPart(found.path, { ...part, edges: uniqueBy([...part.edges, ...edges], edgeKey) });
  }
}

function isImport(edge: Edge): boolean {
  return edge.type === 'imports';
}
