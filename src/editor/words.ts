import { describeVerdict } from '../report/wording';
import { printable } from '../system/text';
import { describeGaps } from '../drift/wording';
import { describeState, isDamaged } from '../worker/words';
import { type AreaStatus, isSilenced } from './state/area-status';

/** "2 new, 1 changed · re-analyse 3 files". */
export function describeStatus({ drift, report }: AreaStatus): string {
  const parts = [
    isSilenced(drift) && !isDamaged(drift) && 'snoozed',
    describeState(drift),
    drift.state === 'stale' && report && describeVerdict(report),
    // The files that are not in the graph have a row of their own.
    ...describeGaps({ ...drift, uncovered: [] }),
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Text for a quick pick, where `$(name)` would be an icon. */
export function withoutIcons(text: string): string {
  return printable(text).replaceAll('$(', '\\$(');
}

/** Text for a notification, where `[label](command:…)` would be a link. */
export function withoutLinks(text: string): string {
  return printable(text).replaceAll('](', ']\u200b(');
}
