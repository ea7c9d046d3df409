import type { Area } from '../../area/area';
import type { AreaDrift, Change } from '../../drift/types';
import type { AreaReport, AssessedChange } from '../../report/types';

/** What the editor knows of an area. Hashes come first, and levels follow. */
export interface AreaStatus {
  readonly label: string;
  readonly drift: AreaDrift;
  /** The levels known so far, by path. */
  readonly levels: ReadonlyMap<string, AssessedChange>;
  /** Set once every change has its level, and the advice is known. An area that is sound needs none. */
  readonly report: AreaReport | undefined;
}

/** A new hash result. Files that are as they were keep their levels, so that nothing flickers on a save. */
export function withDrift(label: string, drift: AreaDrift, old: AreaStatus | undefined): AreaStatus {
  const levels = new Map<string, AssessedChange>();
  for (const change of drift.changes) {
    const known = old?.levels.get(change.path);
    if (known && isSameChange(known, change)) levels.set(change.path, known);
  }
  const same = levels.size === drift.changes.length && levels.size === old?.levels.size;
  const kept = same && isSameState(drift, old.drift) ? old.report : undefined;
  return { label, drift, levels, report: kept && { ...kept, ...drift, changes: [...levels.values()] } };
}

export function withReport({ label }: AreaStatus, report: AreaReport): AreaStatus {
  const levels = new Map(report.changes.map((change) => [change.path, change]));
  return { label, drift: report, levels, report };
}

/** The result of a check that never came back. */
export function unknownDrift(area: Area, reason: string): AreaDrift {
  return {
    area,
    state: 'unknown',
    degraded: false,
    reason,
    isWiki: false,
    headCommit: null,
    graphCommit: null,
    analyzedAt: null,
    version: null,
    graphFolders: new Map(),
    changes: [],
    uncovered: [],
    outdated: [],
    unsummarised: 0,
    damage: null,
    obstacle: 'other',
    snoozed: false,
    markerDeleted: false,
  };
}

/** Whether the user has asked not to be reminded of an area's changes. */
export function isSilenced({ snoozed, markerDeleted }: AreaDrift): boolean {
  return snoozed || markerDeleted;
}

/** Whether "Refresh all" has something to do in an area. A first build is the user's own decision. */
export function isWaiting({ drift, report }: AreaStatus): boolean {
  if (drift.state === 'unbuilt') return report?.advice.step === 'sync';
  return drift.damage !== null || drift.obstacle !== null || (drift.state === 'stale' && !isSilenced(drift));
}

function isSameState(a: AreaDrift, b: AreaDrift): boolean {
  return a.version === b.version && a.state === b.state && a.reason === b.reason && !a.damage === !b.damage;
}

function isSameChange(a: Change, b: Change): boolean {
  return a.hashes[0] === b.hashes[0] && a.graphHash === b.graphHash && a.from === b.from;
}
