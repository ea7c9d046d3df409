import { posix } from 'node:path';
import { isArray, isObject, type JsonObject, parseObject, textOf } from '../../system/json';
import { folderOf } from '../../system/paths';
import { type AreaFiles, firstFound, foldersAround, joinPath, type Resolver } from './area-files';
import { type ReadConfig, substitute, TsConfigs } from './tsconfig';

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

export function javascriptResolver(files: AreaFiles, readConfig: ReadConfig): Resolver {
  const configs = new TsConfigs(files, readConfig);
  const manifests = new Map(
    files.named('package.json').map(({ path, text }) => [folderOf(path), parseObject(text) ?? {}]),
  );
  const packages = new Map([...manifests].map(([folder, { name }]) => [textOf(name), folder]));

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
    const { source, module, main, types } = manifests.get(folder) ?? {};
    return firstFound([...leavesOf([source, module, main, types]), 'index'], (entry) =>
      asFile(joinPath(folder, entry)),
    );
  };
  const asModule = (path: string): readonly string[] => firstFound([asFile, asFolder], (find) => find(path));

  /** Where a name leads that a package of the area answers to. */
  const inPackage = (name: string, from: string): string[] => {
    if (name.startsWith('#')) {
      const folder = foldersAround(from).find((around) => manifests.has(around)) ?? '';
      return mapped(manifests.get(folder)?.imports, name).map((target) => joinPath(folder, target));
    }
    const [, packageName = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(name) ?? [];
    const folder = packageName ? packages.get(packageName) : undefined;
    if (folder === undefined) return [];
    const { exports } = manifests.get(folder) ?? {};
    const hasSubpaths = isObject(exports) && Object.keys(exports).some((key) => key.startsWith('.'));
    const exported = mapped(hasSubpaths ? exports : { '.': exports }, `.${subpath}`);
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

function mapped(table: unknown, name: string): string[] {
  const entries: JsonObject = isObject(table) ? table : {};
  return substitute(entries, name, leavesOf);
}

/** The targets under all conditions. */
function leavesOf(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return isArray(value) || isObject(value) ? Object.values(value).flatMap(leavesOf) : [];
}
