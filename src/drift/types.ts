import type { Area } from '../area/area';
import type { Damage } from '../graph/damage';

export type ChangeKind = 'added' | 'modified' | 'deleted';

export interface Change {
  /** From the area. */
  readonly path: string;
  readonly kind: ChangeKind;
  /** The file's hash now, then with LF and with CRLF line ends. None if it is deleted, or new and huge. */
  readonly hashes: readonly string[];
  /** The hash of the text that the graph describes; null if there is none, or it is not known. */
  readonly graphHash: string | null;
  /** On an added file: the deleted file that had the same text. */
  readonly renamedFrom?: string;
}

export interface Findings<C extends Change> {
  readonly area: Area;
  /** The graph is a wiki's, which only the plugin can refresh. */
  readonly isWiki: boolean;
  readonly headCommit: string | null;
  readonly graphCommit: string | null;
  /** When the graph was last analysed, as an ISO time. */
  readonly analyzedAt: string | null;
  /** Identifies the graph and the store that were checked. */
  readonly version: string | null;
  /** How many files the graph covers in each top-level folder; '' stands for the area's own. */
  readonly graphFolders: ReadonlyMap<string, number>;
  /** Sorted by path. */
  readonly changes: readonly C[];
  /** Files in scope that the graph's build left out. They are no drift. */
  readonly uncovered: readonly string[];
  readonly damage: Damage | null;
  /** The user has snoozed all of these changes. */
  readonly snoozed: boolean;
  /** The user deleted the marker, and the check respected that. */
  readonly markerDeleted: boolean;
}

export type AreaState =
  | { readonly state: 'fresh' | 'stale' | 'unbuilt'; readonly degraded: false; readonly reason: null }
  | { readonly state: 'fresh' | 'stale'; readonly degraded: true; readonly reason: string }
  | { readonly state: 'unknown'; readonly degraded: false; readonly reason: string };

/** The result of comparing an area with its fingerprints, by hash. Immutable, and fit to cross to a worker. */
export type AreaDrift<C extends Change = Change> = Findings<C> & AreaState;
