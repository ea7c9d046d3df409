import { type JsonObject, textOf } from '../system/json';

export interface EdgeName {
  readonly source: string;
  readonly target: string;
  readonly type: string;
}

/** What a graph lacks or wrongly claims, by comparison with memory. At least one of the first three lists is not empty. */
export interface Damage {
  /** Files that were recorded as up to date without being analysed. They count as changes too. */
  readonly skippedFiles: readonly string[];
  /** Edges from files that were not re-analysed, to nodes that still exist. */
  readonly lostEdges: readonly EdgeName[];
  /** Unchanged files that lost nodes, their layer or their fingerprint. */
  readonly lostFiles: readonly string[];
  /** Edges like the lost ones that cannot come back, because their target is gone. */
  readonly targetGone: readonly EdgeName[];
}

export function nameOfEdge({ source, target, type }: JsonObject): EdgeName {
  return { source: textOf(source), target: textOf(target), type: textOf(type) };
}

export function describeEdge({ source, target, type }: EdgeName): string {
  return `${source} → ${target} (${type})`;
}
