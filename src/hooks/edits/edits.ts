import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../system/errors';
import { readPlainFile, readStats, remove, writeFile } from '../../system/files';
import type { Repository } from '../../system/git/repository';
import { isWindows } from '../../system/platform';
import { compareText } from '../../system/text';
import { readLatin1, shownPath } from '../layout';
import type { FileChange } from '../plan';

export interface Edit {
  readonly file: string;
  /** Undefined to remove the file. */
  readonly bytes: Buffer | undefined;
  readonly mode: number | undefined;
  readonly purpose: string;
}

export function readMode(file: string): number | undefined {
  const stats = readStats(file);
  return stats && stats.mode & 0o777;
}

/** Files to write, without those that already are as they should be. */
export class Edits {
  private readonly edits = new Map<string, Edit>();

  get all(): Edit[] {
    return [...this.edits.values()];
  }

  has(file: string): boolean {
    return this.edits.has(file);
  }

  /** A file's text as these edits leave it. */
  readLatin1(file: string): string | undefined {
    return this.has(file) ? this.edits.get(file)?.bytes?.toString('latin1') : readLatin1(file);
  }

  /** A text is Latin-1, as `readLatin1` gives it. */
  put(file: string, content: Buffer | string | undefined, purpose: string, mode = readMode(file)): void {
    const bytes = typeof content === 'string' ? Buffer.from(content, 'latin1') : content;
    if (readStats(file)?.isFile() === false)
      throw new UserError(`${file} is a link, or not a file. Remove it.`);
    const old = readPlainFile(file);
    const sameMode = isWindows() || mode === readMode(file);
    if (bytes && old ? bytes.equals(old) && sameMode : bytes === old) this.edits.delete(file);
    else this.edits.set(file, { file, bytes, mode, purpose });
  }

  putExecutable(file: string, content: Buffer | string, purpose: string): void {
    const mode = readMode(file) ?? 0o755;
    this.put(file, content, purpose, mode & 0o100 ? mode : mode | 0o111);
  }

  describe(repository: Repository): FileChange[] {
    const sorted = this.all.sort((a, b) => compareText(a.file, b.file));
    return sorted.map(({ file, bytes, purpose }) => ({
      action: !bytes ? 'remove' : readStats(file) ? 'update' : 'create',
      path: shownPath(repository, file),
      purpose,
    }));
  }

  apply(): void {
    for (const { file, bytes, mode } of this.all) {
      if (bytes) {
        fs.mkdirSync(path.dirname(file), { recursive: true });
        writeFile(file, bytes, mode === undefined ? {} : { mode });
      } else {
        remove(file);
      }
    }
  }
}
