import { folderOf } from '../../system/paths';
import { type AreaFiles, joinPath, type Resolver } from './area-files';

export function dartResolver(files: AreaFiles): Resolver {
  const packages = new Map(
    files
      .named('pubspec.yaml')
      .map(({ path, text }) => [/^name:\s*["']?(\w+)/m.exec(text)?.[1], folderOf(path)]),
  );
  return ({ source }, from) => {
    const [, name, path = ''] = /^package:(\w+)\/(.+)/.exec(source) ?? [];
    if (!name) return files.first([joinPath(folderOf(from.path), source)]);
    const folder = packages.get(name);
    return folder === undefined ? [] : files.first([joinPath(folder, 'lib', path)]);
  };
}
