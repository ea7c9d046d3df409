import type { Area } from '../area/area';
import { hashBlobs, readBlobIds } from '../area/committed';
import { type Cache, remembered } from '../system/cache';
import { Git } from '../system/git/git';
import { headCommit, listFiles, type Listing, resolveCommits } from '../system/git/queries';
import { readLooseHead, type Repository } from '../system/git/repository';

/** What one check learns from one repository. Git is asked once for all of its areas. */
export class GitView {
  readonly git: Git;
  readonly head: Promise<string | null>;
  readonly listing: Promise<Listing>;
  private readonly expected = new Set<string>();
  private readonly resolved = new Map<string, string | undefined>();

  /** Starts git at once, so that it works while the caller does. */
  constructor(repository: Repository, areas: readonly Area[], deadline?: number) {
    this.git = new Git(repository.top, deadline);
    this.listing = listFiles(
      this.git,
      areas.map((area) => area.gitFolder),
    );
    const head = readLooseHead(repository);
    // Whatever stops git here stops the listing too, and is reported there.
    this.head = head ? Promise.resolve(head) : headCommit(this.git).catch(() => null);
    this.listing.catch(() => undefined);
  }

  /** Announces a commit that may be asked for, so that one process can look up all of them. */
  expect(commit: string): void {
    this.expected.add(commit);
  }

  /** The area's files at a commit, or undefined if the repository does not hold it. */
  async readCommit(area: Area, id: string, cache: Cache): Promise<CommitFiles | undefined> {
    const commit = await this.resolve(id);
    if (!commit) return undefined;
    const paths = await remembered(cache.slot<string[]>('commit files'), commit, async () => [
      ...(await readBlobIds(this.git, area, commit)).keys(),
    ]);
    return {
      paths: new Set(paths),
      hashesOf: (files, purpose) =>
        remembered(cache.slot(`commit hashes ${purpose}`), [commit, ...files].join('\0'), async () =>
          hashBlobs(this.git, await readBlobIds(this.git, area, commit), files),
        ),
    };
  }

  /** The full id of a commit, if the repository holds it. */
  async resolve(id: string): Promise<string | undefined> {
    const head = await this.head;
    if (id === head) return head;
    if (!this.resolved.has(id)) {
      const ids = [...this.expected.add(id)];
      const found = await resolveCommits(this.git, ids);
      for (const asked of ids) this.resolved.set(asked, found.get(asked));
    }
    return this.resolved.get(id);
  }
}

/** Paths are from the area, as `pathKey`s. */
export interface CommitFiles {
  readonly paths: ReadonlySet<string>;
  /**
   * The `Hashes` of git's copies; none for a file that the commit lacks. The last answer for each purpose is
   * cached.
   */
  hashesOf(
    files: readonly string[],
    purpose: 'unhashed' | 'inexact',
  ): Promise<ReadonlyMap<string, readonly string[]>>;
}
