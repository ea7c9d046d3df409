import { countsByKind, filesByKind } from '../drift/wording';
import type { JsonObject } from '../system/json';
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
  return {
    area: area.name,
    state,
    reason,
    degraded,
    headCommit,
    graphCommit,
    counts: countsByKind(changes),
    files: filesByKind(changes),
    uncovered,
    changes: changes.map(changeJson),
    update,
    damage,
    snoozed,
  };
}

export function changeJson({
  path,
  kind,
  committed,
  level,
  details,
  coarse,
  freeFix,
  renamedFrom,
}: AssessedChange): JsonObject {
  return { path, kind, committed, level, details, coarse, freeFix, renamedFrom };
}
