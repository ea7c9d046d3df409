import { splitMoves } from '../drift/moves';
import type { AreaDrift } from '../drift/types';
import { groupBy } from '../system/collections';
import { topFolderOf } from '../system/paths';
import { count, groupDigits, someOf } from '../system/text';
import { estimateCost, withOverview } from './cost';
import type { AssessedChange, Update, Verdict } from './types';

const FULL_ABOVE = 30;
const ARCHITECTURE_ABOVE = 10;

export function estimateUpdate(drift: AreaDrift<AssessedChange>): Update {
  // A text that the graph or memory already knows, is no new structure.
  const structural = drift.changes.filter(
    (change) => change.level === 'STRUCTURAL' && change.freeFix !== 'move' && change.freeFix !== 'restore',
  );
  const left = structural.filter((change) => !change.freeFix);
  const filesToReanalyze = left.map((change) => change.path);
  const afterSync = verdictOn(drift, left);
  const cost = estimateCost(drift.area, filesToReanalyze);
  const added = left.filter((change) => change.kind === 'added').length;
  return {
    ...verdictOn(drift, structural),
    filesToReanalyze,
    cost: needsOverview(afterSync) ? withOverview(cost, filesInGraph(drift) + added) : cost,
    afterSync,
  };
}

/** Whether the layers and the tour are to be written anew. */
export function needsOverview({ action }: Verdict): boolean {
  return action === 'ARCHITECTURE_UPDATE' || action === 'FULL_UPDATE';
}

function filesInGraph({ graphFolders }: AreaDrift<AssessedChange>): number {
  return [...graphFolders.values()].reduce((sum, files) => sum + files, 0);
}

function verdictOn(drift: AreaDrift<AssessedChange>, structural: readonly AssessedChange[]): Verdict {
  const total = structural.length;
  if (total === 0) return { action: 'SKIP', reason: reasonToSkip(drift) };
  const changed = `${count(total, 'file')} changed structurally`;
  const graphFiles = filesInGraph(drift);
  if (total > FULL_ABOVE) return { action: 'FULL_UPDATE', reason: `${changed}, more than ${FULL_ABOVE}` };
  if (total > graphFiles / 2) {
    return {
      action: 'FULL_UPDATE',
      reason: `${changed}, more than half of the graph's ${groupDigits(graphFiles)}`,
    };
  }
  const folders = folderChanges(drift, structural);
  if (folders) return { action: 'ARCHITECTURE_UPDATE', reason: `${changed}, and ${folders}` };
  if (total > ARCHITECTURE_ABOVE) {
    return { action: 'ARCHITECTURE_UPDATE', reason: `${changed}, more than ${ARCHITECTURE_ABOVE}` };
  }
  return { action: 'PARTIAL_UPDATE', reason: changed };
}

function reasonToSkip({ state, changes }: AreaDrift<AssessedChange>): string {
  if (state === 'unknown') return 'the area could not be checked';
  if (state === 'unbuilt') return 'the area has no graph yet';
  if (changes.length === 0) return 'nothing changed';
  return changes.every((change) => change.level === 'COSMETIC')
    ? `${count(changes.length, 'file')} changed cosmetically`
    : 'no change needs a model';
}

/** The top-level folders that these changes make appear or disappear, in words. */
function folderChanges(drift: AreaDrift<AssessedChange>, structural: readonly AssessedChange[]): string {
  const counted = new Set(structural.flatMap(({ path, from = path }) => [path, from]));
  const appeared: string[] = [];
  const disappeared: string[] = [];
  for (const [folder, changes] of groupBy(
    splitMoves(drift.changes),
    (change) => topFolderOf(change.path) || undefined,
  )) {
    const before = drift.graphFolders.get(folder) ?? 0;
    const allDeleted = changes.length >= before && changes.every((change) => change.kind === 'deleted');
    if (before === 0 && changes.every((change) => counted.has(change.path))) appeared.push(`${folder}/`);
    else if (allDeleted && changes.some((change) => counted.has(change.path))) disappeared.push(`${folder}/`);
  }
  return [
    ...(appeared.length > 0 ? [`${someOf(appeared)} appeared`] : []),
    ...(disappeared.length > 0 ? [`${someOf(disappeared)} disappeared`] : []),
  ].join(' and ');
}
