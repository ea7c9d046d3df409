import { hash } from 'node:crypto';
import { type Area, cacheOf } from '../area/area';
import { locateAreas, locateRoot, resolveReadings } from '../area/locate';
import { remembered } from '../system/cache';
import { messageOf, UserError } from '../system/errors';
import { AreaIndex } from './area-index';
import { Atlas } from './atlas';
import type { Entries } from './entries';
import { readKeys } from './keys';
import type { Crossing } from './model';
import { Outside } from './outside';
import type { PathReadings } from './target';

/** Where a question is asked. */
export interface Scope {
  /** All with the same root. */
  readonly areas: readonly Area[];
  readonly readings: PathReadings;
}

/** The areas of the repository that holds a folder. Throws if there is none. */
export function readScope(folder: string, depth?: number): Scope {
  const root = locateRoot(folder);
  const areas = locateAreas(root, depth);
  if (areas.length === 0)
    throw new UserError(`There is no graph in ${root} to ask. \`ua-drift build\` makes one.`);
  return { areas, readings: (typed) => resolveReadings(root, folder, typed) };
}

interface Keyed<T> {
  readonly key: string;
  readonly value: T;
}

/**
 * Gives the atlas of the work tree as it is now. It looks at every file's stamp each time, and trusts no
 * watcher. An index comes from memory, else from the cache, and only then from the parsers.
 */
export class Library {
  private readonly indexes = new Map<string, Keyed<Entries>>();
  private atlas: Keyed<Atlas> | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** One read runs at a time, so that two questions never build the same index. */
  read(areas: readonly Area[]): Promise<Atlas> {
    const atlas = this.queue.then(() => this.readNow(areas));
    this.queue = atlas.catch(() => undefined);
    return atlas;
  }

  private async readNow(areas: readonly Area[]): Promise<Atlas> {
    const { keys, paths } = await readKeys(areas);
    const key = hash('sha1', keys.map(({ key }) => key).join());
    const atlasKey = hash('sha1', key + paths.join('\0'));
    if (this.atlas?.key === atlasKey) return this.atlas.value;
    this.atlas = undefined;

    const indexes: AreaIndex[] = [];
    const readable = new Map<Area, Entries>();
    for (const { area, key } of keys) {
      try {
        const entries = await this.readEntries(area, key);
        indexes.push(new AreaIndex(area.name, entries));
        readable.set(area, entries);
      } catch (error) {
        const problems = [`It could not be read, so nothing in it was looked for. ${messageOf(error)}`];
        indexes.push(new AreaIndex(area.name, { files: new Map(), problems }));
      }
    }
    const isWhole = readable.size === areas.length;
    const crossings = await readCrossings(readable, `${key}:${readable.size}`);
    const atlas = new Atlas(indexes, crossings, new Outside(areas[0], paths, indexes));
    // A failure may pass, so it is not kept.
    if (isWhole) this.atlas = { key: atlasKey, value: atlas };
    return atlas;
  }

  private async readEntries(area: Area, key: string): Promise<Entries> {
    const slot = cacheOf(area).slot<Keyed<Entries>>(`index of ${area.name}`);
    let known = this.indexes.get(area.dir) ?? slot.read('');
    if (known?.key !== key) {
      const { indexArea } = await import('./indexing/area');
      known = { key, value: await indexArea(area, known?.value) };
      slot.write('', known);
    }
    this.indexes.set(area.dir, known);
    return known.value;
  }
}

async function readCrossings(indexes: ReadonlyMap<Area, Entries>, key: string): Promise<Crossing[]> {
  const [first, second] = indexes.keys();
  if (!first || !second) return [];
  return remembered(cacheOf(first).slot<Crossing[]>('crossings'), key, async () =>
    (await import('./indexing/crossings')).readCrossings(first.root, indexes),
  );
}
