import { type Area, GRAPH_FILE } from '../area/area';
import { dataFilePath, parseGraph, readDataFile, readOptionalObject } from '../area/data-files';
import { type Graph, nodesByFile } from '../graph/model';
import { Draft } from '../update/draft';
import { reviveReturned } from '../update/restoring';
import { applyFreeFixes, type FreeFixes } from '../update/sync';
import { assessArea } from '../report/assess';
import type { AreaReport } from '../report/types';
import { needsOverview } from '../report/verdict';
import { UserError } from '../system/errors';
import { statOf } from '../system/files';
import { areaArgument, commandLine } from '../system/invocation';
import { isObject, textOf } from '../system/json';
import { pathKey } from '../system/paths';
import { type Job, readJobText } from './orders/job';
import type { Setting } from './prompts/frame';
import { type Scan, scanArea } from '../facts/scan';
import { type Skeleton, skeletonOf } from '../facts/skeleton';
import { unsummarisedFiles } from '../graph/tags';

/** Filling in more files than this, or half of a graph, renews its layers and tour as well. */
const OVERVIEW_ABOVE = 10;

export interface Request {
  readonly full: boolean;
  /** Also analyse the files that the graph's build left out. */
  readonly uncovered: boolean;
}

interface Base {
  /** With the free fixes applied. */
  readonly draft: Draft;
  /** The graph whose layers and tour a model is shown, if there is one. */
  readonly earlier: Graph | undefined;
  /** Absent from a build. */
  readonly update?: { readonly report: AreaReport; readonly fixes: FreeFixes };
}

/** A job, with all that was read from the area for it. */
export interface Work extends Base {
  readonly area: Area;
  readonly job: Job;
  readonly scan: Scan;
  /** One for each of the job's files that is still to be had. */
  readonly skeletons: readonly Skeleton[];
  readonly setting: Setting;
  /** Names that a model may wrongly put before a path. */
  readonly prefixes: readonly string[];
}

export function hasGraph(area: Area): boolean {
  return statOf(dataFilePath(area, GRAPH_FILE)) !== undefined;
}

/** Decides on a job from the work tree as it is now. It writes nothing but the cache. */
export async function startWork(area: Area, request: Request): Promise<Work> {
  const kind = !hasGraph(area) ? 'build' : request.full ? 'rebuild' : 'update';
  const base = await openBase(area, kind);
  const scan = await scanArea(area);
  if (kind !== 'update' && scan.files.all.length === 0) throw nothingInScope(area);
  const { paths, overview } = base.update
    ? whatToUpdate(base.draft.graph, base.update.report, request)
    : { paths: scan.files.all.map(({ path }) => path), overview: true };
  const sources = paths.flatMap((path) => scan.files.get(path) ?? []);
  return workOn(
    area,
    { kind, overview, files: new Map(sources.map(({ path, hash }) => [path, hash])) },
    base,
    scan,
  );
}

/** Takes a job up again, on the graph as it is now and the texts as they were. */
export async function resumeWork(area: Area, job: Job): Promise<Work> {
  if (job.kind === 'build' && hasGraph(area)) {
    const plan = commandLine('plan', areaArgument(area), '--full');
    throw new UserError(
      `${area.name} has got a graph meanwhile. To replace it, with the answers so far: ${plan}`,
    );
  }
  const base = await openBase(area, job.kind);
  const waiting = new Set(unsummarisedFiles(base.draft.graph));
  const scan = await scanArea(area, ({ path, hash }) => {
    const wanted = job.files.get(path);
    // An edit that was undone, or that someone else has analysed since, leaves nothing to do.
    const isDescribed = base.draft.fingerprints.get(path)?.hash === hash && !waiting.has(pathKey(path));
    return wanted && wanted !== hash && !isDescribed ? readJobText(area, wanted) : undefined;
  });
  return workOn(area, job, base, scan);
}

export function nothingInScope(area: Area): UserError {
  return new UserError(`${area.name} has no files to describe. See that its .understandignore leaves some.`);
}

async function openBase(area: Area, kind: Job['kind']): Promise<Base> {
  if (kind !== 'update') {
    const draft = await Draft.blank(area, {
      version: '1.0.0',
      project: {},
      nodes: [],
      edges: [],
      layers: [],
      tour: [],
    });
    return { draft, earlier: readableGraph(area) };
  }
  const draft = await Draft.open(area);
  const report = await assessArea(draft.drift);
  const fixes = await applyFreeFixes(draft, report);
  reviveReturned(draft, report.update.filesToReanalyze);
  return { draft, earlier: draft.graph, update: { report, fixes } };
}

export function readableGraph(area: Area): Graph | undefined {
  try {
    const bytes = readDataFile(area, GRAPH_FILE);
    return bytes && parseGraph(area, bytes);
  } catch {
    // A rebuild is the cure for a graph that cannot be read.
    return undefined;
  }
}

/** Files without a summary wait for a run that has nothing else to do: one edit must not cost a whole area. */
export function whatToUpdate(
  graph: Graph,
  report: AreaReport,
  request: Request,
): { paths: string[]; overview: boolean } {
  const { filesToReanalyze, afterSync } = report.update;
  const uncovered = request.uncovered ? report.uncovered : [];
  const gaps = [
    ...uncovered,
    ...(filesToReanalyze.length + uncovered.length === 0 ? unsummarisedFiles(graph) : []),
  ];
  // These are the structural changes, and those that only a coarse judgement calls cosmetic.
  const unsettled = report.changes.filter(({ freeFix }) => !freeFix).map(({ path }) => path);
  const needsModel = filesToReanalyze.length + gaps.length > 0;
  return {
    paths: needsModel ? [...new Set([...unsettled, ...gaps])].sort() : [],
    overview: needsOverview(afterSync) || gaps.length > Math.min(OVERVIEW_ABOVE, nodesByFile(graph).size / 2),
  };
}

function workOn(area: Area, job: Job, base: Base, scan: Scan): Work {
  const old = nodesByFile(base.draft.graph);
  const recorded = base.update && base.draft.graph.project;
  const { outputLanguage } = readOptionalObject(area, 'config.json');
  return {
    ...base,
    area,
    job,
    scan,
    skeletons: scan.files.all
      .filter(({ path, hash }) => job.files.get(path) === hash)
      .map((source) => skeletonOf(source, old.get(pathKey(source.path)) ?? [])),
    // It stands among the instructions, so it may be no more than the name of a language.
    setting: {
      project: scan.project,
      language: /^[\p{L}\p{M}\d _()-]{1,30}$/u.exec(textOf(outputLanguage))?.[0] ?? '',
    },
    prefixes: [area.name, scan.project.name, ...(isObject(recorded) ? [textOf(recorded.name)] : [])],
  };
}
