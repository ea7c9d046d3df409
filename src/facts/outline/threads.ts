import os from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import v8 from 'node:v8';
import { Worker } from 'node:worker_threads';
import { bundledFile } from '../../system/runtime/bundle';
import { collectGarbageEarly } from '../../system/runtime/v8-tuning';
import { deflate, inflate } from '../../system/deflate';
import type { Outline } from './outline';
import { UserError } from '../../system/errors';
import { outlineFile } from './outliner';

const BATCH_FILES = 16;
/** A thread has to load the grammars and warm up, which fewer files would not repay. */
const FILES_PER_THREAD = 600;
const MAX_THREADS = 4;

export interface Job {
  readonly path: string;
  /** Undefined for a file that is not to be parsed. */
  readonly text: string | undefined;
}

export interface Outlined {
  /** The outline or null, packed. */
  readonly bytes: Uint8Array;
  /** The failure says nothing about the text. */
  readonly isTransient: boolean;
}

type Lane = (batch: readonly Job[]) => Promise<readonly Outlined[]>;

/** Outlines files with their references, on as many cores as that is worth. Each is read when its turn comes. */
export async function outlineAll<T>(
  files: readonly T[],
  read: (file: T) => Job,
  take: (file: T, outlined: Outlined) => void,
): Promise<void> {
  const count = Math.min(
    os.availableParallelism() - 1,
    MAX_THREADS,
    Math.floor(files.length / FILES_PER_THREAD),
  );
  if (files.length >= FILES_PER_THREAD) collectGarbageEarly();
  const threads = Array.from({ length: count }, () => new Worker(bundledFile('outliner.js')));
  // A thread's next batch is waiting for it while this one is busy with its own.
  const lanes = threads.map(openLane).flatMap((lane) => [lane, lane, lane]);
  const here: Lane = (batch) => nextTurn().then(() => outlineBatch(batch));
  let next = 0;
  const work = async (lane: Lane): Promise<void> => {
    while (next < files.length) {
      const batch = files.slice(next, (next += BATCH_FILES));
      const results = await lane(batch.map(read));
      batch.forEach((file, index) => results[index] && take(file, results[index]));
    }
  };
  try {
    await Promise.all([here, ...lanes].map(work));
  } finally {
    next = files.length;
    for (const thread of threads) void thread.terminate();
  }
}

export async function outlineBatch(batch: readonly Job[]): Promise<Outlined[]> {
  const results: Outlined[] = [];
  for (const { path, text } of batch) {
    const result =
      text === undefined ? { reason: '' } : await outlineFile(path, text, { withReferences: true });
    // An outline that is missing for no fault of the text would outdate every summary of its file.
    if ('transient' in result && 'reason' in (await outlineFile(path, '')))
      throw new UserError(
        `${path} could not be read, because ${result.reason}. Try again, or reinstall Graph Drift.`,
      );
    results.push({
      bytes: deflate(v8.serialize('outline' in result ? result.outline : null)),
      isTransient: 'transient' in result,
    });
  }
  return results;
}

export function unpackOutline(packed: Uint8Array): Outline | null {
  // eslint-disable-next-line @typescript-eslint/no-unsafe-return -- outlineBatch() made it, as the cache's checksum proves.
  return v8.deserialize(inflate(packed));
}

/** A thread answers its batches in order. */
function openLane(thread: Worker): Lane {
  const waiting: ((results: readonly Outlined[]) => void)[] = [];
  const failure = new Promise<never>((_, reject) => thread.once('error', reject));
  thread.on('message', (results: readonly Outlined[]) => waiting.shift()?.(results));
  return (batch) => {
    thread.postMessage(batch);
    return Promise.race([failure, new Promise<readonly Outlined[]>((resolve) => waiting.push(resolve))]);
  };
}
