import * as vscode from 'vscode';
import { Owner } from '../owner';

const QUIET_MS = 500;

/**
 * When VS Code redraws a tree from its own copy of the rows, it can put one row's children under
 * another (seen in 1.114). It does so for a change of `explorer.decorations`, and can for a refresh that
 * arrives while the view opens. So after these, once it has stopped asking for rows, they are sent anew.
 */
export class Settler extends Owner {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    view: vscode.TreeView<unknown>,
    private readonly redraw: () => void,
  ) {
    super();
    this.own(view.onDidChangeVisibility(({ visible }) => visible && this.start()));
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration('explorer.decorations') && this.start(),
      ),
    );
  }

  /** VS Code is still drawing. */
  postpone(): void {
    this.timer?.refresh();
  }

  override dispose(): void {
    clearTimeout(this.timer);
    super.dispose();
  }

  private start(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.redraw();
    }, QUIET_MS);
  }
}
