import { type Area, cacheOf, gitPath, GRAPH_FILE, SCAN_FILE, STORE_FILE } from '../area/area';
import {
  type DataFiles,
  parseGraph,
  parseOptionalObject,
  parseStore,
  readDataFiles,
  versionId,
  versionOf,
} from '../area/data-files';
import { pruneKeptTexts } from '../area/kept-texts';
import type { SnapshotNotes } from '../area/snapshots';
import { WorkTree } from '../area/work-tree';
import type { Aftermath } from '../drift/aftermath';
import { type Baseline, baselineOf } from '../drift/baseline';
import { examineArea } from '../drift/check';
import { Comparison, type Difference } from '../drift/comparison';
import type { Examination } from '../drift/examine';
import { blobsAt, GitView } from '../drift/git-view';
import type { AreaDrift } from '../drift/types';
import type { Graph } from '../graph/model';
import { withEdgesRestored, withFilesRestored } from '../graph/restore';
import type { Signatures } from '../graph/signatures';
import { Store } from '../graph/store';
import { faultsOf } from '../graph/validate';
import { groupBy } from '../system/collections';
import { UserError } from '../system/errors';
import { Git } from '../system/git';
import { readBlobs } from '../system/git-blobs';
import { uncommittedFiles } from '../system/git-queries';
import type { JsonObject } from '../system/json';
import { pathKey } from '../system/paths';
import { someOf } from '../system/text';
import { countLines, FingerprintPatch } from './fingerprints';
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
  /** What the last refresh by someone else did. The draft starts out with that mended. */
  readonly aftermath: Aftermath | undefined;
  private readonly oldFaults = new Set<string>();
  private readonly notes: SnapshotNotes;
  private commit: string | null;

  private constructor(
    readonly area: Area,
    private readonly files: DataFiles,
    { drift, history }: Examination,
    public graph: Graph,
    store: Store,
  ) {
    this.drift = drift;
    this.aftermath = history?.aftermath;
    this.fingerprints = new FingerprintPatch(store);
    this.commit = drift.graphCommit;
    const unprinted = drift.changes.filter((change) => change.graphHash && !store.get(change.path));
    this.notes = {
      damagedSince: drift.damage ? history?.watch?.version : undefined,
      hashes: Object.fromEntries(unprinted.map((change) => [change.path, change.graphHash ?? ''])),
    };
  }

  /** Throws unless the area has a graph in the plugin's schema, and can be checked. */
  static async open(area: Area): Promise<Draft> {
    const { files, examination } = await read(area);
    if (examination.drift.state === 'unknown') throw new UserError(examination.drift.reason);
    const graphBytes = files[GRAPH_FILE];
    if (!graphBytes) throw new UserError(`${area.name} has no graph yet. \`ua-drift build\` makes one.`);
    const store = files[STORE_FILE] ? parseStore(area, files[STORE_FILE]) : emptyStore();
    const draft = new Draft(area, files, examination, parseGraph(area, graphBytes), store);
    draft.scan = files[SCAN_FILE] && parseOptionalObject(files[SCAN_FILE]);
    draft.tolerateFaultsOf(draft.graph);
    if (draft.aftermath && draft.drift.damage) draft.mend(draft.aftermath);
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
   */
  async save(cause: string, { analyzed = false } = {}): Promise<void> {
    const { area, files } = this;
    const newFaults = faultsOf(this.graph).filter((fault) => !this.oldFaults.has(fault));
    if (newFaults.length > 0) {
      throw new UserError(
        `The graph of ${area.name} was not saved, because ${someOf(newFaults)}. It is as it was.`,
      );
    }
    await this.fingerprintFromCommit();
    const view = area.repository && new GitView(area.repository.top, [area]);
    const left = await new Comparison(area, this.baseline(), view, cacheOf(area), {}).finish();
    const head = (await view?.head) ?? null;
    // The plugin finds its work in the commits since this one, so it must not move past any.
    const commit = left.changes.length === 0 && left.gaps.length === 0 ? (head ?? this.commit) : this.commit;
    const store = this.fingerprints.result();
    const scan = this.scan && withFilesListed(this.scan, this.linesToList(left));
    const after = renderFiles(files, { graph: this.graph, store, scan, commit, analyzed });

    const committed = view && head && commit === head ? await this.committedFiles(view.git, head) : undefined;
    this.fingerprints.keepTexts(area, (file) => committed?.has(pathKey(file)) ?? false);
    await saveFiles(area, { cause, before: files, after, notes: this.notes });
    pruneKeptTexts(area, new Set([...store.entries.values()].map((entry) => entry.hash)));
  }

  private mend({ before, skipped, lostNodes, lostFingerprints, lostEdges }: Aftermath): void {
    this.tolerateFaultsOf(before.graph);
    const restored = withFilesRestored(this.graph, [{ from: before.graph, files: new Set(lostNodes) }]);
    this.graph = withEdgesRestored(restored, before.graph, lostEdges);
    for (const file of lostFingerprints) {
      const entry = before.store?.get(file);
      if (entry?.hash) this.fingerprints.adopt(file, entry.hash, entry);
    }
    for (const { path, graphHash } of skipped) {
      if (graphHash) this.fingerprints.adopt(path, graphHash, before.store?.get(path));
      else this.forget(path);
    }
    if (skipped.length > 0) this.commit = before.baseline.commit ?? this.commit;
  }

  private baseline(): Baseline {
    const sources = { store: this.fingerprints.result(), graph: this.graph, meta: {} };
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
  const { version } = examination.drift;
  if (version !== null && version !== versionId(versionOf(files))) {
    throw new UserError(
      `Someone else changed the graph of ${area.name} meanwhile. Nothing was saved; try again.`,
    );
  }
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
