import type { AreaDrift } from '../../drift/types';
import { isSound } from '../../drift/wording';
import { messageOf } from '../../system/errors';
import type { EngineWorker } from '../engine/engine-worker';
import { type AreaStatus, withReport } from './area-status';
import type { Board } from './board';
import { Scheduler } from './scheduler';
import { Signal } from './signal';

export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** Adds the levels and the advice to the hash results on the board. A result that was overtaken meanwhile is dropped. */
export class Assessor {
  private readonly scheduler = new Scheduler(() => this.run());
  private readonly progressed = new Signal<Progress | undefined>();
  private readonly assessed = new Signal<readonly AreaStatus[]>();
  private waiting: AreaDrift[] = [];

  /** Fires while a run takes long, and with undefined when a run ends. */
  readonly onProgress = this.progressed.event;
  readonly onDidAssess = this.assessed.event;

  constructor(
    private readonly worker: EngineWorker,
    private readonly board: Board,
    private readonly isRestricted: () => boolean,
  ) {}

  add(drifts: readonly AreaDrift[]): void {
    this.waiting.push(...drifts.filter((drift) => !isSound(drift)));
    void this.scheduler.now();
  }

  /** Resolves when all that was added has its levels. */
  settled(): Promise<void> {
    return this.scheduler.now();
  }

  dispose(): void {
    this.scheduler.dispose();
  }

  private async run(): Promise<void> {
    const drifts = this.waiting.filter((drift) => this.statusOf(drift));
    this.waiting = [];
    if (drifts.length === 0) return;
    const reports = await this.worker
      .call('assess', { drifts, restricted: this.isRestricted() }, (done, total) =>
        this.progressed.fire({ done, total }),
      )
      .catch(messageOf);
    this.progressed.fire(undefined);

    const statuses = drifts.flatMap((drift, index): AreaStatus[] => {
      const status = this.statusOf(drift);
      const report = typeof reports === 'string' ? reports : reports[index];
      if (!status || report === undefined) return [];
      if (typeof report !== 'string') return [withReport(status, report)];
      if (drift.state !== 'stale') return [];
      const reason = `The changes could not be judged: ${report}`;
      return [{ ...status, report: undefined, drift: { ...drift, state: 'stale', degraded: true, reason } }];
    });
    this.board.update(statuses);
    this.assessed.fire(statuses);
  }

  private statusOf(drift: AreaDrift): AreaStatus | undefined {
    const status = this.board.get(drift.area.dir);
    return status?.drift === drift ? status : undefined;
  }
}
