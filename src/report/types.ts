import type { AreaDrift, Change } from '../drift/types';
import type { StaleStep } from '../graph/domain';

type Level = 'COSMETIC' | 'STRUCTURAL';

/**
 * How `sync` settles a change without a model.
 * - `restore`: memory has an analysis of this text, or of one that differs only cosmetically.
 * - `move`: a moved file with no more than a cosmetic edit.
 * - `remove`: a deleted file.
 * - `refingerprint`: a cosmetic edit, judged exactly, or any edit of the area's ignore file.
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
  /** Of a file to restore: the hash of the text that memory knows. */
  readonly recalled?: string | undefined;
}

type Action = 'SKIP' | 'PARTIAL_UPDATE' | 'ARCHITECTURE_UPDATE' | 'FULL_UPDATE';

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
  /** The verdict on what a sync leaves. */
  readonly afterSync: Verdict;
}

/**
 * What to do next in an area.
 * - `repair`, `sync`, `sync-all`: those commands, which are free.
 * - `refresh`: a model reads the files that need one.
 * - `build`: there is no graph. `rebuild`: none can be read or brought back, and a free build replaces it.
 * - `plugin`: only the plugin can refresh this graph.
 * - `by-hand`: only the user can help, and `why` says how.
 */
export type Step =
  'none' | 'repair' | 'sync' | 'sync-all' | 'refresh' | 'build' | 'rebuild' | 'plugin' | 'by-hand';

/** The cheapest way towards a fresh graph. Every surface shows it, and none decides for itself. */
export interface Advice {
  readonly step: Step;
  /** One or two sentences. */
  readonly why: string;
  /** Null where only the run itself can tell. */
  readonly cost: Cost | null;
}

/** An area's drift with its levels, its verdict and the advice. */
export type AreaReport = AreaDrift<AssessedChange> & {
  readonly update: Update;
  readonly advice: Advice;
  /** Of the domain graph, which only the plugin can renew. They leave the state as it is. */
  readonly staleSteps: readonly StaleStep[];
};
