import * as vscode from 'vscode';
import { UserError } from '../../system/errors';
import { isObject } from '../../system/json';
import { relativeWithin } from '../../system/paths';
import type { Card, Place, Workspace } from '../../worker/ask/questions';
import type { EngineWorker } from '../engine/engine-worker';
import { isRestricted } from '../settings';
import type { Board } from '../state/board';

/** Translates between the editor's documents and the worker that answers questions. */
export class Asker {
  constructor(
    readonly worker: EngineWorker,
    readonly board: Board,
    private readonly ready: Promise<void>,
  ) {}

  /** What every question is asked of. Throws in Restricted Mode, since an answer needs git and the cache. */
  async workspace(): Promise<Workspace> {
    if (isRestricted())
      throw new UserError('In Restricted Mode, the graph cannot be asked. Trust the workspace first.');
    await this.ready;
    return { areas: this.board.layout.areas };
  }

  covers(uri: vscode.Uri): boolean {
    const file = this.toFile(uri);
    return (
      uri.scheme === 'file' &&
      this.board.layout.areas.some(({ dir }) => relativeWithin(dir, file) !== undefined)
    );
  }

  toFile(uri: vscode.Uri): string {
    return this.board.toReal(uri.fsPath);
  }

  toLocation({ file, line }: Place): vscode.Location {
    return new vscode.Location(
      vscode.Uri.file(this.board.toOpened(file)),
      new vscode.Position(Math.max(0, line - 1), 0),
    );
  }

  /**
   * The symbol that the word at a position names, and the one whose code holds the position. Where the
   * graph knows no such use, the language's own "Go to Definition" may lead to one of its symbols.
   */
  async symbolAt(
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<{ named?: Card; around?: Card }> {
    const range = document.getWordRangeAtPosition(position);
    const word = range ? document.getText(range) : '';
    const workspace = await this.workspace();
    const look = (uri: vscode.Uri, { line }: vscode.Position): Promise<{ named?: Card; around?: Card }> =>
      this.worker.call('symbolAt', { ...workspace, file: this.toFile(uri), line: line + 1, word });
    const here = await look(document.uri, position);
    if (here.named || !word) return here;
    const [definition] = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[]>(
      'vscode.executeDefinitionProvider',
      document.uri,
      position,
    );
    if (!definition) return here;
    const [uri, { start }] =
      'uri' in definition
        ? [definition.uri, definition.range]
        : [definition.targetUri, definition.targetSelectionRange ?? definition.targetRange];
    const { named } = this.covers(uri) ? await look(uri, start) : here;
    return named ? { ...here, named } : here;
  }

  /** Opens a place in an area, as a link gives it. */
  async reveal(target: unknown): Promise<void> {
    if (!isObject(target) || typeof target.file !== 'string' || typeof target.line !== 'number') return;
    const { uri, range } = this.toLocation({ file: target.file, line: target.line });
    if (this.covers(uri)) await vscode.commands.executeCommand('vscode.open', uri, { selection: range });
  }
}
