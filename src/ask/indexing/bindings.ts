import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { type Imports, listImports } from '../../facts/imports/imports';
import type { Import } from '../../facts/outline/outline';
import type { Source } from '../../facts/source';
import { pathKey } from '../../system/paths';
import { findFamily } from '../names/code';
import type { Reference } from './references';

/** An `open` import leads to no file of the area. It may name a package, another area or an alias. */
type ImportState = 'resolved' | 'built-in' | 'open';

/** A name that an import brings in. */
export interface Binding {
  readonly imported: Import;
  readonly state: ImportState;
  /** As it is declared, for as far as that is known; `*` for the whole module. */
  readonly name: string;
  /** The file that declares it, if that was found. */
  readonly path: string | undefined;
}

/** By the names that the file uses for them. */
export function findBindings(
  source: Source,
  references: readonly Reference[],
  imports: Pick<Imports, 'resolve'>,
): Map<string, Binding> {
  const declared = new Map(references.map((found) => [found.localName, found]));
  const isNamedByPath = findFamily(source.path) === 'go';
  return new Map(
    listImports(source).flatMap((imported) => {
      const { specifiers, localNames } = imported;
      const state = judgeImport(imported, source, imports);
      const names = isNamedByPath && localNames.length === 0 ? [findModule(imported)] : localNames;
      return names.map((local, at): [string, Binding] => {
        const specifier = specifiers[at] ?? '*';
        const { name = specifier === 'default' ? local : specifier, path } = declared.get(local) ?? {};
        return [local, { imported, state, name, path: path && pathKey(path) }];
      });
    }),
  );
}

export function judgeImport(imported: Import, from: Source, imports: Pick<Imports, 'resolve'>): ImportState {
  if (imports.resolve(imported, from).length > 0) return 'resolved';
  const isNodes = findFamily(from.path) === 'javascript' && isBuiltin(imported.source);
  return isNodes || /^(node|dart|bun):/.test(imported.source) ? 'built-in' : 'open';
}

/** The last word of an import's source. */
export function findModule({ source }: Import): string {
  return source.includes('/') ? posix.parse(source).name : (source.split(/[.:\\]/).at(-1) ?? '');
}
