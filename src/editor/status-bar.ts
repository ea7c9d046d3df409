import * as vscode from 'vscode';
import { describeDamage } from '../drift/wording';
import { count, escapeMarkdown } from '../system/text';
import { iconOf } from './area-look';
import { Owner } from './owner';
import { isRestricted, onDidChangeSettings, readSettings } from './settings';
import type { AreaStatus } from './state/area-status';
import type { Board } from './state/board';
import { summarize } from './state/summary';
import { commandUri } from '../worker/words';
import { describeStatus } from './words';

const MAX_TOOLTIP_AREAS = 12;

export class StatusBar extends Owner {
  readonly item = this.own(vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left));

  constructor(private readonly board: Board) {
    super();
    this.item.name = 'Graph Drift';
    this.item.command = 'uaDrift.showAreas';
    this.own(board.onDidChange(() => this.update()));
    this.own(onDidChangeSettings(['warnOn'], () => this.update()));
  }

  private update(): void {
    const { item } = this;
    const { statuses } = this.board;
    if (statuses.length === 0) {
      item.text = '';
      item.hide();
      return;
    }
    const { text, tone } = summarize(statuses, readSettings().warnOn, isRestricted());
    item.text = text;
    item.backgroundColor =
      tone === 'quiet' ? undefined : new vscode.ThemeColor(`statusBarItem.${tone}Background`);
    item.tooltip = tooltipOf(statuses);
    item.accessibilityInformation = {
      label: `Graph Drift: ${text.replace('$(check)', 'fresh').replace(/\$\(.*?\) /, '')}`,
    };
    item.show();
  }
}

function tooltipOf(statuses: readonly AreaStatus[]): vscode.MarkdownString {
  const hidden = statuses.length - MAX_TOOLTIP_AREAS;
  const paragraphs = [
    ...statuses.slice(0, MAX_TOOLTIP_AREAS).map(paragraphOf),
    ...(hidden > 0 ? [`[${count(hidden, 'more area')}](command:uaDrift.showAreas)`] : []),
    '---',
    '[Check now](command:uaDrift.check)',
  ];
  const tooltip = new vscode.MarkdownString(paragraphs.join('\n\n'), true);
  tooltip.isTrusted = {
    enabledCommands: ['showAreas', 'check', 'refresh', 'repair', 'build'].map((name) => `uaDrift.${name}`),
  };
  return tooltip;
}

function paragraphOf(status: AreaStatus): string {
  const { drift, label } = status;
  const link = (title: string, command: string): string | false =>
    !isRestricted() && `[${title}](${commandUri(command, { dir: drift.area.dir })})`;
  const lines = [
    `$(${iconOf(status).id}) **${escapeMarkdown(label)}**: ${describeStatus(status)}`,
    drift.reason && escapeMarkdown(drift.reason),
    drift.damage && `Needs repair: ${describeDamage(drift.damage)}.`,
    drift.damage && link('Repair area graph', 'repair'),
    !drift.damage && ['stale', 'unknown'].includes(drift.state) && link('Refresh area graph', 'refresh'),
    drift.state === 'unbuilt' && link('Build area graph', 'build'),
  ];
  return lines.filter(Boolean).join('  \n&emsp;&ensp;');
}
