import fs from 'node:fs';
import path from 'node:path';
import { gitPath, META_FILE } from '../area/area';
import { readOptionalObject } from '../area/data-files';
import { findPlugin } from '../area/plugin';
import { blobsAt } from '../drift/git-view';
import type { AreaDrift, Change } from '../drift/types';
import { estimateCost } from '../report/cost';
import type { AreaReport, Cost } from '../report/types';
import { Git } from '../system/git/git';
import { asCommitId, uncommittedFiles } from '../system/git/queries';
import { parseObject, textOf } from '../system/json';
import { pathKey } from '../system/paths';

export interface Miss {
  readonly path: string;
  /** "uncommitted" */
  readonly why: string;
}

/** The last version whose incremental run is known to find no file in an area below the root. */
const LAST_ROOT_ONLY_VERSION = '2.9.4';

/** The drifted files that the plugin's incremental run will not look at. It takes its work from `git diff`. */
export async function filesThePluginMisses(
  { area, changes, headCommit }: AreaDrift,
  deadline?: number,
): Promise<Miss[]> {
  const all = (why: string): Miss[] => changes.map((change) => ({ path: change.path, why }));
  if (changes.length === 0) return [];
  if (!area.repository || !headCommit) return all('there is no commit to compare with');
  if (area.gitFolder !== '' && !pluginHandlesSubfolders()) {
    return all(`the plugin, up to ${LAST_ROOT_ONLY_VERSION}, finds no changes in an area below the root`);
  }
  const from = asCommitId(readOptionalObject(area, META_FILE).gitCommitHash);
  if (!from) return all('meta.json names no commit');

  const git = new Git(area.repository.top, deadline);
  try {
    const [then, now, uncommitted] = await Promise.all([
      blobsAt(git, area, from),
      blobsAt(git, area, headCommit),
      uncommittedFiles(
        git,
        changes.map((change) => gitPath(area, change.path)),
        [area.gitFolder],
      ),
    ]);
    const whyMissed = ({ path: file, kind }: Change): string | undefined => {
      if (kind === 'added') return 'new';
      if (uncommitted.has(gitPath(area, file))) return 'uncommitted';
      return then.get(pathKey(file)) === now.get(pathKey(file))
        ? "outside the plugin's commit range"
        : undefined;
    };
    return changes.flatMap((change) => {
      const why = whyMissed(change);
      return why ? [{ path: change.path, why }] : [];
    });
  } catch {
    return all("git cannot compare with the graph's commit");
  }
}

/** The plugin pays for cosmetic edits too, and for files that a sync would settle. */
export function estimatePluginRun({ area, changes, update }: AreaReport, misses: readonly Miss[]): Cost {
  const missed = new Set(misses.map((miss) => miss.path));
  const files = changes.filter((change) => change.kind !== 'deleted' && !missed.has(change.path));
  const cost = estimateCost(
    area,
    files.map((change) => change.path),
  );
  return cost.files > update.cost.files ? cost : update.cost;
}

function pluginHandlesSubfolders(): boolean {
  const plugin = findPlugin();
  const manifest =
    plugin &&
    ['.claude-plugin/plugin.json', 'package.json'].map((name) => path.join(plugin, name)).find(fs.existsSync);
  const version = manifest ? textOf(parseObject(fs.readFileSync(manifest, 'utf8'))?.version) : '';
  return version.localeCompare(LAST_ROOT_ONLY_VERSION, 'en', { numeric: true }) > 0;
}
