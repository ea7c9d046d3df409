import { parse } from 'jsonc-parser';
import { isObject, type JsonObject, objectsOf, stringsOf, textOf } from '../../system/json';
import { folderOf } from '../../system/paths';
import { type AreaFiles, foldersAround, joinPath } from './area-files';

/** Reads a file by its path from the area. A base config may lie above the area, or be out of scope. */
export type ReadConfig = (path: string) => string | undefined;

/** What a tsconfig says about bare module names. Its folders are paths from the area. */
interface Options {
  readonly baseUrl?: string;
  readonly paths?: JsonObject;
  /** The folder of the config that declared `paths`. */
  readonly pathsFolder?: string;
}

/** The tsconfig.json and jsconfig.json files of an area. */
export class TsConfigs {
  private readonly byFolder = new Map<string, Options[]>();

  constructor(
    private readonly files: AreaFiles,
    private readonly read: ReadConfig,
  ) {}

  /** Where a bare module name may lead, best first. The paths may still lack their extension. */
  placesOf(name: string, from: string): string[] {
    return this.optionsFor(from).flatMap(({ baseUrl, paths = {}, pathsFolder = '' }) => [
      ...substitute(paths, name, stringsOf).map((target) => joinPath(baseUrl ?? pathsFolder, target)),
      ...(baseUrl === undefined ? [] : [joinPath(baseUrl, name)]),
    ]);
  }

  private optionsFor(file: string): Options[] {
    let options = this.byFolder.get(folderOf(file));
    if (!options) {
      const [nearest] = this.files.first(
        foldersAround(file).flatMap((folder) =>
          ['tsconfig.json', 'jsconfig.json'].map((name) => joinPath(folder, name)),
        ),
      );
      options = nearest
        ? [nearest, ...this.referencesOf(nearest)].map((config) => this.load(config, new Set()))
        : [];
      this.byFolder.set(folderOf(file), options);
    }
    return options;
  }

  /** A config may only list others, and leave the options to them. */
  private referencesOf(config: string): string[] {
    return objectsOf(this.parse(config).references)
      .map((reference) => joinPath(folderOf(config), textOf(reference.path)))
      .filter((path) => path.endsWith('.json'));
  }

  private load(config: string, seen: Set<string>): Options {
    if (seen.size === seen.add(config).size) return {};
    const folder = folderOf(config);
    const { extends: bases, compilerOptions } = this.parse(config);
    const { baseUrl, paths }: JsonObject = isObject(compilerOptions) ? compilerOptions : {};
    const inherited = stringsOf([bases].flat())
      .filter((base) => base.startsWith('.'))
      .map((base) => this.load(joinPath(folder, base.endsWith('.json') ? base : `${base}.json`), seen));
    return {
      ...inherited.reduce((all, options) => ({ ...all, ...options }), {}),
      ...(typeof baseUrl === 'string' && { baseUrl: joinPath(folder, baseUrl) }),
      ...(isObject(paths) && { paths, pathsFolder: folder }),
    };
  }

  private parse(config: string): JsonObject {
    const value: unknown = parse(this.files.get(config)?.text ?? this.read(config) ?? '');
    return isObject(value) ? value : {};
  }
}

/** Looks a name up in a table of `*` patterns, as tsconfig's `paths` and package.json's `exports` are. */
export function substitute(
  table: JsonObject,
  name: string,
  targetsOf: (value: unknown) => string[],
): string[] {
  if (Object.hasOwn(table, name)) return targetsOf(table[name]);
  const [best] = Object.keys(table)
    .flatMap((pattern) => {
      const [start = '', end] = pattern.split('*');
      const fits = end !== undefined && name.startsWith(start) && name.slice(start.length).endsWith(end);
      return fits ? [{ pattern, start, middle: name.slice(start.length, name.length - end.length) }] : [];
    })
    .sort((a, b) => b.start.length - a.start.length);
  return best ? targetsOf(table[best.pattern]).map((target) => target.split('*').join(best.middle)) : [];
}
