import { dataPath, gitPath, GRAPH_FILE } from '../area/area';
import { createPupil } from '../drift/inspect';
import type { AreaDrift, Change } from '../drift/types';
import { learnHistory } from '../memory/learn';
import type { Memory } from '../memory/memory';
import { openMemory, saveMemory, stampMemory } from '../memory/packs';
import { type Cache, NO_CACHE } from '../system/cache';
import { Git } from '../system/git/git';
import { isTracked } from '../system/git/queries';
import type { JudgeOptions } from './levels';

export interface RecallOptions extends JudgeOptions {
  /** Memory as a command holds it, with what it has just learned. */
  readonly memory?: Memory | undefined;
}

/** The changed files that memory can describe, each with the hash of the text that it knows. */
export async function recallChanges(
  drift: AreaDrift,
  changes: readonly Change[],
  cache: Cache,
  options: RecallOptions,
): Promise<Map<string, string>> {
  const { area } = drift;
  if (changes.length === 0 || drift.isWiki) return new Map();
  if (options.memory) return search(drift, changes, options.memory, options);
  const slot = cache.slot<Map<string, string>>('recalled');
  const makeKey = (): string =>
    JSON.stringify([
      stampMemory(area),
      drift.headCommit,
      changes.map(({ path, hashes }) => [path, hashes[0]]),
    ]);
  const known = slot.read(makeKey()) ?? (options.deadline ? slot.read(`hurried ${makeKey()}`) : undefined);
  if (known) return known;

  const memory = openMemory(area);
  const found = await search(drift, changes, memory, options);
  if (cache !== NO_CACHE && area.repository) saveMemory(area, memory);
  slot.write(options.deadline ? `hurried ${makeKey()}` : makeKey(), found);
  return found;
}

async function search(
  drift: AreaDrift,
  changes: readonly Change[],
  memory: Memory,
  options: JudgeOptions,
): Promise<Map<string, string>> {
  const { area } = drift;
  const { restricted, deadline } = options;
  const found = new Map<string, string>();
  const listUnknown = (): Change[] =>
    changes.filter(({ path, hashes }) => {
      if (!found.has(path) && memory.knowsText(path, hashes)) found.set(path, hashes[0] ?? '');
      return !found.has(path);
    });
  // Where a merge took one side of a committed graph, the other side's analyses are in git's history.
  if (listUnknown().length > 0 && area.repository && !restricted) {
    const git = new Git(area.repository.top, deadline);
    const tracked = await isTracked(git, gitPath(area, dataPath(area, GRAPH_FILE))).catch(() => false);
    if (tracked) await learnHistory(createPupil(area, memory, deadline), deadline).catch(() => undefined);
  }
  const unknown = listUnknown().filter(({ path, graphHash }) =>
    memory.recallFile(path).some(({ hash }) => hash !== graphHash),
  );
  if (WITH_PARSER && unknown.length > 0)
    for (const [path, hash] of await (
      await import('./judge')
    ).readCosmeticMatches(drift, unknown, memory, options))
      found.set(path, hash);
  return found;
}
