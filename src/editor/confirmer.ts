import * as vscode from 'vscode';
import { Owner } from './owner';
import { Beat, type Use } from './state/beat';
import type { Monitor } from './state/monitor';

/** How long a new file or folder keeps the beat going, in a window that nobody is using. */
const WARY_MS = 20_000;

/**
 * Keeps confirming what the board shows, since watchers lose events: folders that are made in one go
 * may never be watched at all. An idle window in the background does nothing.
 */
export class Confirmer extends Owner {
  private readonly beat: Beat;
  private createdAt = 0;
  private hadAreas = false;

  constructor(monitor: Monitor, view: vscode.TreeView<unknown>) {
    super();
    const beat = (this.beat = this.own(
      new Beat(
        () => monitor.confirm(),
        () => this.use(),
      ),
    ));
    const look = (): void => void beat.now();
    this.own(
      vscode.window.onDidChangeWindowState(({ focused, active }) =>
        focused && active ? look() : beat.plan(),
      ),
    );
    this.own(view.onDidChangeVisibility(({ visible }) => visible && look()));
    this.own(vscode.window.onDidEndTerminalShellExecution(look));
    this.own(vscode.window.onDidCloseTerminal(look));
    this.own(vscode.tasks.onDidEndTask(look));
    this.own(
      monitor.board.onDidChangeLayout(() => {
        this.hadAreas ||= monitor.board.layout.areas.length > 0;
        beat.plan();
      }),
    );
  }

  /** Something was created. If it is a folder, what follows inside it may go unreported. */
  noticeCreation(): void {
    this.createdAt = Date.now();
    this.beat.plan();
  }

  private use(): Use {
    const { focused, active } = vscode.window.state;
    if (Date.now() - this.createdAt < WARY_MS) return 'busy';
    if (!focused) return 'none';
    if (this.hadAreas) return active ? 'busy' : 'quiet';
    // Most windows have no graph, and should not pay for the few that get their first.
    return active ? 'quiet' : 'none';
  }
}
