import fs from 'node:fs';
import path from 'node:path';
import { openPlain, readPlainFile, readStats } from '../../system/files';
import { folderOf } from '../../system/paths';

/** `blocked`: a link or a file stands where one of the path's folders should be. */
export type PathKind = 'file' | 'folder' | 'absent' | 'other' | 'blocked';

/** Reaches the files of an area by their relative paths, never through a link. */
export class WorkTree {
  private readonly folders = new Map<string, PathKind>([['', 'folder']]);
  /** Known to be a real folder. Files are mostly asked for in order. */
  private lastFolder = '';

  constructor(private readonly dir: string) {}

  pathOf(file: string): string {
    return this.dir + path.sep + file;
  }

  /** The stats of a regular file; undefined for anything else. */
  stat(file: string): fs.Stats | undefined {
    const folder = folderOf(file);
    if (folder !== this.lastFolder && this.readFolderKind(folder) !== 'folder') return undefined;
    this.lastFolder = folder;
    const stats = readStats(this.pathOf(file));
    return stats?.isFile() ? stats : undefined;
  }

  readKind(file: string): PathKind {
    const parent = this.readFolderKind(folderOf(file));
    if (parent !== 'folder') return parent === 'absent' ? 'absent' : 'blocked';
    const stats = readStats(this.pathOf(file));
    if (!stats) return 'absent';
    return stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other';
  }

  /** The bytes of a regular file; undefined if it is anything else, or larger than `maxBytes`. */
  read(file: string, maxBytes: number): Buffer | undefined {
    const stats = this.stat(file);
    return stats && stats.size <= maxBytes ? readPlainFile(this.pathOf(file)) : undefined;
  }

  /** Like `read`, with undefined for a file that cannot be read too. */
  tryRead(file: string, maxBytes: number): Buffer | undefined {
    try {
      return this.read(file, maxBytes);
    } catch {
      return undefined;
    }
  }

  /** The first bytes of a regular file. */
  readStart(file: string, length: number): Buffer | undefined {
    if (!this.stat(file)) return undefined;
    const [descriptor, bytes] = [openPlain(this.pathOf(file)), Buffer.alloc(length)];
    try {
      return bytes.subarray(0, fs.readSync(descriptor, bytes));
    } finally {
      fs.closeSync(descriptor);
    }
  }

  private readFolderKind(folder: string): PathKind {
    let kind = this.folders.get(folder);
    if (!kind) this.folders.set(folder, (kind = this.readKind(folder)));
    return kind;
  }
}
