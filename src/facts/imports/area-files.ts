import { posix } from 'node:path';
import type { Import } from '../outline/outline';
import { groupBy } from '../../system/collections';
import { folderOf, pathKey } from '../../system/paths';
import type { Source } from '../source';

/** The files of the area that one import stands for; none if it names an outside package. */
export type Resolver = (imported: Import, from: Source) => readonly string[];

/** The scanned files, indexed for resolving imports. All paths are from the area. */
export class AreaFiles {
  private readonly byPath: Map<string, Source>;
  private readonly byName: Map<string, Source[]>;
  private readonly byFolder: Map<string, Source[]>;

  constructor(
    readonly all: readonly Source[],
    private readonly areaName: string,
  ) {
    this.byPath = new Map(all.map((source) => [pathKey(source.path), source]));
    this.byName = groupBy(all, (source) => posix.basename(source.path));
    this.byFolder = groupBy(all, (source) => folderOf(source.path));
  }

  get(path: string): Source | undefined {
    // A config above the area leads out of it and back in.
    const inside = path.startsWith('../')
      ? posix.relative(`/root/${this.areaName}`, posix.join('/root', this.areaName, path))
      : path;
    return this.byPath.get(pathKey(inside));
  }

  /** The first candidate that exists, as a list of one or none. */
  first(candidates: readonly string[]): string[] {
    for (const candidate of candidates) {
      const found = this.get(candidate);
      if (found) return [found.path];
    }
    return [];
  }

  named(name: string): readonly Source[] {
    return this.byName.get(name) ?? [];
  }

  inFolder(folder: string): readonly Source[] {
    return this.byFolder.get(folder) ?? [];
  }

  /** The file whose path ends like this, if there is only one. */
  endingIn(tail: string): string[] {
    const found = this.named(posix.basename(tail)).filter(({ path }) => `/${path}`.endsWith(`/${tail}`));
    return found.length === 1 ? found.map(({ path }) => path) : [];
  }
}

/** Joins and normalises; the area itself is ''. */
export function joinPath(...parts: string[]): string {
  return posix
    .join('.', ...parts)
    .replace(/\/$/, '')
    .replace(/^\.$/, '');
}

/** The folders that hold a path, innermost first, ending with ''. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder === '' ? [''] : [folder, ...foldersAround(folder)];
}

/** The first list that is not empty. */
export function firstFound<T>(items: readonly T[], find: (item: T) => readonly string[]): readonly string[] {
  for (const item of items) {
    const found = find(item);
    if (found.length > 0) return found;
  }
  return [];
}
