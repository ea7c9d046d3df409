import { posix } from 'node:path';
import { createPathsMatcher, parseTsconfig, type PathsMatcher } from 'get-tsconfig';
import { objectsOf, stringsOf, textOf } from '../../system/json';
import { folderOf } from '../../system/paths';
import { type AreaFiles, foldersAround, joinPath } from './area-files';
import type { RepositoryFiles } from './configs';

/** Where the library believes the repository to be. */
const ROOT = '/repository';
/** How many files one config may draw on. Lists of `extends` can multiply without end. */
const MAX_READS = 200;

/** The folder of a package of the area, by its name. */
type FindPackage = (name: string) => string | undefined;

/** The tsconfig.json and jsconfig.json files of an area. */
export class TsConfigs {
  private readonly byFolder = new Map<string, PathsMatcher[]>();
  private readonly byConfig = new Map<string, Loaded>();
  private readonly areaFolder: string;

  constructor(
    private readonly files: AreaFiles,
    private readonly around: RepositoryFiles,
    private readonly findPackage: FindPackage,
  ) {
    this.areaFolder = posix.join(ROOT, around.areaName);
  }

  /** Where a bare module name may lead, best first. The paths may still lack their extension. */
  placesOf(name: string, from: string): string[] {
    return this.matchersFor(from).flatMap((match) => match(name).map((place) => this.fromArea(place)));
  }

  private matchersFor(file: string): PathsMatcher[] {
    let matchers = this.byFolder.get(folderOf(file));
    if (!matchers) {
      const nearest = this.findNearest(file);
      // A config may only list others, and leave the options to them.
      const configs = nearest ? [nearest, ...this.load(nearest).references] : [];
      matchers = configs.flatMap((config) => this.load(config).matcher ?? []);
      this.byFolder.set(folderOf(file), matchers);
    }
    return matchers;
  }

  private findNearest(file: string): string | undefined {
    return foldersAround(joinPath(this.around.areaName, file))
      .flatMap((folder) => ['tsconfig.json', 'jsconfig.json'].map((name) => posix.join(ROOT, folder, name)))
      .map((config) => this.fromArea(config))
      .find((config) => this.isFile(config));
  }

  private load(config: string): Loaded {
    let loaded = this.byConfig.get(config);
    if (!loaded) this.byConfig.set(config, (loaded = this.parse(config)));
    return loaded;
  }

  /** A config that the compiler would refuse gives no aliases. */
  private parse(config: string): Loaded {
    const path = posix.join(this.areaFolder, config);
    try {
      const { compilerOptions = {}, references } = parseTsconfig(path, this.standInDisk());
      // Bundlers take `src/*` for `./src/*` where the library insists on a `baseUrl`.
      const paths = Object.entries(compilerOptions.paths ?? {}).map(([alias, places]): [string, string[]] => [
        alias,
        stringsOf(places).map((place) => (/^(\.|\/|[a-z]:)/i.test(place) ? place : `./${place}`)),
      ]);
      const options = { ...compilerOptions, paths: Object.fromEntries(paths) };
      return {
        matcher: createPathsMatcher({ path, config: { compilerOptions: options } }),
        references: objectsOf(references)
          .map((reference) => joinPath(folderOf(config), textOf(reference.path)))
          .filter((reference) => reference.endsWith('.json')),
      };
    } catch {
      return { matcher: null, references: [] };
    }
  }

  /**
   * The library asks its cache before each call to `fs`, so a cache with every answer keeps it off the disk.
   * A config that is out of reach reads as empty, and a package that is not installed as an empty folder:
   * the aliases of the config that extends it still hold.
   */
  private standInDisk(): Map<string, string> {
    let reads = 0;
    const answer = (key: string): unknown => {
      const [, call, place = ''] = /^(\w+):(.*?)(?::utf8)?$/s.exec(key) ?? [];
      const path = this.fromArea(place);
      const isFile = (): boolean => path.endsWith('.json') || this.isFile(path);
      const isFolder = (): boolean =>
        path !== this.throughPackage(path) ||
        this.around.has('folder', path) ||
        posix.join(this.areaFolder, path).startsWith('/node_modules/');
      if (call === 'existsSync') return isFile() || isFolder();
      if (call === 'statSync') return { isFile, isDirectory: () => !isFile() };
      if (call === 'realpathSync') return posix.join(this.areaFolder, this.throughPackage(path));
      if (call === 'readFileSync' && ++reads <= MAX_READS) return this.around.readConfig(path) ?? '{}';
      throw new Error(`Not answered: ${key}`);
    };
    return Object.assign(new Map<string, string>(), { get: answer, has: () => false });
  }

  /** A workspace's package is installed as a link. Its name leads to the same folder, with no link. */
  private throughPackage(path: string): string {
    const name = /(?:^|\/)node_modules\/(.+)/.exec(path)?.[1];
    return (name === undefined ? undefined : this.findPackage(name)) ?? path;
  }

  private isFile(path: string): boolean {
    return this.files.get(path) !== undefined || this.around.has('file', path);
  }

  /** On Windows the library's paths gain a drive and backslashes. */
  private fromArea(place: string): string {
    return posix.relative(this.areaFolder, place.replace(/^[a-z]:/i, '').replaceAll('\\', '/'));
  }
}

interface Loaded {
  readonly matcher: PathsMatcher | null;
  readonly references: readonly string[];
}
