import type { Area } from '../area/area';
import { hasOpenJournal } from '../area/journal';
import type { Scanner } from '../drift/scope';
import { describeDamage } from '../drift/wording';
import { startWork } from '../refresh/start';
import { describeForecast, forecastPluginRun } from '../refresh/plugin-forecast';
import { reportOn } from '../report/assess';
import { estimateCost, estimateRebuild, withOverview } from '../report/cost';
import type { AreaReport, Cost } from '../report/types';
import { changesToShow } from '../report/wording';
import { groupBy } from '../system/collections';
import { count, sentenceList, someOf } from '../system/text';
import { canRunPlugin } from './programs';

export type WayId = 'nothing' | 'repair' | 'sync' | 'model' | 'plugin' | 'rebuild';

/** One way to refresh an area. */
export interface Way {
  readonly id: WayId;
  readonly title: string;
  /** Null if it is free. */
  readonly cost: Cost | null;
  /** What it does, and what it leaves stale. */
  readonly outcome: string;
  /** What it adds to the CLI's `refresh`. */
  readonly flags: readonly string[];
  readonly advised: boolean;
}

type Offer = Omit<Way, 'advised' | 'flags'> & Partial<Pick<Way, 'flags'>>;

/** The area as it is now, and the ways that apply to it, the advised one first. */
export async function waysToRefresh(input: {
  area: Area;
  scanner: Scanner;
  pluginCommand: string;
}): Promise<{ report: AreaReport; ways: Way[] }> {
  const { area, scanner, pluginCommand } = input;
  const report = await reportOn(area, { markers: 'none', scanner });
  const offers: Offer[] = [
    { id: 'nothing', title: 'Nothing to do', cost: null, outcome: 'The graph is fresh.' },
    ...mending(report),
    ...sync(report),
    ...(await reanalysis(report)),
    ...(canRunPlugin(pluginCommand, area.root) ? await plugin(report) : []),
    {
      id: 'rebuild',
      title: 'Rebuild',
      cost: await estimateRebuild(area),
      outcome: 'A model reads every file again, and writes new layers and a new tour.',
      flags: ['--full'],
    },
  ];
  const best = adviceOn(report).find((id) => offers.some((offer) => offer.id === id));
  const ways = offers
    .map((offer) => ({ flags: [], ...offer, advised: offer.id === best }))
    .filter(({ id, advised }) => advised || id !== 'nothing');
  return { report, ways: ways.sort((a, b) => Number(b.advised) - Number(a.advised)) };
}

function adviceOn({ state, damage, update }: AreaReport): WayId[] {
  if (damage || state === 'unknown') return ['repair'];
  if (state === 'fresh') return ['nothing'];
  return update.afterSync.action === 'SKIP' ? ['sync', 'model'] : ['model'];
}

/** A graph that is damaged or cannot be read seldom needs a model. */
function mending({ area, damage }: AreaReport): Offer[] {
  const repair = (outcome: string): Offer[] => [{ id: 'repair', title: 'Repair', cost: null, outcome }];
  if (damage) return repair(`Mends it from a snapshot: ${describeDamage(damage)}.`);
  return hasOpenJournal(area) ? repair('Completes the save that was interrupted.') : [];
}

function sync({ changes }: AreaReport): Offer[] {
  const free = changesToShow(changes).filter((change) => change.freeFix);
  if (free.length === 0) return [];
  const left = changes.filter((change) => !change.freeFix).map((change) => change.path);
  const outcome = `Settles ${count(free.length, 'change')}. ${leaves(left)}`;
  return [{ id: 'sync', title: 'Update without tokens', cost: null, outcome }];
}

async function reanalysis(report: AreaReport): Promise<Offer[]> {
  if (report.obstacle || report.isWiki || report.state === 'unbuilt') return [];
  const { job, questions, preview } = await startWork(report.area, {});
  const files = [...new Set(questions.map(({ source }) => source.path))];
  if (files.length === 0) return [];
  const [verb, what] =
    report.update.filesToReanalyze.length > 0
      ? ['Re-analyse', 'A model reads only what changed in structure.']
      : ['Summarise', 'A model reads the files that have no summary yet.'];
  const title = `${verb} ${count(files.length, 'file')}`;
  const reading = estimateCost(report.area, files);
  const cost = job.overview ? withOverview(reading, preview.store.entries.size) : reading;
  return [{ id: 'model', title, cost, outcome: `${what} ${leaves([])}` }];
}

async function plugin(report: AreaReport): Promise<Offer[]> {
  if (report.state !== 'stale') return [];
  const forecast = await forecastPluginRun(report);
  const { version, cost, misses, refusal } = forecast;
  if (misses.length >= changesToShow(report.changes).length) return [];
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
