import { hash } from 'node:crypto';
import path from 'node:path';
import type { Area } from '../../area/area';
import { makeStateFolder, readState, stateFolder } from '../../area/state';
import type { GraphNode } from '../../graph/model';
import { decodeText } from '../../system/encoding';
import { messageOf } from '../../system/errors';
import { readNames, readPlainFile, remove, writeFile } from '../../system/files';
import { type JsonObject, textOf } from '../../system/json';
import { ANSWER_KEYS, findAnswer, findExcess, MAX_ANSWER_BYTES, type Task } from '../answers/answer';
import { restoreMentions } from '../prompts/frame';
import { hashesIn } from './job';

const FOLDER = 'orders';
const ANALYZE_ORDER = /^(analyze-[\da-f]{12})\.json$/;

/** What an order asks about. Its answer holds for just that, and its name is a digest of it. */
export interface Subject {
  readonly task: Task;
  /** Each file with the hash of its text. */
  readonly files: ReadonlyMap<string, string>;
  /** The language of the answer, and whatever else makes it a different question. */
  readonly variant: string;
  /** It asks for the files that an earlier answer left out. */
  readonly followUp: boolean;
  /** Of a file that is shown over several orders: the lines that this one shows, as in `1-480`. */
  readonly piece?: string | undefined;
}

/** A question for a model. */
export interface Order extends Subject {
  readonly nodes: readonly GraphNode[];
  readonly prompt: string;
  /** Why an answer in the right shape is of no use, if it is not. */
  objectionTo(answer: JsonObject): string | undefined;
}

/** An agent's output, read. */
export type Reply = { readonly answer: JsonObject } | { readonly problem: string };

export function nameOf({ task, files, variant, followUp, piece }: Subject): string {
  const about = [[...files].sort(), variant, followUp, ...(piece ? [piece] : [])];
  return `${task}-${hash('sha256', JSON.stringify(about)).slice(0, 12)}`;
}

export function parseReply(output: Buffer, task: Task): Reply {
  const text = restoreMentions(decodeText(output));
  const answer = findAnswer(text, task);
  const excess = answer && findExcess(answer);
  if (answer) return excess ? { problem: excess } : { answer };
  return {
    problem:
      text.trim() === ''
        ? 'the answer is empty'
        : `the answer holds no complete, valid JSON object with a "${ANSWER_KEYS[task][0]}" list`,
  };
}

export function problemWith(order: Order, reply: Reply): string | undefined {
  return 'problem' in reply ? reply.problem : order.objectionTo(reply.answer);
}

/** The orders and answers in `<data folder>/drift/orders/`. */
export class OrderFolder {
  constructor(private readonly area: Area) {}

  pathsOf(subject: Subject): { prompt: string; order: string; answer: string } {
    const stem = path.join(stateFolder(this.area, FOLDER), nameOf(subject));
    return { prompt: `${stem}.md`, order: `${stem}.json`, answer: `${stem}.answer.json` };
  }

  /** The subjects of the analyze orders that were given out, answered or not. */
  readIssued(): Subject[] {
    return readNames(stateFolder(this.area, FOLDER))
      .sort()
      .flatMap((file) => {
        const name = ANALYZE_ORDER.exec(file)?.[1];
        const { files, variant, followUp, piece } = name
          ? readState(this.area, `${FOLDER}/${file}`)
          : { files: {} };
        const subject: Subject = {
          task: 'analyze',
          files: hashesIn(files),
          variant: String(variant),
          followUp: followUp === true,
          piece: textOf(piece) || undefined,
        };
        return nameOf(subject) === name ? [subject] : [];
      });
  }

  /** Undefined if there is no answer yet. */
  readReply(subject: Subject): Reply | undefined {
    const file = this.pathsOf(subject).answer;
    try {
      const output = readPlainFile(file, MAX_ANSWER_BYTES);
      return output && parseReply(output, subject.task);
    } catch (error) {
      return { problem: `the answer cannot be read: ${messageOf(error)}` };
    }
  }

  write(order: Order): void {
    makeStateFolder(this.area, FOLDER);
    const { task, files, variant, followUp, piece } = order;
    const nodes = order.nodes.map(({ id, type, name, filePath }) => ({ id, type, name, filePath }));
    const paths = this.pathsOf(order);
    writeFile(paths.prompt, order.prompt);
    writeFile(
      paths.order,
      `${JSON.stringify({ task, nodes, files: Object.fromEntries(files), variant, followUp, piece }, null, 2)}\n`,
    );
  }

  writeAnswer(order: Order, output: Buffer): void {
    makeStateFolder(this.area, FOLDER);
    writeFile(this.pathsOf(order).answer, output, { durable: true });
  }

  /** Removes all other orders, with their answers. */
  keepOnly(subjects: readonly Subject[]): void {
    const folder = stateFolder(this.area, FOLDER);
    const names = new Set(subjects.map(nameOf));
    if (names.size === 0) remove(folder);
    for (const file of readNames(folder))
      if (!names.has(file.split('.')[0] ?? '')) remove(path.join(folder, file));
  }
}
