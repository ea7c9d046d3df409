import type { Area } from '../area/area';
import type { Scanner } from '../drift/scope';
import { describeForecast, forecastPluginRun } from '../refresh/plugin-forecast';
import type { Request } from '../refresh/start';
import { reportOn } from '../report/assess';
import { estimateRebuild } from '../report/cost';
import type { AreaReport, Cost, Step } from '../report/types';
import { groupBy } from '../system/collections';
import { count, sentenceList, someOf } from '../system/text';
import { canRunPlugin } from './programs';
import { quote, quoteWhole } from './quote';
import { describeStep, nameStep } from './words';

/** One way to refresh an area. The advice is one, and so is each thing that the user may prefer to it. */
export interface Way {
  readonly step: Step;
  readonly title: string;
  /** What it does, and what it leaves stale. */
  readonly outcome: string;
  /** Null if it spends nothing. */
  readonly cost: Cost | null;
  /** What a model or the plugin is asked for. Missing where the plugin cannot be started from here. */
  readonly request?: Request;
}

const STRUCTURE_ONLY: Way = {
  step: 'sync-all',
  title: 'Update the structure only',
  outcome: 'Ends fresh, and marks the summaries that are outdated or missing.',
  cost: null,
};

interface Query {
  readonly area: Area;
  readonly scanner: Scanner;
}

/** The area as it is now, and its advice as a way. */
export async function advisedWay({ area, scanner }: Query): Promise<{ report: AreaReport; way: Way }> {
  const report = await reportOn(area, { markers: 'none', scanner });
  const { step, cost } = report.advice;
  const way = { step, title: nameStep(report), outcome: describeStep(report) };
  return { report, way: step === 'refresh' ? { ...way, cost, request: {} } : { ...way, cost: null } };
}

/** The advised way, and then the others that apply. */
export async function waysToRefresh(
  query: Query & { pluginCommand: string },
): Promise<{ report: AreaReport; ways: Way[] }> {
  const { report, way } = await advisedWay(query);
  // Files that have no fingerprint make a check partial, and this gives them one.
  if (way.step === 'by-hand' && report.degraded && !report.obstacle)
    return { report, ways: [way, { ...STRUCTURE_ONLY, outcome: 'Takes in every file that can be read.' }] };
  // Nothing is paid for on a graph that is not whole.
  if (
    !['none', 'sync', 'sync-all', 'refresh'].includes(way.step) ||
    report.obstacle ||
    report.isWiki ||
    report.state === 'unbuilt'
  )
    return { report, ways: [way] };
  const { area } = report;
  const others = way.step === 'refresh' ? listFreeWays(report) : await listFillingWays(report);
  const plugin = canRunPlugin(query.pluginCommand, area.root) ? await listPluginWays(report) : [];
  const rebuild: Way = {
    step: 'refresh',
    title: 'Rebuild',
    outcome: 'A model reads every file again, and writes new layers and a new tour.',
    cost: (await quoteWhole({ area, request: { full: true } })).cost,
    request: { full: true },
  };
  return { report, ways: [way, ...others, ...plugin.slice(0, -1), rebuild, ...plugin.slice(-1)] };
}

function listFreeWays({ changes }: AreaReport): Way[] {
  const left = changes.filter((change) => !change.freeFix).map((change) => change.path);
  const free = changes.length - left.length;
  const sync: Way = {
    step: 'sync',
    title: 'Update without tokens',
    outcome: `Takes in ${count(free, 'change')}. Leaves ${count(left.length, 'file')} stale: ${someOf(left, 2)}.`,
    cost: null,
  };
  return free > 0 ? [sync, STRUCTURE_ONLY] : [STRUCTURE_ONLY];
}

async function listFillingWays({ area, outdated, unsummarised }: AreaReport): Promise<Way[]> {
  const offer = async (title: string, outcome: string, request: Request): Promise<Way[]> => {
    const cost = await quote({ area, request });
    return cost ? [{ step: 'refresh', title, outcome, cost, request }] : [];
  };
  const renew = `Renew ${count(outdated.length, 'outdated summary', 'outdated summaries')}`;
  return [
    ...(unsummarised > 0
      ? await offer('Write the missing summaries', 'A model reads the files that lack some.', {})
      : []),
    ...(outdated.length > 0
      ? await offer(renew, 'A model reads the code that has changed since.', { outdated: true })
      : []),
  ];
}

/** The plugin's incremental run, unless it would do nothing, and last its rebuild. */
async function listPluginWays(report: AreaReport): Promise<Way[]> {
  const rebuild: Way = {
    step: 'plugin',
    title: 'Rebuild with Understand-Anything',
    outcome: 'The plugin analyses every file again, in your agent.',
    cost: await estimateRebuild(report.area),
    request: { full: true },
  };
  if (report.state !== 'stale') return [rebuild];
  const forecast = await forecastPluginRun(report);
  const { version, cost, misses, refusal } = forecast;
  if (misses.length >= report.changes.length || (version && refusal)) return [rebuild];
  const whys = [...groupBy(misses, (miss) => miss.why)].map(
    ([why, own]) => `${count(own.length, 'file')} (${why})`,
  );
  const sentences = [
    ...(misses.length > 0 ? [`Will miss ${sentenceList(whys)}.`] : []),
    // One line has no room for both what one version misses and why another refuses.
    ...describeForecast({ ...forecast, refusal: misses.length > 0 ? undefined : refusal }),
  ];
  const outcome = sentences.join(' ') || 'The plugin analyses what has changed, in your agent.';
  return [{ step: 'plugin', title: 'Refresh with Understand-Anything', outcome, cost, request: {} }, rebuild];
}
