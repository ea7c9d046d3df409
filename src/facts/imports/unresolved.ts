import { posix } from 'node:path';
import type { Area } from '../../area/area';
import { groupBy } from '../../system/collections';
import { folderOf } from '../../system/paths';
import { count, printable } from '../../system/text';
import type { Import } from '../outline/outline';
import type { Source } from '../source';
import { AreaFiles } from './area-files';
import { RepositoryFiles } from './configs';
import { Imports, isCode, listImports } from './imports';

const CAUSES = {
  excluded: 'the file is there, but the ignore rules leave it out',
  outside: 'the file is outside this area',
  alias: 'no tsconfig.json, jsconfig.json or package.json maps the alias; add it to `paths`',
  missing: 'there is no such file; it may be generated, or not built yet',
};

/** An import that looks as if it named a file of the project, and gives no edge. */
export interface UnresolvedImport {
  readonly path: string;
  readonly line: number;
  readonly source: string;
  readonly cause: keyof typeof CAUSES;
}

/** How no published package's name starts. */
const ALIAS = /^(@\/|~|#|\$lib\b|src\/)/;

/** Notes where a resolver looks, which is what tells why it found nothing. */
class WatchedFiles extends AreaFiles {
  tried: { kind: 'file' | 'folder'; path: string }[] = [];

  override first(candidates: readonly string[]): string[] {
    for (const path of candidates) this.tried.push({ kind: 'file', path });
    return super.first(candidates);
  }

  override inFolder(path: string): readonly Source[] {
    this.tried.push({ kind: 'folder', path });
    return super.inFolder(path);
  }
}

/** Reads the outline of every file. An import of an image or another asset does not count. */
export function readUnresolvedImports(area: Area, files: AreaFiles): UnresolvedImport[] {
  const watched = new WatchedFiles(files.all, area.name);
  const imports = new Imports(area, watched);
  const around = new RepositoryFiles(area, files);

  const findCause = (imported: Import, from: Source): UnresolvedImport['cause'] | undefined => {
    watched.tried = [];
    if (imports.resolve(imported, from).length > 0) return undefined;
    const { tried } = watched;
    const { source } = imported;
    const isAlias = ALIAS.test(source);
    const startsInArea = (): boolean =>
      /[./]/.test(source) &&
      tried.some(({ path }) => folderOf(path) !== '' && files.inFolder(folderOf(path)).length > 0);
    if (!isAlias && !looksInternal(imported, from, tried.length > 0, startsInArea)) return undefined;
    const found = tried.find(({ kind, path }) => around.has(kind, path));
    if (!found) return isAlias && !startsInArea() ? 'alias' : 'missing';
    if (found.kind === 'file' && !isCode(found.path)) return undefined;
    return found.path.startsWith('../') ? 'outside' : 'excluded';
  };

  return files.all.flatMap((from) =>
    listImports(from).flatMap((imported) => {
      const cause = findCause(imported, from);
      return cause ? [{ path: from.path, line: imported.line, source: imported.source, cause }] : [];
    }),
  );
}

function looksInternal(
  { kind, source }: Import,
  from: Source,
  wasSought: boolean,
  startsInArea: () => boolean,
): boolean {
  switch (posix.extname(from.path)) {
    case '.rs':
      return kind === 'module';
    case '.go':
    case '.dart':
      return wasSought && !source.startsWith('dart:');
    default:
      return (
        wasSought && (source.startsWith('.') || (kind !== 'include' && kind !== 'system' && startsInArea()))
      );
  }
}

/** One line for each cause, with an example. */
export function describeUnresolvedImports(unresolved: readonly UnresolvedImport[]): string[] {
  return [...groupBy(unresolved, ({ cause }) => cause)].map(([cause, all]) => {
    const [{ path, line, source }] = all;
    const example = printable(`${source.slice(0, 100)} in ${path}:${line}`);
    return `No edge for ${count(all.length, 'import')}, such as ${example}: ${CAUSES[cause]}.`;
  });
}
