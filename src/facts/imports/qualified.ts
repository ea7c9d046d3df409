import { qualifiedName } from '../outline/kinds';
import { groupBy } from '../../system/collections';
import { type AreaFiles, firstFound, foldersAround, type Resolver } from './area-files';

/** For languages that import a declaration by its package and name, wherever its file lies. */
export function qualifiedResolver(files: AreaFiles): Resolver {
  const declared = files.all.flatMap(({ path, outline }) => {
    if (!outline?.packageName) return [];
    const owner = dotted(outline.packageName);
    const names = outline.declarations.filter((found) => found.owner === '').map(({ name }) => name);
    return [...new Set(names)].map((name) => ({ path, owner, name }));
  });
  const byName = groupBy(declared, qualifiedName);
  const byPackage = groupBy(declared, ({ owner }) => owner);

  return ({ source }, from) => {
    const parts = dotted(source).split('.');
    const members = byPackage.get(parts.filter((part) => part !== '*').join('.'));
    if (members) {
      // A whole package is in sight, but the file depends only on what it mentions.
      return members.filter(({ name }) => from.words().has(name)).map(({ path }) => path);
    }
    // The end of the name may be a member or a nested class.
    const found = firstFound(
      parts.map((_, cut) => parts.slice(0, parts.length - cut).join('.')),
      (name) => (byName.get(name) ?? []).map(({ path }) => path),
    );
    // Several modules of one build may declare the same name. The nearest is meant.
    return firstFound(foldersAround(from.path), (folder) =>
      found.filter((path) => folder === '' || path.startsWith(`${folder}/`)),
    );
  };
}

function dotted(name: string): string {
  return name.replaceAll('\\', '.').replace(/^\./, '');
}
