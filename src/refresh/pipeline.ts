import { placeInLayers } from '../graph/edit';
import { type Graph, type GraphNode, type Group, idsOf, isFileLevel, nodesByFile } from '../graph/model';
import { BYTES_PER_TOKEN, layersTokens, tourTokens } from '../report/cost';
import type { JsonObject } from '../system/json';
import type { Analysis } from './answers/analysis';
import { writeJob } from './orders/job';
import { layersByFolder, readLayers } from './overview/layers';
import { merge } from './merge';
import { type Order, OrderFolder, type Subject } from './orders/orders';
import { progressOf } from './orders/progress';
import { readmeOf } from '../facts/project';
import { layersPrompt } from './prompts/layers';
import { tourPrompt } from './prompts/tour';
import { Review } from './answers/review';
import type { Skeleton } from '../facts/skeleton';
import { readTour, tourByDepth } from './overview/tour';
import { unsummarisedFiles } from '../graph/tags';
import type { Work } from './work';

/** The orders that a job waits for. */
export interface Waiting {
  readonly orders: readonly Order[];
  readonly answered: readonly Subject[];
}

/** A job's graph, ready to be saved. */
export interface Finished {
  readonly graph: Graph;
  readonly answered: readonly Subject[];
  /** The files that the model gave no summary, though it was asked twice. */
  readonly leftOut: readonly Skeleton[];
  readonly review: Review;
}

export type Step = Waiting | Finished;

/** From the work and the answers that are kept, either the open orders or the graph. It writes nothing. */
export function nextStep(work: Work): Step {
  const { job, prefixes, setting } = work;
  const folder = new OrderFolder(work.area);
  const review = new Review();
  const progress = progressOf(work, folder, review);
  const answered = [...progress.answered];
  if (progress.open.length > 0) return { orders: progress.open, answered };

  const described = new Set(progress.analyses.flatMap(({ files }) => [...files.keys()]));
  const leftOut = work.skeletons.filter(({ source }) => !source.withheld && !described.has(source.path));
  const merged = mergeInto(work, progress.analyses, new Set(leftOut), review);
  if (!job.overview) return { graph: merged, answered, leftOut, review };

  /** The groups that the kept answer gives, or else the order that asks for them. */
  const settle = (
    task: 'layers' | 'tour',
    read: (answer: JsonObject, review: Review) => readonly Group[],
    ask: () => { prompt: string; nodes: readonly GraphNode[] },
  ): Waiting | { groups: readonly Group[] } => {
    const variant = `${job.kind === 'update' ? 'update' : 'build'} ${setting.language}`;
    const subject: Subject = { task, files: job.files, variant, followUp: false };
    const reply = folder.replyTo(subject);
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
  const { layers: oldLayers = [], tour: oldTour = [] } = isModelMade(work.earlier) ? work.earlier : {};
  const layers = settle(
    'layers',
    (answer, notes) => readLayers(answer, merged, oldLayers, prefixes, notes),
    () => ({ prompt: layersPrompt(merged, oldLayers, setting), nodes: merged.nodes.filter(isFileLevel) }),
  );
  if ('orders' in layers) return layers;
  const layered = { ...merged, layers: layers.groups };
  const tour = settle(
    'tour',
    (answer, notes) => readTour(answer, layered, prefixes, notes),
    () => tourPrompt(layered, oldTour, readmeOf(work.scan.files), setting),
  );
  return 'orders' in tour ? tour : { graph: { ...layered, tour: tour.groups }, answered, leftOut, review };
}

/** The graph that takes no model: nodes from outlines, layers by folder, a tour by import depth. */
export function structureOnly(work: Work): Finished {
  const review = new Review();
  const graph = mergeInto(work, [], new Set(), review);
  const tour = tourByDepth(graph, work.scan.project.name);
  return { graph: { ...graph, layers: layersByFolder(graph), tour }, answered: [], leftOut: [], review };
}

/** Writes the job and its open orders, and removes the orders that are of no more use. */
export function publish(work: Work, step: Step): void {
  const orders = 'orders' in step ? step.orders : [];
  const folder = new OrderFolder(work.area);
  writeJob(
    work.area,
    work.job,
    work.skeletons.map(({ source }) => source),
  );
  folder.keepOnly([...orders, ...step.answered, ...spareAnswers(work)]);
  for (const order of orders) folder.write(order);
}

/** Answers that were paid for and still fit some file, such as those of a rebuild that was broken off. */
export function spareAnswers({ area, scan }: Work): Subject[] {
  const folder = new OrderFolder(area);
  return folder
    .issued()
    .filter((subject) => [...subject.files].some(([path, hash]) => scan.files.get(path)?.hash === hash))
    .filter((subject) => folder.replyTo(subject));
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
    (task === 'layers' ? layersTokens : tourTokens)(work.scan.files.all.length),
  );
  return later.reduce((sum, tokens) => sum + tokens, Math.ceil(bytes / BYTES_PER_TOKEN));
}

function mergeInto(
  work: Work,
  analyses: readonly Analysis[],
  leftOut: ReadonlySet<Skeleton>,
  review: Review,
): Graph {
  // A file that no model has looked at keeps the nodes that it has.
  const isUnseen = (skeleton: Skeleton): boolean =>
    leftOut.has(skeleton) || skeleton.source.withheld === 'binary' || skeleton.source.withheld === 'secret';
  const skeletons = work.skeletons.filter((skeleton) => skeleton.old.length === 0 || !isUnseen(skeleton));
  const before = work.draft.graph;
  const graph = merge(
    before,
    { skeletons, analyses, imports: work.scan.imports, prefixes: work.prefixes },
    review,
  );
  const known = idsOf(before.nodes);
  return placeInLayers(
    graph,
    [...idsOf(graph.nodes)].filter((id) => !known.has(id)),
  );
}

function isModelMade(graph: Graph | undefined): graph is Graph {
  return graph !== undefined && unsummarisedFiles(graph).length <= nodesByFile(graph).size / 2;
}
