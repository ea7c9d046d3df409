import { type Area, GRAPH_FILE, STORE_FILE } from '../area/area';
import { parseGraph, parseStore } from '../area/data-files';
import { listSnapshots, notesOf, readSnapshot, type Snapshot } from '../area/snapshots';
import type { AreaDrift } from '../drift/types';
import type { Cache } from '../system/cache';
import { uniqueBy } from '../system/collections';
import { pathKey } from '../system/paths';

/** For each added or modified file, the newest snapshot whose graph describes its present text. */
export function findKnownVersions(
  { area, changes, version }: AreaDrift,
  cache: Cache,
): Map<string, Snapshot> {
  const found = new Map<string, Snapshot>();
  let open = changes.filter((change) => change.hashes.length > 0);
  const snapshots = open.length > 0 ? trustedSnapshots(area, version) : [];
  if (snapshots.length === 0) return found;

  const slot = cache.slot<Map<string, Snapshot>>('known versions');
  const key = JSON.stringify([snapshots, open.map((change) => [change.path, change.hashes[0]])]);
  const known = slot.read(key);
  if (known) return known;

  for (const snapshot of snapshots) {
    if (open.length === 0) break;
    const texts = textsOf(area, snapshot, cache);
    for (const { path, hashes } of open) {
      if (hashes.some((hash) => texts.has(textKey(path, hash)))) found.set(path, snapshot);
    }
    open = open.filter((change) => !found.has(change.path));
  }
  slot.write(key, found);
  return found;
}

function trustedSnapshots(area: Area, current: string | null): Snapshot[] {
  try {
    const others = listSnapshots(area).filter((snapshot) => snapshot.version !== current);
    const trusted = others.filter((snapshot) => !notesOf(area, snapshot).damagedSince);
    return uniqueBy(trusted, (snapshot) => snapshot.version);
  } catch {
    return [];
  }
}

function textKey(file: string, hash: string): string {
  return hash.slice(0, 20) + pathKey(file);
}

function textsOf(area: Area, snapshot: Snapshot, cache: Cache): Set<string> {
  const slot = cache.slot<string>(`snapshot ${snapshot.name}`);
  let texts = slot.read('');
  if (texts === undefined) slot.write('', (texts = readTexts(area, snapshot).join('\0')));
  return new Set(texts.split('\0'));
}

function readTexts(area: Area, snapshot: Snapshot): string[] {
  try {
    const { [GRAPH_FILE]: graph, [STORE_FILE]: store } = readSnapshot(area, snapshot);
    if (!graph) return [];
    parseGraph(area, graph);
    const entries = store ? [...parseStore(area, store).entries] : [];
    return [
      ...entries.flatMap(([file, { hash }]) => (hash ? [textKey(file, hash)] : [])),
      ...Object.entries(notesOf(area, snapshot).hashes ?? {}).map(([file, hash]) => textKey(file, hash)),
    ];
  } catch {
    // A snapshot of a broken graph has nothing to give back.
    return [];
  }
}
