import { createHash, hash, randomUUID } from 'node:crypto';
import type { Stats } from 'node:fs';
import path from 'node:path';
import { type Area, areaAt, cacheOf, dataPath, GRAPH_FILE, rootPath, STORE_FILE } from '../area/area';
import { readIgnoreRules } from '../area/scope/ignore-rules';
import { listArea } from '../area/scope/listing';
import { WorkTree } from '../area/tree/work-tree';
import { isResolverConfig } from '../facts/imports/configs';
import { groupBy } from '../system/collections';
import { readNames } from '../system/files';
import { Git } from '../system/git/git';
import { listFiles, type Listing } from '../system/git/queries';
import { folderOf } from '../system/paths';
import { isAtRest, stampOf } from '../system/stamp';

const MAX_HASHED_BYTES = 2 ** 24;

export interface Keys {
  /** For each area, a key that changes with anything that its index is made from. */
  readonly keys: readonly { area: Area; key: string }[];
  /** Every file below the root that git does not ignore, in an area or not. */
  readonly paths: readonly string[];
}

/** Git runs once for each repository. */
export async function readKeys(areas: readonly Area[]): Promise<Keys> {
  const whole = areas[0] && areaAt(areas[0].root, '.');
  const listings = new Map(
    [...groupBy(whole ? [whole, ...areas] : [], (area) => area.repository?.top)].map(([top, own]) => [
      top,
      listFiles(
        new Git(top),
        own.map((area) => area.gitFolder),
      ),
    ]),
  );
  const listingOf = (area: Area): Promise<Listing> | undefined => listings.get(area.repository?.top ?? '');
  const readPaths = async (area: Area): Promise<string[]> =>
    (await listArea(area, await listingOf(area))).paths.map((file) => rootPath(area, file));
  // An area in a submodule is in no listing but its own. A failure is reported with the area's index.
  const tops = whole
    ? [whole, ...areas.filter((area) => area.repository?.top !== whole.repository?.top)]
    : [];
  const paths = Promise.all(tops.map((area) => readPaths(area).catch(() => [])));
  const keys = await Promise.all(
    areas.map(async (area) => ({
      area,
      // A key that matches nothing: building the index meets the same failure, and reports it.
      key: await readKey(area, listingOf(area)).catch(() => randomUUID()),
    })),
  );
  return { keys, paths: (await paths).flat() };
}

async function readKey(area: Area, listing: Promise<Listing> | undefined): Promise<string> {
  const { paths } = await listArea(area, await listing);
  const rules = readIgnoreRules(area, cacheOf(area));
  const files = [
    dataPath(area, GRAPH_FILE),
    dataPath(area, STORE_FILE),
    ...paths.filter((file) => !rules.excludes(file)),
  ];
  rules.save();

  const tree = new WorkTree(area.root);
  const now = Date.now();
  const digest = createHash('sha1').update(`${area.dir}\0${area.name}\0${rules.problem ?? ''}\0`);
  for (const file of files.map((file) => rootPath(area, file))) {
    digest.update(`${file}\0${identify(tree, file, tree.stat(file), now)}\0`);
  }
  return digest.update(stampConfigsAbove(area)).digest('hex');
}

/** A file that was written this instant could be written again and keep its stamp, so its bytes count too. */
function identify(tree: WorkTree, file: string, stats: Stats | undefined, now: number): string {
  const bytes = stats && !isAtRest(stats, now) ? tree.read(file, MAX_HASHED_BYTES) : undefined;
  return stampOf(stats) + (bytes ? hash('sha1', bytes) : '');
}

export function stampConfigsAbove(area: Area): string {
  const tree = new WorkTree(area.root);
  return readConfigsAbove(area)
    .map((file) => `${file}\0${identify(tree, file, tree.stat(file), Date.now())}\0`)
    .join('');
}

/** The files above an area that say how its imports resolve, by their paths from the root. */
function readConfigsAbove({ root, name }: Area): string[] {
  const configs: string[] = [];
  for (let folder = name === '.' ? '' : name; folder !== '';) {
    folder = folderOf(folder);
    configs.push(
      ...readNames(path.join(root, folder))
        .filter(isResolverConfig)
        .map((file) => path.posix.join(folder, file)),
    );
  }
  return configs;
}
