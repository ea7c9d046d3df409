import type { Area } from '../area/area';
import { filesInScope } from '../area/scope/listing';
import { readJob } from '../refresh/orders/job';
import { estimateRest, nextStep } from '../refresh/pipeline';
import { findHabits } from '../refresh/presets';
import { type Request, startWork } from '../refresh/start';
import { estimateCost, FREE, withOverview } from '../report/cost';
import type { Cost } from '../report/types';
import { groupBy } from '../system/collections';
import { topFolderOf } from '../system/paths';

/** What a run would still have to pay for, from its very orders. Null if that is nothing. */
export async function quote({ area, request }: { area: Area; request: Request }): Promise<Cost | null> {
  const work = await startWork(area, request);
  const step = await nextStep(work);
  return 'orders' in step ? estimateRest(work, step) : null;
}

/** How the CLI is told which model to ask. */
export interface AgentCall {
  readonly command: string;
  readonly env: Readonly<Record<string, string>>;
}

/** What a run with this agent will quote. One that takes less at once gets the instructions more often. */
export async function quoteRun(input: { area: Area; request: Request; agent: AgentCall }): Promise<Cost> {
  const { area, request, agent } = input;
  const { maxPromptBytes } = findHabits(agent.command, { ...process.env, ...agent.env });
  return (await quote({ area, request: { ...request, maxPromptBytes } })) ?? FREE;
}

export interface WholeQuote {
  readonly files: number;
  readonly cost: Cost | null;
  /** By top-level folder, dearest first. None where a run has been begun. */
  readonly folders: readonly (readonly [name: string, cost: Cost])[];
}

/** Roughly what it costs to read every file. Sizes tell that at once, unless a run that broke off has paid for a part. */
export async function quoteWhole({ area, request }: { area: Area; request: Request }): Promise<WholeQuote> {
  const files = await filesInScope(area);
  if (files.length > 0 && readJob(area)?.kind === (request.full ? 'rebuild' : 'build'))
    return { files: files.length, cost: await quote({ area, request }), folders: [] };
  const folders = [...groupBy(files, topFolderOf)]
    .map(([folder, own]): [string, Cost] => [`${folder || '.'}/`, estimateCost(area, own)])
    .sort(([, a], [, b]) => b.inputTokens - a.inputTokens);
  return { files: files.length, cost: withOverview(estimateCost(area, files)), folders };
}
