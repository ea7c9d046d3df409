import { type Area, GRAPH_FILE } from '../../area/area';
import { parseGraph, readDataFile } from '../../area/data-files';
import type { Scanner } from '../../drift/scope';
import { describeDamage } from '../../drift/wording';
import { unsummarisedFiles } from '../../pipeline/unsummarised';
import { estimatePluginRun, filesThePluginMisses } from '../../refresh/plugin-misses';
import { reportOn } from '../../report/assess';
import { estimateCost, estimateRebuild } from '../../report/cost';
import type { AreaReport, Cost } from '../../report/types';
import { changesToShow } from '../../report/wording';
import { count, someOf } from '../../system/text';

export type WayId = 'repair' | 'sync' | 'agent' | 'plugin' | 'pluginFull' | 'agentFull';

/** One way to refresh an area. */
export interface Way {
  readonly id: WayId;
  readonly title: string;
  readonly cost: Cost;
  /** What it does, and what it leaves stale. */
  readonly outcome: string;
  readonly recommended: boolean;
}

type Offer = Omit<Way, 'recommended'>;

const FREE: Cost = { files: 0, batches: 0, inputTokens: 0 };

/** The area as it is now, and the ways that apply to it, cheapest first. */
export async function waysToRefresh(
  area: Area,
  scanner: Scanner,
): Promise<{ report: AreaReport; ways: Way[] }> {
  const report = await reportOn(area, { markers: 'none', scanner });
  const rebuild = await estimateRebuild(area);
  const partial = [...reanalysis(report), ...(await plugin(report))];
  const offers: Offer[] = [
    ...repair(report),
    ...sync(report),
    ...partial.sort((a, b) => a.cost.inputTokens - b.cost.inputTokens),
    {
      id: 'pluginFull',
      title: 'Rebuild',
      cost: rebuild,
      outcome: 'Understand-Anything analyses every file again (--full). Leaves nothing stale.',
    },
    {
      id: 'agentFull',
      title: 'Rebuild without the plugin',
      cost: rebuild,
      outcome: 'Your agent analyses every file again (--full). Leaves nothing stale.',
    },
  ];
  const best = adviceOn(report).find((id) => offers.some((offer) => offer.id === id));
  return { report, ways: offers.map((offer) => ({ ...offer, recommended: offer.id === best })) };
}

function adviceOn({ damage, update }: AreaReport): WayId[] {
  if (damage) return ['repair'];
  if (update.afterSync.action === 'FULL_UPDATE') return ['pluginFull'];
  return update.afterSync.action === 'SKIP' ? ['sync', 'agent'] : ['agent'];
}

function repair({ damage }: AreaReport): Offer[] {
  if (!damage) return [];
  return [
    {
      id: 'repair',
      title: 'Repair',
      cost: FREE,
      outcome: `Mends it from a snapshot: ${describeDamage(damage)}.`,
    },
  ];
}

function sync({ changes }: AreaReport): Offer[] {
  const free = changesToShow(changes).filter((change) => change.freeFix);
  if (free.length === 0) return [];
  const left = changes.filter((change) => !change.freeFix).map((change) => change.path);
  const outcome = `Settles ${count(free.length, 'change')}. ${leaves(left)}`;
  return [{ id: 'sync', title: 'Update without tokens', cost: FREE, outcome }];
}

function reanalysis({ area, state, changes, update }: AreaReport): Offer[] {
  const waiting = state === 'fresh' || state === 'stale' ? filesWithoutSummary(area) : [];
  const gone = new Set(changes.filter((change) => change.kind === 'deleted').map((change) => change.path));
  const files = [...new Set([...update.filesToReanalyze, ...waiting.filter((file) => !gone.has(file))])];
  if (files.length === 0) return [];
  const extra = files.length - update.filesToReanalyze.length;
  const what =
    extra > 0
      ? `Also summarises ${count(extra, 'file')} that no model has read.`
      : 'Your agent reads only what changed in structure.';
  return [
    {
      id: 'agent',
      title: `Re-analyse ${count(files.length, 'file')}`,
      cost: estimateCost(area, files),
      outcome: `${what} ${leaves([])}`,
    },
  ];
}

async function plugin(report: AreaReport): Promise<Offer[]> {
  if (report.state !== 'stale') return [];
  const misses = await filesThePluginMisses(report);
  const whys = [...new Set(misses.map((miss) => miss.why))];
  return [
    {
      id: 'plugin',
      title: 'Refresh with Understand-Anything',
      cost: estimatePluginRun(report, misses),
      outcome:
        misses.length === 0 ? leaves([]) : `Will miss ${count(misses.length, 'file')}: ${whys.join('; ')}.`,
    },
  ];
}

function filesWithoutSummary(area: Area): string[] {
  try {
    const bytes = readDataFile(area, GRAPH_FILE);
    return bytes ? unsummarisedFiles(parseGraph(area, bytes)) : [];
  } catch {
    // The check has already said what is wrong with the graph.
    return [];
  }
}

function leaves(files: readonly string[]): string {
  return files.length === 0
    ? 'Leaves nothing stale.'
    : `Leaves ${count(files.length, 'file')} stale: ${someOf(files, 2)}.`;
}
