import * as vscode from 'vscode';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Graph Drift', { log: true });
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand('uaDrift.showLog', () => log.show()),
  );
}
