import type { Damage } from '../graph/damage';
import { count } from '../system/text';
import type { Provenance } from './draft';
import type { FreeFixes, SyncResult } from './sync';

/** "12 edges restored, 3 files were skipped and are stale again" */
export function describeRepair({ lostEdges, lostFiles, skippedFiles }: Damage): string {
  const skipped = skippedFiles.length === 1 ? 'was skipped and is' : 'were skipped and are';
  return [
    ...(lostEdges.length > 0 ? [`${count(lostEdges.length, 'edge')} restored`] : []),
    ...(lostFiles.length > 0 ? [`${count(lostFiles.length, 'dropped file')} restored`] : []),
    ...(skippedFiles.length > 0 ? [`${count(skippedFiles.length, 'file')} ${skipped} stale again`] : []),
  ].join(', ');
}

const PROVENANCES: Partial<Record<Provenance, string>> = {
  inherited: 'an inherited graph',
  merged: 'both sides of the conflict',
  restored: 'the last good data files',
};

/** "2 cosmetic edits, 1 deleted file"; empty if there was nothing to do. */
export function describeFreeFixes({
  provenance,
  repaired,
  refingerprinted,
  removed,
  ignored,
  moved,
  restored,
}: FreeFixes): string {
  return [
    PROVENANCES[provenance],
    refingerprinted.length > 0 && count(refingerprinted.length, 'cosmetic edit'),
    removed.length > 0 && count(removed.length, 'deleted file'),
    ignored.length > 0 && `${count(ignored.length, 'ignored file')} removed`,
    moved.length > 0 && count(moved.length, 'moved file'),
    restored.length > 0 && `${count(restored.length, 'file')} restored from memory`,
    repaired && describeRepair(repaired),
  ]
    .filter(Boolean)
    .join(', ');
}

/** All that a sync did; empty if that was nothing. */
export function describeSync(result: SyncResult): string {
  const accepted = result.accepted.length > 0 && `${count(result.accepted.length, 'file')} as facts`;
  return (
    [describeFreeFixes(result), accepted].filter(Boolean).join(', ') || (result.isSaved ? 'the facts' : '')
  );
}
