import { lazy } from '../system/collections';
import { folderOf } from '../system/paths';
import type { Atlas } from './atlas';
import { findConstructed, isDefaultExport, isField, type Item, type Mention } from './model';
import { findFamily, isMarkup } from './names/code';
import { findModuleName } from './names/written';

/** The places that write an item's name, where nothing shows that they mean something else. */
export function findMentioning(atlas: Atlas, item: Item): Mention[] {
  const { file, owner, role, word } = item;
  if (role === 'endpoint' || role === 'other') return [];
  const constructed = findConstructed(item);
  if (constructed) {
    // It is called by its type's name. Where that name is placed, so is the call.
    const isUnplaced = ({ means, from }: Mention): boolean =>
      means === 'open' || means === 'imported' || isMarkup(from.file.path);
    return findMentioning(atlas, constructed).filter(isUnplaced);
  }
  const family = findFamily(file.path);
  const module = findModuleName(file.fromRoot);
  const isInPath = (name: string): boolean => name === module || file.fromRoot.split('/').includes(name);
  const acquainted = lazy(() => findAcquainted(atlas, item));

  const unlinked = lazy(() => findUnlinkedImporters(atlas, item));

  const mayMean = ({ from, means, detail }: Mention): boolean => {
    switch (means) {
      case 'bound':
        return !owner && detail === file.fromRoot;
      case 'member':
        if (!owner) return isInPath(detail);
        return (
          (isField(item) && detail !== '') || detail === owner.word || acquainted().has(from.file.fromRoot)
        );
      case 'imported':
        return detail.split(' ').some((name) => name === owner?.word || isInPath(name));
      case 'called':
        return unlinked().has(from.file.fromRoot);
      case 'free':
        if (owner) return family !== 'javascript' && family !== 'go' && acquainted().has(from.file.fromRoot);
        // In Go, a name without its package is of the same folder.
        return family !== 'go' || isBeside(from, item) || acquainted().has(from.file.fromRoot);
      case 'open':
        return !owner || (family !== 'javascript' && acquainted().has(from.file.fromRoot));
      case 'any':
        return true;
      case 'module':
        return false;
    }
  };
  const named = role === 'file' ? [] : atlas.mentions(word).filter(mayMean);
  const importing = (role === 'file' || isDefaultExport(item) ? atlas.mentions(module) : []).filter(
    ({ means, detail }) => means === 'module' && (role === 'file' || detail === 'default'),
  );
  return [...named, ...importing].filter(
    (mention) =>
      mention.from !== item &&
      ['', family].includes(findFamily(mention.from.file.path)) &&
      !isPlacedAbroad(atlas, mention, item),
  );
}

/** The files that know of an item's file or owner. A name such as `size` says too little in any other. */
function findAcquainted(atlas: Atlas, { owner, file }: Item): Set<string> {
  const whole = atlas.fileItem(file.fromRoot);
  const knowing = [
    ...(whole ? atlas.into(whole) : []),
    ...(owner ? [...atlas.into(owner), ...findMentioning(atlas, owner)] : []),
  ];
  return new Set([file.fromRoot, ...knowing.map(({ from }) => from.file.fromRoot)]);
}

/** The files that may take a member's owner, or a value of that type, through an import that leads nowhere. */
function findUnlinkedImporters(atlas: Atlas, { owner, file }: Item): Set<string> {
  const whole = owner && atlas.fileItem(file.fromRoot);
  const mentions = whole ? [...findMentioning(atlas, whole), ...findMentioning(atlas, owner)] : [];
  return new Set(
    mentions.flatMap(({ means, from }) =>
      means === 'module' || means === 'open' ? [from.file.fromRoot] : [],
    ),
  );
}

function isBeside(a: Item, b: Item): boolean {
  return folderOf(a.file.fromRoot) === folderOf(b.file.fromRoot);
}

/** An area is indexed alone, so its imports from another one look as if they led nowhere. */
function isPlacedAbroad(atlas: Atlas, { from, word, means, line }: Mention, { file }: Item): boolean {
  return atlas.crossingsFrom(from.file).some(({ to, line: linked }) => {
    if (means === 'module') return linked === line;
    return to.name === word && (linked === line || to.fromRoot !== file.fromRoot);
  });
}
