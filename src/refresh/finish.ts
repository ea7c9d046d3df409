import { assessArea } from '../report/assess';
import type { AreaReport } from '../report/types';
import { saveDraft } from '../update/save';
import { guardRemovals } from '../update/sync';
import { readJob, removeJob } from './orders/job';
import { OrderFolder } from './orders/orders';
import type { Finished } from './pipeline';
import { withProject, type Work } from './work';

/** Saves a job's graph with the free fixes, once, and clears its orders. Returns the area as it is then. */
export async function finish(work: Work, { draft, proposal, answered }: Finished): Promise<AreaReport> {
  const { area, job, questions } = work;
  const isBuild = job.kind !== 'update';
  if (!isBuild) await guardRemovals(draft, proposal);
  const isWhole = isBuild || job.overview;
  const graph = isWhole ? withProject(proposal.graph, work) : proposal.graph;
  const isPaid = answered.length > 0 || (questions.length > 0 && !isBuild);
  const { drift } = await saveDraft(
    draft,
    { ...proposal, graph, ...(isWhole && { touched: undefined }) },
    {
      cause: isBuild ? 'build' : 'refresh',
      isBuild,
      paidSince: isPaid ? job.since : undefined,
      project: job.files.size > 0 ? { ...work.project } : undefined,
    },
  );
  // Another job that broke off can go on, if this one has asked nothing.
  if ((readJob(area) ?? job).since === job.since) {
    new OrderFolder(area).keepOnly([]);
    removeJob(area);
  }
  return assessArea(drift, { memory: draft.memory });
}
