import { folderOf } from '../../system/paths';
import { type AreaFiles, firstFound, foldersAround, joinPath, type Resolver } from './area-files';

const FOLDER_MODULE = /(^|\/)(mod|lib|main)\.rs$/;
const OTHER_CRATE_ROOT = /(^|\/)((bin|tests|examples|benches)\/[^/]+|build)\.rs$/;

export function rustResolver(files: AreaFiles): Resolver {
  const crates = new Map(
    files.named('Cargo.toml').map(({ path, text }) => {
      const name = /^\[package\][^[]*?^name\s*=\s*"([\w-]+)"/m.exec(text)?.[1];
      return [name?.replaceAll('-', '_'), joinPath(folderOf(path), 'src')];
    }),
  );
  const moduleAt = (path: string): string[] => files.first([`${path}.rs`, joinPath(path, 'mod.rs')]);
  const rootIn = (folder: string): string[] =>
    files.first(['lib.rs', 'main.rs'].map((name) => joinPath(folder, name)));

  /** The deepest module on a path; the rest of the path names something inside it. */
  const below = (folder: string, names: readonly string[]): readonly string[] =>
    firstFound(
      names.map((_, cut) => joinPath(folder, ...names.slice(0, names.length - cut))),
      moduleAt,
    );
  const within = (folder: string, names: readonly string[]): readonly string[] =>
    firstFound([below(folder, names), moduleAt(folder), rootIn(folder)], (found) => found);

  return ({ source, kind, line }, from) => {
    const isRoot = OTHER_CRATE_ROOT.test(from.path);
    const own =
      isRoot || FOLDER_MODULE.test(from.path) ? folderOf(from.path) : from.path.replace(/\.rs$/, '');
    if (kind === 'module') return moduleAt(joinPath(own, source));

    const names = source.split('::').filter(Boolean);
    const [head = '', ...rest] = names;
    if (head === 'self') return below(own, rest);
    if (head === 'super') {
      const supers = names.lastIndexOf('super') + 1;
      // Inside `mod tests { … }`, the first `super` is the file itself.
      const inline = from.outline?.declarations.some(
        ({ kind: scope, lineRange: [first, last] }) =>
          ['namespace', 'module'].includes(scope) && first <= line && line <= last,
      );
      return within(joinPath(own, '../'.repeat(supers - Number(inline ?? false))), names.slice(supers));
    }
    if (head === 'crate') {
      const root = foldersAround(from.path).find((folder) => rootIn(folder).length > 0);
      return within(root ?? folderOf(from.path), rest);
    }
    const crate = crates.get(head);
    return crate === undefined ? below(own, names) : within(crate, rest);
  };
}
