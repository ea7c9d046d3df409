import type { Area } from '../area/area';
import { hasOpenJournal } from '../area/journal';
import { listSnapshots } from '../area/snapshots';
import type { Scanner } from '../drift/scope';
import { describeDamage } from '../drift/wording';
import { nodesByFile } from '../graph/model';
import { readableGraph, whatToUpdate } from '../refresh/work';
import { describeForecast, forecastPluginRun } from '../refresh/plugin-forecast';
import { reportOn } from '../report/assess';
import { estimateCost, estimateRebuild, withOverview } from '../report/cost';
import type { AreaReport, Cost } from '../report/types';
import { changesToShow } from '../report/wording';
import { groupBy } from '../system/collections';
import { count, sentenceList, someOf } from '../system/text';

export type WayId = 'repair' | 'undo' | 'sync' | 'agent' | 'plugin' | 'pluginFull' | 'agentFull';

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
    ...mending(report),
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

function adviceOn({ state, damage, update }: AreaReport): WayId[] {
  if (damage || state === 'unknown') return ['repair'];
  if (update.afterSync.action === 'FULL_UPDATE') return ['pluginFull'];
  return update.afterSync.action === 'SKIP' ? ['sync', 'agent'] : ['agent'];
}

/** A graph that is damaged or cannot be read seldom needs a model. */
function mending({ area, state, damage }: AreaReport): Offer[] {
  const free = (id: WayId, title: string, outcome: string): Offer[] => [{ id, title, cost: FREE, outcome }];
  if (damage) return free('repair', 'Repair', `Mends it from a snapshot: ${describeDamage(damage)}.`);
  if (hasOpenJournal(area)) return free('repair', 'Repair', 'Completes the save that was interrupted.');
  return state === 'unknown' && listSnapshots(area).length > 0
    ? free('undo', 'Put back a snapshot', 'Helps if a file of the graph is broken. You choose the snapshot.')
    : [];
}

function sync({ changes }: AreaReport): Offer[] {
  const free = changesToShow(changes).filter((change) => change.freeFix);
  if (free.length === 0) return [];
  const left = changes.filter((change) => !change.freeFix).map((change) => change.path);
  const outcome = `Settles ${count(free.length, 'change')}. ${leaves(left)}`;
  return [{ id: 'sync', title: 'Update without tokens', cost: FREE, outcome }];
}

function reanalysis(report: AreaReport): Offer[] {
  const graph = report.state === 'unknown' ? undefined : readableGraph(report.area);
  if (!graph) return [];
  const gone = new Set(report.changes.flatMap((change) => (change.kind === 'deleted' ? [change.path] : [])));
  const { paths, overview } = whatToUpdate(graph, report, { full: false, uncovered: false });
  const files = paths.filter((file) => !gone.has(file));
  if (files.length === 0) return [];
  const [verb, what] =
    report.update.filesToReanalyze.length > 0
      ? ['Re-analyse', 'Your agent reads only what changed in structure.']
      : ['Summarise', 'Your agent reads the files that have no summary yet.'];
  const title = `${verb} ${count(files.length, 'file')}`;
  const reading = estimateCost(report.area, files);
  const cost = overview ? withOverview(reading, nodesByFile(graph).size) : reading;
  return [{ id: 'agent', title, cost, outcome: `${what} ${leaves([])}` }];
}

async function plugin(report: AreaReport): Promise<Offer[]> {
  if (report.state !== 'stale') return [];
  const forecast = await forecastPluginRun(report);
  const { version, cost, misses, refusal } = forecast;
  const whys = [...groupBy(misses, (miss) => miss.why)].map(
    ([why, own]) => `${count(own.length, 'file')} (${why})`,
  );
  const sentences = [
    ...(misses.length > 0 ? [`Will miss ${sentenceList(whys)}.`] : []),
    // One line has no room for both what one version misses and why another refuses.
    ...describeForecast({ ...forecast, refusal: !version && misses.length > 0 ? undefined : refusal }),
  ];
  const outcome = sentences.join(' ') || leaves([]);
  return [{ id: 'plugin', title: 'Refresh with Understand-Anything', cost, outcome }];
}

function leaves(files: readonly string[]): string {
  return files.length === 0
    ? 'Leaves nothing stale.'
    : `Leaves ${count(files.length, 'file')} stale: ${someOf(files, 2)}.`;
}
