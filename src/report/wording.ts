import { DOMAIN_PROMPT } from '../area/plugin';
import { count, groupDigits, someOf } from '../system/text';
import type { AreaReport, AssessedChange, Cost } from './types';

/** What an area needs, in a few plain words. It counts only what a sync would leave. */
export function describeVerdict({ changes, update }: AreaReport): string {
  const files = count(update.filesToReanalyze.length, 'file');
  switch (update.afterSync.action) {
    case 'SKIP':
      return changes.every((change) => change.level === 'COSMETIC') ? 'cosmetic only' : 'no model needed';
    case 'PARTIAL_UPDATE':
      return `re-analyse ${files}`;
    case 'ARCHITECTURE_UPDATE':
    case 'FULL_UPDATE':
      return `re-analyse ${files}, layers and tour`;
  }
}

/** "4 files in 1 batch, about 5,200 input tokens (estimate)" */
export function describeCost({ files, batches, inputTokens }: Cost): string {
  if (files === 0) return 'no tokens';
  const size = `${count(files, 'file')} in ${count(batches, 'batch', 'batches')}`;
  return `${size}, about ${describeTokens(inputTokens)} input tokens (estimate)`;
}

/** Two significant digits: an estimate should not look exact. */
export function describeTokens(tokens: number): string {
  return groupDigits(Number(tokens.toPrecision(2)));
}

/** Two sentences on the domain graph's stale steps, and what renews them; none if it has none. */
export function describeStaleSteps({ area, state, staleSteps }: AreaReport): string[] {
  if (staleSteps.length === 0) return [];
  const steps = staleSteps.map(
    ({ name, path, why }) =>
      `${name.slice(0, 80)} (${path.slice(0, 200)} ${why === 'gone' ? 'is gone' : 'has changed'})`,
  );
  const tell = state === 'stale' ? 'Once the graph is fresh, tell' : 'Tell';
  return [
    `${count(steps.length, 'step')} of the domain graph may be outdated: ${someOf(steps)}.`,
    `${tell} your agent${area.name === '.' ? '' : `, started in ${area.name}`}: ${DOMAIN_PROMPT}`,
  ];
}

/** A change's details, or for a cosmetic one that it is. */
export function describeChange({ details, coarse, guessed, freeFix }: AssessedChange): string[] {
  return [
    ...(details.length > 0 ? details : [guessed ? 'perhaps cosmetic' : 'cosmetic']),
    ...(coarse ? ['judged coarsely: the old text is not in git'] : []),
    ...(freeFix === 'restore' ? ['analysed before'] : []),
  ];
}

/** The changes as a person reads them: structural ones first. */
export function changesToShow(changes: readonly AssessedChange[]): AssessedChange[] {
  const rank = (change: AssessedChange): number => Number(change.level === 'COSMETIC');
  return changes.toSorted((a, b) => rank(a) - rank(b));
}
