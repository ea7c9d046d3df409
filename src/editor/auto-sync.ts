import type * as vscode from 'vscode';
import { messageOf } from '../system/errors';
import type { Engine } from './engine/engine';
import { Owner } from './owner';
import type { Runs } from './runs/runs';
import { isRestricted, readSettings } from './settings';
import type { AreaStatus } from './state/area-status';
import type { Monitor } from './state/monitor';

/** Takes committed edits into the graphs by itself, as far as the setting asks for that. It spends no tokens. */
export class AutoSync extends Owner {
  private readonly busy = new Set<string>();
  /** The commit at which each area was last synced. An undo must stay undone. */
  private readonly syncedAt = new Map<string, string | null>();

  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
    private readonly runs: Runs,
    private readonly log: vscode.LogOutputChannel,
  ) {
    super();
    this.own(
      monitor.assessor.onDidAssess((statuses) => {
        const { autoSync } = readSettings();
        if (isRestricted() || autoSync === 'off') return;
        for (const status of statuses.filter((one) => this.mayTouch(one))) {
          const due = status.report?.changes.filter(
            ({ committed, freeFix }) => committed && (autoSync === 'all' || freeFix === 'refingerprint'),
          );
          if (due?.length)
            void this.sync(
              status,
              due.map(({ path }) => path),
            );
        }
      }),
    );
  }

  private mayTouch({ drift: { area, damage, degraded, headCommit, isWiki } }: AreaStatus): boolean {
    if (damage || degraded || isWiki || this.busy.has(area.dir) || this.runs.get(area)) return false;
    return this.syncedAt.get(area.dir) !== headCommit;
  }

  private async sync({ label, drift: { area, headCommit } }: AreaStatus, paths: string[]): Promise<void> {
    this.busy.add(area.dir);
    try {
      const objection = await this.engine.commands.call('readObjection', area);
      if (objection) {
        this.log.info(`Automatic sync of ${label}: skipped, because ${objection}`);
        return;
      }
      const { done } = await this.engine.commands.call('sync', { area, paths });
      this.log.info(`Automatic sync of ${label}: ${done || 'nothing was left to do'}`);
      this.syncedAt.set(area.dir, headCommit);
      void this.monitor.check(area, 'keep-deleted');
    } catch (error) {
      this.log.warn(`Automatic sync of ${label} failed: ${messageOf(error)}`);
    } finally {
      this.busy.delete(area.dir);
    }
  }
}
