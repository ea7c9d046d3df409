import type * as vscode from 'vscode';
import { stringsOf } from '../system/json';

const KEY = 'builtFolders';
const MOST = 100;

/** The folders that were built from this workspace. They are shown even where a search does not reach. */
export class BuiltFolders {
  constructor(private readonly state: vscode.Memento) {}

  get all(): string[] {
    return stringsOf(this.state.get(KEY));
  }

  add(dir: string): void {
    void this.state.update(KEY, [...new Set([dir, ...this.all])].slice(0, MOST));
  }
}
