import { readmeOf } from '../../facts/project';
import { type Graph, type Group, isFileLevel } from '../../graph/model';
import { findDescription, hasWrittenOverview } from '../../graph/overview';
import { isObject, type JsonObject } from '../../system/json';
import type { Proposal } from '../../update/plan';
import { proseOf, type Task } from '../answers/answer';
import { Corrections } from '../answers/corrections';
import { applyReview, type Review } from '../answers/review';
import { parseLayers } from '../overview/layers';
import { parseTour } from '../overview/tour';
import type { Showing } from '../prompts/frame';
import { layersPrompt } from '../prompts/layers';
import { reviewPrompt } from '../prompts/review';
import { tourPrompt } from '../prompts/tour';
import { withProject, type Work } from '../work';
import type { Job } from './job';
import { type Order, OrderFolder, type Subject } from './orders';

// The orders that close a job are about the graph as a whole. Each is asked once the one before is answered.

export type ClosingTask = Exclude<Task, 'analyze'>;

/** The graph that a job ends with. */
export interface Closed {
  readonly proposal: Proposal;
  readonly review?: Pick<Review, 'findings' | 'outcome'>;
}

const MAX_DESCRIPTION = 600;

export function listClosingTasks({ overview, review }: Job): ClosingTask[] {
  return [...(overview ? (['layers', 'tour'] as const) : []), ...(review ? (['review'] as const) : [])];
}

/**
 * The graph with all that the closing orders were answered, or else the next of these orders.
 * @param answered It gains the orders whose answers count.
 */
export async function closeJob(
  work: Work,
  assembled: Proposal,
  answered: Subject[],
  corrections: Corrections,
): Promise<Order | Closed> {
  const { job, prefixes } = work;
  const overview = job.overview
    ? readOverview(work, assembled.graph, answered, corrections)
    : { graph: assembled.graph };
  if ('prompt' in overview) return overview;
  if (!job.review) return { proposal: { ...assembled, ...overview } };

  const proposal = { ...assembled, graph: withProject(overview.graph, work) };
  const { subject, answer } = readAnswer(work, 'review');
  if (!answer) {
    const showing = reviewPrompt(proposal, job, corrections.describe(), work.readSetting());
    return { ...subject, ...showing, objectionTo: () => undefined };
  }
  answered.push(subject);
  const { scan } = proposal;
  const { graph, touched, ...review } = await scan.compute(() =>
    applyReview(answer, proposal.graph, scan, prefixes),
  );
  return { proposal: { ...proposal, graph, touched: new Set([...proposal.touched, ...touched]) }, review };
}

function readAnswer(work: Work, task: ClosingTask): { subject: Subject; answer: JsonObject | undefined } {
  const { area, job } = work;
  const variant = `${job.kind === 'update' ? 'update' : 'build'} ${work.readSetting().language}`;
  const subject: Subject = { task, files: job.files, variant, followUp: false };
  const reply = new OrderFolder(area).readReply(subject);
  return { subject, answer: reply && 'answer' in reply ? reply.answer : undefined };
}

/**
 * The graph with the layers and the tour that were answered, or else the order that asks for the next of
 * them.
 */
function readOverview(
  work: Work,
  graph: Graph,
  answered: Subject[],
  corrections: Corrections,
): Order | { graph: Graph } {
  const { prefixes } = work;
  const setting = work.readSetting();
  const readGroups = (
    task: 'layers' | 'tour',
    read: (answer: JsonObject, corrections: Corrections) => readonly Group[],
    ask: () => Showing,
  ): Order | { groups: readonly Group[]; answer: JsonObject } => {
    const { subject, answer } = readAnswer(work, task);
    const groups = answer ? read(answer, corrections) : [];
    if (answer && groups.length > 0) {
      answered.push(subject);
      return { groups, answer };
    }
    const objectionTo = (other: JsonObject): string | undefined =>
      read(other, new Corrections()).length > 0
        ? undefined
        : 'no entry of the answer has both a name and a listed node';
    return { ...subject, ...ask(), objectionTo };
  };

  // What was grouped by folder alone is nothing for a model to hold on to.
  const { layers: oldLayers = [], tour: oldTour = [] } = hasWrittenOverview(graph) ? graph : {};
  const layers = readGroups(
    'layers',
    (answer, notes) => parseLayers(answer, graph, oldLayers, prefixes, notes),
    () => ({ prompt: layersPrompt(graph, oldLayers, setting), nodes: graph.nodes.filter(isFileLevel) }),
  );
  if ('prompt' in layers) return layers;
  const layered = { ...graph, layers: layers.groups };
  const tour = readGroups(
    'tour',
    (answer, notes) => parseTour(answer, layered, prefixes, notes),
    () => tourPrompt(layered, oldTour, readmeOf(work.preview.scan.files), setting),
  );
  if ('prompt' in tour) return tour;
  return { graph: withDescription({ ...layered, tour: tour.groups }, tour.answer, work) };
}

/** The graph with the answer's description of the project. Only a build replaces one that was written before. */
function withDescription(graph: Graph, answer: JsonObject, { job, project }: Work): Graph {
  const description = proseOf(
    (isObject(answer.project) ? answer.project : answer).description,
    MAX_DESCRIPTION,
  );
  const isWritten = !['', project.description].includes(findDescription(graph));
  if (!description || (isWritten && job.kind === 'update')) return graph;
  return { ...graph, project: { ...(isObject(graph.project) && graph.project), description } };
}
