import type { Log } from '../../system/log';
import { EngineWorker } from './engine-worker';

const MINUTE_MS = 60_000;

/** The engine, on four threads, so that no long parse, command or question holds up a check. */
export class Engine {
  readonly checks: EngineWorker;
  readonly levels: EngineWorker;
  readonly commands: EngineWorker;
  readonly questions: EngineWorker;

  constructor(script: string, log: Log) {
    this.checks = new EngineWorker(script, 2 * MINUTE_MS, log);
    this.levels = new EngineWorker(script, 2 * MINUTE_MS, log);
    this.commands = new EngineWorker(script, 10 * MINUTE_MS, log);
    this.questions = new EngineWorker(script, 10 * MINUTE_MS, log);
  }

  rest(): void {
    for (const worker of [this.checks, this.levels, this.commands, this.questions]) worker.rest();
  }

  dispose(): void {
    for (const worker of [this.checks, this.levels, this.commands, this.questions]) worker.dispose();
  }
}
