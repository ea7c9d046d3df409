import { countsByKind, filesByKind, splitMoves } from '../drift/moves';
import type { JsonObject } from '../system/json';
import { spellNextStep } from './advice';
import type { AreaReport, AssessedChange } from './types';

// Scripts depend on these shapes. Keys may be added; none may be renamed or removed.

export function reportJson(root: string, reports: readonly AreaReport[]): JsonObject {
  return { schema: 1, root, areas: reports.map(areaJson) };
}

export function areaJson(report: AreaReport): JsonObject {
  const {
    area,
    state,
    reason,
    degraded,
    headCommit,
    graphCommit,
    changes,
    uncovered,
    update,
    damage,
    snoozed,
  } = report;
  // A script may show no more than the reason.
  const next = report.obstacle && spellNextStep(report);
  return {
    area: area.name,
    state,
    reason: reason && next ? `${reason} Next: ${next}` : reason,
    degraded,
    headCommit,
    graphCommit,
    counts: countsByKind(changes),
    files: filesByKind(changes),
    uncovered,
    outdated: report.outdated,
    unsummarised: report.unsummarised,
    staleSteps: report.staleSteps,
    changes: splitMoves(changes).map(changeJson),
    update,
    advice: report.advice,
    damage,
    snoozed,
  };
}

/** @param change Of a move, one half; see `splitMoves`. */
export function changeJson(change: AssessedChange & { movedTo?: string }): JsonObject {
  const { path, kind, committed, level, details, coarse, freeFix, from, movedTo } = change;
  if (!movedTo) return { path, kind, committed, level, details, coarse, freeFix, renamedFrom: from };
  return {
    path,
    kind,
    committed,
    level,
    details: [`moved to ${movedTo}`],
    coarse: false,
    freeFix: freeFix === 'move' ? 'move' : 'remove',
  };
}
