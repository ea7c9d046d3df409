import type { AssessedChange } from '../report/types';

/** Whether an automatic sync takes a change. Apart from the sync, which the editor's thread must not load. */
export function isCommittedCosmetic({ committed, freeFix }: AssessedChange): boolean {
  return committed && freeFix === 'refingerprint';
}
