import { groupBy } from '../system/collections';
import type { Change } from './types';

/** Beyond this many files with one text, the likest name is not worth the search. */
const MAX_CANDIDATES = 200;

/** Gives each added file that has a deleted one's text that file's path. A deleted file is claimed once. */
export function withRenames(changes: readonly Change[]): Change[] {
  const deleted = groupBy(changes, (change) => (change.kind === 'deleted' ? change.graphHash : undefined));
  const pairs = changes
    .filter((change) => change.kind === 'added')
    .flatMap((added) =>
      [...new Set(added.hashes)]
        .flatMap((hash) => deleted.get(hash)?.slice(0, MAX_CANDIDATES) ?? [])
        .map(({ path }) => ({ from: path, to: added.path, likeness: commonEnding(path, added.path) })),
    )
    .sort((a, b) => b.likeness - a.likeness);

  const origins = new Map<string, string>();
  const claimed = new Set<string>();
  for (const { from, to } of pairs) {
    if (origins.has(to) || claimed.has(from)) continue;
    origins.set(to, from);
    claimed.add(from);
  }
  return changes.map((change) => {
    const renamedFrom = origins.get(change.path);
    return renamedFrom ? { ...change, renamedFrom } : change;
  });
}

function commonEnding(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.at(-1 - length) === b.at(-1 - length)) length++;
  return length;
}
