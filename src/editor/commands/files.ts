import path from 'node:path';
import * as vscode from 'vscode';
import { printable } from '../../system/text';
import type { PastTexts } from '../past-texts';
import { isRestricted } from '../settings';
import type { Monitor } from '../state/monitor';
import { MANAGE_TRUST, tell } from './dialogs';
import { changeFor, placeFor } from './targets';

/** What can be done with one file. */
export class FileCommands {
  constructor(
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
      tellNoText(`${file} is deleted`, 'its last text');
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
      tellNoText(`${file} cannot be compared`, 'the text that the graph was built from');
      return;
    }
    const now = this.uriOf(drifted.status.drift.area.dir, file);
    await vscode.commands.executeCommand('vscode.diff', old, now, `${nameOf(file)} (graph's version ↔ now)`);
  }

  private uriOf(folder: string, file: string): vscode.Uri {
    return vscode.Uri.file(this.monitor.board.toOpened(path.join(folder, file)));
  }
}

function nameOf(file: string): string {
  return printable(path.posix.basename(file));
}

function tellNoText(outcome: string, text: string): void {
  if (isRestricted())
    tell(
      'Information',
      `${outcome}: the workspace is not trusted, so git is not asked for ${text}.`,
      MANAGE_TRUST,
    );
  else tell('Information', `${outcome}: git does not hold ${text}, or it is over 2 MB.`);
}
