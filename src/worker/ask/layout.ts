import { Graph, layout } from '@dagrejs/dagre';
import { groupBy } from '../../system/collections';
import type { Dependant, Origin, Reach } from '../../ask/impact';

export const ROW_HEIGHT = 24;
export const HEAD_HEIGHT = 28;
export const BOX_WIDTH = 236;
export const COLUMN_GAP = 52;
const BOX_GAP = 14;
const PADDING = 4;
/** What a column may hold before its boxes are cut short, and what each box keeps all the same. */
const ROWS_IN_COLUMN = 20;
const ROWS_IN_BOX = 3;
export const MAX_COLUMNS = 4;

export type Entry = Dependant | Origin;

/** The entries of one layer of one area at one distance. */
export interface Box {
  readonly area: string;
  readonly layer: string;
  readonly distance: number;
  readonly shown: readonly Entry[];
  /** They share one last row. */
  readonly hidden: readonly Entry[];
  readonly x: number;
  readonly y: number;
  readonly height: number;
}

export interface Layout {
  readonly boxes: readonly Box[];
  readonly width: number;
  readonly height: number;
  /** The middle of the left end of each entry's row. */
  readonly anchors: ReadonlyMap<Entry, { readonly x: number; readonly y: number }>;
}

/** Places a reach in columns by distance. The library orders the boxes so that few lines cross. */
export function layOut({ origins, dependants }: Reach): Layout {
  const entries = [...origins, ...dependants.filter(({ distance }) => distance < MAX_COLUMNS)];
  const groups = groupBy(entries, boxKey);
  const weights = countLeading(dependants);
  const quotas = new Map(
    [...groupBy(groups.values(), ([first]) => first.distance)].map(([distance, column]) => [
      distance,
      findQuota(column),
    ]),
  );

  const graph = new Graph<object, { width: number; height: number; y?: number }, object>();
  graph.setGraph({ rankdir: 'LR', nodesep: BOX_GAP, align: 'UL' });
  graph.setNode('start', { width: 0, height: 0 });
  const unplaced = [...groups].map(([key, members]) => {
    const [{ item, distance }] = members;
    const quota = quotas.get(distance) ?? 0;
    const kept = new Set(
      members.length <= quota + 1
        ? members
        : members.toSorted((a, b) => weigh(b, weights) - weigh(a, weights)).slice(0, quota),
    );
    const [shown, hidden] = [
      members.filter((entry) => kept.has(entry)),
      members.filter((entry) => !kept.has(entry)),
    ];
    const height = HEAD_HEIGHT + (shown.length + Math.min(1, hidden.length)) * ROW_HEIGHT + PADDING;
    graph.setNode(key, { width: BOX_WIDTH, height });
    for (const { next } of members) graph.setEdge(next ? boxKey(next) : 'start', key, {});
    return { key, area: item.file.area, layer: item.file.layer, distance, shown, hidden, height };
  });
  layout(graph);

  // Each column starts at the top, so that the target is in view however long the others are.
  const bottoms = new Map<number, number>();
  const anchors = new Map<Entry, { x: number; y: number }>();
  const heightOfNext = ({ next }: Entry): number => (next && anchors.get(next)?.y) ?? 0;
  const boxes = unplaced
    .sort((a, b) => a.distance - b.distance || (graph.node(a.key).y ?? 0) - (graph.node(b.key).y ?? 0))
    .map((box): Box => {
      const [x, y] = [box.distance * (BOX_WIDTH + COLUMN_GAP), bottoms.get(box.distance) ?? 0];
      bottoms.set(box.distance, y + box.height + BOX_GAP);
      const shown = box.shown.toSorted((a, b) => heightOfNext(a) - heightOfNext(b));
      for (const [row, entry] of [...shown, ...box.hidden].entries()) {
        anchors.set(entry, { x, y: y + HEAD_HEIGHT + (Math.min(row, shown.length) + 0.5) * ROW_HEIGHT });
      }
      return { ...box, shown, x, y };
    });
  return {
    boxes,
    anchors,
    width: bottoms.size * (BOX_WIDTH + COLUMN_GAP) - COLUMN_GAP,
    height: Math.max(...bottoms.values()) - BOX_GAP,
  };
}

function boxKey({ distance, item }: Entry): string {
  return JSON.stringify([distance, item.file.area, item.file.layer]);
}

/** How many dependants reach the target through each entry. */
function countLeading(dependants: readonly Dependant[]): Map<Entry, number> {
  const counts = new Map<Entry, number>();
  for (const dependant of dependants.toReversed()) {
    counts.set(dependant.next, (counts.get(dependant.next) ?? 0) + (counts.get(dependant) ?? 0) + 1);
  }
  return counts;
}

/** In a box that is cut short, endpoints and marked entries stay first, and then those that most leads through. */
function weigh(entry: Entry, weights: ReadonlyMap<Entry, number>): number {
  const { role, trust, file } = entry.item;
  const standsOut = role === 'endpoint' || trust === 'outdated' || file.drifted;
  return (standsOut ? 3 : 0) + (weights.get(entry) ?? 0) - (file.isTest ? 1 : 0);
}

/** The most rows that each box of a column may show. */
function findQuota(column: readonly (readonly Entry[])[]): number {
  let quota = ROWS_IN_COLUMN;
  const rows = (): number => column.reduce((sum, box) => sum + Math.min(box.length, quota + 1), 0);
  while (quota > ROWS_IN_BOX && rows() > ROWS_IN_COLUMN) quota--;
  return quota;
}
