import * as vscode from 'vscode';
import { clip } from '../../ask/words/voice';
import { messageOf } from '../../system/errors';
import { isObject, textOf } from '../../system/json';
import type { Card } from '../../worker/ask/questions';
import { html } from '../../worker/report-page/html';
import { withProgress } from '../commands/dialogs';
import { Owner } from '../owner';
import { Scheduler } from '../state/scheduler';
import type { Asker } from './asker';
import { pickFromGraph } from './find-pick';

type Subject = Pick<Card, 'target' | 'name'>;

/** The open impact pictures, one for each symbol. Those in view follow the code. */
export class ImpactPages extends Owner {
  private readonly panels = new Map<string, vscode.WebviewPanel>();
  private readonly scheduler = this.own(new Scheduler(() => this.render()));

  constructor(
    private readonly asker: Asker,
    private readonly media: vscode.Uri,
  ) {
    super();
    this.own(asker.board.onDidChange(() => this.panels.size > 0 && this.scheduler.soon()));
  }

  /** For a link's symbol; else for the one at the cursor; else for one that the user picks. */
  async show(given: unknown): Promise<void> {
    const subject = await this.chooseSubject(given);
    if (!subject) return;
    const open = this.panels.get(subject.target);
    if (open) open.reveal();
    else this.panels.set(subject.target, this.createPanel(subject));
    await withProgress('Following dependants', this.scheduler.now());
  }

  override dispose(): void {
    for (const panel of this.panels.values()) panel.dispose();
    super.dispose();
  }

  private async chooseSubject(given: unknown): Promise<Subject | undefined> {
    if (isObject(given) && typeof given.target === 'string')
      return { target: given.target, name: textOf(given.name) };
    const editor = vscode.window.activeTextEditor;
    const { named, around } =
      editor && this.asker.covers(editor.document.uri)
        ? await withProgress(
            'Reading the graph',
            this.asker.symbolAt(editor.document, editor.selection.active),
          )
        : {};
    return named ?? around ?? pickFromGraph(this.asker, 'Show the impact of');
  }

  private createPanel({ target, name }: Subject): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      'uaDrift.impact',
      `Impact: ${clip(name, 60)}`,
      vscode.ViewColumn.Active,
      {
        enableScripts: false,
        enableFindWidget: true,
        enableCommandUris: ['uaDrift.reveal'],
        localResourceRoots: [this.media],
      },
    );
    panel.iconPath = vscode.Uri.joinPath(this.media, 'icon.png');
    panel.onDidChangeViewState(() => this.scheduler.soon());
    panel.onDidDispose(() => this.panels.delete(target));
    return panel;
  }

  private async render(): Promise<void> {
    for (const [target, panel] of this.panels) {
      if (!panel.visible) continue;
      const { webview } = panel;
      const stylesheet = webview.asWebviewUri(vscode.Uri.joinPath(this.media, 'report.css')).toString();
      const content = await this.asker
        .workspace()
        .then((workspace) =>
          this.asker.worker.call('impactPage', {
            ...workspace,
            target,
            stylesheet,
            cspSource: webview.cspSource,
          }),
        )
        .catch((error: unknown) => html`<p>The picture could not be drawn: ${messageOf(error)}</p>`.source);
      // The user may have closed it meanwhile.
      if (this.panels.get(target) === panel) webview.html = content;
    }
  }
}
