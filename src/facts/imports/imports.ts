import type { Area } from '../../area/area';
import { lazy } from '../../system/collections';
import { compareText } from '../../system/text';
import { findLanguage } from '../outline/languages';
import type { Import } from '../outline/outline';
import type { Source } from '../source';
import type { AreaFiles, Resolver } from './area-files';
import { type Lookups, RepositoryFiles } from './configs';
import { dartResolver } from './dart';
import { goResolver } from './go';
import { findIncludes, resolveInclude } from './includes';
import { javascriptResolver } from './javascript';
import { pythonResolver } from './python';
import { qualifiedResolver } from './qualified';
import { rustResolver } from './rust';

export { isResolverConfig } from './configs';

/** Resolves the imports of an area's files on demand. Nothing is read until an import needs it. */
export class Imports {
  /** What was read beyond the files' outlines. */
  readonly lookups: Lookups;
  private readonly resolvers: ReadonlyMap<string, () => Resolver>;
  private readonly known = new WeakMap<Source, readonly string[]>();

  constructor(
    area: Area,
    private readonly files: AreaFiles,
  ) {
    const around = new RepositoryFiles(area, files);
    this.lookups = around.lookups;
    const rows: [languages: string[], create: () => Resolver][] = [
      [
        ['typescript', 'tsx', 'javascript', 'astro', 'vue', 'svelte'],
        () => javascriptResolver(files, around),
      ],
      [['java', 'kotlin', 'scala', 'csharp', 'php'], () => qualifiedResolver(files)],
      [['go'], () => goResolver(files, around)],
      [['dart'], () => dartResolver(files)],
      [['python'], () => pythonResolver(files, area.name)],
      [['rust'], () => rustResolver(files)],
      [['swift'], () => () => []],
    ];
    this.resolvers = new Map(
      rows.flatMap(([languages, create]) => {
        const resolver = lazy(create);
        return languages.map((language) => [language, resolver]);
      }),
    );
  }

  /** The files of the area that one import of `from` stands for; none if it names an outside package. */
  resolve(imported: Import, from: Source): readonly string[] {
    if (imported.kind === 'system' && !imported.source.includes('/')) return [];
    const resolver =
      imported.kind === 'include' ? undefined : this.resolvers.get(from.outline?.language ?? '');
    return resolver ? resolver()(imported, from) : resolveInclude(this.files, imported.source, from.path);
  }

  /** The files of the area that a file imports, sorted. */
  targets(from: Source): readonly string[] {
    let targets = this.known.get(from);
    if (!targets) {
      const found =
        findIncludes(from)?.flatMap((name) => resolveInclude(this.files, name, from.path)) ??
        listImports(from).flatMap((imported) => this.resolve(imported, from));
      targets = [...new Set(found)].filter((target) => target !== from.path).sort(compareText);
      this.known.set(from, targets);
    }
    return targets;
  }

  /**
   * Whether all of a file's imports are read, so that an import which is not among its targets is not there.
   * Includes that are found by a pattern may be incomplete, and Swift's files see each other unasked.
   */
  areRead(from: Source): boolean {
    const outline = isCode(from.path) ? from.outline : undefined;
    return outline?.unparsed.length === 0 && !['shell', 'swift'].includes(outline.language);
  }
}

/** A document has none, so its outline is not asked for. */
export function listImports(source: Source): readonly Import[] {
  return (isCode(source.path) ? source.outline?.imports : undefined) ?? [];
}

/** Whether a file is in a programming language that is outlined. */
export function isCode(path: string): boolean {
  const language = findLanguage(path);
  return language !== undefined && 'syntax' in language && !('tree' in language);
}
