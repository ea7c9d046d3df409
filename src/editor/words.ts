import { describeVerdict } from '../report/wording';
import { printable } from '../system/text';
import { describeState } from '../worker/words';
import { type AreaStatus, isSilenced } from './state/area-status';

/** "2 new, 1 changed · re-analyse 3 files" */
export function describeStatus({ drift, report }: AreaStatus): string {
  return [
    ...(isSilenced(drift) ? ['snoozed'] : []),
    describeState(drift),
    ...(drift.state === 'stale' && report ? [describeVerdict(report)] : []),
  ].join(' · ');
}

/** Text for a quick pick, where `$(name)` would be an icon. */
export function withoutIcons(text: string): string {
  return printable(text).replaceAll('$(', '\\$(');
}

/** Text for a notification, where `[label](command:…)` would be a link. */
export function withoutLinks(text: string): string {
  return printable(text).replaceAll('](', ']\u200b(');
}
