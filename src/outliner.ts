import { parentPort } from 'node:worker_threads';
import { type Job, outlineBatch } from './facts/outline/threads';

let last = Promise.resolve();

parentPort?.on('message', (batch: readonly Job[]) => {
  last = last.then(async () => parentPort?.postMessage(await outlineBatch(batch)));
});
