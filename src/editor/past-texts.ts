import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../system/errors';
import { parseObject, textOf } from '../system/json';
import type { Engine } from './engine/engine';
import type { PastTextQuery } from '../worker/past-text';
import { Owner } from './owner';
import { isRestricted } from './settings';
import type { Board, DriftedFile } from './state/board';

const SCHEME = 'ua-drift';

/** Read-only documents that hold an earlier text of a drifted file. */
export class PastTexts extends Owner {
  /** A text is looked up before its document opens, so that a miss is a message and not a broken editor. */
  private readonly handedOver = new Map<string, string>();

  /** @param ready Resolves when the board is first filled: VS Code reopens documents before that. */
  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly ready: Promise<void>,
  ) {
    super();
    this.own(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent: (uri) => this.provide(uri),
      }),
    );
  }

  /** Opens a document with that text. Undefined if the text is not to be had. */
  async open(file: DriftedFile, version: PastTextQuery['version']): Promise<vscode.Uri | undefined> {
    const { area, headCommit } = file.status.drift;
    const text = await this.lookUp(file, version);
    if (text === undefined) return undefined;
    // VS Code keeps a document's text for as long as its address is the same.
    const revision = version === 'graph' ? file.change.graphHash : headCommit;
    const query = JSON.stringify({ dir: area.dir, path: file.change.path, version, revision });
    const uri = vscode.Uri.file(this.board.toOpened(path.join(area.dir, file.change.path))).with({
      scheme: SCHEME,
      query,
    });
    this.handedOver.set(query, text);
    try {
      return (await vscode.workspace.openTextDocument(uri)).uri;
    } finally {
      this.handedOver.delete(query);
    }
  }

  private async provide({ query }: vscode.Uri): Promise<string> {
    const text = this.handedOver.get(query) ?? (await this.lookUpAgain(query));
    if (text === undefined) throw new UserError('This text is no longer to be had. Close the editor.');
    return text;
  }

  private async lookUpAgain(query: string): Promise<string | undefined> {
    await this.ready;
    const { dir, path: file, version } = parseObject(query) ?? {};
    const status = this.board.get(textOf(dir));
    const change = status?.drift.changes.find((candidate) => candidate.path === file);
    return status && change && this.lookUp({ status, change }, version === 'last' ? 'last' : 'graph');
  }

  private lookUp(
    { status, change }: DriftedFile,
    version: PastTextQuery['version'],
  ): Promise<string | undefined> {
    const { area, graphCommit, headCommit } = status.drift;
    const drift = { area, graphCommit, headCommit };
    return this.engine.commands.call('pastText', { drift, change, version, restricted: isRestricted() });
  }
}
