import type { Area } from '../area/area';
import { WorkTree } from '../area/work-tree';
import { FileHashes } from '../drift/file-hashes';
import type { Change } from '../drift/types';
import type { Damage } from '../graph/damage';
import { contentHash } from '../graph/content-hash';
import { withFilesMoved, withoutNodes } from '../graph/edit';
import { fileOf, type GraphNode } from '../graph/model';
import type { Signatures } from '../graph/signatures';
import { faultsOf } from '../graph/validate';
import { assessArea, reportOn } from '../report/assess';
import { findOldTexts } from '../report/old-text';
import type { AreaReport, AssessedChange } from '../report/types';
import { MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import { outlineFile } from '../facts/outline/outliner';
import { signaturesOf } from '../facts/outline/signatures';
import { NO_CACHE } from '../system/cache';
import { groupBy } from '../system/collections';
import { UserError } from '../system/errors';
import { pathKey } from '../system/paths';
import { decodeText } from '../system/text';
import { Draft } from './draft';
import { lineMover, type Text } from './line-ranges';
import { guardMassRemoval } from './mass-removal';
import { restoreKnownTexts } from './restoring';
import { withImportsMoved } from './scan-result';

/** What was done without a model, as paths from the area. */
export interface FreeFixes {
  readonly refingerprinted: readonly string[];
  readonly removed: readonly string[];
  readonly moved: readonly { readonly from: string; readonly to: string }[];
  readonly restored: readonly string[];
}

export interface SyncOptions {
  /** Files to take as they are, from the area. */
  readonly accept?: readonly string[];
  readonly dryRun?: boolean;
  /** The user has agreed to what would otherwise stop with `NeedsConsent`. */
  readonly consent?: boolean;
  /** Limits the free fixes to these changes. */
  readonly only?: (change: AssessedChange) => boolean;
}

export interface SyncResult extends FreeFixes {
  readonly accepted: readonly string[];
  /** The damage of an earlier refresh, which a sync mends too. */
  readonly repaired: Damage | null;
  /** The area afterwards; on a dry run, as it is. */
  readonly report: AreaReport;
}

/** Does all that needs no judgement, and saves once. */
export async function syncArea(
  area: Area,
  { accept = [], dryRun = false, consent = false, only }: SyncOptions = {},
): Promise<SyncResult> {
  const draft = await Draft.open(area);
  const report = await assessArea(draft.drift);
  const toAccept = acceptable(report, accept);
  const fixes = await applyFreeFixes(
    draft,
    only ? { ...report, changes: report.changes.filter(only) } : report,
    consent || dryRun,
  );
  const accepted = await refingerprint(draft, report, toAccept);
  const done = { ...fixes, accepted, repaired: report.damage };
  if (dryRun) return { ...done, report };
  const substantial =
    [fixes.moved, fixes.removed, fixes.restored, accepted].some((files) => files.length > 0) ||
    report.damage !== null;
  if (substantial || fixes.refingerprinted.length > 0) await draft.save('sync', { spare: !substantial });
  return { ...done, report: await reportOn(area, { markers: 'write' }) };
}

/** Applies the free fix of each change to the draft. */
export async function applyFreeFixes(draft: Draft, report: AreaReport, consent = false): Promise<FreeFixes> {
  const byFix = groupBy(report.changes, (change) => change.freeFix ?? undefined);
  const gone = (byFix.get('remove') ?? []).map((change) => pathKey(change.path));
  if (!consent) await guardMassRemoval(draft.area, draft.graph, gone);
  await draft.fingerprintFromCommit(signaturesOfText);
  const moved = move(draft, byFix.get('move') ?? [], byFix.get('remove') ?? []);
  const removed = remove(draft, byFix.get('remove') ?? []);
  const restored = restoreKnownTexts(draft, report, byFix.get('restore') ?? []);
  const refingerprinted = await refingerprint(draft, report, byFix.get('refingerprint') ?? []);
  return { refingerprinted, removed, moved, restored };
}

function acceptable(report: AreaReport, files: readonly string[]): Change[] {
  const changes = new Map(report.changes.map((change) => [pathKey(change.path), change]));
  return [...new Set(files)].flatMap((file): Change[] => {
    const change = changes.get(pathKey(file));
    if (change) return change.freeFix ? [] : [change];
    if (report.uncovered.includes(file)) return [{ path: file, kind: 'added', hashes: [], graphHash: null }];
    throw new UserError(`${file} has not drifted in ${report.area.name}, so there is nothing to accept.`);
  });
}

function move(draft: Draft, changes: readonly Change[], deleted: readonly Change[]): FreeFixes['moved'] {
  const hashes = new Map(changes.map((change) => [change.path, change.graphHash]));
  const moved = changes.flatMap(({ path, renamedFrom }) =>
    renamedFrom ? [{ from: renamedFrom, to: path }] : [],
  );
  if (moved.length === 0) return [];
  for (const { from, to } of moved) {
    draft.fingerprints.adopt(to, hashes.get(from) ?? '', draft.fingerprints.get(from)?.raw);
    draft.forget(from);
  }
  const moves = new Map(moved.map(({ from, to }) => [pathKey(from), to]));
  // A module's node names a folder, and goes where the folder's files went.
  for (const { path: folder } of deleted.filter((change) => !change.graphHash)) {
    const inside = moved.find(
      ({ from, to }) => from.startsWith(`${folder}/`) && to.endsWith(from.slice(folder.length)),
    );
    if (inside) moves.set(folder, inside.to.slice(0, folder.length - inside.from.length));
  }
  const cleared = withoutNodes(draft.graph, idsIn(draft, [...moves.values()]));
  draft.graph = withFilesMoved(cleared, moves);
  // A move renames the faults that the graph had. If there are more now, the save is to refuse them.
  if (faultsOf(draft.graph).length <= faultsOf(cleared).length) draft.tolerateFaultsOf(draft.graph);
  draft.scan &&= withImportsMoved(draft.scan, moves);
  return moved;
}

function remove(draft: Draft, changes: readonly Change[]): string[] {
  const files = changes.map((change) => change.path);
  draft.graph = withoutNodes(draft.graph, idsIn(draft, files));
  for (const file of files) draft.forget(file);
  return files;
}

/** Fingerprints files as they are now, and moves their nodes' lines. Returns those for which that was done. */
async function refingerprint(
  draft: Draft,
  report: AreaReport,
  changes: readonly Change[],
): Promise<string[]> {
  const tree = new WorkTree(draft.area.dir);
  const oldTexts = await findOldTexts(report, changes);
  const movers = new Map<string, (node: GraphNode) => GraphNode>();
  const done: string[] = [];
  for (const { path, hashes } of changes) {
    const bytes = tree.read(path, MAX_OUTLINE_BYTES);
    const hash = bytes ? contentHash(bytes) : new FileHashes(tree, NO_CACHE).all(path)?.[0];
    // The file has changed again since it was judged.
    if (!hash || (hashes.length > 0 && hash !== hashes[0])) continue;
    done.push(path);
    if (!bytes) {
      draft.fingerprints.adopt(path, hash, undefined);
      continue;
    }
    const [old, now] = [oldTexts.get(path), await textOf(path, bytes)];
    draft.record(path, bytes, now.outline && signaturesOf(now.outline));
    if (old) movers.set(pathKey(path), lineMover(await textOf(path, old), now));
  }
  const nodes = draft.graph.nodes.map((node) => movers.get(fileOf(node) ?? '')?.(node) ?? node);
  draft.graph = { ...draft.graph, nodes };
  return done;
}

function idsIn({ graph }: Draft, files: readonly string[]): string[] {
  const keys = new Set(files.map(pathKey));
  return graph.nodes.filter((node) => keys.has(fileOf(node) ?? '')).map((node) => node.id);
}

async function textOf(file: string, bytes: Buffer): Promise<Text> {
  const text = decodeText(bytes);
  const result = await outlineFile(file, text);
  return { lines: text.split('\n'), outline: 'outline' in result ? result.outline : undefined };
}

async function signaturesOfText(file: string, bytes: Buffer): Promise<Signatures | undefined> {
  const { outline } = await textOf(file, bytes);
  return outline && signaturesOf(outline);
}
