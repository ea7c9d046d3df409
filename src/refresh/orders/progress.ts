import { idsOf } from '../../graph/model';
import { adoptEntry } from '../../graph/store';
import { isUnsummarised } from '../../graph/tags';
import type { Memory } from '../../memory/memory';
import { saveMemory } from '../../memory/packs';
import { groupBy, lazy } from '../../system/collections';
import { pathKey } from '../../system/paths';
import { type Description, mergeDescriptions, parseDescriptions } from '../answers/descriptions';
import { NodeIndex } from '../answers/node-index';
import { Corrections } from '../answers/corrections';
import { analyzePrompt } from '../prompts/analyze';
import { withReason } from '../prompts/frame';
import type { Work } from '../work';
import { countBatchBytes, packBatches } from './batches';
import type { Job } from './job';
import { type Order, OrderFolder, type Subject } from './orders';
import type { Question } from './questions';
import { Surroundings } from './surroundings';

/** How far the analysis of a job's files has come. */
export interface Progress {
  /** The orders whose answers count. */
  readonly answered: readonly Subject[];
  /** Nodes that were asked for and got no summary, in files that did. */
  readonly missedNodes: number;
  readonly corrections: Corrections;
  /** The orders that are still to be answered. */
  readonly listOpen: () => Order[];
}

/** Whether memory holds this job's answer for one of its files. */
export function isAnswered(memory: Memory, { files, since }: Job, path: string): boolean {
  return memory
    .recallText(path, [files.get(path) ?? ''])
    .some(({ origin, at }) => origin === 'answer' && at >= since);
}

/**
 * Teaches memory the answers that have come. An answer counts for each of its files whose text is the one that
 * was asked about. A file that an answer left out is asked about once more.
 */
export function learnAnswers(work: Work): Progress {
  const { area, job, draft, preview, questions, prefixes } = work;
  const { memory } = draft;
  const folder = new OrderFolder(area);
  const corrections = new Corrections();
  const index = lazy(() => new NodeIndex(preview.graph.nodes, prefixes));
  const waiting = new Map(questions.map((question) => [nameQuestion(question), question]));
  const listBatch = ({ files, piece = '' }: Subject): Question[] =>
    [...files].flatMap(([path, hash]) => waiting.get(`${path}\0${hash}${piece}`) ?? []);

  const described = new Map<Question, Description>();
  const [answered, unanswered] = [new Array<Subject>(), new Array<Subject>()];
  const leftOut = new Set<Question>();
  const issued =
    questions.length > 0
      ? folder.readIssued().filter(({ variant }) => variant === work.readSetting().language)
      : [];
  for (const subject of issued.sort((a, b) => Number(a.followUp) - Number(b.followUp))) {
    const batch = listBatch(subject);
    if (batch.length === 0) continue;
    const reply = folder.readReply(subject);
    const found =
      reply && 'answer' in reply
        ? parseDescriptions(reply.answer, batch, { index, prefixes }, corrections)
        : undefined;
    if (!found || findObjection(found, subject)) {
      unanswered.push(subject);
      continue;
    }
    answered.push(subject);
    for (const question of batch) {
      const description = found.get(question);
      if (description) described.set(question, description);
      if (description ?? subject.followUp) waiting.delete(nameQuestion(question));
      else leftOut.add(question);
    }
  }

  const pointedAt = lazy(
    () => new Set(preview.graph.edges.flatMap(({ type, target }) => (type === 'contains' ? [] : [target]))),
  );
  for (const [source, own] of groupBy(questions, (question) => question.source)) {
    const { path, hash } = source;
    const descriptions = own.flatMap((question) => described.get(question) ?? []);
    if (isAnswered(memory, job, path)) for (const question of own) waiting.delete(nameQuestion(question));
    else if (descriptions.length > 0 && !own.some((question) => waiting.has(nameQuestion(question)))) {
      const part = mergeDescriptions(own[0].part, descriptions, pointedAt());
      const entry = adoptEntry(path, hash, preview.store.get(path)?.raw);
      const ids = idsOf(own.flatMap(({ asked }) => asked));
      const isPartial = part.nodes.some((node) => isUnsummarised(node) && !ids.has(node.id));
      memory.learn(
        { ...part, path: pathKey(path), hash, entry, ...(isPartial && { isPartial }) },
        { origin: 'answer' },
      );
    }
  }
  saveMemory(area, memory);

  const around = lazy(() => new Surroundings(preview.graph, preview.scan));
  const createOrder = (batch: readonly Question[], followUp: boolean): Order => {
    const subject: Subject = {
      task: 'analyze',
      files: new Map(batch.map(({ source }) => [source.path, source.hash])),
      variant: work.readSetting().language,
      followUp,
      piece: batch[0]?.piece?.lines.join('-'),
    };
    const prompt = analyzePrompt(batch, around(), work.readSetting(), job.maxPromptBytes);
    for (const question of batch) waiting.delete(nameQuestion(question));
    return {
      ...subject,
      nodes: batch.flatMap(({ asked, loose }) => [...asked, ...loose]),
      prompt: followUp ? withReason(prompt, 'it gave these files no summary') : prompt,
      objectionTo: (answer) =>
        findObjection(parseDescriptions(answer, batch, { index, prefixes }, new Corrections()), subject),
    };
  };
  const listOpen = lazy(() => [
    // An order that is out keeps its name, since someone may be answering it.
    ...unanswered.flatMap((subject) => {
      const batch = listBatch(subject);
      const fits = batch.reduce((sum, { bytes }) => sum + bytes, 0) <= countBatchBytes(job.maxPromptBytes);
      return fits && batch.length === subject.files.size ? [createOrder(batch, subject.followUp)] : [];
    }),
    ...[...groupBy(waiting.values(), (question) => leftOut.has(question))].flatMap(([followUp, own]) =>
      packBatches(own, around().listImports, countBatchBytes(job.maxPromptBytes)).map((batch) =>
        createOrder(batch, followUp),
      ),
    ),
  ]);
  const missedNodes = [...described].flatMap(([{ asked }, { nodes }]) =>
    asked.filter(({ id }) => !nodes.has(id)),
  ).length;
  return { answered, missedNodes, corrections, listOpen };
}

function nameQuestion({ source, piece }: Question): string {
  return `${source.path}\0${source.hash}${piece?.lines.join('-') ?? ''}`;
}

function findObjection(found: ReadonlyMap<Question, Description>, { followUp }: Subject): string | undefined {
  return found.size === 0 && !followUp ? 'the answer gives none of the listed files a summary' : undefined;
}
