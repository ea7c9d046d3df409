import * as vscode from 'vscode';
import type { Area } from '../../area/area';
import { describeOutcome } from '../../drift/wording';
import type { UndoEntry } from '../../worker/undo-list';
import { capitalized, describeAge } from '../../worker/words';
import type { Engine } from '../engine/engine';
import type { Monitor } from '../state/monitor';
import { withoutIcons } from '../words';
import { ask, command, tell, withConsent, withProgress } from './dialogs';
import type { RunCommands } from './running';
import { areaFor } from './targets';

/** Putting back an earlier state of a graph. */
export class UndoCommands {
  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
    private readonly running: RunCommands,
  ) {}

  /** Lists the states. */
  async undo(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Undo a change to which graph?',
      // An area is unbuilt again after its build was undone.
      fits: () => true,
      otherwise: 'There is no area here.',
    });
    if (!status) return;
    const { area } = status.drift;
    const entries = await this.readEntries(area);
    if (entries.length === 0) {
      tell('Information', `There is nothing to undo in ${status.label}.`);
      return;
    }
    const items = entries.map((entry) => ({
      entry,
      label: entry.removesGraph ? `No graph, as ${entry.label}` : capitalized(entry.label),
      iconPath: new vscode.ThemeIcon(entry.removesGraph ? 'trash' : 'discard'),
      description: describeTime(entry.createdAt),
      detail: withoutIcons(entry.effect),
    }));
    const options = { title: `Put back the graph of ${status.label}`, placeHolder: 'As it was…' };
    const picked = await vscode.window.showQuickPick(items, options);
    if (picked) await this.putBack(area, picked.entry);
  }

  /**
   * Takes back one update. If the graph has changed again since, the user picks the state.
   *
   * @param version The graph as that update left it.
   */
  async takeBack(area: Area, to: number, version: string | null): Promise<void> {
    const isLast = this.monitor.board.get(area.dir)?.drift.version === version;
    const entry = isLast && (await this.readEntries(area)).find(({ id }) => id === to);
    await (entry ? this.putBack(area, entry) : command('undo', { dir: area.dir })());
  }

  private async putBack(area: Area, { id, label, removesGraph }: UndoEntry): Promise<void> {
    const name = this.monitor.board.labelOf(area);
    const lines = [`There was none ${label}. Another undo brings it back.`];
    if (removesGraph && !(await ask(`Remove the graph of ${name}?`, lines, 'Remove'))) return;
    if (!(await this.running.isIdle(area))) return;
    const undone = await withConsent(`Replace the graph of ${name}?`, 'Replace', (consent) =>
      withProgress(
        'Undoing',
        this.engine.commands.call('undo', { area, to: id, consent: consent || removesGraph }),
      ),
    );
    if (!undone) return;
    await this.monitor.check(area, 'write');
    tell('Information', `${name}: the graph is back as it was ${label}. ${describeOutcome(undone.drift)}`, {
      'Undo…': command('undo', { dir: area.dir }),
    });
  }

  private readEntries(area: Area): Thenable<UndoEntry[]> {
    return withProgress('Reading the earlier states', this.engine.commands.call('readUndoList', area));
  }
}

/** "3 minutes ago, at 14:02:11". Two entries of one minute must not read alike. */
function describeTime(time: string): string {
  const age = describeAge(time);
  return age ? `${age}, at ${new Date(time).toTimeString().slice(0, 8)}` : '';
}
