import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import type { Row } from '../../../src/editor/tree/rows';
import type { Surfaces } from '../../../src/extension';
import { eventually } from '../support/suite';

/** The running extension, as its surfaces show it. */
export class Editor {
  private readonly configured = new Set<string>();

  private constructor(readonly surfaces: Surfaces) {}

  static async start() {
    return new Editor(await vscode.extensions.getExtension<Surfaces>('ua-drift.ua-drift')!.activate());
  }

  /** Adds folders to the workspace, and waits until VS Code watches them. */
  async open(...folders: string[]) {
    await this.replaceFolders(folders.map((folder) => ({ uri: vscode.Uri.file(folder) })));
    for (const folder of folders) await this.waitForWatcher(folder);
  }

  /** Resolves once an event from this folder has arrived, and so all that came before it have too. */
  async waitForWatcher(folder: string) {
    const probe = path.join(folder, `probe-${Date.now()}.log`);
    const watcher = vscode.workspace.createFileSystemWatcher('**/*.log');
    let seen = false;
    for (const event of [watcher.onDidCreate, watcher.onDidChange]) {
      event((uri) => (seen ||= path.basename(uri.fsPath) === path.basename(probe)));
    }
    await eventually(() => {
      fs.appendFileSync(probe, '.');
      assert.ok(seen, `no event came from ${folder}`);
    }).finally(() => watcher.dispose());
    fs.rmSync(probe);
  }

  async configure(name: string, value: unknown) {
    this.configured.add(name);
    await vscode.workspace.getConfiguration().update(name, value, vscode.ConfigurationTarget.Global);
  }

  /** Cuts the monitor off, for this test, from all events (`notice`) or from the looks between them (`confirm`). */
  mute(method: 'notice' | 'confirm') {
    this.surfaces.monitor[method] = async () => undefined;
  }

  run(command: string, target?: unknown) {
    return vscode.commands.executeCommand(`uaDrift.${command}`, target);
  }

  /** The row that these labels lead to, from the top. */
  async row(...labels: string[]) {
    let row: Row | undefined;
    for (const label of labels) {
      const rows = await this.surfaces.tree.getChildren(row);
      row = rows.find((candidate) => this.surfaces.tree.getTreeItem(candidate).label === label);
      assert.ok(row, `there is no row ${label}`);
    }
    return row;
  }

  async item(...labels: string[]) {
    return this.surfaces.tree.getTreeItem((await this.row(...labels))!);
  }

  /** Clicks a row, once it is there. */
  async click(...labels: string[]) {
    const { command } = await eventually(() => this.item(...labels));
    await vscode.commands.executeCommand(command!.command, ...command!.arguments!);
  }

  /** The rows below that one, each as "label | description". */
  async rows(...labels: string[]) {
    const { tree } = this.surfaces;
    const items = (await tree.getChildren(await this.row(...labels))).map((row) => tree.getTreeItem(row));
    return items.map(({ label, description }) => [label, description].filter(Boolean).join(' | '));
  }

  expectRows(labels: string[], expected: string[]) {
    return eventually(async () => assert.deepEqual(await this.rows(...labels), expected));
  }

  expectAreas(...expected: string[]) {
    return this.expectRows([], expected);
  }

  expectStatus(text: string, tone?: 'warning' | 'error') {
    return eventually(() => {
      const { item } = this.surfaces.statusBar;
      assert.deepEqual(
        [item.text, item.backgroundColor?.id],
        [text, tone && `statusBarItem.${tone}Background`],
      );
    });
  }

  get badge() {
    return this.surfaces.tree.view.badge?.value;
  }

  async reset() {
    for (const method of ['notice', 'confirm']) Reflect.deleteProperty(this.surfaces.monitor, method);
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await this.replaceFolders([]);
    for (const name of this.configured) await this.configure(name, undefined);
    this.configured.clear();
    await this.expectAreas();
  }

  async replaceFolders(folders: { uri: vscode.Uri; name?: string }[]) {
    const others = vscode.workspace.workspaceFolders!.length - 1;
    if (others + folders.length === 0) return;
    const changed = new Promise((resolve) => vscode.workspace.onDidChangeWorkspaceFolders(resolve));
    await eventually(() => assert.ok(vscode.workspace.updateWorkspaceFolders(1, others, ...folders)));
    await changed;
  }
}
