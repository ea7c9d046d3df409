import type { Area } from '../area/area';
import type { Fault } from '../area/data-files';
import type { Damage } from '../graph/damage';

export type ChangeKind = 'added' | 'modified' | 'deleted' | 'moved';

export interface Change {
  /** From the area. */
  readonly path: string;
  readonly kind: ChangeKind;
  /** The file's hash now, then with LF and with CRLF line ends. None if it is deleted, or new and huge. */
  readonly hashes: readonly string[];
  /** The hash of the text that the graph describes; null if there is none, or it is not known. */
  readonly graphHash: string | null;
  /** Of a moved file: its path in the graph. It may have been edited too. */
  readonly from?: string | undefined;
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
  /** The ids of the nodes whose code has changed since their summaries were written. */
  readonly outdated: readonly string[];
  /** How many nodes no model has described. */
  readonly unsummarised: number;
  readonly damage: Damage | null;
  /** What keeps the graph from being updated. Of `other`, the reason tells what the user has to do. */
  readonly obstacle: Fault | 'other' | null;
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
