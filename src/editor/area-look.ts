import * as vscode from 'vscode';
import { describeDamage } from '../drift/wording';
import { escapeMarkdown } from '../system/text';
import { type AreaStatus, isSilenced } from './state/area-status';
import {
  capitalized,
  describeOrigin,
  describePrice,
  describeStep,
  hasNextStep,
  isDamaged,
  nameStep,
} from '../worker/words';
import { describeStatus } from './words';

/** Each state has its own shape, so that colour is never the only difference. */
export function iconOf({ drift, levels }: AreaStatus): vscode.ThemeIcon {
  const icon = (id: string, color: string): vscode.ThemeIcon =>
    new vscode.ThemeIcon(id, new vscode.ThemeColor(color));
  if (isDamaged(drift)) return icon('debug-disconnect', 'problemsErrorIcon.foreground');
  if (drift.state === 'unknown') return icon('question', 'problemsErrorIcon.foreground');
  if (drift.state === 'unbuilt') return icon('circle-large-outline', 'disabledForeground');
  if (isSilenced(drift)) return icon('bell-slash', 'disabledForeground');
  if (drift.degraded) {
    return icon(
      'color-mode',
      drift.state === 'stale' ? 'problemsWarningIcon.foreground' : 'problemsInfoIcon.foreground',
    );
  }
  if (drift.state === 'fresh') return icon('pass', 'testing.iconPassed');
  return [...levels.values()].every((change) => change.level === 'COSMETIC')
    ? icon('history', 'problemsInfoIcon.foreground')
    : icon('warning', 'problemsWarningIcon.foreground');
}

export function tooltipOf(status: AreaStatus): vscode.MarkdownString {
  const { drift, report, label } = status;
  const lines = [
    drift.reason,
    drift.damage && `${capitalized(describeDamage(drift.damage))}.`,
    drift.markerDeleted &&
      'Its marker was deleted, which snoozes it until the next git operation or "Check now".',
    report &&
      hasNextStep(report) &&
      `${[nameStep(report), describePrice(report.advice)].filter(Boolean).join(', ')}. ${describeStep(report)}`,
    describeOrigin(drift),
  ].filter((line) => typeof line === 'string');
  const head = `**${escapeMarkdown(label)}**: ${describeStatus(status)}`;
  return new vscode.MarkdownString([head, ...lines.map(escapeMarkdown)].join('\n\n'));
}
