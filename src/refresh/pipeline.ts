import { readmeOf } from '../facts/project';
import { type Graph, type GraphNode, type Group, isFileLevel } from '../graph/model';
import { hasWrittenOverview } from '../graph/overview';
import { BYTES_PER_TOKEN, layersTokens, tourTokens } from '../report/cost';
import type { JsonObject } from '../system/json';
import { type Proposal, propose } from '../update/plan';
import { Review } from './answers/review';
import { readJobText, writeJob } from './orders/job';
import { type Order, OrderFolder, type Subject } from './orders/orders';
import { isAnswered, learnAnswers } from './orders/progress';
import { layersByFolder, readLayers } from './overview/layers';
import { readTour, tourByDepth } from './overview/tour';
import { layersPrompt } from './prompts/layers';
import { tourPrompt } from './prompts/tour';
import { assertMayBuild, type Base, openBase, type Work } from './work';

/** The orders that a job waits for. */
export interface Waiting {
  readonly orders: readonly Order[];
  readonly answered: readonly Subject[];
}

/** A job's graph, ready to be saved. */
export interface Finished extends Base {
  readonly proposal: Proposal;
  readonly answered: readonly Subject[];
  /** The files that the model gave no summary, though it was asked twice. */
  readonly leftOut: readonly string[];
  readonly missedNodes: number;
  readonly review: Review;
}

export type Step = Waiting | Finished;

/**
 * Learns the answers that have come, and gives either the open orders or the graph. It saves no graph.
 * @param hasWaited Time has passed since the work was prepared, so the area is read again.
 */
export async function nextStep(work: Work, hasWaited = false): Promise<Step> {
  const { area, job, questions } = work;
  const { listOpen, missedNodes, review, ...progress } = learnAnswers(work);
  const answered = [...progress.answered];
  if (listOpen().length > 0) return { orders: listOpen(), answered };

  assertMayBuild(area, job);
  const base = hasWaited ? await openBase(area, job.kind) : work;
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
  const overview = job.overview
    ? readOverview(work, proposal.graph, answered, review)
    : { graph: proposal.graph };
  if ('orders' in overview) return overview;
  return { draft, report, proposal: { ...proposal, ...overview }, answered, leftOut, missedNodes, review };
}

/** The graph that takes no model. Unless one has written them before, its layers go by folder and its tour by import depth. */
export function withoutModel({ draft, report, preview, project }: Work): Finished {
  const { graph } = preview;
  const overview = hasWrittenOverview(graph)
    ? {}
    : { layers: layersByFolder(graph), tour: tourByDepth(graph, project.name) };
  const proposal = { ...preview, graph: { ...graph, ...overview } };
  return { draft, report, proposal, answered: [], leftOut: [], missedNodes: 0, review: new Review() };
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
export function tasksAfter({ job }: Work, { orders }: Waiting): ('layers' | 'tour')[] {
  const task = orders[0]?.task;
  if (!job.overview || task === 'tour') return [];
  return task === 'layers' ? ['tour'] : ['layers', 'tour'];
}

/** About how much a model has to read until the job is done. */
export function tokensLeft(work: Work, step: Waiting): number {
  const bytes = step.orders.reduce((sum, { prompt }) => sum + Buffer.byteLength(prompt), 0);
  const later = tasksAfter(work, step).map((task) =>
    (task === 'layers' ? layersTokens : tourTokens)(work.preview.scan.files.all.length),
  );
  return later.reduce((sum, tokens) => sum + tokens, Math.ceil(bytes / BYTES_PER_TOKEN));
}

/** The graph with the layers and the tour that were answered, or else the order that asks for the next of them. */
function readOverview(
  work: Work,
  graph: Graph,
  answered: Subject[],
  review: Review,
): Waiting | { graph: Graph } {
  const { job, prefixes } = work;
  const setting = work.readSetting();
  const settle = (
    task: 'layers' | 'tour',
    read: (answer: JsonObject, review: Review) => readonly Group[],
    ask: () => { prompt: string; nodes: readonly GraphNode[] },
  ): Waiting | { groups: readonly Group[] } => {
    const variant = `${job.kind === 'update' ? 'update' : 'build'} ${setting.language}`;
    const subject: Subject = { task, files: job.files, variant, followUp: false };
    const reply = new OrderFolder(work.area).replyTo(subject);
    const groups = reply && 'answer' in reply ? read(reply.answer, review) : [];
    if (groups.length > 0) {
      answered.push(subject);
      return { groups };
    }
    const objectionTo = (answer: JsonObject): string | undefined =>
      read(answer, new Review()).length > 0
        ? undefined
        : 'no entry of the answer has both a name and a listed node';
    return { orders: [{ ...subject, ...ask(), objectionTo }], answered };
  };

  // What was grouped by folder alone is nothing for a model to hold on to.
  const { layers: oldLayers = [], tour: oldTour = [] } = hasWrittenOverview(graph) ? graph : {};
  const layers = settle(
    'layers',
    (answer, notes) => readLayers(answer, graph, oldLayers, prefixes, notes),
    () => ({ prompt: layersPrompt(graph, oldLayers, setting), nodes: graph.nodes.filter(isFileLevel) }),
  );
  if ('orders' in layers) return layers;
  const layered = { ...graph, layers: layers.groups };
  const tour = settle(
    'tour',
    (answer, notes) => readTour(answer, layered, prefixes, notes),
    () => tourPrompt(layered, oldTour, readmeOf(work.preview.scan.files), setting),
  );
  return 'orders' in tour ? tour : { graph: { ...layered, tour: tour.groups } };
}
