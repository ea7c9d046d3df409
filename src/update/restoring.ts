import { cacheOf, SCAN_FILE } from '../area/area';
import { parseOptionalObject } from '../area/data-files';
import { type Edition, editionOf } from '../area/edition';
import type { AreaDrift, Change } from '../drift/types';
import { idsOf, nodesByFile } from '../graph/model';
import { type Restoration, withFilesRestored, withSeveredEdges } from '../graph/restore';
import { findKnownVersions, trustedSnapshots } from '../report/known-versions';
import { groupBy } from '../system/collections';
import { pathKey } from '../system/paths';
import type { Draft } from './draft';
import { withImportsRestored } from './scan-result';

/** Restores files from the snapshots that know their present texts. Returns those for which that was done. */
export function restoreKnownTexts(draft: Draft, drift: AreaDrift, changes: readonly Change[]): string[] {
  if (changes.length === 0) return [];
  const { area, graph: original } = draft;
  const known = findKnownVersions(drift, cacheOf(area));
  const restorations: Restoration[] = [];
  const restored: string[] = [];
  for (const own of groupBy(changes, (change) => known.get(change.path)?.[0]?.name).values()) {
    const edition = editionOf(area, known.get(own[0].path)?.[0]);
    if (!edition) continue;
    restorations.push(takeOver(draft, edition, own));
    restored.push(...own.map((change) => change.path));
  }
  draft.graph = withFilesRestored(draft.graph, restorations);

  // The newest snapshot of a file has no edges to the files that were away at its time. An older one may.
  const settledBy = [original, ...restorations.map(({ from }) => from)].map((graph) => idsOf(graph.nodes));
  const sawAll = (ids: ReadonlySet<string>): boolean => draft.graph.nodes.every((node) => ids.has(node.id));
  if (settledBy.some(sawAll)) return restored.sort();
  const older = restored.flatMap((file) =>
    (known.get(file) ?? []).slice(1).map((snapshot) => ({ file, snapshot })),
  );
  for (const own of groupBy(older, ({ snapshot }) => snapshot.name).values()) {
    const from = editionOf(area, own[0].snapshot)?.graph;
    if (!from) continue;
    draft.tolerateFaultsOf(from);
    const files = new Set(own.map(({ file }) => pathKey(file)));
    draft.graph = withSeveredEdges(draft.graph, { from, files }, settledBy);
  }
  return restored.sort();
}

/**
 * Gives files that a sync removed, and that are back with another text, their last nodes and edges under
 * their last fingerprint. A re-analysis then keeps the edges that other files had into them.
 */
export function reviveReturned(draft: Draft, files: readonly string[]): void {
  let open = files.filter((file) => draft.fingerprints.isPending(file));
  for (const snapshot of open.length > 0 ? trustedSnapshots(draft.area, draft.drift.version) : []) {
    const edition = open.length > 0 ? editionOf(draft.area, snapshot) : undefined;
    if (!edition) continue;
    const nodes = nodesByFile(edition.graph);
    const found = open.filter((file) => nodes.has(pathKey(file)) && edition.store?.get(file)?.hash);
    const restoration = takeOver(
      draft,
      edition,
      found.map((path) => ({ path, hashes: [] })),
    );
    draft.graph = withFilesRestored(draft.graph, [restoration]);
    open = open.filter((file) => !found.includes(file));
  }
}

/** Takes the fingerprints and the imports of files from an edition. Their nodes are left to the caller. */
function takeOver(
  draft: Draft,
  edition: Edition,
  changes: readonly Pick<Change, 'path' | 'hashes'>[],
): Restoration {
  for (const { path, hashes } of changes) {
    const entry = edition.store?.get(path);
    draft.fingerprints.adopt(path, entry?.hash ?? hashes[0] ?? '', entry?.hash ? entry.raw : undefined);
  }
  const files = new Set(changes.map(({ path }) => pathKey(path)));
  draft.tolerateFaultsOf(edition.graph);
  draft.scan &&= withImportsRestored(draft.scan, parseOptionalObject(edition.files[SCAN_FILE]), files);
  return { from: edition.graph, files };
}
