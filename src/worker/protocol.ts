import type { MessagePort } from 'node:worker_threads';
import type { Log } from '../system/log';
import type { OPERATIONS } from './operations';

export type Operation = keyof typeof OPERATIONS;
export type Inputs = { [O in Operation]: Parameters<(typeof OPERATIONS)[O]>[0] };
export type Outputs = { [O in Operation]: Awaited<ReturnType<(typeof OPERATIONS)[O]>> };

/** Each request brings its own port, so replies need no ids. */
export interface Request<O extends Operation> {
  readonly operation: O;
  readonly input: Inputs[O];
  readonly port: MessagePort;
}

export type Reply<Output> =
  | { readonly kind: 'log'; readonly level: keyof Log; readonly message: string }
  | { readonly kind: 'progress'; readonly done: number; readonly total: number }
  | { readonly kind: 'done'; readonly output: Output }
  | { readonly kind: 'failed'; readonly message: string; readonly stack: string | undefined }
  | { readonly kind: 'needs consent'; readonly message: string };
