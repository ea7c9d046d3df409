import { hash } from 'node:crypto';
import { Imports, isCode, isResolverConfig } from '../../facts/imports/imports';
import { findLanguage } from '../../facts/outline/languages';
import type { Scan } from '../../facts/scan';
import type { Source } from '../../facts/source';
import { pathKey } from '../../system/paths';
import { type Basis, type Entries, parseImports, splitList, type StoredEntry } from '../entries';
import { createProbe } from './probe';

// Tells which entries an edit reaches.

/** How many files' texts and outlines are held at once. */
const BATCH = 500;
/** The same while they are parsed, which takes this many to be worth further threads. */
const PARSED_BATCH = 1250;

/** A file in one of these sees only what it imports. In the other languages, a new file may be seen unasked. */
const SEE_ONLY_IMPORTS = ['typescript', 'tsx', 'javascript', 'astro', 'vue', 'svelte'];

/** What a file shows to the others, besides its text. */
export type Wiring = Pick<Basis, 'packageName' | 'targets'>;

/** The files whose links may differ from the earlier ones, and each file's wiring. */
export async function findReached(
  scan: Scan,
  earlier: Entries | undefined,
  configs: string,
): Promise<{ reached: Set<string>; wiring: Map<string, Wiring> }> {
  const before = (path: string): StoredEntry | undefined => earlier?.files.get(pathKey(path));
  const paths = scan.files.all.map(({ path }) => path);
  // A text whose hash is not on record is read for it, and must not be held.
  const edited = scan.files.all.flatMap((source) =>
    source.unread().hash === before(source.path)?.hash ? [] : [source.path],
  );
  const gone = [...(earlier?.files.values() ?? [])]
    .map(({ file }) => file.path)
    .filter((path) => path !== '' && !scan.files.get(path));
  // Linking reads other files' outlines too, and would start again for each that it lacks.
  await inBatches(scan, edited.filter(isCode), () => [], PARSED_BATCH);

  const wiring = new Map<string, Wiring>(await readWiring(scan, edited));
  const arrived = [
    ...gone,
    ...edited.filter((path) => wiring.get(path)?.packageName !== before(path)?.packageName),
  ];
  // In a language with packages, an import may lead to whichever file declares its name.
  const mayRewire = (path: string): boolean =>
    isResolverConfig(path) || path.endsWith('.json') || wiring.get(path)?.packageName !== '';
  const isRewired = arrived.length > 0 || earlier?.configs !== configs || edited.some(mayRewire);
  const others = paths.filter((path) => isRewired && isCode(path) && !wiring.has(path));
  for (const [path, found] of await readWiring(scan, others.filter(seesUnasked))) wiring.set(path, found);
  const imports = new Imports(scan.area, scan.files);
  for (const source of others.flatMap((path) => (seesUnasked(path) ? [] : (scan.files.get(path) ?? [])))) {
    const probe = createProbe(source, parseImports(before(source.path)?.imports ?? '[]'));
    wiring.set(source.path, findWiring(probe, imports));
  }

  const changed = new Set([...edited, ...gone]);
  for (const [path, { targets }] of wiring) if (targets !== before(path)?.targets) changed.add(path);
  const hasNewNeighbours = arrived.some(seesUnasked);
  const hasReadChanged = (consulted: string | undefined): boolean =>
    consulted === undefined ? changed.size > 0 : splitList(consulted).some((other) => changed.has(other));
  const isReached = (path: string): boolean =>
    changed.has(path) || (hasNewNeighbours && seesUnasked(path)) || hasReadChanged(before(path)?.consulted);
  return { reached: new Set(paths.filter(isReached)), wiring };
}

/**
 * Works through some files of a scan in bounded memory: what was read for one batch is let go before the next.
 * The code among them has its outlines.
 */
export async function inBatches<T>(
  scan: Scan,
  paths: readonly string[],
  work: (sources: readonly Source[], scan: Scan) => readonly T[],
  size = BATCH,
): Promise<T[]> {
  const results: T[] = [];
  for (let start = 0; start < paths.length; start += size) {
    const own = scan.unread();
    const sources = paths.slice(start, start + size).flatMap((path) => own.files.get(path) ?? []);
    const needed = sources.filter(({ path }) => isCode(path));
    results.push(...(await own.compute(() => work(sources, own), needed)));
  }
  return results;
}

function readWiring(scan: Scan, paths: readonly string[]): Promise<[string, Wiring][]> {
  return inBatches(scan, paths, (sources, { area, files }) => {
    const imports = new Imports(area, files);
    return sources.map((source): [string, Wiring] => [source.path, findWiring(source, imports)]);
  });
}

function findWiring(source: Source, imports: Imports): Wiring {
  if (!isCode(source.path)) return { packageName: '', targets: '' };
  const targets = hash('sha1', imports.targets(source).join('\0'), 'base64');
  return { packageName: source.outline?.packageName ?? '', targets };
}

function seesUnasked(path: string): boolean {
  return isCode(path) && !SEE_ONLY_IMPORTS.includes(findLanguage(path)?.id ?? '');
}
