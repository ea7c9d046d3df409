import { posix } from 'node:path';
import { folderOf } from '../../system/paths';
import { type AreaFiles, firstFound, foldersAround, joinPath, type Resolver } from './area-files';

export function pythonResolver(files: AreaFiles, areaName: string): Resolver {
  const isPackage = (folder: string): boolean => files.get(joinPath(folder, '__init__.py')) !== undefined;
  const projects = ['pyproject.toml', 'setup.py']
    .flatMap((name) => files.named(name))
    .map(({ path }) => folderOf(path));
  const moduleAt = (path: string): string[] =>
    files.first([joinPath(path, '__init__.py'), `${path}.py`, `${path}.pyi`]);

  /** In `from a import b`, `b` is a module of its own or a name in `a`. */
  const resolveAt = (path: string, names: readonly string[]): string[] =>
    names.length === 0
      ? moduleAt(path)
      : names.flatMap((name) => firstFound([joinPath(path, name), path], moduleAt));

  return ({ source, specifiers }, from) => {
    const dots = source.search(/[^.]|$/);
    const parts = source.slice(dots).split('.');
    if (dots > 0)
      return resolveAt(joinPath(folderOf(from.path), '../'.repeat(dots - 1), ...parts), specifiers);

    // A package's own folder is not on the search path: there, `import json` never means its json.py.
    const roots = [...foldersAround(from.path), ...projects]
      .flatMap((folder) => [folder, joinPath(folder, 'src')])
      .filter((folder) => folder === '' || !isPackage(folder));
    const places = roots.map((root) => joinPath(root, ...parts));
    if (parts[0] === posix.basename(areaName) && isPackage('')) places.push(joinPath(...parts.slice(1)));
    return firstFound(places, (place) => resolveAt(place, specifiers));
  };
}
