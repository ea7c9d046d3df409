import type * as vscode from 'vscode';
import { messageOf } from '../system/errors';
import { isCommittedCosmetic } from '../worker/committed-cosmetic';
import type { Engine } from './engine/engine';
import { Owner } from './owner';
import type { Runs } from './runs/runs';
import { isRestricted, readSettings } from './settings';
import type { AreaStatus } from './state/area-status';
import type { Monitor } from './state/monitor';

/** Syncs committed cosmetic edits by itself, if the setting asks for that. */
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
        if (isRestricted() || readSettings().autoSync === 'off') return;
        for (const status of statuses) if (this.isDue(status)) void this.sync(status);
      }),
    );
  }

  private isDue({ drift, report }: AreaStatus): boolean {
    const { area, damage, degraded, headCommit } = drift;
    if (damage || degraded || this.busy.has(area.dir) || this.runs.get(area)) return false;
    return this.syncedAt.get(area.dir) !== headCommit && (report?.changes.some(isCommittedCosmetic) ?? false);
  }

  private async sync({ label, drift: { area, headCommit } }: AreaStatus): Promise<void> {
    this.busy.add(area.dir);
    try {
      const { synced, outcome } = await this.engine.commands.call('syncCosmetic', area);
      this.log.info(`Automatic sync of ${label}: ${outcome}`);
      if (!synced) return;
      this.syncedAt.set(area.dir, headCommit);
      void this.monitor.check(area, 'keep-deleted');
    } catch (error) {
      this.log.warn(`Automatic sync of ${label} failed: ${messageOf(error)}`);
    } finally {
      this.busy.delete(area.dir);
    }
  }
}
