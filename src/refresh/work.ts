import { type Area, areaTitle } from '../area/area';
import { hasGraph, listTwins } from '../area/checkouts';
import { readOutputLanguage } from '../area/config';
import type { Project } from '../facts/project';
import type { Graph } from '../graph/model';
import { NO_PART, splitGraph } from '../graph/parts';
import { FILE_BYTES } from '../report/cost';
import type { AreaReport } from '../report/types';
import { lazy } from '../system/collections';
import { UserError } from '../system/errors';
import { areaArgument, commandLine } from '../system/programs/invocation';
import { isObject, stringsOf, textOf } from '../system/json';
import { pathKey } from '../system/paths';
import { type Draft, openDraft, openDraftToBuild } from '../update/draft';
import { type Proposal, propose } from '../update/plan';
import { assessDraft } from '../update/sync';
import { countBatchBytes } from './orders/batches';
import { type Job, readJobText } from './orders/job';
import { listQuestions, type Question } from './orders/questions';
import type { Setting } from './prompts/frame';

/** The graph at hand, and how it has drifted. */
export interface Base {
  readonly draft: Draft;
  readonly report: AreaReport;
}

/** A job, with all that was read from the area for it. */
export interface Work extends Base {
  readonly area: Area;
  readonly job: Job;
  /** The graph with the job's files taken in as far as that is free. */
  readonly preview: Proposal;
  readonly questions: readonly Question[];
  readonly project: Project;
  /** Throws if the language of the summaries cannot be read, so it is called only where a model is asked. */
  readonly readSetting: () => Setting;
  /** Names that a model may wrongly put before a path. */
  readonly prefixes: readonly string[];
}

/** Whether an area has a graph, or can inherit one. */
export function hasOwnOrTwin(area: Area): boolean {
  return hasGraph(area) || listTwins(area).length > 0;
}

export async function openBase(area: Area, kind: Job['kind'], after?: Draft): Promise<Base> {
  const draft = await (kind === 'update' ? openDraft(area, { after }) : openDraftToBuild(area));
  return { draft, report: await assessDraft(draft) };
}

/** Takes a job up again, on the graph as it is now and the texts as they were. */
export async function resumeWork(area: Area, job: Job): Promise<Work> {
  assertMayBuild(area, job);
  return prepareWork(await openBase(area, job.kind), job);
}

export function assertMayBuild(area: Area, { kind }: Job): void {
  if (kind !== 'build' || !hasGraph(area)) return;
  const plan = commandLine('plan', areaArgument(area));
  throw new UserError(
    `${areaTitle(area)} has got a graph meanwhile. To update it, with the answers so far: ${plan}`,
  );
}

/** @param known A preview that has taken the job's files in already. */
export async function prepareWork(base: Base, job: Job, known?: Proposal): Promise<Work> {
  const { draft, report } = base;
  const { area } = draft;
  const preview =
    known ??
    (await propose(draft, report.changes, {
      take: [...job.files.keys()],
      wanted: { hashes: job.files, read: (hash) => readJobText(area, hash) },
    }));
  const { scan, graph } = preview;
  const sources = [...job.files].flatMap(([path, hash]) => {
    const source = job.nodes.get(path)?.length === 0 ? undefined : scan.files.get(path);
    return source?.hash === hash && !source.withheld ? [source] : [];
  });
  const parts = splitGraph(graph, new Set(sources.map(({ path }) => pathKey(path))));
  const maxBytes = Math.min(FILE_BYTES, countBatchBytes(job.maxPromptBytes));
  const recorded = isObject(graph.project) ? graph.project : {};
  const { questions, project } = await scan.compute(
    () => ({
      questions: sources.flatMap((source) =>
        listQuestions(
          source,
          parts.get(pathKey(source.path)) ?? NO_PART,
          job.nodes.get(source.path),
          maxBytes,
        ),
      ),
      project:
        job.kind === 'update' && !job.overview && recorded.name ? parseProject(recorded) : scan.project,
    }),
    sources,
  );
  const readSetting = lazy(() => ({ project, language: readOutputLanguage(area) }));
  return {
    ...base,
    area,
    job,
    preview,
    questions,
    project,
    readSetting,
    prefixes: [area.name, project.name, textOf(recorded.name)],
  };
}

export function nothingInScope(area: Area): UserError {
  return new UserError(
    `${areaTitle(area)} has no files to describe. See that its .understandignore leaves some.`,
  );
}

/** Fills in a graph's project. Its name and description stay, which a model or a person may have written. */
export function withProject(graph: Graph, { project: found }: Work): Graph {
  const old = isObject(graph.project) ? graph.project : {};
  const join = (key: 'languages' | 'frameworks'): string[] => {
    const known = stringsOf(old[key]);
    const lowered = new Set(known.map((name) => name.toLowerCase()));
    return [...known, ...found[key].filter((name) => !lowered.has(name.toLowerCase()))];
  };
  const joined = { languages: join('languages'), frameworks: join('frameworks') };
  return { ...graph, project: { ...found, analyzedAt: '', gitCommitHash: '', ...old, ...joined } };
}

function parseProject({ name, description, languages, frameworks }: Record<string, unknown>): Project {
  return {
    name: textOf(name),
    description: textOf(description),
    languages: stringsOf(languages),
    frameworks: stringsOf(frameworks),
  };
}
