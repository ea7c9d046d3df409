import * as vscode from 'vscode';
import { describeDamage } from '../drift/wording';
import { count, escapeMarkdown } from '../system/text';
import { iconOf } from './area-look';
import { Owner } from './owner';
import type { Runs } from './runs/runs';
import { isRestricted, onDidChangeSettings, readSettings } from './settings';
import { type AreaStatus, isWaiting } from './state/area-status';
import type { Board } from './state/board';
import { summarize } from './state/summary';
import { commandUri, hasNextStep, nameStep } from '../worker/words';
import { describeStatus } from './words';

const MAX_TOOLTIP_AREAS = 12;
const LINKED_COMMANDS = ['showAreas', 'check', 'refreshAll', 'update', 'stop'];

export class StatusBar extends Owner {
  readonly item = this.own(vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left));

  constructor(
    private readonly board: Board,
    private readonly runs: Runs,
  ) {
    super();
    this.item.name = 'Graph Drift';
    this.item.command = 'uaDrift.showAreas';
    for (const part of [board, runs]) this.own(part.onDidChange(() => this.update()));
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
    item.tooltip = tooltipOf(statuses, this.runs, statuses.some(isWaiting) && !isRestricted());
    item.accessibilityInformation = {
      label: `Graph Drift: ${text.replace('$(check)', 'fresh').replace(/\$\(.*?\) /, '')}`,
    };
    item.show();
  }
}

function tooltipOf(statuses: readonly AreaStatus[], runs: Runs, canRefresh: boolean): vscode.MarkdownString {
  const hidden = statuses.length - MAX_TOOLTIP_AREAS;
  const paragraphs = [
    ...statuses
      .slice(0, MAX_TOOLTIP_AREAS)
      .map((status) => paragraphOf(status, runs.get(status.drift.area) !== undefined)),
    ...(hidden > 0 ? [`[${count(hidden, 'more area')}](command:uaDrift.showAreas)`] : []),
    '---',
    `${canRefresh ? '[Refresh all](command:uaDrift.refreshAll) · ' : ''}[Check now](command:uaDrift.check)`,
  ];
  const tooltip = new vscode.MarkdownString(paragraphs.join('\n\n'), true);
  tooltip.isTrusted = {
    enabledCommands: LINKED_COMMANDS.map((name) => `uaDrift.${name}`),
  };
  return tooltip;
}

function paragraphOf(status: AreaStatus, running: boolean): string {
  const { drift, label, report } = status;
  const link = (title: string, command: string): string | false =>
    !isRestricted() && `[${title}](${commandUri(command, { dir: drift.area.dir })})`;
  const next = report && hasNextStep(report) && link(nameStep(report), 'update');
  const lines = [
    `$(${iconOf(status).id}) **${escapeMarkdown(label)}**: ${describeStatus(status)}`,
    drift.reason && escapeMarkdown(drift.reason),
    drift.damage && `Needs repair: ${describeDamage(drift.damage)}.`,
    running ? link('Stop the run', 'stop') : next,
  ];
  return lines.filter(Boolean).join('  \n&emsp;&ensp;');
}
