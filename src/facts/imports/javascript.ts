import { posix } from 'node:path';
import { type PathConditionsMap, resolveExports, resolveImports } from 'resolve-pkg-maps';
import { lazy } from '../../system/collections';
import { isArray, isObject, type JsonObject, parseObject, stringsOf, textOf } from '../../system/json';
import { folderOf } from '../../system/paths';
import { type AreaFiles, firstFound, foldersAround, joinPath, type Resolver } from './area-files';
import type { RepositoryFiles } from './configs';
import { TsConfigs } from './tsconfig';

const EXTENSIONS = [
  '.ts',
  '.tsx',
  '.d.ts',
  '.js',
  '.jsx',
  '.mts',
  '.cts',
  '.mjs',
  '.cjs',
  '.json',
  '.vue',
  '.svelte',
];

/** TypeScript is imported by the name that it will have once compiled. */
const COMPILED_FROM = new Map([
  ['.js', ['.ts', '.tsx', '.d.ts']],
  ['.jsx', ['.tsx', '.ts']],
  ['.mjs', ['.mts', '.d.mts']],
  ['.cjs', ['.cts', '.d.cts']],
]);

/** Which one a project is built under is not known, so each is tried. Those that lead to source come first. */
const CONDITIONS = [
  ['source', 'development', 'import', 'node'],
  ['require', 'node'],
  ['import', 'module', 'browser'],
  ['types', 'import'],
];

export function javascriptResolver(files: AreaFiles, around: RepositoryFiles): Resolver {
  const manifests = new Map(
    files
      .named('package.json')
      .map((source) => [folderOf(source.path), lazy(() => parseObject(source.text) ?? {})]),
  );
  const manifestIn = (folder: string): JsonObject => manifests.get(folder)?.() ?? {};
  const packages = lazy(
    () => new Map([...manifests.keys()].map((folder) => [textOf(manifestIn(folder).name), folder])),
  );
  const configs = new TsConfigs(files, around, (name) => packages().get(name));

  const asFile = (path: string): string[] => {
    const extension = posix.extname(path);
    const stem = path.slice(0, path.length - extension.length);
    return files.first([
      // A declaration file only describes the script beside it.
      ...(COMPILED_FROM.get(extension) ?? []).filter((it) => !it.startsWith('.d.')).map((it) => stem + it),
      path,
      ...(COMPILED_FROM.get(extension) ?? []).map((it) => stem + it),
      ...EXTENSIONS.map((it) => path + it),
    ]);
  };
  const asFolder = (folder: string): readonly string[] => {
    const { source, module, main, types } = manifestIn(folder);
    return firstFound([...stringsOf([source, module, main, types]), 'index'], (entry) =>
      asFile(joinPath(folder, entry)),
    );
  };
  const asModule = (path: string): readonly string[] => firstFound([asFile, asFolder], (find) => find(path));

  /** Where a name leads that a package of the area answers to. */
  const inPackage = (name: string, from: string): string[] => {
    if (name.startsWith('#')) {
      const folder = foldersAround(from).find((outer) => manifests.has(outer)) ?? '';
      return lookUp(resolveImports, manifestIn(folder).imports, name).map((target) =>
        joinPath(folder, target),
      );
    }
    const [, packageName = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(name) ?? [];
    const folder = packageName ? packages().get(packageName) : undefined;
    if (folder === undefined) return [];
    const exported = lookUp(resolveExports, manifestIn(folder).exports, subpath.slice(1));
    // What a package exports is usually built from src/, and the build is out of scope.
    return [...exported, `.${subpath}`, `src${subpath}`].map((target) => joinPath(folder, target));
  };

  return ({ source }, from) => {
    const name = source.replace(/\?.*/, '');
    if (!/^\.\.?(\/|$)/.test(name))
      return firstFound([...configs.placesOf(name, from.path), ...inPackage(name, from.path)], asModule);
    const path = joinPath(folderOf(from.path), name);
    return /(^|\/)\.{0,2}$/.test(name) ? asFolder(path) : asModule(path);
  };
}

/** The targets of a name in a package's `exports` or `imports`; none if the table lacks it or is invalid. */
function lookUp(resolve: typeof resolveImports, table: unknown, name: string): string[] {
  const conditions = toConditions(table);
  return CONDITIONS.flatMap((condition) => {
    try {
      return resolve(conditions, name, condition);
    } catch {
      return [];
    }
  });
}

/** A table in the library's type. A lone target stands under `default`, and a list for its first. */
function toConditions(table: unknown): PathConditionsMap {
  if (isArray(table)) return toConditions(table[0]);
  if (!isObject(table)) return { default: typeof table === 'string' ? table : null };
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, toConditions(value)]));
}
