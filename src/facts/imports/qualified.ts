import { qualifiedName } from '../outline/kinds';
import { groupBy, lazy } from '../../system/collections';
import type { Source } from '../source';
import { type AreaFiles, firstFound, foldersAround, type Resolver } from './area-files';

/** The languages in which any file may declare any name. */
export const FREELY_NAMED = /\.(kts?|scala|sc|cs|php)$/i;

interface Declared {
  readonly path: string;
  readonly owner: string;
  readonly name: string;
}

/** For languages that import a declaration by its package and name, wherever its file lies. */
export function qualifiedResolver(files: AreaFiles): Resolver {
  const others = lazy(() => files.all.filter(({ path }) => FREELY_NAMED.test(path)).flatMap(listDeclared));
  const byName = lazy(() => groupBy(others(), qualifiedName));
  const byPackage = lazy(() => groupBy(others(), ({ owner }) => owner));
  /** A Java class that can be imported has a file of its name, so no other Java file need be read. */
  const inJava = (owner: string, name: string): Declared[] =>
    files
      .named(`${name}.java`)
      .flatMap(listDeclared)
      .filter((found) => found.owner === owner && found.name === name);

  return ({ source, specifiers }, from) => {
    const written = dotted(source).split('.');
    const parts = written.filter((part) => part !== '*');
    const owner = parts.join('.');
    const isWildcard = [...written, ...specifiers].includes('*');
    const members = [
      ...(byPackage().get(owner) ?? []),
      ...(isWildcard ? [...from.words()].flatMap((word) => inJava(owner, word)) : []),
    ];
    if (members.length > 0) {
      // A whole package is in sight, but the file depends only on what it mentions.
      return members.filter(({ name }) => from.words().has(name)).map(({ path }) => path);
    }
    // The end of the name may be a member or a nested class.
    const found = firstFound(
      parts.map((_, cut) => parts.slice(0, parts.length - cut)),
      (name) =>
        [
          ...inJava(name.slice(0, -1).join('.'), name.at(-1) ?? ''),
          ...(byName().get(name.join('.')) ?? []),
        ].map(({ path }) => path),
    );
    // Several modules of one build may declare the same name. The nearest is meant.
    return firstFound(foldersAround(from.path), (folder) =>
      found.filter((path) => folder === '' || path.startsWith(`${folder}/`)),
    );
  };
}

function listDeclared({ path, outline }: Source): Declared[] {
  if (!outline?.packageName) return [];
  const owner = dotted(outline.packageName);
  const names = outline.declarations.filter((found) => found.owner === '').map(({ name }) => name);
  return [...new Set(names)].map((name) => ({ path, owner, name }));
}

function dotted(name: string): string {
  return name.replaceAll('\\', '.').replace(/^\./, '');
}
