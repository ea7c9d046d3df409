import * as vscode from 'vscode';
import type { FileEvent } from '../worker/triage';

/** A pattern within a folder. Without a folder, it is watched in the whole workspace. */
export type Place = readonly [folder: string | undefined, pattern: string];

/** A set of file watchers. One that is still wanted keeps running, so that no event slips through a gap. */
export class Watchers implements vscode.Disposable {
  private readonly running = new Map<string, vscode.Disposable>();

  constructor(private readonly listener: (uri: vscode.Uri, event: FileEvent) => void) {}

  set(places: readonly Place[]): void {
    const wanted = new Map(places.map((place) => [place.join('\0'), place]));
    for (const [key, watcher] of this.running) {
      if (wanted.delete(key)) continue;
      watcher.dispose();
      this.running.delete(key);
    }
    for (const [key, place] of wanted) this.running.set(key, this.watch(place));
  }

  dispose(): void {
    this.set([]);
  }

  private watch([folder, pattern]: Place): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(
      folder === undefined ? pattern : new vscode.RelativePattern(vscode.Uri.file(folder), pattern),
    );
    return vscode.Disposable.from(
      watcher.onDidCreate((uri) => this.listener(uri, 'create')),
      watcher.onDidChange((uri) => this.listener(uri, 'change')),
      watcher.onDidDelete((uri) => this.listener(uri, 'delete')),
      watcher,
    );
  }
}
