import { count, groupDigits } from '../../system/text';
import { isDamaged } from '../../worker/words';
import { type AreaStatus, isSilenced, isWaiting } from './area-status';

export type WarnOn = 'committedStructural' | 'committed' | 'any';

/** The whole workspace in a few words, for the status bar and the badge. */
export interface Summary {
  /** With codicons. */
  readonly text: string;
  readonly tone: 'quiet' | 'warning' | 'error';
  /** How many areas are stale or damaged, and not silenced. */
  readonly badge: number;
}

/** @param restricted Git cannot be asked, so no change is known to be committed. */
export function summarize(statuses: readonly AreaStatus[], warnOn: WarnOn, restricted: boolean): Summary {
  const having = (test: (status: AreaStatus) => boolean): AreaStatus[] => statuses.filter(test);
  const stale = having(({ drift }) => drift.state === 'stale' && !isSilenced(drift));
  const damaged = having(({ drift }) => isDamaged(drift));
  const unknown = having(({ drift }) => drift.state === 'unknown' && !isDamaged(drift));
  const partial = having(({ drift }) => drift.degraded && !isDamaged(drift)).length > 0 ? ' (partial)' : '';
  const badge = new Set([...stale, ...damaged]).size;

  const [first, ...others] = Object.entries({ stale, damaged, unknown }).filter(([, own]) => own.length > 0);
  if (first) {
    const text = [
      count(first[1].length, `${first[0]} graph`),
      ...others.map(([word, own]) => `${groupDigits(own.length)} ${word}`),
    ].join(', ');
    const warns = damaged.length > 0 || stale.some((status) => deservesWarning(status, warnOn, restricted));
    return unknown.length > 0
      ? { text: `$(question) ${text}${partial}`, tone: 'error', badge }
      : {
          text: `$(${warns ? 'warning' : 'history'}) ${text}${partial}`,
          tone: warns ? 'warning' : 'quiet',
          badge,
        };
  }
  const heirs = having((status) => status.drift.state === 'unbuilt' && isWaiting(status));
  const silenced = having(({ drift }) => drift.state === 'stale');
  const quiet = (text: string): Summary => ({ text, tone: 'quiet', badge });
  if (heirs.length > 0) return quiet(`$(repo-clone) ${count(heirs.length, 'graph')} to inherit`);
  if (silenced.length > 0) return quiet(`$(bell-slash) ${count(silenced.length, 'snoozed graph')}${partial}`);
  if (partial) return quiet(`$(color-mode) No graph drift found${partial}`);
  const fresh = having(({ drift }) => drift.state === 'fresh');
  if (fresh.length === 0) return quiet('$(circle-large-outline) No graph yet');
  return quiet(`$(check) ${fresh.length === 1 ? 'Graph' : 'Graphs'}`);
}

function deservesWarning({ levels }: AreaStatus, warnOn: WarnOn, restricted: boolean): boolean {
  if (warnOn === 'any') return true;
  return (
    !restricted &&
    [...levels.values()].some(
      ({ committed, level }) => committed && (warnOn === 'committed' || level === 'STRUCTURAL'),
    )
  );
}
