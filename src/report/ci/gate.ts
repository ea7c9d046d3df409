import { areaTitle, rootPath } from '../../area/area';
import { describeDamage } from '../../drift/wording';
import { readFetchCommand } from '../../system/git/fetching';
import { Git } from '../../system/git/git';
import { count, someOf } from '../../system/text';
import type { AreaReport } from '../types';
import { changesToShow, describeChange } from '../wording';

export type FailOn = 'stale' | 'structural';

const MAX_FILES = 20;

/** Why a gate fails, in one line each. A level that is only guessed fails nothing. */
export function findFailures(reports: readonly AreaReport[], failOn: FailOn): string[] {
  const damages = reports.flatMap(({ area, damage }) =>
    damage ? [`${areaTitle(area)} needs repair: ${describeDamage(damage)}.`] : [],
  );
  const files = reports.flatMap(({ area, changes }) =>
    changesToShow(changes)
      .filter(({ level, guessed }) => failOn === 'stale' || (level === 'STRUCTURAL' && !guessed))
      .map(
        (change) => `The graph is behind ${rootPath(area, change.path)}: ${someOf(describeChange(change))}`,
      ),
  );
  const more = files.length > MAX_FILES ? [`And ${count(files.length - MAX_FILES, 'more file')}.`] : [];
  return [...damages, ...files.slice(0, MAX_FILES), ...more];
}

/** Why a gate that found no failure cannot rule one out, and what to do about it. */
export async function readDoubts(reports: readonly AreaReport[]): Promise<string[]> {
  const doubts: string[] = [];
  for (const { area, reason, changes } of reports) {
    if (reason !== null) doubts.push(`${areaTitle(area)} could not be checked in full. ${reason}`);
    const files = changes.flatMap(({ path, guessed }) => (guessed ? [rootPath(area, path)] : []));
    if (files.length === 0) continue;
    const fetch = area.repository && (await readFetchCommand(new Git(area.repository.top)));
    const remedy = fetch
      ? `This clone lacks the text that the graph describes. Fetch it: \`${fetch}\``
      : 'Git does not hold the text that the graph describes. Fetch the branch that the graph was built on, or refresh the graph.';
    doubts.push(`Cannot tell whether the change to ${someOf(files)} is structural. ${remedy}`);
  }
  return doubts;
}
