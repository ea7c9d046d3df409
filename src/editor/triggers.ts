import path from 'node:path';
import * as vscode from 'vscode';
import { DATA_FOLDERS } from '../area/area';
import { relativeWithin } from '../system/paths';
import type { Layout } from './engine/discovery';
import type { FileEvent } from './engine/triage';
import { GitStates } from './git-states';
import { Owner } from './owner';
import { onDidChangeSettings } from './settings';
import type { Monitor } from './state/monitor';

/** Passes on to the monitor whatever may mean that an area has changed. */
export class Triggers extends Owner {
  private readonly git: GitStates;
  private readonly extraWatchers = new Map<string, vscode.Disposable>();

  constructor(private readonly monitor: Monitor) {
    super();
    const checkAll = (): void => void monitor.checkAll('keep-deleted');
    this.git = this.own(new GitStates(monitor));
    // Only a watcher of everything sees a data folder go.
    this.own(this.watch('**'));
    this.own(monitor.board.onDidChangeLayout(() => this.watchBeyondWorkspace()));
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

  override dispose(): void {
    for (const watcher of this.extraWatchers.values()) watcher.dispose();
    super.dispose();
  }

  private watch(pattern: vscode.GlobPattern): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    return vscode.Disposable.from(
      watcher.onDidCreate((uri) => this.notice(uri, 'create')),
      watcher.onDidChange((uri) => this.notice(uri, 'change')),
      watcher.onDidDelete((uri) => this.notice(uri, 'delete')),
      watcher,
    );
  }

  private notice(uri: vscode.Uri, event: FileEvent): void {
    if (uri.scheme !== 'file' || isInstalledPackage(uri)) return;
    this.git.alreadyNoticed(uri);
    this.monitor.notice(uri.fsPath, event);
  }

  private watchBeyondWorkspace(): void {
    const wanted = new Map(
      placesToWatch(this.monitor.board.layout).map((place) => [place.join('\0'), place]),
    );
    for (const [key, watcher] of this.extraWatchers) {
      if (wanted.delete(key)) continue;
      watcher.dispose();
      this.extraWatchers.delete(key);
    }
    for (const [key, [folder, pattern]] of wanted) {
      this.extraWatchers.set(key, this.watch(new vscode.RelativePattern(vscode.Uri.file(folder), pattern)));
    }
  }
}

/** What the workspace's watcher misses: git's folder, which is often excluded, and all that lies above. */
function placesToWatch({ folders, areas }: Layout): [folder: string, pattern: string][] {
  const places: [string, string][] = [];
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
