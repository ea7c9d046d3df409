import type { Area } from '../area/area';
import { readGraph } from '../area/data-files';
import { pluginPrompt } from '../area/plugin';
import type { AreaReport } from '../report/types';
import { areaArgument, commandLine, pathArgument } from '../system/invocation';

/** The command that takes an area closest to fresh, at the least cost. */
export function nextCommand({
  area,
  isWiki,
  state,
  degraded,
  damage,
  changes,
  update,
}: AreaReport): string | undefined {
  const name = areaArgument(area);
  if (isWiki) return state === 'stale' ? pluginPrompt(area.name, { wiki: true }) : undefined;
  if (damage) return commandLine('repair', name);
  if (state === 'unbuilt') return commandLine('build', name);
  // Neither a sync nor a refresh takes a graph that cannot be read. The area's reason names the cure.
  if (state !== 'stale' || (degraded && isGraphUnreadable(area))) return undefined;
  if (update.afterSync.action === 'FULL_UPDATE')
    return commandLine('refresh', name, '--with', 'agent', '--full');
  if (update.afterSync.action !== 'SKIP') return commandLine('refresh', name, '--with', 'agent');
  // What a sync leaves here was judged cosmetic, but only coarsely.
  const coarse = changes.filter((change) => !change.freeFix).map((change) => pathArgument(change.path));
  return commandLine('sync', name, ...(coarse.length > 0 ? ['--accept', ...coarse] : []));
}

function isGraphUnreadable(area: Area): boolean {
  try {
    readGraph(area);
    return false;
  } catch {
    return true;
  }
}
