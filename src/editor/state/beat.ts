/** How much the window is in use. */
export type Use = 'busy' | 'quiet' | 'none';

const BUSY_PAUSE_MS = { least: 4000, most: 30_000 };
const QUIET_PAUSE_MS = 30_000;
/** A pause is this many times as long as the last look, which keeps a large workspace cheap. */
const PAUSE_PER_LOOK = 50;

/** Repeats a look for as long as the window is in use. `look` must not reject. */
export class Beat {
  private timer: NodeJS.Timeout | undefined;
  private lookedAt = Date.now();
  private lookMs = 0;
  private disposed = false;

  constructor(
    private readonly look: () => Promise<void>,
    private readonly use: () => Use,
  ) {}

  /** Looks at once. The next beat is counted from there. */
  async now(): Promise<void> {
    clearTimeout(this.timer);
    const start = (this.lookedAt = Date.now());
    await this.look();
    this.lookedAt = Date.now();
    this.lookMs = this.lookedAt - start;
    this.plan();
  }

  /** Plans the next look anew, for the use that the window is in now. */
  plan(): void {
    clearTimeout(this.timer);
    const use = this.use();
    if (use === 'none' || this.disposed) return;
    const { least, most } = BUSY_PAUSE_MS;
    const busyPause = Math.min(most, Math.max(least, PAUSE_PER_LOOK * this.lookMs));
    const due = this.lookedAt + (use === 'busy' ? busyPause : QUIET_PAUSE_MS);
    this.timer = setTimeout(() => void this.now(), due - Date.now());
  }

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
  }
}
