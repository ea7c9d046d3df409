import { messageOf, NeedsConsent, UserError } from '../system/errors';
import { type Caller, OPERATIONS } from './operations';
import type { Inputs, Operation, Outputs, Reply, Request } from './protocol';

const PROGRESS_EVERY_MS = 200;

const operations: {
  [O in Operation]: (input: Inputs[O], caller: Caller) => Outputs[O] | Promise<Outputs[O]>;
} = OPERATIONS;

/** The worker's side of a request. */
export function serve<O extends Operation>({ operation, input, port }: Request<O>): void {
  const send = (reply: Reply<Outputs[O]>): void => port.postMessage(reply);
  let reportedAt = Date.now();
  const caller: Caller = {
    log: {
      debug: (message) => send({ kind: 'log', level: 'debug', message }),
      warn: (message) => send({ kind: 'log', level: 'warn', message }),
    },
    onProgress(done, total) {
      if (Date.now() - reportedAt < PROGRESS_EVERY_MS) return;
      reportedAt = Date.now();
      send({ kind: 'progress', done, total });
    },
  };
  const perform = async (): Promise<void> =>
    send({ kind: 'done', output: await operations[operation](input, caller) });
  perform().catch((error: unknown) => {
    const stack = error instanceof Error && !(error instanceof UserError) ? error.stack : undefined;
    const message = messageOf(error);
    send(
      error instanceof NeedsConsent ? { kind: 'needs consent', message } : { kind: 'failed', message, stack },
    );
  });
}
