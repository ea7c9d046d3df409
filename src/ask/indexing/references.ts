import type { AreaFiles } from '../../facts/imports/area-files';
import { type Imports, listImports } from '../../facts/imports/imports';
import { Linker, type Site } from '../../facts/links/link';
import { qualifiedName } from '../../facts/outline/kinds';
import type { Import } from '../../facts/outline/outline';
import { findHandlers } from '../../facts/routes/handlers';
import type { Source } from '../../facts/source';
import type { Relation } from '../model';

/** One line's use of something else, by names alone, so that it can be kept while other files change. */
export interface Reference {
  /** The declaration around the line; '' at the top level. */
  readonly from: string;
  readonly line: number;
  readonly relation: Relation;
  /** The file that declares it. Undefined for a method of a value whose type is not known. */
  readonly path: string | undefined;
  /** '' for the file as a whole. */
  readonly name: string;
  /** What the file calls a declaration that it imports. */
  readonly localName?: string;
}

/** Finds what files import, call and extend. */
export class ReferenceFinder {
  private readonly linker: Linker;
  private consulted = new Set<string>();

  constructor(
    private readonly files: AreaFiles,
    private readonly imports: Pick<Imports, 'resolve'>,
  ) {
    this.linker = new Linker(files, imports);
  }

  /** A file's references, and the files that were read to find them. */
  find(source: Source): { references: Reference[]; consulted: Set<string> } {
    const { result: uses, consulted } = this.linker.trace(() => this.linker.findUses(source));
    // The linker goes on noting what it reads.
    const routes = [...findHandlers(source, this.linker)].flatMap(([{ name: from, lineRange }, sites]) =>
      sites.map((site): Reference => ({
        from,
        line: lineRange[0],
        relation: 'routes',
        path: site.path,
        name: nameOf(site),
      })),
    );
    this.consulted = new Set([source.path, ...consulted]);
    const used = uses.map((use): Reference => {
      const [from, line] = [nameOf(use.from), use.line];
      return use.type === 'unknown'
        ? { from, line, relation: 'calls', path: undefined, name: use.name }
        : { from, line, relation: use.type, path: use.to.path, name: nameOf(use.to) };
    });
    return { references: [...this.findImports(source), ...routes, ...used], consulted: this.consulted };
  }

  /** The files that a file imports, and the declarations that it takes from them by name. */
  findImports(source: Source): Reference[] {
    return listImports(source).flatMap((imported) => {
      const { kind, line, specifiers, localNames } = imported;
      return this.resolve(imported, source).flatMap((target): Reference[] => {
        const taken = specifiers.flatMap((name, at) => {
          const localName = localNames[at] ?? name;
          return this.findExport(target, name, localName, new Set()).map((found) => ({
            ...found,
            localName,
          }));
        });
        const relation = kind === 'reexport' ? 'reexports' : 'imports';
        return [
          { from: '', line, relation: 'imports', path: target, name: '' },
          ...taken.map((declared): Reference => ({ from: '', line, relation, ...declared })),
        ];
      });
    });
  }

  /** Follows a name through any barrels. An outline does not name the default export, but importers mostly keep its name. */
  private findExport(
    path: string,
    name: string,
    localName: string,
    seen: Set<string>,
  ): { path: string; name: string }[] {
    const source = this.files.get(path);
    if (!source || name === '*' || seen.size === seen.add(`${path}\0${name}`).size) return [];
    this.consulted.add(source.path);
    const wanted = name === 'default' ? localName : name;
    if (source.outline?.declarations.some((found) => !found.owner && found.name === wanted))
      return [{ path, name: wanted }];
    return listImports(source).flatMap((passed) => {
      const original =
        passed.specifiers[passed.localNames.indexOf(name)] ?? (passed.localNames.includes('*') && name);
      return original
        ? this.resolve(passed, source).flatMap((next) => this.findExport(next, original, localName, seen))
        : [];
    });
  }

  private resolve(imported: Import, from: Source): string[] {
    return this.imports.resolve(imported, from).filter((path) => path !== from.path);
  }
}

function nameOf({ holders: [innermost] }: Site): string {
  return innermost ? qualifiedName(innermost) : '';
}
