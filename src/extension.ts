import * as vscode from 'vscode';
import { Asking } from './editor/ask/asking';
import { AutoSync } from './editor/auto-sync';
import { BuiltFolders } from './editor/built-folders';
import { allCommands } from './editor/commands/all';
import { registerCommands } from './editor/commands/register';
import { Engine } from './editor/engine/engine';
import { FileStatus } from './editor/file-status';
import { HookHealth } from './editor/hook-health';
import { showLevelProgress } from './editor/level-progress';
import { ModelChoice } from './editor/models/choice';
import { PastTexts } from './editor/past-texts';
import { ReportPages } from './editor/report-page/pages';
import { RunLogs } from './editor/runs/log';
import { Runs } from './editor/runs/runs';
import { readSurroundings } from './editor/settings';
import { Monitor } from './editor/state/monitor';
import { StatusBar } from './editor/status-bar';
import { AreaTree } from './editor/tree/area-tree';
import { Triggers } from './editor/triggers';
import { bundledFile } from './system/runtime/bundle';
import { lazy } from './system/collections';

/** What the editor tests look at. It is no API for other extensions. */
export interface Surfaces {
  readonly monitor: Monitor;
  readonly tree: AreaTree;
  readonly statusBar: StatusBar;
  readonly fileStatus: FileStatus;
}

export function activate(context: vscode.ExtensionContext): Surfaces | undefined {
  const own = <T extends vscode.Disposable>(part: T): T => {
    context.subscriptions.push(part);
    return part;
  };
  const log = own(vscode.window.createOutputChannel('Graph Drift', { log: true }));
  const engine = own(new Engine(bundledFile('worker.js'), log));
  const monitor = own(new Monitor(engine, readSurroundings, new BuiltFolders(context.workspaceState), log));
  const { board } = monitor;
  const ready = monitor.checkAll('keep-deleted');
  void ready.then(() => vscode.commands.executeCommand('setContext', 'uaDrift.searched', true));

  const health = own(new HookHealth(engine, board, log));
  const output = lazy(() => own(vscode.window.createOutputChannel('Graph Drift Hooks')));
  const runs = own(
    new Runs(engine, monitor, new RunLogs(vscode.Uri.joinPath(context.globalStorageUri, 'runs').fsPath)),
  );
  const models = new ModelChoice(engine, context.globalState);
  const tree = own(new AreaTree(engine, board, health, runs));
  const statusBar = own(new StatusBar(board, runs));
  const fileStatus = own(new FileStatus(board));
  const pages = own(new ReportPages(engine, board, vscode.Uri.joinPath(context.extensionUri, 'media')));
  const pastTexts = own(new PastTexts(engine, board, ready));
  const asking = own(new Asking(engine, board, ready, vscode.Uri.joinPath(context.extensionUri, 'media')));
  own(registerCommands({ looking: asking.commands, acting: {} }, ready, log));
  own(showLevelProgress(monitor.assessor));
  own(new Triggers(monitor, tree.view));
  own(new AutoSync(engine, monitor, runs, log));
  own(
    registerCommands(
      allCommands({ engine, monitor, tree, health, output, pages, pastTexts, runs, models, log }),
      ready,
      log,
    ),
  );
  return context.extensionMode === vscode.ExtensionMode.Test
    ? { monitor, tree, statusBar, fileStatus }
    : undefined;
}
