import { type Area, gitPath } from '../area/area';
import { MAX_KEPT_TEXT_BYTES, readKeptText } from '../area/kept-texts';
import { blobsAt } from '../drift/git-view';
import type { AreaDrift, Change } from '../drift/types';
import { hasHash } from '../graph/content-hash';
import { groupBy } from '../system/collections';
import { Git } from '../system/git/git';
import { readBlobs } from '../system/git/blobs';
import { pastBlobs } from '../system/git/queries';
import { pathKey } from '../system/paths';

type Wanted = Pick<Change, 'path' | 'graphHash'>;
type Place = (files: readonly string[]) => Promise<{ file: string; blob: string }[]>;

/**
 * The texts that the graph was built from, by path. A text is taken only if its hash matches: many
 * stores do not match their own commit. It takes a few git processes, however many files there are.
 */
export async function findOldTexts(
  { area, graphCommit, headCommit }: Pick<AreaDrift, 'area' | 'graphCommit' | 'headCommit'>,
  wanted: readonly Wanted[],
  { restricted = false } = {},
): Promise<Map<string, Buffer>> {
  const texts = new Map<string, Buffer>();
  const open = new Map(wanted.flatMap(({ path, graphHash }) => (graphHash ? [[path, graphHash]] : [])));
  const offer = (file: string, bytes: Buffer | undefined): void => {
    const hash = open.get(file);
    if (!bytes || !hash || !hasHash(bytes, hash)) return;
    texts.set(file, bytes);
    open.delete(file);
  };

  for (const [file, hash] of open) offer(file, readKeptText(area, hash));
  if (!area.repository || restricted) return texts;

  const git = new Git(area.repository.top);
  const commits = [...new Set([graphCommit, headCommit])].filter((commit) => commit !== null);
  for (const place of [...commits.map((commit) => inCommit(git, area, commit)), inHistory(git, area)]) {
    if (open.size === 0) break;
    try {
      const candidates = groupBy(await place([...open.keys()]), ({ blob }) => blob);
      await readBlobs(git, candidates.keys(), MAX_KEPT_TEXT_BYTES, (blob, bytes) => {
        for (const { file } of candidates.get(blob) ?? []) offer(file, bytes);
      });
    } catch {
      // A shallow clone lacks the graph's commit. The next place may still have the text.
    }
  }
  return texts;
}

function inCommit(git: Git, area: Area, commit: string): Place {
  return async (files) => {
    const blobs = await blobsAt(git, area, commit);
    return files.flatMap((file) => {
      const blob = blobs.get(pathKey(file));
      return blob ? [{ file, blob }] : [];
    });
  };
}

function inHistory(git: Git, area: Area): Place {
  return async (files) => {
    const paths = files.map((file) => gitPath(area, file));
    const blobs = await pastBlobs(git, paths, area.gitFolder);
    return files.flatMap((file) =>
      [...(blobs.get(gitPath(area, file)) ?? [])].map((blob) => ({ file, blob })),
    );
  };
}
