import { posix } from 'node:path';
import type { Area } from '../../area/area';
import { WorkTree } from '../../area/work-tree';
import { cleanPath } from '../../system/paths';
import { decodeText } from '../../system/text';
import { type AreaFiles, joinPath } from './area-files';

const MAX_CONFIG_BYTES = 2 ** 20;

const MANIFESTS = ['package.json', 'go.mod', 'pubspec.yaml', 'Cargo.toml', 'pyproject.toml', 'setup.py'];

/** Whether a change to this file may change how any import resolves. A base config is known by its name. */
export function isResolverConfig(path: string): boolean {
  return (
    MANIFESTS.includes(posix.basename(path)) ||
    /(^|\/)base\.json$/.test(path) ||
    (path.endsWith('.json') && /[jt]s-?config|typescript-config/i.test(path))
  );
}

/** The whole repository, out of scope or above the area too, by paths from the area. Follows no link. */
export class Surroundings {
  private readonly tree: WorkTree;
  readonly areaName: string;

  /** @param files The texts that facts are found in, which come before those on disk. */
  constructor(
    area: Area,
    private readonly files: AreaFiles,
  ) {
    this.tree = new WorkTree(area.root);
    this.areaName = area.name;
  }

  /** Undefined for a path that leaves the repository, and for anything but a small, plain file. */
  readConfig(path: string): string | undefined {
    const source = this.files.get(path);
    if (source) return source.text;
    const bytes = this.reach(path, (file) => this.tree.read(file, MAX_CONFIG_BYTES));
    return bytes && decodeText(bytes);
  }

  has(kind: 'file' | 'folder', path: string): boolean {
    return this.reach(path, (file) => this.tree.kindOf(file)) === kind;
  }

  private reach<T>(path: string, read: (file: string) => T): T | undefined {
    const file = cleanPath(joinPath(this.areaName, path));
    try {
      return file ? read(file) : undefined;
    } catch {
      return undefined;
    }
  }
}
