import type { Trouble } from '../models/answerer';

/** A build or a refresh that is under way, in a process of its own. */
export interface Run {
  readonly startedAt: number;
  /** Whether a model answers our orders in it. The plugin's run and a free build have none. */
  readonly asksModel: boolean;
  readonly ended: Promise<Ending>;
  stop(): void;
  /** Missing where the output is in a terminal that is not ours. */
  readonly showOutput?: (() => void) | undefined;
}

export type Ending =
  | { readonly kind: 'done' | 'stopped' }
  | { readonly kind: 'failed'; readonly cause: string; readonly trouble?: Trouble['kind'] | 'timeout' };
