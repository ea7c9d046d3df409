import { gitPath } from '../area/area';
import { MAX_KEPT_TEXT_BYTES } from '../memory/texts';
import type { AreaDrift, Change } from '../drift/types';
import { readOldTexts } from '../report/old-text';
import { decodeText } from '../system/encoding';
import { Git, pathspecs } from '../system/git/git';
import { readBlobs } from '../system/git/blobs';
import { readFilesOfCommit } from '../system/git/queries';

export interface PastTextQuery {
  readonly drift: Pick<AreaDrift, 'area' | 'graphCommit' | 'headCommit'>;
  readonly change: Pick<Change, 'path' | 'from' | 'graphHash'>;
  /** `graph`: the text that the graph was built from. `last`: a deleted file as it last was. */
  readonly version: 'graph' | 'last';
  readonly restricted: boolean;
}

export async function pastText(query: PastTextQuery): Promise<string | undefined> {
  const { drift, change, version, restricted } = query;
  const last =
    version === 'last' && !restricted ? await lastCommitted(query).catch(() => undefined) : undefined;
  const bytes = last ?? (await readOldTexts(drift, [change], { restricted })).get(change.path);
  return bytes && decodeText(bytes);
}

async function lastCommitted({ drift: { area }, change }: PastTextQuery): Promise<Buffer | undefined> {
  if (!area.repository) return undefined;
  const git = new Git(area.repository.top);
  const file = gitPath(area, change.path);
  // The newest commit that touched the file holds it or, if it deleted it, has a parent that does.
  const commits = await git.text(['rev-list', '--max-count=2', 'HEAD', ...pathspecs([file])]);
  let bytes: Buffer | undefined;
  for (const commit of commits.split('\n').filter(Boolean)) {
    const blob = (await readFilesOfCommit(git, commit, file)).get(file);
    if (!blob) continue;
    await readBlobs(git, [blob], MAX_KEPT_TEXT_BYTES, (_, content) => (bytes = content));
    break;
  }
  return bytes;
}
