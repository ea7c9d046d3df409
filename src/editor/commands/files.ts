import path from 'node:path';
import * as vscode from 'vscode';
import { IGNORE_FILE } from '../../area/area';
import { folderOf } from '../../system/paths';
import { printable } from '../../system/text';
import type { Engine } from '../engine/engine';
import type { PastTexts } from '../past-texts';
import { isRestricted } from '../settings';
import type { Monitor } from '../state/monitor';
import { tell } from './dialogs';
import { changeFor, placeFor } from './targets';

/** What can be done with one file. */
export class FileCommands {
  constructor(
    private readonly engine: Engine,
    private readonly monitor: Monitor,
    private readonly pastTexts: PastTexts,
  ) {}

  async open(target: unknown): Promise<void> {
    const { board } = this.monitor;
    const { status, path: file } = placeFor(board, target);
    const drifted = changeFor(board, target);
    const options = { preview: true, preserveFocus: true };
    if (drifted?.change.kind !== 'deleted') {
      await vscode.commands.executeCommand('vscode.open', this.uriOf(status.drift.area.dir, file), options);
      return;
    }
    const uri = await this.pastTexts.open(drifted, 'last');
    if (!uri) {
      tell('Information', `${file} is deleted, and ${noText('its last text')}.`);
      return;
    }
    await vscode.commands.executeCommand('vscode.open', uri, options, `${nameOf(file)} (deleted)`);
  }

  async compare(target: unknown): Promise<void> {
    const drifted = changeFor(this.monitor.board, target);
    if (drifted?.change.kind !== 'modified') {
      tell(
        'Information',
        "This file is not one of a graph's modified files, so there is nothing to compare.",
      );
      return;
    }
    const file = drifted.change.path;
    const old = await this.pastTexts.open(drifted, 'graph');
    if (!old) {
      tell('Information', `${file} cannot be compared: ${noText('the text that the graph was built from')}.`);
      return;
    }
    const now = this.uriOf(drifted.status.drift.area.dir, file);
    await vscode.commands.executeCommand('vscode.diff', old, now, `${nameOf(file)} (graph's version ↔ now)`);
  }

  async ignore(target: unknown, kind: 'file' | 'folder'): Promise<void> {
    const { status, path: file } = placeFor(this.monitor.board, target);
    const { area } = status.drift;
    const ignored = kind === 'file' ? file : folderOf(file);
    if (!ignored) {
      tell('Information', `${file} lies at the top of its area, which cannot be ignored.`);
      return;
    }
    await this.engine.commands.call('ignore', { area, path: ignored, kind });
    await this.monitor.check(area, 'keep-deleted');
    tell('Information', `${status.label} now ignores ${ignored}${kind === 'folder' ? '/' : ''}.`, {
      'Edit rules': () => vscode.window.showTextDocument(this.uriOf(area.dataDir, IGNORE_FILE)),
    });
  }

  private uriOf(folder: string, file: string): vscode.Uri {
    return vscode.Uri.file(this.monitor.board.toOpened(path.join(folder, file)));
  }
}

function nameOf(file: string): string {
  return printable(path.posix.basename(file));
}

function noText(text: string): string {
  return isRestricted()
    ? `git is not asked for ${text} in Restricted Mode`
    : `git does not hold ${text}, or it is over 2 MB`;
}
