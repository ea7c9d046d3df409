import type { AreaDrift, Change } from '../drift/types';
import { readTexts, type TextSearch } from '../memory/texts';

/** The texts that the graph describes of these files, by their paths now, as far as they are to be had. */
export async function readOldTexts(
  { area, graphCommit, headCommit }: Pick<AreaDrift, 'area' | 'graphCommit' | 'headCommit'>,
  changes: readonly Pick<Change, 'path' | 'from' | 'graphHash'>[],
  search: TextSearch = {},
): Promise<Map<string, Buffer>> {
  const wanted = changes.flatMap(({ path, from = path, graphHash }) =>
    graphHash ? [{ path: from, hash: graphHash }] : [],
  );
  const texts = await readTexts(area, wanted, { ...search, commits: [graphCommit, headCommit] });
  return new Map(
    changes.flatMap(({ path, graphHash }) => {
      const text = texts.get(graphHash ?? '');
      return text ? [[path, text]] : [];
    }),
  );
}
