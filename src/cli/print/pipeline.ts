import path from 'node:path';
import { idsOf } from '../../graph/model';
import { describeFreeFixes, describeRepair } from '../../update/wording';
import type { Order } from '../../refresh/orders/orders';
import { type Finished, tasksAfter, tokensLeft, type Waiting } from '../../refresh/pipeline';
import { isUnsummarised, unsummarisedFiles } from '../../graph/tags';
import type { Work } from '../../refresh/work';
import { fileTokens } from '../../report/cost';
import type { AreaReport } from '../../report/types';
import { describeTokens, describeVerdict } from '../../report/wording';
import { groupBy } from '../../system/collections';
import { areaArgument, commandLine } from '../../system/invocation';
import { relativeWithin, topFolderOf } from '../../system/paths';
import { count, groupDigits, printable, sentenceList, someOf } from '../../system/text';
import { adviceLines, headline, labelled, problemLines } from './report';

const MAX_FOLDERS = 15;

/** What a job is about, before anything is spent. `fullCommand` is the same command with `--full`. */
export function jobLines(work: Work, fullCommand: string): string[] {
  if (!work.update) return folderTable(work);
  const { report } = work.update;
  const { afterSync } = report.update;
  const drifted = new Set(report.changes.map((change) => change.path));
  const gaps = [...work.job.files.keys()].filter((file) => !drifted.has(file));
  const why = report.uncovered.some((file) => work.job.files.has(file))
    ? 'that the graph left out'
    : 'not yet summarised';
  const verdict = labelled('Verdict', `${describeVerdict(report)} (${printable(afterSync.reason)})`);
  const advice = `this goes on with the changed files alone. Better, rebuild: ${fullCommand}`;
  return [
    headline(report),
    ...problemLines(report),
    ...(report.state === 'stale' ? [verdict] : []),
    ...(afterSync.action === 'FULL_UPDATE' ? [labelled('Advice', advice)] : []),
    ...(gaps.length > 0 ? [labelled('Fills', `${count(gaps.length, 'file')} ${why}`)] : []),
  ];
}

/** "4 files in 1 batch, then layers and tour, about 5,200 input tokens (estimate)" */
export function costLines(work: Work, step: Waiting): string[] {
  const batches = step.orders.filter(({ task }) => task === 'analyze');
  const files = batches.reduce((sum, order) => sum + order.files.size, 0);
  const overview = [
    ...step.orders.map(({ task }) => task).filter((task) => task !== 'analyze'),
    ...tasksAfter(work, step),
  ];
  const parts = [
    files > 0 ? `${count(files, 'file')} in ${count(batches.length, 'batch', 'batches')}` : '',
    sentenceList(overview),
  ];
  const tokens = `about ${describeTokens(tokensLeft(work, step))} input tokens (estimate)`;
  return [
    ...(step.answered.length > 0
      ? [labelled('Kept', `${count(step.answered.length, 'answer')} from before`)]
      : []),
    labelled('Cost', `${parts.filter(Boolean).join(', then ')}, ${tokens}`),
  ];
}

export function describeOrder({ task, files }: Order): string {
  return task === 'analyze' ? printable(someOf([...files.keys()], 2)) : `the ${task}`;
}

export function outcomeLines(
  work: Work,
  { graph, answered, leftOut, review }: Finished,
  report: AreaReport,
): string[] {
  const { area, update, skeletons, scan } = work;
  const refresh = ['refresh', areaArgument(area), '--with', 'agent'];
  const names = (paths: readonly string[]): string => printable(someOf(paths, 8));
  const free = update
    ? [describeFreeFixes(update.fixes), update.report.damage && describeRepair(update.report.damage)].filter(
        Boolean,
      )
    : [];
  const size = [
    count(graph.nodes.length, 'node'),
    count(graph.edges.length, 'edge'),
    count(graph.layers?.length ?? 0, 'layer'),
    count(graph.tour?.length ?? 0, 'tour step'),
  ];
  const secret = skeletons
    .filter(({ source }) => source.withheld === 'secret')
    .map(({ source }) => source.path);
  const unsummarised = unsummarisedFiles(graph).length;
  const analysed = skeletons.filter((skeleton) => answered.length > 0 && !leftOut.includes(skeleton));
  const asked = idsOf(analysed.flatMap(({ symbols }) => symbols));
  const bare = graph.nodes.filter((node) => asked.has(node.id) && isUnsummarised(node)).length;
  const advice = adviceLines(report);
  return [
    headline(report),
    ...(skeletons.length > 0
      ? [
          labelled(
            'Saved',
            `${count(skeletons.length - leftOut.length, 'file')}; the graph has ${sentenceList(size)}`,
          ),
        ]
      : []),
    ...(free.length > 0 ? [labelled('Free', free.join(', '))] : []),
    ...review.describe().map((sentence) => labelled('Review', sentence)),
    ...(leftOut.length > 0
      ? [labelled('Missed', `the model left out ${names(leftOut.map(({ source }) => source.path))}`)]
      : []),
    ...(bare > 0
      ? [labelled('Missed', `no summary for ${count(bare, 'function or class', 'functions or classes')}`)]
      : []),
    ...(secret.length > 0 ? [labelled('Unsent', `${names(secret)} (secrets)`)] : []),
    ...(scan.unreadable.length > 0
      ? [labelled('Unread', `${names(scan.unreadable)} (not readable, or over 512 MB)`)]
      : []),
    ...problemLines(report),
    ...advice,
    ...(unsummarised > 0 && advice.length === 0
      ? [labelled('Next', `${count(unsummarised, 'file')} not yet summarised: ${commandLine(...refresh)}`)]
      : []),
    ...(report.uncovered.length > 0 ? [labelled('Include', commandLine(...refresh, '--uncovered'))] : []),
  ];
}

/** A path that works from the working folder. */
export function shownPath(file: string): string {
  return printable(relativeWithin(process.cwd(), file) ?? path.resolve(file));
}

/** The dearest folders first. One that holds most of the files is shown by its subfolders. */
export function folderTable({ area, skeletons }: Work): string[] {
  const sources = skeletons.map(({ source }) => source);
  const tops = groupBy(sources, (source) => topFolderOf(source.path));
  const folderOf = (file: string): string => {
    const depth = (tops.get(topFolderOf(file))?.length ?? 0) > sources.length / 2 ? 2 : 1;
    return `${file.split('/').slice(0, -1).slice(0, depth).join('/') || '.'}/`;
  };
  const rows = [...groupBy(sources, (source) => folderOf(source.path))]
    .map(([folder, own]) => {
      const sent = own.filter(({ withheld }) => !withheld).map(({ size }) => size);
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
