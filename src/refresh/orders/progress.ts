import { groupBy, lazy } from '../../system/collections';
import { type Analysis, readAnalysis } from '../answers/analysis';
import { batchesOf } from './batches';
import { survivorsOf } from '../answers/leftovers';
import type { Order, OrderFolder, Subject } from './orders';
import { analyzePrompt, nodesToDescribe } from '../prompts/analyze';
import { withReason } from '../prompts/frame';
import { Review } from '../answers/review';
import type { Skeleton } from '../../facts/skeleton';
import { surveyor } from './surroundings';
import type { Work } from '../work';

/** How far the analysis of a job's files has come. */
export interface Progress {
  readonly analyses: readonly Analysis[];
  /** The orders whose answers count. */
  readonly answered: readonly Subject[];
  readonly open: readonly Order[];
}

/**
 * An answer counts for each of its files whose text is still the one that was asked about. A file that
 * an answer left out is asked about once more.
 */
export function progressOf(work: Work, folder: OrderFolder, review: Review): Progress {
  const variant = work.setting.language;
  const waiting = new Map(
    work.skeletons.filter(({ source }) => !source.withheld).map((it) => [it.source.path, it]),
  );
  const batchOf = ({ files }: Subject): Skeleton[] =>
    [...files].flatMap(([path, hash]) =>
      waiting.get(path)?.source.hash === hash ? (waiting.get(path) ?? []) : [],
    );

  const analyses: Analysis[] = [];
  const answered: Subject[] = [];
  const unanswered: Subject[] = [];
  const leftOut = new Set<Skeleton>();
  const issued = folder.issued().filter((subject) => subject.variant === variant);
  for (const subject of issued.sort((a, b) => Number(a.followUp) - Number(b.followUp))) {
    const batch = batchOf(subject);
    if (batch.length === 0) continue;
    const reply = folder.replyTo(subject);
    const analysis =
      reply && 'answer' in reply ? readAnalysis(reply.answer, batch, work.prefixes, review) : undefined;
    if (!analysis || objection(analysis, subject)) {
      unanswered.push(subject);
      continue;
    }
    analyses.push(analysis);
    answered.push(subject);
    for (const skeleton of batch) {
      if (analysis.files.has(skeleton.source.path) || subject.followUp) waiting.delete(skeleton.source.path);
      else leftOut.add(skeleton);
    }
  }

  const surroundingsOf = lazy(() => surveyor(work));
  const orderFor = (batch: readonly Skeleton[], followUp: boolean): Order => {
    const subject: Subject = {
      task: 'analyze',
      files: new Map(batch.map(({ source }) => [source.path, source.hash])),
      variant,
      followUp,
    };
    const prompt = analyzePrompt(batch, surroundingsOf()(batch), work.setting);
    for (const { source } of batch) waiting.delete(source.path);
    return {
      ...subject,
      nodes: batch.flatMap((skeleton) => [...nodesToDescribe(skeleton), ...survivorsOf(skeleton)]),
      prompt: followUp ? withReason(prompt, 'it gave these files no summary') : prompt,
      objectionTo: (answer) => objection(readAnalysis(answer, batch, work.prefixes, new Review()), subject),
    };
  };
  // An order that is out keeps its name, since someone may be answering it.
  const open = unanswered.flatMap((subject) => {
    const batch = batchOf(subject);
    return batch.length === subject.files.size ? [orderFor(batch, subject.followUp)] : [];
  });
  for (const [followUp, skeletons] of groupBy(waiting.values(), (skeleton) => leftOut.has(skeleton)))
    open.push(...batchesOf(skeletons, work.scan.imports).map((batch) => orderFor(batch, followUp)));
  return { analyses, answered, open };
}

function objection({ files }: Analysis, { followUp }: Subject): string | undefined {
  return files.size === 0 && !followUp ? 'the answer gives none of the listed files a summary' : undefined;
}
