import { type Area, areaTitle } from '../area/area';
import { type Graph, type GraphNode, isWholeFile, nodesByFile } from '../graph/model';
import { hasWrittenOverview } from '../graph/overview';
import { judgeSummary } from '../graph/tags';
import { assessArea } from '../report/assess';
import { needsOverview } from '../report/verdict';
import { UserError } from '../system/errors';
import { pathKey } from '../system/paths';
import { type Proposal, propose } from '../update/plan';
import { type Job, readJob } from './orders/job';
import { OrderFolder } from './orders/orders';
import { isAnswered, learnAnswers } from './orders/progress';
import { type Base, hasOwnOrTwin, nothingInScope, openBase, prepareWork, type Work } from './work';

// Decides what a run is to pay for.

/** Filling in more files than this, or half of a graph, renews its layers and tour as well. */
const OVERVIEW_ABOVE = 10;

export interface Request {
  /** Pay for every file again. */
  readonly full?: boolean | undefined;
  /** Take in every file, as for a first graph. What memory knows is free. */
  readonly build?: boolean | undefined;
  /** Also analyse the files that the graph's build left out. */
  readonly uncovered?: boolean | undefined;
  /** Also renew the outdated summaries, and ask for no other node that is unchanged. */
  readonly outdated?: boolean | undefined;
  /** Exactly these files, from the area, drifted or not. */
  readonly files?: readonly string[] | undefined;
  /** Have a model review the graph in the end. */
  readonly review?: boolean | undefined;
  readonly maxPromptBytes?: number | undefined;
}

type Choice = Pick<Job, 'overview' | 'nodes'> & {
  readonly paths: readonly string[];
  readonly preview: Proposal;
};

/**
 * Settles a job from the work tree as it is now. It writes nothing but the cache, and to memory the answers
 * of an earlier run.
 */
export async function startWork(area: Area, request: Request): Promise<Work> {
  const kind = request.full ? 'rebuild' : request.build || !hasOwnOrTwin(area) ? 'build' : 'update';
  const earlier = readJob(area);
  const base = await learnLeftAnswers(await openBase(area, kind), earlier);
  const { memory } = base.draft;
  const { paths, nodes, overview, preview } = await (kind === 'update' ? chooseUpdate : chooseBuild)(
    base,
    request,
  );
  const findHash = (path: string): string | undefined => preview.scan.files.get(path)?.hash;

  // A run that broke off goes on: its answers count as this one's.
  const resumed = earlier?.kind === kind ? earlier : undefined;
  const paid = [...(resumed?.files ?? [])].filter(
    ([path, hash]) => findHash(path) === hash && resumed && isAnswered(memory, resumed, path),
  );
  const job: Job = {
    kind,
    overview: overview || (paid.length > 0 && resumed?.overview === true),
    review: request.review ?? false,
    files: new Map([
      ...paid,
      ...paths.flatMap((path) => (findHash(path) ? [[path, findHash(path) ?? ''] as const] : [])),
    ]),
    nodes: new Map([...nodes].filter(([path]) => !paid.some(([done]) => done === path))),
    since: paid.length > 0 && resumed ? resumed.since : memory.now(),
    maxPromptBytes: request.maxPromptBytes ?? Infinity,
  };
  const taken = new Set(preview.taken.map(({ path }) => path));
  return prepareWork(base, job, [...job.files.keys()].every((path) => taken.has(path)) ? preview : undefined);
}

/** Teaches memory the answers that no run has read, such as those written by hand and never applied. */
async function learnLeftAnswers(base: Base, earlier: Job | undefined): Promise<Base> {
  const { area, memory, drift } = base.draft;
  const folder = new OrderFolder(area);
  const job = {
    kind: 'update',
    overview: false,
    review: false,
    nodes: new Map(),
    since: memory.now(),
    maxPromptBytes: Infinity,
    ...earlier,
  } as const;
  const files = new Map(
    folder.readIssued().flatMap((subject) => (folder.readReply(subject) ? [...subject.files] : [])),
  );
  if ([...files.keys()].every((path) => isAnswered(memory, { ...job, files }, path))) return base;
  learnAnswers(await prepareWork(base, { ...job, files }));
  return { ...base, report: await assessArea(drift, { memory }) };
}

async function chooseBuild({ draft, report }: Base, { full }: Request): Promise<Choice> {
  const preview = await propose(draft, report.changes, { take: 'all' });
  const paths = preview.taken.map(({ path }) => path);
  if (paths.length === 0) throw nothingInScope(draft.area);
  if (full) return { paths, nodes: new Map(), overview: true, preview };
  const owed = findOwedNodes({ draft, report }, preview);
  const nodes = new Map(paths.map((path) => [path, owed.get(path) ?? []]));
  const overview = !hasWrittenOverview(preview.graph) || isMuch(owed.size, preview.graph);
  return { paths, nodes: withoutWholeFiles(nodes, preview.graph), overview, preview };
}

async function chooseUpdate(base: Base, request: Request): Promise<Choice> {
  const { draft, report } = base;
  const { filesToReanalyze, afterSync } = report.update;
  const named = request.files ?? [...filesToReanalyze, ...(request.uncovered ? report.uncovered : [])];
  // An edit that only a coarse judgement calls cosmetic is taken in as facts.
  const coarse = request.files
    ? []
    : report.changes.flatMap(({ path, level, freeFix }) => (level === 'COSMETIC' && !freeFix ? [path] : []));
  const preview = await propose(draft, report.changes, { take: [...named, ...coarse] });
  const { graph, scan } = preview;
  const stray = request.files?.find((path) => !scan.files.get(path));
  if (stray) throw new UserError(`${stray} is no file that the graph of ${areaTitle(draft.area)} may cover.`);

  const nodes = new Map<string, readonly string[]>(coarse.map((path) => [path, []]));
  if (request.outdated) {
    const byFile = nodesByFile(graph);
    const isNamed = new Set(named.map(pathKey));
    for (const { path } of request.files ? named.map((file) => ({ path: file })) : scan.files.all) {
      const wanted = (node: GraphNode): boolean =>
        isNamed.has(pathKey(path)) ? judgeSummary(node) !== 'current' : judgeSummary(node) === 'outdated';
      const ids =
        byFile
          .get(pathKey(path))
          ?.filter(wanted)
          .map(({ id }) => id) ?? [];
      if (ids.length > 0 || isNamed.has(pathKey(path))) nodes.set(path, ids);
    }
  } else if (named.length === 0) {
    // Missing summaries wait for a run that has nothing else to do: one edit must not cost a whole area.
    for (const [path, ids] of findOwedNodes(base, preview)) if (!nodes.has(path)) nodes.set(path, ids);
  }
  const paths = [...new Set([...named, ...nodes.keys()])].sort();
  const partial = withoutWholeFiles(nodes, graph);
  const filled = paths.filter((path) => !partial.has(path) && !filesToReanalyze.includes(path)).length;
  const overview =
    !request.files && (needsOverview(afterSync) || (!request.outdated && isMuch(filled, graph)));
  return { paths, nodes: partial, overview, preview };
}

/**
 * For each file that was taken in as facts, the nodes that are not current. A body edit alone does not count,
 * nor does a text that a model has been asked about already.
 */
function findOwedNodes({ draft: { memory } }: Base, { graph, scan }: Proposal): Map<string, string[]> {
  const isOwed = (node: GraphNode): boolean =>
    judgeSummary(node) === 'none' || (isWholeFile(node) && judgeSummary(node) === 'outdated');
  return new Map(
    [...nodesByFile(graph)].flatMap(([file, nodes]) => {
      const source = nodes.some(isOwed) ? scan.files.get(file) : undefined;
      if (!source || memory.wasAsked(file, source.hash)) return [];
      return [[source.path, nodes.filter((node) => judgeSummary(node) !== 'current').map(({ id }) => id)]];
    }),
  );
}

/** Drops the files of which every node is listed: a job asks for the whole of a file that has no list. */
function withoutWholeFiles(
  nodes: ReadonlyMap<string, readonly string[]>,
  graph: Graph,
): Map<string, readonly string[]> {
  const byFile = nodes.size > 0 ? nodesByFile(graph) : undefined;
  return new Map([...nodes].filter(([path, ids]) => ids.length !== byFile?.get(pathKey(path))?.length));
}

function isMuch(files: number, graph: Graph): boolean {
  return files > OVERVIEW_ABOVE || (files > 0 && files > nodesByFile(graph).size / 2);
}
