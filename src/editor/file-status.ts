import * as vscode from 'vscode';
import { Owner } from './owner';
import { isRestricted } from './settings';
import type { Board } from './state/board';

/** Says in the language status that the graph is out of date for the open file. */
export class FileStatus extends Owner {
  readonly item = this.own(vscode.languages.createLanguageStatusItem('uaDrift.file', []));

  constructor(private readonly board: Board) {
    super();
    this.item.name = 'Graph Drift';
    this.own(board.onDidChange(() => this.update()));
    this.own(vscode.window.onDidChangeActiveTextEditor(() => this.update()));
  }

  private update(): void {
    const { item } = this;
    const uri = vscode.window.activeTextEditor?.document.uri;
    const found = uri?.scheme === 'file' ? this.board.driftOf(uri.fsPath) : undefined;
    const modified = found?.change.kind === 'modified';
    void vscode.commands.executeCommand('setContext', 'uaDrift.activeFileModified', modified);
    // An item cannot be hidden, but it can match no document.
    item.selector = found ? { pattern: '**' } : [];
    if (!found) return;

    const { status, change } = found;
    const assessed = status.levels.get(change.path);
    const target = { dir: status.drift.area.dir, path: change.path };
    // The hover is narrow, and a long text would push the link out of it.
    item.text = modified || change.from ? 'Graph is out of date' : 'Not in the graph yet';
    item.detail = modified && assessed ? `${assessed.level.toLowerCase()} change` : '';
    if (change.from) item.detail = 'file moved';
    item.severity =
      assessed?.level === 'STRUCTURAL' && assessed.committed && !isRestricted()
        ? vscode.LanguageStatusSeverity.Warning
        : vscode.LanguageStatusSeverity.Information;
    item.command = modified
      ? { title: 'Compare', command: 'uaDrift.compare', arguments: [target] }
      : { title: 'Show report', command: 'uaDrift.showReport', arguments: [target] };
  }
}
