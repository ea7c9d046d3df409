import { type Area, areaAt, rootPath } from '../../area/area';
import { AreaFiles } from '../../facts/imports/area-files';
import { Imports } from '../../facts/imports/imports';
import type { Import } from '../../facts/outline/outline';
import { type Scan, scanArea } from '../../facts/scan';
import type { Source } from '../../facts/source';
import { pathKey } from '../../system/paths';
import { type Entries, parseImports } from '../entries';
import type { Crossing } from '../model';
import { createProbe, override } from './probe';
import { ReferenceFinder } from './references';

/** A file among those of all areas, with the area that resolves its imports first. */
interface Home {
  readonly area: Area;
  readonly source: Source;
  readonly imports: Imports;
}

/**
 * What the areas take from each other. An import that its own area cannot resolve is tried against the files
 * of all areas, as if the root were one. Only the files in which that leads somewhere are linked again.
 */
export async function readCrossings(root: string, indexes: ReadonlyMap<Area, Entries>): Promise<Crossing[]> {
  const scans: Scan[] = [];
  // Of nested areas the outer is the home, since it sees more.
  for (const area of [...indexes.keys()].sort((a, b) => b.dir.length - a.dir.length))
    scans.push(await scanArea(area));
  const open = [...indexes].flatMap(([area, { files }]) =>
    [...files.values()]
      .map(({ file, openImports }) => ({
        path: rootPath(area, file.path),
        imports: parseImports(openImports),
      }))
      .filter(({ imports }) => imports.length > 0),
  );
  for (;;) {
    const crossings = findCrossings(root, scans, open);
    let parsed = 0;
    for (const scan of scans) parsed += await scan.parseMissing();
    if (parsed === 0) return crossings;
  }
}

function findCrossings(
  root: string,
  scans: readonly Scan[],
  open: readonly { path: string; imports: readonly Import[] }[],
): Crossing[] {
  const homes = new Map<string, Home>();
  for (const { area, files } of scans) {
    const imports = new Imports(area, files);
    for (const source of files.all) homes.set(rootPath(area, source.path), { area, source, imports });
  }
  const files = new AreaFiles(
    [...homes].map(([path, { source }]) => override(source, { path })),
    '.',
  );
  const everywhere = new Imports(areaAt(root, '.'), files);
  const finder = new ReferenceFinder(files, {
    resolve(imported: Import, from: Source): readonly string[] {
      const home = homes.get(from.path);
      const near =
        home?.imports.resolve(imported, home.source).map((path) => rootPath(home.area, path)) ?? [];
      return near.length > 0 ? near : everywhere.resolve(imported, from);
    },
  });

  return open.flatMap(({ path: file, imports }) => {
    const source = files.get(file);
    const isAbroad = (path: string | undefined): boolean =>
      path !== undefined && homes.get(path)?.area !== homes.get(file)?.area;
    // Nearly every file imports some package, so its outline is not read yet.
    const probe = source && createProbe(source, imports);
    if (!probe || !imports.some((imported) => everywhere.resolve(imported, probe).some(isAbroad))) return [];
    return finder
      .find(source)
      .references.filter(({ path }) => isAbroad(path))
      .map(({ from, line, relation, path = '', name }) => ({
        from: { fromRoot: pathKey(file), name: from },
        to: { fromRoot: pathKey(path), name },
        relation,
        line,
      }));
  });
}
