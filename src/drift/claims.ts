import type { Area } from '../area/area';
import type { Edition } from '../area/edition';
import type { StoreEntry } from '../graph/store';
import { pathKey } from '../system/paths';
import { type Baseline, baselineOfEdition } from './baseline';
import { blobsAt, type GitView, hashBlobs } from './git-view';

/** Which text of each file one version of a graph says it describes. Files are `pathKey`s. */
export class Claims {
  private readonly covered: ReadonlySet<string>;
  private readonly pending: ReadonlySet<string>;

  private constructor(
    readonly edition: Edition,
    private readonly baseline: Baseline,
    /** The files of the graph's commit; undefined if the repository lacks it. */
    private readonly blobs: ReadonlyMap<string, string> | undefined,
    private readonly copies: ReadonlyMap<string, readonly string[]>,
  ) {
    this.covered = new Set([...baseline.paths.map(pathKey), ...baseline.unhashed]);
    this.pending = new Set(baseline.pending.map(pathKey));
  }

  static async of(area: Area, edition: Edition, view: GitView | undefined): Promise<Claims> {
    const baseline = baselineOfEdition(edition);
    const commit = baseline.commit && (await view?.resolve(baseline.commit));
    if (!view || !commit) return new Claims(edition, baseline, undefined, new Map());
    const blobs = await blobsAt(view.git, area, commit);
    const copies = await hashBlobs(view.git, blobs, baseline.unhashed).catch(
      () => new Map<string, string[]>(),
    );
    return new Claims(edition, baseline, blobs, copies);
  }

  get commit(): string | null {
    return this.baseline.commit;
  }

  /** All that it covers, and all that its commit holds. */
  get files(): string[] {
    return [...this.covered, ...(this.blobs?.keys() ?? [])];
  }

  /** Files with nodes and no fingerprint. */
  get unhashed(): readonly string[] {
    return this.baseline.unhashed;
  }

  covers(file: string): boolean {
    return this.covered.has(file);
  }

  /** Whether a check would list the file as uncovered. */
  leavesOut(file: string): boolean {
    return this.commitHas(file) && !this.covers(file) && !this.pending.has(file);
  }

  commitHas(file: string): boolean {
    return this.blobOf(file) !== undefined;
  }

  blobOf(file: string): string | undefined {
    return this.blobs?.get(file);
  }

  entryOf(file: string): StoreEntry | undefined {
    return this.edition.store?.get(file);
  }

  /** The fingerprint, or else the hashes of git's copy; none if the text is not known. */
  hashesOf(file: string): readonly string[] {
    const hash = this.entryOf(file)?.hash;
    return hash ? [hash] : (this.copies.get(file) ?? []);
  }
}
