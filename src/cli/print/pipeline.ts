import path from 'node:path';
import { describeUnresolvedImports, readUnresolvedImports } from '../../facts/imports/unresolved';
import { listFreeFixes } from '../../update/sync';
import { describeFreeFixes } from '../../update/wording';
import { type Order, OrderFolder, problemWith } from '../../refresh/orders/orders';
import { estimateRest, type Finished, tasksAfter, type Waiting } from '../../refresh/pipeline';
import { listFilesWith } from '../../graph/tags';
import type { Work } from '../../refresh/work';
import { countBytesSent, fileTokens } from '../../report/cost';
import type { AreaReport } from '../../report/types';
import { describeTokens } from '../../report/wording';
import { groupBy } from '../../system/collections';
import { areaArgument, commandLine, pathArgument } from '../../system/programs/invocation';
import { relativeWithin, topFolderOf } from '../../system/paths';
import { count, groupDigits, printable, sentenceList, someOf } from '../../system/text';
import { adviceLines, headline, labelled, problemLines, verdictLine } from './report';

const MAX_FOLDERS = 15;

/** What a job is about, before anything is spent. */
export function jobLines(work: Work): string[] {
  const { job, report, questions } = work;
  if (job.kind !== 'update') return folderTable(work);
  const drifted = new Set(report.changes.map((change) => change.path));
  const others = new Set(questions.map(({ source }) => source.path).filter((file) => !drifted.has(file)));
  return [
    headline(report),
    ...problemLines(report),
    ...(report.state === 'stale' ? [verdictLine(report)] : []),
    ...(others.size > 0
      ? [labelled('Fills', `${count(others.size, 'unchanged file')}: ${printable(someOf([...others]))}`)]
      : []),
  ];
}

/** "4 files in 1 batch, then layers and tour, about 5,200 input tokens (estimate)" */
export function costLines(work: Work, step: Waiting): string[] {
  const { files, batches, inputTokens } = estimateRest(work, step);
  const overview = [
    ...step.orders.map(({ task }) => task).filter((task) => task !== 'analyze'),
    ...tasksAfter(work, step),
  ];
  const parts = [
    files > 0 ? `${count(files, 'file')} in ${count(batches, 'batch', 'batches')}` : '',
    sentenceList(overview),
  ];
  const tokens = `about ${describeTokens(inputTokens)} input tokens (estimate)`;
  return [
    ...(step.answered.length > 0
      ? [labelled('Kept', `${count(step.answered.length, 'answer')} from before`)]
      : []),
    labelled('Cost', `${parts.filter(Boolean).join(', then ')}, ${tokens}`),
  ];
}

export function describeOrder({ task, files, piece }: Order): string {
  return task === 'analyze'
    ? printable(someOf([...files.keys()], 2)) + (piece ? `, lines ${piece}` : '')
    : `the ${task}`;
}

export function outcomeLines({ area, job }: Work, finished: Finished, report: AreaReport): string[] {
  const { draft, proposal, leftOut, missedNodes, corrections, review } = finished;
  const { graph, scan } = proposal;
  const refresh = ['refresh', areaArgument(area), '--with', 'agent'];
  const names = (paths: readonly string[]): string => printable(someOf(paths, 8));
  const size = [
    count(graph.nodes.length, 'node'),
    count(graph.edges.length, 'edge'),
    count(graph.layers?.length ?? 0, 'layer'),
    count(graph.tour?.length ?? 0, 'tour step'),
  ];
  const saved = proposal.taken.filter(({ path: file }) => job.files.has(file));
  const secret = saved.filter(({ withheld }) => withheld === 'secret').map((source) => source.path);
  const unread =
    job.kind === 'update' ? [] : scan.files.all.filter(({ hash }) => !hash).map((source) => source.path);
  // The job's own answers have come through memory too.
  const fixes = listFreeFixes(draft, proposal);
  const restored = fixes.restored.filter((file) => !job.files.has(file));
  const advice = adviceLines(report);
  const bare = advice.length > 0 || missedNodes > 0 ? [] : listFilesWith('none', graph);
  // What a model has left out is asked for again only by name.
  const isOwed = (file: string): boolean => !draft.memory.wasAsked(file, scan.files.get(file)?.hash ?? '');
  const named = bare.some(isOwed) ? [] : ['--files', ...bare.slice(0, 8).map(pathArgument)];
  const rows: [label: string, text: string | false][] = [
    ['Saved', saved.length > 0 && `${count(saved.length, 'file')}; the graph has ${sentenceList(size)}`],
    ['Free', job.kind === 'update' && describeFreeFixes({ ...fixes, restored })],
    ...corrections.describe().map((sentence): [string, string] => ['Answers', sentence]),
    ['Review', review?.outcome ?? false],
    ...(review?.findings ?? []).map((finding): [string, string] => ['Finding', printable(finding)]),
    ['Missed', leftOut.length > 0 && `the model left out ${names(leftOut)}`],
    ['Missed', missedNodes > 0 && `no summary for ${count(missedNodes, 'node')}`],
    ['Unsent', secret.length > 0 && `${names(secret)} (secrets)`],
    ['Unread', unread.length > 0 && `${names(unread)} (not readable)`],
  ];
  return [
    headline(report),
    ...rows.flatMap(([label, text]) => (text ? [labelled(label, text)] : [])),
    ...problemLines(report),
    ...advice,
    ...(bare.length > 0
      ? [
          labelled(
            'Next',
            `${count(bare.length, 'file')} not yet summarised: ${commandLine(...refresh, ...named)}`,
          ),
        ]
      : []),
    ...(report.uncovered.length > 0 ? [labelled('Include', commandLine(...refresh, '--uncovered'))] : []),
  ];
}

/** After a build, the imports that look internal and gave no edge. */
export async function readUnresolvedLines(
  { area, job }: Work,
  { proposal: { scan } }: Finished,
): Promise<string[]> {
  if (job.kind === 'update') return [];
  const unresolved = await scan.compute(() => readUnresolvedImports(area, scan.files));
  return describeUnresolvedImports(unresolved).map((line) => labelled('Imports', line));
}

/** A path that works from the working folder. */
export function shownPath(file: string): string {
  return printable(relativeWithin(process.cwd(), file) ?? path.resolve(file));
}

/** The dearest folders first. One that holds most of the files is shown by its subfolders. */
export function folderTable({ area, preview, questions }: Work): string[] {
  const sources = preview.taken;
  const asked = new Set(questions.map(({ source }) => source));
  const tops = groupBy(sources, (source) => topFolderOf(source.path));
  const folderOf = (file: string): string => {
    const depth = (tops.get(topFolderOf(file))?.length ?? 0) > sources.length / 2 ? 2 : 1;
    return `${file.split('/').slice(0, -1).slice(0, depth).join('/') || '.'}/`;
  };
  const rows = [...groupBy(sources, (source) => folderOf(source.path))]
    .map(([folder, own]) => {
      const sent = own
        .filter((source) => asked.has(source))
        .map((source) => countBytesSent(source.path, source.size));
      return { folder: printable(folder), files: own.length, tokens: fileTokens(sent) };
    })
    .sort((a, b) => b.tokens - a.tokens);
  const rest = rows.splice(MAX_FOLDERS);
  const sum = (key: 'files' | 'tokens'): number => rest.reduce((total, row) => total + row[key], 0);
  if (rest.length > 0)
    rows.push({ folder: count(rest.length, 'other folder'), files: sum('files'), tokens: sum('tokens') });
  const width = Math.max(6, ...rows.map(({ folder }) => folder.length));
  const line = (folder: string, files: string, tokens: string): string =>
    `  ${folder.padEnd(width)}${files.padStart(8)}${tokens.padStart(20)}`;
  return [
    `${printable(area.name)}: ${count(sources.length, 'file')}`,
    line('Folder', 'Files', 'Tokens (estimate)'),
    ...rows.map(({ folder, files, tokens }) => line(folder, groupDigits(files), describeTokens(tokens))),
  ];
}

/** Tells whoever answers by hand what to read, and where to write. */
export function orderLines({ area }: Work, { orders }: Waiting): string[] {
  const folder = new OrderFolder(area);
  return [
    `${count(orders.length, 'order')} to answer. Read each prompt in full, and write the JSON that it asks for to its answer file.`,
    ...orders.flatMap((order, index) => {
      const paths = folder.pathsOf(order);
      const reply = folder.readReply(order);
      const problem = reply && problemWith(order, reply);
      return [
        '',
        `${index + 1}. ${order.task === 'analyze' ? 'Analyse' : 'Write'} ${describeOrder(order)}`,
        labelled('Prompt', shownPath(paths.prompt)),
        labelled('Answer', shownPath(paths.answer)),
        ...(problem ? [labelled('Redo', printable(problem))] : []),
      ];
    }),
    '',
    `Then run: ${commandLine('apply', areaArgument(area))}`,
  ];
}
