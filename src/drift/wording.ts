import type { Damage } from '../graph/damage';
import { groupBy } from '../system/collections';
import { count, groupDigits, sentenceList } from '../system/text';
import type { AreaDrift, Change, ChangeKind } from './types';

const KIND_WORDS: Record<ChangeKind, string> = {
  added: 'new',
  modified: 'changed',
  moved: 'moved',
  deleted: 'removed',
};

/** "2 new, 27 changed, 1 removed" */
function describeCounts(changes: readonly Change[]): string {
  const kinds = groupBy(changes, ({ kind }): string => kind);
  return Object.entries(KIND_WORDS)
    .flatMap(([kind, word]) =>
      kinds.has(kind) ? [`${groupDigits(kinds.get(kind)?.length ?? 0)} ${word}`] : [],
    )
    .join(', ');
}

/** What is counted beside the state, and raises no warning: "2 files not in the graph", "1 summary outdated". */
export function describeGaps({ uncovered, outdated, unsummarised }: AreaDrift): string[] {
  return [
    ...(uncovered.length > 0 ? [`${count(uncovered.length, 'file')} not in the graph`] : []),
    ...(outdated.length > 0 ? [`${count(outdated.length, 'summary', 'summaries')} outdated`] : []),
    ...(unsummarised > 0 ? [`${count(unsummarised, 'summary', 'summaries')} missing`] : []),
  ];
}

/** An area's state in a few words, the same on every surface. */
export function describeDrift(drift: AreaDrift): string {
  switch (drift.state) {
    case 'stale':
      return describeCounts(drift.changes) + (drift.degraded ? ' (partial)' : '');
    case 'fresh':
      if (drift.degraded) return 'no drift found (partial)';
      return drift.damage ? 'damaged' : 'fresh';
    case 'unknown':
      return 'unknown';
    case 'unbuilt':
      return 'no graph yet';
  }
}

/** "the last refresh skipped 3 files and lost 12 edges" */
export function describeDamage({ skippedFiles, lostEdges, lostFiles }: Damage): string {
  const parts = [
    skippedFiles.length > 0 && `skipped ${count(skippedFiles.length, 'file')}`,
    lostEdges.length > 0 && `lost ${count(lostEdges.length, 'edge')}`,
    lostFiles.length > 0 && `dropped ${count(lostFiles.length, 'unchanged file')}`,
  ];
  return `the last refresh ${sentenceList(parts.filter((part) => part !== false))}`;
}

/** "It is now stale (1 new), and the last refresh skipped 1 file." */
export function describeOutcome(drift: AreaDrift): string {
  if (drift.state === 'unbuilt') return 'It has no graph now.';
  const state = drift.state === 'stale' ? `stale (${describeCounts(drift.changes)})` : drift.state;
  const damage = drift.damage && describeDamage(drift.damage);
  const sentence =
    damage && state === 'fresh'
      ? `It is now damaged: ${damage}.`
      : `It is now ${state}${damage ? `, and ${damage}` : ''}.`;
  return drift.reason ? `${sentence} ${drift.reason}` : sentence;
}

/** Whether the graph is known to be whole and up to date. */
export function isSound(drift: AreaDrift): boolean {
  return drift.state === 'fresh' && !drift.degraded && !drift.damage;
}
