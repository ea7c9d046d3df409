import { describeDamage, describeDrift, isSound } from '../../drift/wording';
import type { AreaReport, AssessedChange } from '../../report/types';
import { changesToShow, describeChange, describeCost, describeVerdict } from '../../report/wording';
import { areaArgument, commandLine } from '../../system/invocation';
import { count, printable } from '../../system/text';
import { nextCommand } from '../next-step';
import { paint, type Tone } from './output';

const MAX_FILES = 8;
const MAX_PATH_COLUMN = 56;
const LETTERS = { added: 'A', modified: 'M', deleted: 'D' } as const;

/** The lines of `check`: one for a fresh area, a short block for any other. */
export function reportLines(reports: readonly AreaReport[]): string[] {
  const width = Math.max(...reports.map((report) => printable(report.area.name).length));
  return reports.flatMap((report, index) => {
    const body = [...problemLines(report), ...changeLines(report), ...adviceLines(report)];
    const gap = body.length > 0 && index < reports.length - 1 ? [''] : [];
    return [headline(report, width), ...body, ...gap];
  });
}

export function headline(report: AreaReport, width = 0): string {
  const name = paint('bold', printable(report.area.name).padEnd(width));
  const state = report.state === 'stale' ? `stale: ${describeDrift(report)}` : describeDrift(report);
  const notes = [
    ...(report.snoozed ? ['snoozed'] : []),
    ...(report.uncovered.length > 0 ? [`${count(report.uncovered.length, 'file')} not in the graph`] : []),
  ];
  return `${name}  ${paint(toneOf(report), state)}${notes.length > 0 ? paint('dim', `  (${notes.join(', ')})`) : ''}`;
}

export function problemLines({ state, reason, damage }: AreaReport): string[] {
  return [
    ...(reason ? [labelled(state === 'unknown' ? 'Reason' : 'Partial', printable(reason))] : []),
    ...(damage ? [labelled('Damage', describeDamage(damage))] : []),
  ];
}

export function adviceLines(report: AreaReport): string[] {
  const next = nextCommand(report);
  const { afterSync, cost } = report.update;
  const costs = afterSync.action === 'FULL_UPDATE' ? 'the changed files alone are ' : '';
  const verdict = [
    labelled('Verdict', `${describeVerdict(report)} (${printable(afterSync.reason)})`),
    labelled('Cost', costs + describeCost(cost)),
  ];
  return [
    ...(report.state === 'stale' ? verdict : []),
    ...(next ? [labelled('Next', paint('cyan', next))] : []),
  ];
}

export function letterOf(change: AssessedChange): string {
  return change.renamedFrom ? 'R' : LETTERS[change.kind];
}

function changeLines({ area, changes }: AreaReport): string[] {
  const all = changesToShow(changes);
  const shown = all.slice(0, all.length > MAX_FILES + 1 ? MAX_FILES : undefined);
  const width = Math.min(MAX_PATH_COLUMN, Math.max(...shown.map((change) => printable(change.path).length)));
  const lines = shown.map((change) => {
    const [first = '', ...others] = describeChange(change);
    const notes = [
      ...(others.length > 0 ? [`+${others.length} more`] : []),
      ...(change.committed ? [] : ['uncommitted']),
    ];
    const line = `  ${letterOf(change)} ${printable(change.path).padEnd(width)}  ${printable(first)}`;
    const suffix = notes.length > 0 ? paint('dim', ` (${notes.join(', ')})`) : '';
    return (change.level === 'COSMETIC' ? paint('dim', line) : line) + suffix;
  });
  const hidden = all.length - shown.length;
  const more = `  … and ${hidden} more: ${commandLine('explain', areaArgument(area))}`;
  return hidden > 0 ? [...lines, paint('dim', more)] : lines;
}

export function labelled(label: string, text: string): string {
  return `  ${`${label}:`.padEnd(9)}${text}`;
}

function toneOf(report: AreaReport): Tone {
  if (isSound(report)) return 'green';
  if (report.state === 'unbuilt') return 'dim';
  return report.state === 'unknown' ? 'red' : 'yellow';
}
