import { folderOf } from '../../system/paths';
import { type AreaFiles, firstFound, joinPath, type Resolver } from './area-files';
import type { RepositoryFiles } from './configs';

/** An import names a package, and so stands for each of its files but the tests. */
export function goResolver(files: AreaFiles, around: RepositoryFiles): Resolver {
  const modules = files
    .named('go.mod')
    .map(({ path, text }) => ({ name: moduleName(text), folder: folderOf(path) }));
  if (!files.get('go.mod')) modules.push(...enclosingModule(around));
  modules.sort((a, b) => b.name.length - a.name.length);

  return ({ source }) =>
    firstFound(
      modules.filter(({ name }) => name && `${source}/`.startsWith(`${name}/`)),
      ({ name, folder }) =>
        files
          .inFolder(joinPath(folder, source.slice(name.length)))
          .map(({ path }) => path)
          .filter((path) => path.endsWith('.go') && !path.endsWith('_test.go')),
    );
}

/** The area as a part of a module that starts above it. */
function enclosingModule(around: RepositoryFiles): { name: string; folder: string }[] {
  const folders = around.areaName.split('/');
  for (let up = 1; up <= folders.length; up++) {
    const text = around.readConfig(`${'../'.repeat(up)}go.mod`);
    if (text) return [{ name: [moduleName(text), ...folders.slice(-up)].join('/'), folder: '' }];
  }
  return [];
}

export function moduleName(goMod: string): string {
  return /^module\s+"?([^\s"]+)/m.exec(goMod)?.[1] ?? '';
}
