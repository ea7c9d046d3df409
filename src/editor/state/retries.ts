/** After the last of these pauses a doubt waits for an event: idle means no work. */
const PAUSES_MS = [2000, 10_000, 60_000];

/** Tries again a few times while the same doubt lasts. */
export class Retries {
  private doubt = '';
  private tries = 0;
  private timer: NodeJS.Timeout | undefined;
  private disposed = false;

  constructor(private readonly retry: () => void) {}

  /** @param doubt Identifies what is in doubt; empty if nothing is. */
  plan(doubt: string): void {
    if (doubt === this.doubt && this.timer) return;
    if (doubt !== this.doubt) this.tries = 0;
    this.doubt = doubt;
    clearTimeout(this.timer);
    this.timer = undefined;
    const pause = PAUSES_MS[this.tries];
    if (doubt === '' || pause === undefined || this.disposed) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.tries++;
      this.retry();
    }, pause);
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
  }
}
