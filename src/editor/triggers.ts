import path from 'node:path';
import * as vscode from 'vscode';
import { DATA_FOLDERS } from '../area/area';
import { relativeWithin } from '../system/paths';
import type { Layout } from '../worker/discovery';
import type { FileEvent } from '../worker/triage';
import { Confirmer } from './confirmer';
import { GitStates } from './git-states';
import { Owner } from './owner';
import { onDidChangeSettings } from './settings';
import type { Monitor } from './state/monitor';
import { type Place, Watchers } from './watchers';

/** Passes on to the monitor whatever may mean that an area has changed. */
export class Triggers extends Owner {
  private readonly git: GitStates;
  private readonly confirmer: Confirmer;

  constructor(
    private readonly monitor: Monitor,
    view: vscode.TreeView<unknown>,
  ) {
    super();
    this.confirmer = this.own(new Confirmer(monitor, view));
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
  }

  private notice(uri: vscode.Uri, event: FileEvent): void {
    if (uri.scheme !== 'file' || isInstalledPackage(uri)) return;
    this.git.alreadyNoticed(uri);
    this.monitor.notice(uri.fsPath, event);
    if (event === 'create' && !uri.path.includes('/.git/')) this.confirmer.noticeCreation();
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
  for (const { dir } of areas) {
    if (folders.every(({ real }) => relativeWithin(real, dir) === undefined)) places.push([dir, '**']);
  }
  // A folder's repository counts without areas too: another branch may have some.
  for (const { gitDir, commonDir } of [...folders, ...areas].flatMap(({ repository }) => repository ?? [])) {
    places.push(
      [gitDir, '{HEAD,ORIG_HEAD,index}'],
      [path.join(gitDir, 'logs'), 'HEAD'],
      [path.join(gitDir, 'reftable'), 'tables.list'],
      [path.join(commonDir, 'info'), '{exclude,sparse-checkout}'],
    );
  }
  return places;
}

/** An install causes thousands of events, none of which matters. */
function isInstalledPackage(uri: vscode.Uri): boolean {
  if (!uri.path.includes('/node_modules/')) return false;
  return /(^|\/)node_modules\//.test(vscode.workspace.asRelativePath(uri, false));
}
