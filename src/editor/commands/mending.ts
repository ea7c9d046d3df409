import * as vscode from 'vscode';
import type { AreaDrift } from '../../drift/types';
import { describeDamage, describeOutcome } from '../../drift/wording';
import { describeRepair, describeSync } from '../../update/wording';
import { changesToShow, describeChange } from '../../report/wording';
import { count } from '../../system/text';
import type { Engine } from '../engine/engine';
import { type AreaStatus, isSilenced } from '../state/area-status';
import type { Monitor } from '../state/monitor';
import { capitalized, describeAge } from '../../worker/words';
import { withoutIcons } from '../words';
import { ask, command, tell, withProgress } from './dialogs';
import { type AreaChoice, areaFor, pathOf } from './targets';

const DAMAGED: AreaChoice = {
  question: 'Which damaged graph?',
  fits: ({ drift }) => drift.damage !== null,
  otherwise: 'No graph is damaged.',
};

/** All that changes an area without spending tokens. */
export class MendingCommands {
  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
  ) {}

  async sync(status: AreaStatus): Promise<void> {
    const result = await withProgress(
      'Updating the graph',
      this.engine.commands.call('sync', status.drift.area),
    );
    await this.conclude(status, result.report, describeSync(result));
  }

  async accept(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Accept changes in which area?',
      fits: ({ drift }) => drift.state === 'stale',
      otherwise: 'No area has changes to accept.',
    });
    if (!status) return;
    const given = pathOf(target);
    const chosen = new Set(given === undefined ? await pickChanges(status) : [given]);
    const { area, changes } = status.drift;
    const paths = changes.map((change) => change.path).filter((path) => chosen.has(path));
    if (paths.length === 0) return;
    const result = await withProgress(
      'Updating the graph',
      this.engine.commands.call('accept', { area, paths }),
    );
    await this.conclude(status, result.report, describeSync(result));
  }

  async repair(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      ...DAMAGED,
      // A repair also completes a save that was interrupted.
      fits: (candidate) => DAMAGED.fits(candidate) || candidate.drift.state === 'unknown',
    });
    if (!status) return;
    const { repaired, finishedSave, drift } = await withProgress(
      'Repairing the graph',
      this.engine.commands.call('repair', status.drift.area),
    );
    const done = [
      finishedSave && 'an interrupted save was completed',
      repaired && describeRepair(repaired),
      repaired &&
        repaired.targetGone.length > 0 &&
        `${count(repaired.targetGone.length, 'edge')} left out, as the target is gone`,
    ];
    await this.conclude(status, drift, done.filter(Boolean).join(', '));
  }

  async dismissDamage(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, DAMAGED);
    if (!status?.drift.damage) return;
    const lines = [`${capitalized(describeDamage(status.drift.damage))}. It will not be reported again.`];
    if (!(await ask(`Keep the graph of ${status.label} as it is?`, lines, 'Dismiss'))) return;
    await this.engine.commands.call('dismissDamage', status.drift.area);
    await this.monitor.check(status.drift.area, 'write');
  }

  async undo(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Undo a change to which graph?',
      // An area is unbuilt again after its build was undone.
      fits: () => true,
      otherwise: 'There is no area here.',
    });
    if (!status) return;
    const { area } = status.drift;
    const points = await this.engine.commands.call('undoPoints', area);
    if (points.length === 0) {
      tell('Information', `There is nothing to undo in ${status.label}.`);
      return;
    }
    const picked = await vscode.window.showQuickPick(
      points.map(({ id, label, createdAt }) => ({
        id,
        label: capitalized(label),
        description: describeAge(createdAt) ?? '',
      })),
      { title: `Put back the graph of ${status.label}`, placeHolder: 'As it was…' },
    );
    if (!picked) return;
    const { changed, point, drift } = await this.engine.commands.call('undo', { area, to: picked.id });
    await this.conclude(status, drift, changed ? `the graph is back as it was ${point.label}` : '');
  }

  async snooze(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Snooze which area until another file drifts?',
      fits: ({ drift }) => drift.state === 'stale' && !isSilenced(drift),
      otherwise: 'No area is left to snooze.',
    });
    if (!status) return;
    await this.engine.commands.call('snooze', status.drift);
    await this.monitor.check(status.drift.area, 'keep-deleted');
  }

  async unsnooze(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'End the snooze of which area?',
      fits: ({ drift }) => isSilenced(drift),
      otherwise: 'No area is snoozed.',
    });
    if (!status) return;
    await this.engine.commands.call('endSnooze', status.drift.area);
    await this.monitor.check(status.drift.area, 'write');
  }

  /** Shows the new state, and says what was done. */
  private async conclude({ label }: AreaStatus, after: AreaDrift, done: string): Promise<void> {
    await this.monitor.check(after.area, 'write');
    const undo = { 'Undo…': command('undo', { dir: after.area.dir }) };
    tell(
      'Information',
      `${label}: ${done || 'nothing was changed'}. ${describeOutcome(after)}`,
      done ? undo : {},
    );
  }
}

async function pickChanges({ label, drift, report }: AreaStatus): Promise<string[]> {
  const items = report
    ? changesToShow(report.changes).map((change) => ({
        change,
        description: withoutIcons(describeChange(change)[0] ?? ''),
      }))
    : drift.changes.map((change) => ({ change, description: change.kind }));
  const picked = await vscode.window.showQuickPick(
    items.map(({ change: { path }, description }) => ({ path, label: withoutIcons(path), description })),
    {
      title: `Accept changes in ${label}`,
      placeHolder: 'They will count as fresh, though no model has read them',
      canPickMany: true,
    },
  );
  return picked?.map((item) => item.path) ?? [];
}
