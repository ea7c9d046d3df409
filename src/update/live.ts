import type { Area } from '../area/area';
import type { AreaDrift } from '../drift/types';
import type { Scan } from '../facts/scan';
import type { Graph } from '../graph/model';
import { assessArea } from '../report/assess';
import { openDraft } from './draft';
import { propose } from './plan';

/** The graph with every drifted and uncovered file taken in, and the texts that it describes. Its edges
 * are those that were saved: a question reads links from the code itself. It writes nothing but the cache. */
export async function assembleNow(area: Area): Promise<{ graph: Graph; scan: Scan; drift: AreaDrift }> {
  const draft = await openDraft(area, { readOnly: true, restore: true });
  const { changes } = await assessArea(draft.drift, { memory: draft.memory });
  const take = [...changes.map(({ path }) => path), ...draft.drift.uncovered];
  const { graph, scan } = await propose(draft, changes, { take, keepEdges: true });
  return { graph, scan, drift: draft.drift };
}
