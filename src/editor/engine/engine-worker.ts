import { MessageChannel, Worker } from 'node:worker_threads';
import { NeedsConsent, UserError } from '../../system/errors';
import type { Log } from '../../system/log';
import type { Inputs, Operation, Outputs, Reply, Request } from '../../worker/protocol';

export type OnProgress = (done: number, total: number) => void;

/** A thread that runs the engine. It starts with the first request, and again after it died or hung. */
export class EngineWorker {
  private thread: Worker | undefined;
  private readonly waiting = new Set<(error: Error) => void>();

  /** @param patienceMs How long a request may go without any sign of life. */
  constructor(
    private readonly script: string,
    private readonly patienceMs: number,
    private readonly log: Log,
  ) {}

  call<O extends Operation>(operation: O, input: Inputs[O], onProgress?: OnProgress): Promise<Outputs[O]> {
    return new Promise((resolve, reject) => {
      const { port1: replies, port2: port } = new MessageChannel();
      const request: Request<O> = { operation, input, port };
      (this.thread ??= this.start()).postMessage(request, [port]);

      const watchdog = setTimeout(
        () => this.stop(`it gave no answer within ${Math.round(this.patienceMs / 1000)} s`),
        this.patienceMs,
      );
      const release = (): void => {
        clearTimeout(watchdog);
        replies.close();
        this.waiting.delete(fail);
      };
      const fail = (error: Error): void => {
        release();
        reject(error);
      };
      this.waiting.add(fail);

      replies.on('message', (reply: Reply<Outputs[O]>) => {
        watchdog.refresh();
        switch (reply.kind) {
          case 'log':
            this.log[reply.level](reply.message);
            break;
          case 'progress':
            onProgress?.(reply.done, reply.total);
            break;
          case 'done':
            release();
            resolve(reply.output);
            break;
          case 'needs consent':
            fail(new NeedsConsent(reply.message));
            break;
          case 'failed':
            if (reply.stack) this.log.warn(reply.stack);
            fail(new UserError(reply.message));
        }
      });
    });
  }

  /** Frees the thread, unless it has work. */
  rest(): void {
    if (this.waiting.size === 0) this.stop('it was idle');
  }

  dispose(): void {
    this.stop('the window was closed');
  }

  private start(): Worker {
    const thread = new Worker(this.script);
    const ended = (cause: string): void => {
      if (thread === this.thread) this.stop(cause);
    };
    return thread
      .on('error', (error) => ended(error.message))
      .on('exit', (code) => ended(`it exited with code ${code}`));
  }

  private stop(cause: string): void {
    void this.thread?.terminate();
    this.thread = undefined;
    for (const fail of this.waiting) fail(new UserError(`Graph Drift's worker stopped (${cause}).`));
  }
}
