import path from 'node:path';
import { type Area, cacheOf, sharedCacheOf } from '../area/area';
import { filesInScope, type KnownFiles } from '../area/scope/listing';
import { FileHashes } from '../area/tree/file-hashes';
import { WorkTree } from '../area/tree/work-tree';
import { NO_CACHE } from '../system/cache';
import { lazy } from '../system/collections';
import { AreaFiles } from './imports/area-files';
import { MAX_OUTLINE_BYTES } from './outline/languages';
import { Outlines } from './outlines';
import { describeProject, type Project } from './project';
import { type Content, Source, START_BYTES } from './source';

/** The texts of an area that facts are found in. */
export class Scan {
  readonly files: AreaFiles;

  constructor(
    readonly area: Area,
    sources: readonly Source[],
    private readonly outlines: Outlines,
  ) {
    this.files = new AreaFiles(sources, area.name);
  }

  /** It needs the manifests' outlines, so it is asked for within `compute`. */
  get project(): Project {
    return describeProject(this.files, path.basename(this.area.dir));
  }

  /** A text that is not among the files, such as an earlier one. */
  source(file: string, bytes: Buffer): Source {
    return Source.of(file, this.outlines, bytes);
  }

  /** The same files, with some replaced by other texts, or left out where that is null. */
  with(texts: ReadonlyMap<string, Buffer | null>): Scan {
    if (texts.size === 0) return this;
    const kept = this.files.all.filter((source) => !texts.has(source.path));
    const given = [...texts].flatMap(([file, bytes]) => (bytes ? [this.source(file, bytes)] : []));
    const sorted = [...kept, ...given].sort((a, b) => (a.path < b.path ? -1 : 1));
    return new Scan(this.area, sorted, this.outlines);
  }

  /** The same files with none of their texts or outlines held, for work that must stay in bounded memory. */
  unread(): Scan {
    return new Scan(
      this.area,
      this.files.all.map((source) => source.unread()),
      this.outlines,
    );
  }

  /**
   * Runs a computation with all the outlines that it asks for. It may run several times.
   * @param needed Texts whose outlines it is sure to ask for.
   */
  async compute<T>(work: () => T, needed: Iterable<Source> = []): Promise<T> {
    try {
      await this.outlines.parse(needed);
      return await this.outlines.complete(work, this.files.all);
    } finally {
      this.outlines.save(this.files.all.length);
    }
  }

  /** For a computation over several scans: parses the outlines that it found missing here, and counts them. */
  async parseMissing(): Promise<number> {
    const missing = this.outlines.takeMissing();
    await this.compute(() => undefined, missing);
    return missing.length;
  }
}

/** For outlining texts that have nothing to do with one another. */
export function emptyScan(area: Area): Scan {
  return new Scan(area, [], new Outlines(NO_CACHE));
}

/** The files in scope as they are now. Only their names are read yet. */
export async function scanArea(
  area: Area,
  { deadline, ...known }: KnownFiles & { deadline?: number | undefined } = {},
): Promise<Scan> {
  const outlines = new Outlines(sharedCacheOf(area), deadline);
  const tree = new WorkTree(area.dir);
  const hashes = lazy(() => new FileHashes(tree, cacheOf(area)));
  const isLarge = (file: string): boolean => (tree.stat(file)?.size ?? 0) > MAX_OUTLINE_BYTES;
  const content = (file: string): Content | undefined => {
    const bytes = isLarge(file) ? tree.readStart(file, START_BYTES) : tree.read(file, Infinity);
    return bytes && { bytes, size: isLarge(file) ? (tree.stat(file)?.size ?? 0) : bytes.length };
  };
  const sources = (await filesInScope(area, known)).map(
    (file) =>
      new Source(file, outlines, {
        content: () => unlessUnreadable(() => content(file)),
        hash: () =>
          unlessUnreadable(
            () => hashes().known(file) ?? (isLarge(file) ? hashes().all(file)?.[0] : undefined),
          ),
      }),
  );
  return new Scan(area, sources, outlines);
}

/** A check reports a file that cannot be read. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
