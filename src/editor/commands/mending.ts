import * as vscode from 'vscode';
import { describeDamage, describeOutcome } from '../../drift/wording';
import type { Step } from '../../report/types';
import { changesToShow, describeChange } from '../../report/wording';
import type { Mended, SyncRequest } from '../../worker/mending';
import type { Way } from '../../worker/ways';
import { capitalized, isDamaged } from '../../worker/words';
import type { Engine } from '../engine/engine';
import { readSettings } from '../settings';
import { type AreaStatus, isSilenced } from '../state/area-status';
import type { Monitor } from '../state/monitor';
import { withoutIcons } from '../words';
import { ask, command, tell, withConsent, withProgress } from './dialogs';
import { type AreaChoice, areaFor, pathOf } from './targets';
import type { UndoCommands } from './undoing';

const DAMAGED_AREA: AreaChoice = {
  question: 'Which damaged graph?',
  fits: ({ drift }) => isDamaged(drift),
  otherwise: 'No graph is damaged.',
};

/** All that changes an area without spending tokens. */
export class MendingCommands {
  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
    private readonly undoing: UndoCommands,
  ) {}

  async sync(status: AreaStatus, request: Omit<SyncRequest, 'area'>): Promise<void> {
    const mended = await this.mend(status, 'sync', request);
    if (mended) this.tellOf(status, mended);
  }

  /** Follows the advice for as long as it is free. Resolves with what that did, and with the advice that is left. */
  async takeFreeSteps(status: AreaStatus): Promise<{ way: Way; mended: Mended | undefined }> {
    const query = { area: status.drift.area, scanner: readSettings().scanner };
    const taken = new Set<Step>();
    let mended: Mended | undefined;
    for (;;) {
      const { report, way } = await withProgress('Checking', this.engine.commands.call('advisedWay', query));
      // The free part of a refresh does not wait for the question about the rest.
      const step =
        way.step === 'refresh' && report.changes.some(({ freeFix }) => freeFix) ? 'sync' : way.step;
      if ((step !== 'repair' && step !== 'sync' && step !== 'sync-all') || taken.has(step))
        return { way, mended };
      taken.add(step);
      const next = await this.mend(status, step === 'repair' ? step : 'sync', { all: step === 'sync-all' });
      if (!next) return { way, mended: mended ?? { done: '', drift: report, undoTo: undefined } };
      mended = { ...next, done: [mended?.done, next.done].filter(Boolean).join(', ') };
    }
  }

  /** Says what was done, with a button that takes back the last save. */
  tellOf({ label }: AreaStatus, { done, drift, undoTo }: Mended): void {
    const undo =
      undoTo === undefined ? {} : { Undo: () => this.undoing.takeBack(drift.area, undoTo, drift.version) };
    tell('Information', `${label}: ${done || 'nothing was changed'}. ${describeOutcome(drift)}`, undo);
  }

  async accept(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Accept changes in which area?',
      fits: ({ drift }) => drift.state === 'stale',
      otherwise: 'No area has changes to accept.',
    });
    if (!status) return;
    const given = pathOf(target);
    const paths = given === undefined ? await pickChanges(status) : [given];
    if (paths.length > 0) await this.sync(status, { paths });
  }

  async repair(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, DAMAGED_AREA);
    const mended = status && (await this.mend(status, 'repair'));
    if (mended) this.tellOf(status, mended);
  }

  async dismissDamage(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, DAMAGED_AREA);
    if (!status) return;
    const { area, damage } = status.drift;
    if (!damage) {
      tell('Information', `A data file of ${status.label} is not whole, and that cannot be dismissed.`, {
        'Bring up to date': command('update', { dir: area.dir }),
      });
      return;
    }
    const lines = [
      `${capitalized(describeDamage(damage))}. It will not be reported again.`,
      ...(damage.skippedFiles.length > 0
        ? ['What was skipped will count as fresh, though no model has read it.']
        : []),
    ];
    if (!(await ask(`Keep the graph of ${status.label} as it is?`, lines, 'Dismiss'))) return;
    await this.engine.commands.call('dismissDamage', area);
    await this.monitor.check(area, 'write');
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

  /** Resolves once the board shows the result; with undefined if the user said no. */
  private async mend(
    status: AreaStatus,
    how: 'sync' | 'repair',
    request: Omit<SyncRequest, 'area'> = {},
  ): Promise<Mended | undefined> {
    const { area } = status.drift;
    const { commands } = this.engine;
    const mended = await withConsent(`Remove most of the graph of ${status.label}?`, 'Remove', (consent) =>
      withProgress(
        'Updating the graph',
        how === 'sync' ? commands.call(how, { area, ...request, consent }) : commands.call(how, area),
      ),
    );
    if (mended) await this.monitor.check(area, 'write');
    return mended;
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
