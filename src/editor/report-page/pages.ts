import * as vscode from 'vscode';
import { messageOf } from '../../system/errors';
import type { Engine } from '../engine/engine';
import { Owner } from '../owner';
import { isRestricted } from '../settings';
import type { AreaStatus } from '../state/area-status';
import type { Board } from '../state/board';
import { Scheduler } from '../state/scheduler';
import { TRUST_COMMAND } from '../../worker/words';
import { html } from '../../worker/report-page/html';

const LINKED_COMMANDS = [
  TRUST_COMMAND,
  ...['open', 'reveal', 'compare', 'update', 'refresh', 'unsnooze'].map((name) => `uaDrift.${name}`),
];

interface Page {
  readonly panel: vscode.WebviewPanel;
  shown?: AreaStatus;
  content?: string;
  /** What the changes reach. It may take much longer than the report, and so is added when it comes. */
  picture?: { readonly status: AreaStatus; readonly source: string };
}

/** The open drift reports, one for each area. Those in view follow the board. */
export class ReportPages extends Owner {
  private readonly pages = new Map<string, Page>();
  private readonly scheduler = this.own(new Scheduler(() => this.render()));
  private readonly pictures = this.own(new Scheduler(() => this.drawPictures()));

  constructor(
    private readonly engine: Engine,
    private readonly board: Board,
    private readonly media: vscode.Uri,
  ) {
    super();
    this.own(
      board.onDidChange(() => {
        if (this.pages.size > 0) this.scheduler.soon();
      }),
    );
  }

  show({ label, drift }: AreaStatus): Promise<void> {
    const { dir } = drift.area;
    const open = this.pages.get(dir);
    if (open) open.panel.reveal();
    else this.pages.set(dir, { panel: this.createPanel(dir, label) });
    return this.scheduler.now();
  }

  override dispose(): void {
    for (const { panel } of this.pages.values()) panel.dispose();
    super.dispose();
  }

  private createPanel(dir: string, label: string): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      'uaDrift.report',
      `Drift: ${label}`,
      vscode.ViewColumn.Active,
      {
        enableScripts: false,
        enableFindWidget: true,
        // A page without scripts has no other way to keep its place while a diff covers it.
        retainContextWhenHidden: true,
        enableCommandUris: LINKED_COMMANDS,
        localResourceRoots: [this.media],
      },
    );
    panel.iconPath = vscode.Uri.joinPath(this.media, 'icon.png');
    panel.onDidChangeViewState(() => this.scheduler.soon());
    panel.onDidDispose(() => this.pages.delete(dir));
    return panel;
  }

  private async render(): Promise<void> {
    for (const [dir, page] of this.pages) {
      const status = this.board.get(dir);
      if (!status) page.panel.dispose();
      if (!status || status === page.shown || !page.panel.visible) continue;
      const { webview } = page.panel;
      const content = await this.engine.commands
        .call('reportPage', {
          drift: status.drift,
          label: status.label,
          restricted: isRestricted(),
          stylesheet: webview.asWebviewUri(vscode.Uri.joinPath(this.media, 'report.css')).toString(),
          cspSource: webview.cspSource,
        })
        .catch((error: unknown) => html`<p>The report could not be made: ${messageOf(error)}</p>`.source);
      // The user may have closed it meanwhile.
      if (this.pages.get(dir) !== page) continue;
      page.shown = status;
      page.content = content;
      display(page);
      void this.pictures.now();
    }
  }

  private async drawPictures(): Promise<void> {
    for (const [dir, page] of this.pages) {
      const status = page.shown;
      if (!status || status === page.picture?.status || isRestricted()) continue;
      const { area, changes } = status.drift;
      const source = await this.engine.questions
        .call('changesPicture', {
          areas: this.board.layout.areas,
          area,
          paths: changes.map(({ path }) => path),
        })
        .catch((error: unknown) => html`<p>The picture could not be drawn: ${messageOf(error)}</p>`.source);
      page.picture = { status, source };
      if (this.pages.get(dir) === page) display(page);
    }
  }
}

function display({ panel, content = '', picture }: Page): void {
  panel.webview.html = content.replace('</body>', (end) => (picture?.source ?? '') + end);
}
