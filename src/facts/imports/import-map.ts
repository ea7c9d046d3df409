import type { Area } from '../../area/area';
import { WorkTree } from '../../area/work-tree';
import { lazy } from '../../system/collections';
import { cleanPath } from '../../system/paths';
import { compareText, decodeText } from '../../system/text';
import type { Source } from '../source';
import { type AreaFiles, joinPath, type Resolver } from './area-files';
import { dartResolver } from './dart';
import { goResolver } from './go';
import { includesOf, resolveInclude } from './includes';
import { javascriptResolver } from './javascript';
import { pythonResolver } from './python';
import { qualifiedResolver } from './qualified';
import { rustResolver } from './rust';
import type { ReadConfig } from './tsconfig';

/** For each file, the files of the area that it imports, sorted. */
export type ImportMap = ReadonlyMap<string, readonly string[]>;

export function importMapOf(area: Area, files: AreaFiles): ImportMap {
  const readConfig = configReader(area);
  const javascript = lazy(() => javascriptResolver(files, readConfig));
  const qualified = lazy(() => qualifiedResolver(files));
  const resolvers = new Map<string, () => Resolver>([
    ...['typescript', 'tsx', 'javascript', 'astro', 'vue', 'svelte'].map((id): [string, () => Resolver] => [
      id,
      javascript,
    ]),
    ...['java', 'kotlin', 'scala', 'csharp', 'php'].map((id): [string, () => Resolver] => [id, qualified]),
    ['go', lazy(() => goResolver(files, readConfig, area.name))],
    ['dart', lazy(() => dartResolver(files))],
    ['python', lazy(() => pythonResolver(files, area.name))],
    ['rust', lazy(() => rustResolver(files))],
    ['swift', () => () => []],
  ]);

  const targetsOf = (from: Source): string[] => {
    const include = (name: string): readonly string[] => resolveInclude(files, name, from.path);
    if (!from.outline) return includesOf(from).flatMap(include);
    const resolver = resolvers.get(from.outline.language)?.();
    return from.outline.imports.flatMap((imported) => {
      if (imported.kind === 'system' && !imported.source.includes('/')) return [];
      return resolver && imported.kind !== 'include' ? resolver(imported, from) : include(imported.source);
    });
  };
  return new Map(
    files.all.map((from) => [
      from.path,
      [...new Set(targetsOf(from))].filter((target) => target !== from.path).sort(compareText),
    ]),
  );
}

/** Never leaves the root, nor follows a link. */
function configReader(area: Area): ReadConfig {
  const tree = new WorkTree(area.root);
  return (path) => {
    const file = cleanPath(joinPath(area.name, path));
    try {
      const bytes = file ? tree.read(file, 2 ** 20) : undefined;
      return bytes && decodeText(bytes);
    } catch {
      return undefined;
    }
  };
}
