import type { FreeFixes } from '../update/sync';
import { reportOn } from '../report/assess';
import type { AreaReport } from '../report/types';
import { signaturesOf } from '../facts/outline/signatures';
import { isObject, type JsonObject, stringsOf } from '../system/json';
import { removeJob } from './orders/job';
import { nameOf, OrderFolder } from './orders/orders';
import { type Finished, spareAnswers } from './pipeline';
import { scanResult } from '../facts/scan';
import type { Work } from './work';

/** Saves a job's graph with the free fixes, once, and clears its orders. Returns the area as it is then. */
export async function finish(work: Work, finished: Finished): Promise<AreaReport> {
  const { area, draft, update, skeletons } = work;
  if (skeletons.length > 0 || finished.answered.length > 0 || !update) {
    draft.graph = { ...finished.graph, project: projectOf(work) };
    draft.scan = scanOf(work);
    fingerprint(work, finished);
    await draft.save(update ? 'refresh' : 'build', { analyzed: true });
  } else if (update.report.damage || fixesAnything(update.fixes)) {
    await draft.save('refresh');
  }
  const used = new Set(finished.answered.map(nameOf));
  new OrderFolder(area).keepOnly(spareAnswers(work).filter((subject) => !used.has(nameOf(subject))));
  removeJob(area);
  return reportOn(area, { markers: 'write' });
}

function fixesAnything({ refingerprinted, removed, moved, restored }: FreeFixes): boolean {
  return [refingerprinted, removed, moved, restored].some((files) => files.length > 0);
}

/** Records the very texts that were analysed. Any other file of the job goes on reading as drifted. */
function fingerprint({ draft, scan, skeletons, update }: Work, { leftOut }: Finished): void {
  if (!update)
    for (const path of [...scan.files.all.map((source) => source.path), ...scan.unreadable])
      draft.forget(path);
  for (const skeleton of skeletons) {
    const { path, outline } = skeleton.source;
    const bytes = leftOut.includes(skeleton) ? undefined : skeleton.source.bytes();
    if (bytes) draft.record(path, bytes, outline && signaturesOf(outline));
    else if (skeleton.old.length === 0) draft.forget(path);
  }
}

/** An update keeps the name and the description, which a model or a person may have written. */
function projectOf({ draft, scan, update, job }: Work): JsonObject {
  const { project } = draft.graph;
  const found = { ...scan.project, analyzedAt: '', gitCommitHash: '' };
  if (!update || !isObject(project)) return found;
  const joined = (key: 'languages' | 'frameworks'): string[] => {
    const known = stringsOf(project[key]);
    const lowered = new Set(known.map((name) => name.toLowerCase()));
    return [...known, ...found[key].filter((name) => !lowered.has(name.toLowerCase()))];
  };
  return job.overview
    ? { ...project, languages: joined('languages'), frameworks: joined('frameworks') }
    : project;
}

function scanOf({ draft, scan }: Work): JsonObject {
  const found = scanResult(scan);
  const { files, totalFiles, estimatedComplexity, importMap } = found;
  return { ...found, ...draft.scan, files, totalFiles, estimatedComplexity, importMap };
}
