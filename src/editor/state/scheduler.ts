const QUIET_MS = 120;
/** A rebase or a build may never fall quiet. */
const LONGEST_WAIT_MS = 2000;

/** Collapses bursts of calls into runs: one in flight, and at most one queued. `run` must not reject. */
export class Scheduler {
  private timer: NodeJS.Timeout | undefined;
  private waitingSince = 0;
  private calledAt = 0;
  private last = Promise.resolve();
  private queued = false;
  private disposed = false;

  constructor(private readonly run: () => Promise<void>) {}

  /** Like `soon`, but the first call after a quiet spell runs at once. It is mostly the only one. */
  promptly(): void {
    // A turn later, so that the calls of one batch of events share the run.
    if (Date.now() - this.calledAt > QUIET_MS) setImmediate(() => void this.now());
    this.soon();
  }

  /** Runs once the calls have stopped for a moment. */
  soon(): void {
    this.calledAt = Date.now();
    if (!this.timer) this.waitingSince = Date.now();
    else if (Date.now() - this.waitingSince > LONGEST_WAIT_MS) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.now(), QUIET_MS);
  }

  /** Resolves when a run that began after this call has ended. */
  now(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.queued) return this.last;
    this.queued = true;
    return (this.last = this.last.then(async () => {
      this.queued = false;
      if (!this.disposed) await this.run();
    }));
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
  }
}
