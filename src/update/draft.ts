import { type Area, cacheOf, gitPath, SCAN_FILE } from '../area/area';
import {
  type DataFiles,
  parseOptionalObject,
  readDataFiles,
  rewrittenMeanwhile,
  versionId,
  versionOf,
} from '../area/data-files';
import { parseEdition } from '../area/edition';
import { readIgnoreRules } from '../area/ignore-rules';
import { pruneKeptTexts } from '../area/kept-texts';
import { pluginPrompt } from '../area/plugin';
import type { SnapshotNotes } from '../area/snapshots';
import { readWatch } from '../area/watch';
import { WorkTree } from '../area/work-tree';
import { type Baseline, baselineOf, filesCoveredBy } from '../drift/baseline';
import { examineArea } from '../drift/check';
import { Comparison, type Difference } from '../drift/comparison';
import type { Examination } from '../drift/examine';
import { blobsAt, GitView } from '../drift/git-view';
import { type History, recordHistory } from '../drift/history';
import type { AreaDrift } from '../drift/types';
import type { Graph } from '../graph/model';
import type { Signatures } from '../graph/signatures';
import { Store } from '../graph/store';
import { faultsOf } from '../graph/validate';
import { groupBy } from '../system/collections';
import { UserError } from '../system/errors';
import { Git } from '../system/git/git';
import { readBlobs } from '../system/git/blobs';
import { uncommittedFiles } from '../system/git/queries';
import type { JsonObject } from '../system/json';
import { pathKey } from '../system/paths';
import { countLines, someOf } from '../system/text';
import { FingerprintPatch } from './fingerprints';
import { FORMAT_VERSION, renderFiles } from './render';
import { finishOpenSave, saveFiles } from './save';
import { withFilesListed } from './scan-result';

const MAX_READ_BYTES = 64 * 2 ** 20;

export type Describe = (file: string, bytes: Buffer) => Promise<Signatures | undefined>;

/** An area's graph and fingerprints while they are edited in memory. */
export class Draft {
  /** The content of `scan-result.json`, if there is one. The save lists and unlists changed files. */
  scan: JsonObject | undefined;
  readonly fingerprints: FingerprintPatch;
  readonly drift: AreaDrift;
  private readonly oldFaults = new Set<string>();
  private readonly history: History | undefined;
  private commit: string | null;

  private constructor(
    readonly area: Area,
    private readonly files: DataFiles,
    { drift, history }: Examination,
    public graph: Graph,
    private readonly store: Store,
  ) {
    this.drift = drift;
    this.history = history;
    this.fingerprints = new FingerprintPatch(store);
    this.commit = drift.graphCommit;
  }

  /**
   * Throws unless the area has a graph in the plugin's schema, and can be checked. The damage of an
   * earlier refresh is already mended in the draft.
   */
  static async open(area: Area): Promise<Draft> {
    const { files, examination } = await read(area);
    const { drift, history } = examination;
    if (drift.state === 'unknown') throw new UserError(drift.reason);
    const { graph, store = emptyStore() } = history?.aftermath?.mended ?? parseEdition(area, files);
    // A save would pass off any damage that went unseen as ours.
    if (!history)
      throw new UserError(
        `${area.name} was not changed, because it could be checked only in part. ${drift.reason ?? ''}`,
      );
    const draft = new Draft(area, files, examination, graph, store);
    draft.scan = files[SCAN_FILE] && parseOptionalObject(files[SCAN_FILE]);
    draft.tolerateFaultsOf(graph);
    return draft;
  }

  /** A first graph, or a rebuild: it replaces whatever is there, which the snapshot keeps. */
  static async blank(area: Area, graph: Graph): Promise<Draft> {
    const { files, examination } = await read(area);
    const draft = new Draft(area, files, examination, graph, emptyStore());
    draft.commit = examination.drift.headCommit;
    return draft;
  }

  /** Fingerprints exactly this text. */
  record(file: string, bytes: Buffer, signatures: Signatures | undefined): void {
    this.fingerprints.record(file, bytes, signatures);
  }

  /** Drops a file's fingerprint, so that it reads as added whenever it is there. */
  forget(file: string): void {
    this.fingerprints.forget(file);
  }

  /** Faults that an earlier graph had do not block the save when parts of it are taken over. */
  tolerateFaultsOf(graph: Graph): void {
    for (const fault of faultsOf(graph)) this.oldFaults.add(fault);
  }

  /** Fingerprints git's copy of each file that has nodes and no entry. A later commit could not stand in for it. */
  async fingerprintFromCommit(describe?: Describe): Promise<void> {
    const { unhashed, pending } = this.baseline();
    const { graphCommit, degraded } = this.drift;
    if (!this.area.repository || !graphCommit || degraded || unhashed.length === 0) return;
    const git = new Git(this.area.repository.top);
    const blobs = await blobsAt(git, this.area, graphCommit).catch(() => new Map<string, string>());
    const waiting = new Set(pending);
    const filesByBlob = groupBy(unhashed, (file) => (waiting.has(file) ? undefined : blobs.get(file)));
    const texts = new Map<string, Buffer>();
    await readBlobs(git, filesByBlob.keys(), MAX_READ_BYTES, (blob, bytes) => {
      for (const file of filesByBlob.get(blob) ?? []) texts.set(file, bytes);
    });
    for (const [file, bytes] of texts) this.record(file, bytes, await describe?.(file, bytes));
  }

  /**
   * Validates and saves.
   * @param cause The command, in lower case. It names the snapshot.
   * @param analyzed A model was at work, so the graph's age starts anew.
   * @param spare The save takes no analysis out of the graph.
   */
  async save(cause: string, { analyzed = false, spare = false } = {}): Promise<void> {
    const { area, files } = this;
    const newFaults = faultsOf(this.graph).filter((fault) => !this.oldFaults.has(fault));
    if (newFaults.length > 0) {
      throw new UserError(
        `The graph of ${area.name} was not saved, because ${someOf(newFaults)}. It is as it was.`,
      );
    }
    await this.fingerprintFromCommit();
    const view = area.repository && new GitView(area.repository, [area]);
    const left = await new Comparison(area, this.baseline(), view, cacheOf(area), {}).finish();
    const head = (await view?.head) ?? null;
    // The plugin finds its work in the commits since this one, so it must not move past any.
    const commit = left.changes.length === 0 && left.gaps.length === 0 ? (head ?? this.commit) : this.commit;
    if (view && head && commit === head) await this.markUnseen(view, head);
    const store = this.fingerprints.result();
    const scan = this.scan && withFilesListed(this.scan, this.linesToList(left));
    const after = renderFiles(files, { graph: this.graph, store, scan, commit, analyzed });

    const committed = view && head && commit === head ? await this.committedFiles(view.git, head) : undefined;
    this.fingerprints.keepTexts(area, (file) => committed?.has(pathKey(file)) ?? false);
    await saveFiles(area, { cause, before: files, after, notes: { ...(await this.notes()), spare } });
    pruneKeptTexts(area, new Set([...store.entries.values()].map((entry) => entry.hash)));
  }

  /** A file of the new commit that is away from the work tree must not read as one that the build left out. */
  private async markUnseen(view: GitView, head: string): Promise<void> {
    const old = this.commit && (await view.resolve(this.commit));
    if (!old || old === head) return;
    const [before, after] = await Promise.all([
      blobsAt(view.git, this.area, old),
      blobsAt(view.git, this.area, head),
    ]);
    const { paths, unhashed } = this.baseline();
    const covered = new Set([...paths.map(pathKey), ...unhashed]);
    const rules = readIgnoreRules(this.area);
    for (const file of after.keys())
      if (!before.has(file) && !covered.has(file) && !rules.excludes(file)) this.forget(file);
  }

  /** What the snapshot of the state before this save has to know about it. */
  private async notes(): Promise<SnapshotNotes> {
    const { area, history, drift } = this;
    const unprinted = drift.changes.filter((change) => change.graphHash && !this.store.get(change.path));
    const watch = history
      ? history.aftermath && (await recordHistory(area, history, false))
      : readWatch(area);
    return {
      watch: watch?.version === drift.version ? undefined : watch,
      hashes: Object.fromEntries(unprinted.map((change) => [change.path, change.graphHash ?? ''])),
    };
  }

  private baseline(): Baseline {
    const sources = { store: this.fingerprints.result(), covered: filesCoveredBy(this.graph), meta: {} };
    return {
      ...baselineOf({ ...sources, version: { graph: 'draft', store: 'draft' } }),
      commit: this.commit,
    };
  }

  /** Files that are still new are listed too: the plugin analyses no others. */
  private linesToList(left: Difference): Map<string, number | null> {
    const tree = new WorkTree(this.area.dir);
    const lines = this.fingerprints.touched;
    for (const { path, kind } of left.changes) {
      if (kind === 'added') lines.set(path, countLines(tree.read(path, MAX_READ_BYTES) ?? Buffer.alloc(0)));
    }
    return lines;
  }

  private async committedFiles(git: Git, head: string): Promise<Set<string>> {
    const [blobs, dirty] = await Promise.all([
      blobsAt(git, this.area, head),
      uncommittedFiles(git, [this.area.gitFolder]),
    ]);
    const dirtyKeys = new Set([...dirty].map(pathKey));
    return new Set([...blobs.keys()].filter((file) => !dirtyKeys.has(pathKey(gitPath(this.area, file)))));
  }
}

async function read(area: Area): Promise<{ files: DataFiles; examination: Examination }> {
  await finishOpenSave(area);
  const files = readDataFiles(area);
  const examination = await examineArea(area);
  const { version, isWiki } = examination.drift;
  if (isWiki) {
    throw new UserError(
      `The graph of ${area.name} is a wiki's, which only the plugin can refresh. Tell your agent: ${pluginPrompt(area.name, { wiki: true })}`,
    );
  }
  if (version !== null && version !== versionId(versionOf(files))) throw rewrittenMeanwhile(area);
  return { files, examination };
}

function emptyStore(): Store {
  return new Store({
    version: FORMAT_VERSION,
    gitCommitHash: '',
    generatedAt: new Date().toISOString(),
    files: {},
  });
}
