import { hasWrittenOverview } from '../graph/overview';
import { BYTES_PER_TOKEN, layersTokens, reviewTokens, tourTokens } from '../report/cost';
import type { Cost } from '../report/types';
import { propose } from '../update/plan';
import { Corrections } from './answers/corrections';
import { type Closed, closeJob, type ClosingTask, listClosingTasks } from './orders/closing';
import { readJobText, writeJob } from './orders/job';
import { type Order, OrderFolder, type Subject } from './orders/orders';
import { isAnswered, learnAnswers } from './orders/progress';
import { layersByFolder } from './overview/layers';
import { tourByDepth } from './overview/tour';
import { assertMayBuild, type Base, openBase, type Work } from './work';

const ESTIMATES = { layers: layersTokens, tour: tourTokens, review: reviewTokens };

/** The orders that a job waits for. */
export interface Waiting {
  readonly orders: readonly Order[];
  readonly answered: readonly Subject[];
}

/** A job's graph, ready to be saved. */
export interface Finished extends Base, Closed {
  readonly answered: readonly Subject[];
  /** The files that the model gave no summary, though it was asked twice. */
  readonly leftOut: readonly string[];
  readonly missedNodes: number;
  readonly corrections: Corrections;
}

export type Step = Waiting | Finished;

/**
 * Learns the answers that have come, and gives either the open orders or the graph. It saves no graph.
 * @param hasWaited Time has passed since the work was prepared, so the area is read again.
 */
export async function nextStep(work: Work, hasWaited = false): Promise<Step> {
  const { area, job, questions } = work;
  const { listOpen, missedNodes, corrections, ...progress } = learnAnswers(work);
  const answered = [...progress.answered];
  if (listOpen().length > 0) return { orders: listOpen(), answered };

  assertMayBuild(area, job);
  const base = hasWaited ? await openBase(area, job.kind, work.draft) : work;
  const { draft, report } = base;
  const leftOut = [...new Set(questions.map(({ source }) => source.path))].filter(
    (path) => !isAnswered(draft.memory, job, path),
  );
  // Where a file has changed again, the text that was paid for still helps, unless the new one needs no model.
  const open = new Set(report.changes.filter(({ freeFix }) => !freeFix).map(({ path }) => path));
  const read = (hash: string, path: string): Buffer | undefined =>
    open.has(path) || draft.provenance === 'blank' ? readJobText(area, hash) : undefined;
  const take = [...job.files.keys()].filter((path) => !leftOut.includes(path));
  const proposal = await propose(draft, report.changes, {
    take,
    wanted: { hashes: job.files, read },
    paidSince: job.since,
  });
  const closed = await closeJob(work, proposal, answered, corrections);
  if ('prompt' in closed) return { orders: [closed], answered };
  return { draft, report, ...closed, answered, leftOut, missedNodes, corrections };
}

/** The graph that takes no model. Unless one has written them before, its layers go by folder and its tour by import depth. */
export function withoutModel({ draft, report, preview, project }: Work): Finished {
  const { graph } = preview;
  const overview = hasWrittenOverview(graph)
    ? {}
    : { layers: layersByFolder(graph), tour: tourByDepth(graph, project.name) };
  const proposal = { ...preview, graph: { ...graph, ...overview } };
  return {
    draft,
    report,
    proposal,
    answered: [],
    leftOut: [],
    missedNodes: 0,
    corrections: new Corrections(),
  };
}

/** Writes the job and its open orders, and removes the orders that are of no more use. */
export function publish({ area, job, questions }: Work, step: Step): void {
  const orders = 'orders' in step ? step.orders : [];
  const folder = new OrderFolder(area);
  writeJob(
    area,
    job,
    questions.map(({ source }) => source),
  );
  folder.keepOnly([...orders, ...step.answered]);
  for (const order of orders) folder.write(order);
}

/** The tasks that will follow these orders. */
export function tasksAfter({ job }: Work, { orders }: Waiting): ClosingTask[] {
  const tasks = listClosingTasks(job);
  return tasks.slice(tasks.findIndex((task) => task === orders[0]?.task) + 1);
}

/** About how much a model has to read until the job is done. */
export function estimateRest(work: Work, step: Waiting): Cost {
  const batches = step.orders.filter(({ task }) => task === 'analyze');
  const bytes = step.orders.reduce((sum, { prompt }) => sum + Buffer.byteLength(prompt), 0);
  const later = tasksAfter(work, step).map((task) => ESTIMATES[task](work.preview.scan.files.all.length));
  return {
    files: new Set(batches.flatMap((order) => [...order.files.keys()])).size,
    batches: batches.length,
    inputTokens: later.reduce((sum, tokens) => sum + tokens, Math.ceil(bytes / BYTES_PER_TOKEN)),
  };
}
