import * as vscode from 'vscode';
import type { ToolName } from '../../ask/tool-list';
import { lazy } from '../../system/collections';
import type { Handlers } from '../commands/register';
import type { Engine } from '../engine/engine';
import { Owner } from '../owner';
import { isRestricted, onDidChangeSettings, readSettings } from '../settings';
import type { Board } from '../state/board';
import { Signal } from '../state/signal';
import { Asker } from './asker';

const TOOLS: readonly ToolName[] = ['graph_status', 'graph_find', 'graph_show', 'graph_impact'];
const FILES = { scheme: 'file' };

/** Registers the ways to ask the graph. Each loads its code when it is first used. */
export class Asking extends Owner {
  private readonly asker: Asker;
  private readonly pages;

  readonly commands: Handlers = {
    findInGraph: async () => (await import('./find-pick')).findInGraph(this.asker),
    showImpact: async (target) => (await this.pages()).show(target),
    showCallers: async (target) => (await import('./lenses')).showCallers(this.asker, target),
    reveal: (target) => this.asker.reveal(target),
  };

  constructor(engine: Engine, board: Board, ready: Promise<void>, media: vscode.Uri) {
    super();
    const asker = (this.asker = new Asker(engine.questions, board, ready));
    this.pages = lazy(async () => this.own(new (await import('./impact-pages')).ImpactPages(asker, media)));

    const wants = (part: 'hover' | 'codeLens', { uri }: vscode.TextDocument): boolean =>
      !isRestricted() && readSettings()[part] && asker.covers(uri);
    const lensesChanged = new Signal();
    this.own(onDidChangeSettings(['codeLens'], () => lensesChanged.fire()));
    this.own(board.onDidChange(() => readSettings().codeLens && lensesChanged.fire()));
    this.own(
      vscode.languages.registerHoverProvider(FILES, {
        provideHover: async (document, position) =>
          wants('hover', document)
            ? (await import('./hover')).provideHover(asker, document, position)
            : undefined,
      }),
    );
    this.own(
      vscode.languages.registerCodeLensProvider(FILES, {
        onDidChangeCodeLenses: lensesChanged.event,
        provideCodeLenses: async (document) =>
          wants('codeLens', document) ? (await import('./lenses')).provideLenses(asker, document) : [],
      }),
    );
    for (const tool of TOOLS) {
      this.own(
        vscode.lm.registerTool<unknown>(tool, {
          async invoke({ input }) {
            const text = await asker.worker.call('runTool', { ...(await asker.workspace()), tool, input });
            return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
          },
        }),
      );
    }
  }
}
