import { type Area, areaTitle, gitPath } from '../area/area';
import { fileOf, type Graph } from '../graph/model';
import { NeedsConsent } from '../system/errors';
import { Git } from '../system/git/git';
import { pastBlobs } from '../system/git/queries';
import { count, groupDigits, someOf } from '../system/text';

/**
 * Stops a command that would remove most of a graph's nodes, unless git confirms that their files were
 * there. Otherwise the likelier cause is a graph whose paths start from another folder.
 * @param gone The files whose nodes would go, as `pathKey`s.
 * @param ignored Likewise, the files that are still there, and that the ignore rules now exclude.
 */
export async function guardMassRemoval(
  area: Area,
  graph: Graph,
  gone: readonly string[],
  ignored: readonly string[],
): Promise<void> {
  const nodesIn = (files: readonly string[]): number => {
    const wanted = new Set(files);
    return graph.nodes.filter((node) => wanted.has(fileOf(node) ?? '')).length;
  };
  const isMost = (files: readonly string[]): boolean => nodesIn(files) > graph.nodes.length / 2;
  if (gone.length + ignored.length === 0) return;
  if (isMost(ignored)) {
    throw new NeedsConsent(
      `This would remove ${groupDigits(nodesIn(ignored))} of the ${count(graph.nodes.length, 'node')} of ${areaTitle(area)}, ` +
        `whose files its ignore rules exclude (${someOf(ignored)}).`,
    );
  }
  if (!isMost(gone)) return;
  const unconfirmed = await listUnknownToGit(area, gone);
  if (!isMost(unconfirmed)) return;
  throw new NeedsConsent(
    `This would remove ${groupDigits(nodesIn(gone))} of the ${count(graph.nodes.length, 'node')} of ${areaTitle(area)}, ` +
      `and git cannot confirm that their files were ever there (${someOf(unconfirmed)}).`,
  );
}

async function listUnknownToGit(area: Area, files: readonly string[]): Promise<string[]> {
  if (!area.repository) return [...files];
  const paths = files.map((file) => gitPath(area, file));
  const blobs = await pastBlobs(new Git(area.repository.top), paths, area.gitFolder);
  return files.filter((file) => !blobs.get(gitPath(area, file))?.size);
}
