import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { type Area, dataPath, IGNORE_FILE } from '../../area/area';
import { folderOf } from '../../system/paths';
import { count, groupDigits } from '../../system/text';
import type { IgnoreEdit } from '../../worker/ignoring';
import type { Engine } from '../engine/engine';
import type { Monitor } from '../state/monitor';
import { withoutIcons } from '../words';
import { ask, command, tell } from './dialogs';
import { areaFor, placeFor } from './targets';

/** Taking files out of an area's scope, and back in. */
export class IgnoreCommands {
  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
  ) {}

  async ignore(row: unknown, kind: 'file' | 'folder'): Promise<void> {
    const { status, path: file } = placeFor(this.monitor.board, row);
    const { drift, label } = status;
    const target = kind === 'file' ? file : folderOf(file);
    if (!target) {
      tell('Information', `${file} lies at the top of its area, which cannot be ignored.`);
      return;
    }
    const name = kind === 'file' ? target : `${target}/`;
    const { rules, hidden } = await this.engine.commands.call('planIgnore', { drift, target, kind });
    const total = Math.max(
      hidden,
      [...drift.graphFolders.values()].reduce((sum, files) => sum + files, 0),
    );
    const lines = [
      `This hides ${groupDigits(hidden)} of the graph's ${count(total, 'file')}.`,
      'What is ignored counts as no drift, and the next update takes it out of the graph.',
    ];
    if (hidden > 0 && !(await ask(`Ignore ${name} in ${label}?`, lines, 'Ignore'))) return;
    const edit = await this.engine.commands.call('addIgnoreRules', { area: drift.area, rules, file });
    await this.conclude(edit, `${label} now ignores ${name}.`);
  }

  async showRules(target: unknown): Promise<void> {
    const status = await areaFor(this.monitor.board, target, {
      question: 'Show the ignore rules of which area?',
      fits: () => true,
      otherwise: 'There is no area here.',
    });
    if (!status) return;
    const { area } = status.drift;
    const rules = await this.engine.commands.call('readIgnoreList', area);
    const files = [dataPath(area, IGNORE_FILE), IGNORE_FILE].filter((file) =>
      fs.existsSync(path.join(area.dir, file)),
    );
    if (files.length === 0) {
      tell('Information', `${status.label} has no ignore rules of its own.`);
      return;
    }
    // The files come first, so that a hasty Enter removes nothing.
    const picked = await vscode.window.showQuickPick<
      vscode.QuickPickItem & { act?: () => Thenable<unknown> }
    >(
      [
        ...files.map((file) => ({ label: `$(go-to-file) Open ${file}`, act: () => this.open(area, file) })),
        { label: 'remove a rule', kind: vscode.QuickPickItemKind.Separator },
        ...rules.map((rule) => ({
          label: `$(trash) ${withoutIcons(rule)}`,
          act: async () => {
            const edit = await this.engine.commands.call('removeIgnoreRule', { area, rule });
            await this.conclude(edit, `The rule ${rule} is removed from ${status.label}.`);
          },
        })),
      ],
      { title: `Ignore rules of ${status.label}`, placeHolder: 'Pick a rule to remove it' },
    );
    await picked?.act?.();
  }

  private open({ dir }: Area, file: string): Thenable<unknown> {
    return vscode.window.showTextDocument(vscode.Uri.file(this.monitor.board.toOpened(path.join(dir, file))));
  }

  private async conclude(edit: IgnoreEdit, outcome: string): Promise<void> {
    const showRules = { 'Show rules': command('showIgnoreRules', { dir: edit.area.dir }) };
    const undo = async (): Promise<void> => {
      const undone = await this.engine.commands.call('undoIgnoreEdit', edit);
      if (undone) await this.monitor.check(edit.area, 'keep-deleted');
      else tell('Warning', 'The ignore rules have changed since, so nothing was undone.', showRules);
    };
    await this.monitor.check(edit.area, 'keep-deleted');
    tell('Information', outcome, { Undo: undo, ...showRules });
  }
}
