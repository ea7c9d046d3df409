import { hash } from 'node:crypto';
import type { Area } from '../../area/area';
import type { AreaFiles } from '../../facts/imports/area-files';
import { Imports, isCode } from '../../facts/imports/import-map';
import { type Reference, ReferenceFinder } from './references';

/** A file that reads more than this many others is taken to read them all, which keeps the record small. */
const MAX_CONSULTED = 200;

/** The references of an area's files, with what they were found from. */
export interface Linking {
  /** Identifies the files and their packages, which decide what sees what. */
  readonly listing: string;
  readonly files: ReadonlyMap<string, Linked>;
}

interface Linked {
  /** Identifies the file's text, and where its imports lead. */
  readonly identity: string;
  readonly consulted: readonly string[] | undefined;
  readonly references: readonly Reference[];
}

/** Links an area's files. A file keeps its earlier references if nothing that was read to find them has changed. */
export function relink(area: Area, files: AreaFiles, earlier: Linking | undefined): Linking {
  const imports = new Imports(area, files);
  const finder = new ReferenceFinder(files, imports);
  const code = files.all.filter(({ path }) => isCode(path));
  const listing = hash(
    'sha1',
    code.map(({ path, outline }) => `${path}\0${outline?.packageName ?? '?'}`).join('\0'),
  );
  const known = earlier?.listing === listing ? earlier.files : undefined;
  const identities = new Map(
    code.map((source) => [source.path, hash('sha1', [source.hash, ...imports.targets(source)].join('\0'))]),
  );
  const changed = new Set(
    [...identities].flatMap(([path, identity]) => (known?.get(path)?.identity === identity ? [] : [path])),
  );

  const linked = code.map((source): [string, Linked] => {
    const old = known?.get(source.path);
    const isStale = old?.consulted?.some((path) => changed.has(path)) ?? changed.size > 0;
    if (old && !isStale) return [source.path, old];
    const { references, consulted } = finder.find(source);
    const identity = identities.get(source.path) ?? '';
    return [
      source.path,
      { identity, references, consulted: consulted.size > MAX_CONSULTED ? undefined : [...consulted] },
    ];
  });
  return { listing, files: new Map(linked) };
}
