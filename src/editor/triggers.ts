import path from 'node:path';
import * as vscode from 'vscode';
import { DATA_FOLDERS } from '../area/area';
import { relativeWithin } from '../system/paths';
import type { Layout } from '../worker/discovery';
import type { FileEvent } from '../worker/triage';
import { GitStates } from './git-states';
import { Owner } from './owner';
import { onDidChangeSettings } from './settings';
import type { Monitor } from './state/monitor';
import { type Place, Watchers } from './watchers';

/** Passes on to the monitor whatever may mean that an area has changed. */
export class Triggers extends Owner {
  private readonly git: GitStates;

  constructor(private readonly monitor: Monitor) {
    super();
    const checkAll = (): void => void monitor.checkAll('keep-deleted');
    this.git = this.own(new GitStates(monitor));
    const watchers = this.own(new Watchers((uri, event) => this.notice(uri, event)));
    const watch = (): void => watchers.set(placesToWatch(monitor.board.layout));
    watch();
    this.own(monitor.board.onDidChangeLayout(watch));
    this.own(vscode.workspace.onDidSaveTextDocument(({ uri }) => this.notice(uri, 'change')));
    this.own(vscode.workspace.onDidChangeWorkspaceFolders(checkAll));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(checkAll));
    this.own(onDidChangeSettings(['depth', 'scanner', 'autoSync'], checkAll));
    this.own(
      vscode.window.onDidChangeWindowState(({ focused, active }) => {
        if (focused && active) monitor.retry();
      }),
    );
  }

  private notice(uri: vscode.Uri, event: FileEvent): void {
    if (uri.scheme !== 'file' || isInstalledPackage(uri)) return;
    this.git.alreadyNoticed(uri);
    this.monitor.notice(uri.fsPath, event);
  }
}

/** The workspace, and what its watcher misses: git's folder, which is often excluded, and all that lies above. */
function placesToWatch({ folders, areas }: Layout): Place[] {
  // Only a watcher of everything sees a data folder go.
  const places: Place[] = [[undefined, '**']];
  for (const { real, root } of folders) {
    for (let above = real; relativeWithin(root, above);) {
      above = path.dirname(above);
      places.push([above, `{.gitignore,${DATA_FOLDERS.join()}}`]);
    }
  }
  for (const { dir, repository } of areas) {
    if (folders.every(({ real }) => relativeWithin(real, dir) === undefined)) places.push([dir, '**']);
    if (!repository) continue;
    places.push(
      [repository.gitDir, '{HEAD,ORIG_HEAD,index}'],
      [path.join(repository.gitDir, 'logs'), 'HEAD'],
      [path.join(repository.commonDir, 'info'), 'exclude'],
    );
  }
  return places;
}

/** An install causes thousands of events, none of which matters. */
function isInstalledPackage(uri: vscode.Uri): boolean {
  if (!uri.path.includes('/node_modules/')) return false;
  return /(^|\/)node_modules\//.test(vscode.workspace.asRelativePath(uri, false));
}
