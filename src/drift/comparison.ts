import { type Area, areaTitle } from '../area/area';
import { MissingBlobs } from '../area/committed';
import { ABSENT, DataError } from '../area/data-files';
import { belongsToWiki } from '../area/wiki';
import { WorkTree } from '../area/tree/work-tree';
import { isAmong, pluginHash } from '../graph/content-hash';
import type { Cache } from '../system/cache';
import { codeOf, messageOf } from '../system/errors';
import { pathKey } from '../system/paths';
import { compareText, count, someOf } from '../system/text';
import type { Baseline } from './baseline';
import { FileHashes } from '../area/tree/file-hashes';
import type { CommitFiles, GitView } from './git-view';
import { hashAt } from '../area/tree/hash-list';
import { Names } from './names';
import { type Gap, Scope, type ScopeOptions } from './scope';
import type { Change } from './types';

/** A new file's hash serves only to recognise a rename, which is not worth reading more than this. */
const MAX_NEW_FILE_BYTES = 16 * 2 ** 20;

export interface Difference {
  readonly changes: readonly Change[];
  readonly uncovered: readonly string[];
  /** The `Hashes` of a file as it is now; none if it cannot be read. */
  readonly readHashes: (file: string) => readonly string[];
  /**
   * For each file that is not UTF-8 and has only the plugin's hash, the hash of the bytes that it stands for.
   */
  readonly exactHashes: ReadonlyMap<string, string>;
  readonly gaps: readonly Gap[];
  readonly scope: Scope;
}

/** A file that the graph covers, with the hashes that mean "unchanged". */
interface Covered {
  readonly file: string;
  readonly expected: readonly string[];
}

/** Compares an area's files with a baseline: the rules of what counts as drift. */
export class Comparison {
  private readonly tree: WorkTree;
  private readonly hashes: FileHashes;
  /** By index into the baseline: known to be in sync without being read. */
  private readonly isInSync: readonly boolean[];
  private readonly unreadable = new Map<string, string>();
  private readonly gaps: Gap[] = [];
  private readonly exactHashes = new Map<string, string>();

  /** Does all that needs nothing from git, while git is still at work. */
  constructor(
    private readonly area: Area,
    private readonly baseline: Baseline,
    private readonly view: GitView | undefined,
    private readonly cache: Cache,
    private readonly options: ScopeOptions,
  ) {
    this.tree = new WorkTree(area.dir);
    this.hashes = new FileHashes(this.tree, cache, options.deadline);
    this.isInSync = baseline.paths.map(
      (file, index) => this.tryFile(file, () => this.hashes.known(file)) === hashAt(baseline, index),
    );
    if (baseline.commit) view?.expect(baseline.commit);
  }

  async finish(): Promise<Difference> {
    try {
      return await this.compare(await Scope.open(this.area, this.tree, this.view, this.cache, this.options));
    } finally {
      this.hashes.save();
    }
  }

  private async compare(scope: Scope): Promise<Difference> {
    const { graphProblem } = this.baseline;
    if (scope.gap) this.gaps.push(scope.gap);
    if (graphProblem)
      this.gaps.push({ reason: `Only fingerprints were compared: ${graphProblem.message}`, failure: false });

    const names = new Names(scope, this.baseline, this.tree);
    const fingerprinted = await this.compareFingerprinted(scope, names);
    const { changes: others, uncovered } = await this.compareWithCommit(scope, names);
    const found = fingerprinted.concat(others);
    const drifted = new Set(found.map((change) => pathKey(change.path)));
    for (const file of this.baseline.bare) if (!drifted.has(pathKey(file))) uncovered.push(file);
    const counted = await scope.within([
      ...found.map((change) => change.path),
      ...uncovered,
      ...this.unreadable.keys(),
    ]);
    this.noteUnreadable(counted);
    scope.rules.save();
    const changes = found.filter((change) => counted.has(change.path));
    return {
      changes: changes.sort((a, b) => compareText(a.path, b.path)),
      readHashes: (file) => this.added(file)[0]?.hashes ?? [],
      uncovered: uncovered.filter((file) => counted.has(file)).sort(),
      exactHashes: this.exactHashes,
      gaps: this.gaps,
      scope,
    };
  }

  private async compareFingerprinted(scope: Scope, names: Names): Promise<Change[]> {
    const changes: Change[] = [];
    const inexact = new Map<string, Change>();
    this.baseline.paths.forEach((file, index) => {
      const respelled = names.mayBeRespelled(file);
      if (this.isInSync[index] && !respelled) return;
      const hash = hashAt(this.baseline, index);
      if (!respelled && this.tryFile(file, () => this.hashes.hasExactly(file, hash))) return;
      for (const change of this.compareFile(scope, { file, expected: [hash] }, names.locate(file))) {
        if (isAmong(change.hashes, hash)) inexact.set(file, change);
        else changes.push(change);
      }
    });
    return inexact.size > 0 ? changes.concat(await this.compareBytes(scope, inexact)) : changes;
  }

  /**
   * For files that are not UTF-8, and the same by the plugin's hash, git's copy at the graph's commit tells which
   * bytes were meant. Without a copy that fits the hash, they are the present ones.
   */
  private async compareBytes(scope: Scope, inexact: ReadonlyMap<string, Change>): Promise<Change[]> {
    const commit = await this.openCommit(scope, false);
    const copies = await commit
      ?.hashesOf([...inexact.keys()].map(pathKey), 'inexact')
      .catch((error: unknown) => {
        if (error instanceof MissingBlobs) return undefined;
        throw error;
      });
    return [...inexact].flatMap(([file, change]) => {
      const meant = [...(copies?.get(pathKey(file)) ?? []), ...change.hashes].find(
        (hash) => pluginHash(hash) === change.graphHash,
      );
      if (meant) this.exactHashes.set(file, meant);
      return meant && !change.hashes.includes(meant) ? [{ ...change, graphHash: meant }] : [];
    });
  }

  /** For files without a fingerprint, the graph's commit tells what the graph was built from. */
  private async compareWithCommit(
    scope: Scope,
    names: Names,
  ): Promise<{ changes: Change[]; uncovered: string[] }> {
    const { version, graphProblem, wiki } = this.baseline;
    const unhashed = this.baseline.unhashed
      .map((file) => ({ file, name: names.locate(file) }))
      // A module's node may name a folder.
      .filter(
        ({ file }) =>
          !scope.rules.excludes(file) && this.tryFile(file, () => this.tree.readKind(file)) !== 'folder',
      );
    const isFile = (file: string): boolean => this.tryFile(file, () => this.tree.stat(file)) !== undefined;
    const newcomers = [...names.strangers].filter(
      (file) => (!wiki || belongsToWiki(file, wiki)) && !scope.rules.excludes(file) && isFile(file),
    );

    const needsCommit = unhashed.length > 0 || version.store === ABSENT;
    const commit =
      needsCommit || newcomers.length > 0 ? await this.openCommit(scope, needsCommit) : undefined;
    const copies = unhashed.length > 0 ? await this.readCommittedHashes(commit, unhashed) : undefined;
    const pending = new Set(this.baseline.pending.map(pathKey));
    const changes: Change[] = [];
    const uncovered: string[] = [];

    for (const { file, name } of unhashed) {
      const expected = copies?.get(file) ?? [];
      const present = name !== undefined && isFile(name);
      if (present && pending.has(file)) changes.push(...this.added(name));
      else if (present && expected.length === 0) uncovered.push(name);
      else changes.push(...this.compareFile(scope, { file, expected }, name));
    }
    const hasGraph = !graphProblem;
    for (const file of newcomers) {
      if (hasGraph && commit?.paths.has(pathKey(file)) && !pending.has(pathKey(file))) uncovered.push(file);
      else changes.push(...this.added(file));
    }
    return { changes, uncovered };
  }

  private compareFile(scope: Scope, { file, expected }: Covered, name: string | undefined): Change[] {
    if (scope.rules.excludes(file)) return [];
    const graphHash = expected[0] ?? null;
    const hashes = name === undefined ? undefined : this.tryFile(name, () => this.hashes.all(name));
    if (name && this.unreadable.has(name)) return [];
    if (!name || !hashes) return [{ path: file, kind: 'deleted', hashes: [], graphHash }];
    return hashes.some((hash) => expected.includes(hash))
      ? []
      : [{ path: name, kind: 'modified', hashes, graphHash }];
  }

  private added(file: string): Change[] {
    const huge = (this.tree.stat(file)?.size ?? 0) > MAX_NEW_FILE_BYTES;
    const hashes = huge ? [] : this.tryFile(file, () => this.hashes.all(file));
    return hashes ? [{ path: file, kind: 'added', hashes, graphHash: null }] : [];
  }

  private async openCommit(scope: Scope, needed: boolean): Promise<CommitFiles | undefined> {
    const { commit: id } = this.baseline;
    let cause = id
      ? `the graph's commit ${id.slice(0, 8)} is not in this clone`
      : 'the graph was built outside git';
    try {
      if (!this.view) cause = 'git is not available here';
      const commit = id && scope.listing ? await this.view?.readCommit(this.area, id, this.cache) : undefined;
      if (commit) return commit;
    } catch (error) {
      cause = messageOf(error);
    }
    if (needed) this.noteNoCopies(cause);
    return undefined;
  }

  private async readCommittedHashes(
    commit: CommitFiles | undefined,
    unhashed: readonly { file: string }[],
  ): Promise<ReadonlyMap<string, readonly string[]> | undefined> {
    try {
      return await commit?.hashesOf(
        unhashed.map(({ file }) => file),
        'unhashed',
      );
    } catch (error) {
      this.noteNoCopies(messageOf(error));
      return undefined;
    }
  }

  private noteNoCopies(cause: string): void {
    const advise = (withoutHistory: string): string =>
      this.baseline.commit
        ? 'Fetch the full history (`git fetch --unshallow`), or rebuild the graph.'
        : withoutHistory;
    if (this.baseline.version.store === ABSENT) {
      throw new DataError(
        `${areaTitle(this.area)} has no fingerprints.json, and ${cause}. ${advise('Rebuild the graph.')}`,
        this.baseline.wiki ? undefined : 'broken',
      );
    }
    if (this.baseline.unhashed.length === 0) return;
    this.gaps.push({
      reason: `Files without a fingerprint were not compared: ${cause}. ${advise('`ua-drift sync --all` fingerprints them.')}`,
      failure: false,
    });
  }

  private noteUnreadable(counted: ReadonlySet<string>): void {
    const files = [...this.unreadable]
      .filter(([file]) => counted.has(file))
      .map(([file, code]) => `${file} (${code})`);
    if (files.length === 0) return;
    const reason = `${count(files.length, 'file')} could not be read: ${someOf(files.sort())}. Check the permissions.`;
    this.gaps.push({ reason, failure: true });
  }

  /** One file that cannot be read must not hide the drift of the others. */
  private tryFile<T>(file: string, access: () => T): T | undefined {
    try {
      return access();
    } catch (error) {
      const code = codeOf(error);
      if (!code) throw error;
      this.unreadable.set(file, code);
      return undefined;
    }
  }
}
