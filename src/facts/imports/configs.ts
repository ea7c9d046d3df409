import { hash } from 'node:crypto';
import { posix } from 'node:path';
import type { Area } from '../../area/area';
import { WorkTree } from '../../area/tree/work-tree';
import { decodeText } from '../../system/encoding';
import { cleanPath } from '../../system/paths';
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

/** What `RepositoryFiles` was asked, with a digest of each answer. */
export type Lookups = ReadonlyMap<string, string>;

/** The whole repository, out of scope or above the area too, by paths from the area. Follows no link. */
export class RepositoryFiles {
  private readonly tree: WorkTree;
  readonly areaName: string;
  readonly lookups = new Map<string, string>();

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
    const read = (file: string): string | undefined => {
      const bytes = this.tree.read(file, MAX_CONFIG_BYTES);
      return bytes && decodeText(bytes);
    };
    const text = this.files.get(path)?.text ?? this.reach(path, read);
    this.lookups.set(`text:${path}`, text === undefined ? '' : hash('sha1', text));
    return text;
  }

  has(kind: 'file' | 'folder', path: string): boolean {
    return this.readKind(path) === kind;
  }

  /** Whether earlier lookups still have the same answers. */
  confirms(earlier: Lookups): boolean {
    return [...earlier].every(([question, answer]) => {
      const path = question.slice(question.indexOf(':') + 1);
      if (question.startsWith('text:')) this.readConfig(path);
      else this.readKind(path);
      return this.lookups.get(question) === answer;
    });
  }

  private readKind(path: string): string {
    const kind = this.reach(path, (file) => this.tree.readKind(file)) ?? '';
    this.lookups.set(`kind:${path}`, kind);
    return kind;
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
