import { describeDamage, describeDrift, describeGaps, isSound } from '../../drift/wording';
import { spellNextStep } from '../../report/advice';
import type { AreaReport, AssessedChange } from '../../report/types';
import {
  changesToShow,
  describeChange,
  describeCost,
  describeStaleSteps,
  describeVerdict,
} from '../../report/wording';
import { areaArgument, commandLine } from '../../system/programs/invocation';
import { printable } from '../../system/text';
import { paint, type Tone } from './output';

const MAX_FILES = 8;
const MAX_PATH_COLUMN = 56;
const LETTERS = { added: 'A', modified: 'M', moved: 'R', deleted: 'D' } as const;

/** The lines of `check`: one for a fresh area, a short block for any other. */
export function reportLines(reports: readonly AreaReport[]): string[] {
  const width = Math.max(...reports.map((report) => printable(report.area.name).length));
  return reports.flatMap((report, index) => {
    const body = [
      ...problemLines(report),
      ...changeLines(report),
      ...adviceLines(report),
      ...domainLines(report),
    ];
    const gap = body.length > 0 && index < reports.length - 1 ? [''] : [];
    return [headline(report, width), ...body, ...gap];
  });
}

export function headline(report: AreaReport, width = 0): string {
  const name = paint('bold', printable(report.area.name).padEnd(width));
  const state = report.state === 'stale' ? `stale: ${describeDrift(report)}` : describeDrift(report);
  const notes = [...(report.snoozed ? ['snoozed'] : []), ...describeGaps(report)];
  return `${name}  ${paint(toneOf(report), state)}${notes.length > 0 ? paint('dim', `  (${notes.join(', ')})`) : ''}`;
}

export function problemLines({ state, reason, damage }: AreaReport): string[] {
  return [
    ...(reason ? [labelled(state === 'unknown' ? 'Reason' : 'Partial', printable(reason))] : []),
    ...(damage ? [labelled('Damage', describeDamage(damage))] : []),
  ];
}

export function adviceLines(report: AreaReport): string[] {
  const { area, state, update, advice } = report;
  const next = spellNextStep(report);
  const verdict = [verdictLine(report), labelled('Cost', describeCost(update.cost))];
  const facts = `${commandLine('sync', areaArgument(area), '--all')}  (free: facts now, summaries later)`;
  return [
    ...(state === 'stale' && !report.isWiki ? verdict : []),
    ...(next ? [labelled('Next', paint('cyan', next))] : []),
    ...(advice.step === 'refresh' ? [labelled('Or', facts)] : []),
  ];
}

function domainLines(report: AreaReport): string[] {
  return describeStaleSteps(report).map((line, at) =>
    labelled(at === 0 ? 'Domain' : 'Renew', printable(line)),
  );
}

export function letterOf(change: AssessedChange): string {
  return LETTERS[change.kind];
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

export function verdictLine(report: AreaReport): string {
  return labelled('Verdict', `${describeVerdict(report)} (${printable(report.update.afterSync.reason)})`);
}
