import type { AreaDrift, Change } from '../drift/types';

export type Level = 'COSMETIC' | 'STRUCTURAL';

/**
 * How `sync` settles a change without a model.
 * - `restore`: a snapshot knows this very text.
 * - `move`: either side of an unchanged file's rename.
 * - `remove`: a deleted file.
 * - `refingerprint`: a cosmetic edit, judged exactly.
 */
export type FreeFix = 'restore' | 'move' | 'remove' | 'refingerprint';

export interface AssessedChange extends Change {
  /** False if `git status` lists the file. */
  readonly committed: boolean;
  readonly level: Level;
  /** Why the change is structural, in words. */
  readonly details: readonly string[];
  /** The old text was not to be had, so only the store's signatures were compared. */
  readonly coarse: boolean;
  /** It is coarse, and the signatures show no difference. So the old text might give the other level. */
  readonly guessed: boolean;
  readonly freeFix: FreeFix | null;
}

export type Action = 'SKIP' | 'PARTIAL_UPDATE' | 'ARCHITECTURE_UPDATE' | 'FULL_UPDATE';

export interface Verdict {
  readonly action: Action;
  readonly reason: string;
}

/** An estimate of what a model has to read. */
export interface Cost {
  readonly files: number;
  readonly batches: number;
  readonly inputTokens: number;
}

export interface Update extends Verdict {
  /** The files that still need a model after a sync, and what that costs. */
  readonly filesToReanalyze: readonly string[];
  readonly cost: Cost;
  /** The verdict on what a sync leaves. Advice to the user follows this one. */
  readonly afterSync: Verdict;
}

/** An area's drift with its levels and verdict. */
export type AreaReport = AreaDrift<AssessedChange> & { readonly update: Update };
