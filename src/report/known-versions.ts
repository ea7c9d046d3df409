import type { Area } from '../area/area';
import { editionOf } from '../area/edition';
import { listSnapshots, notesOf, type Snapshot, stampOfSnapshot, UNDONE } from '../area/snapshots';
import type { AreaDrift, Change } from '../drift/types';
import type { Cache } from '../system/cache';
import { uniqueBy } from '../system/collections';
import { pathKey } from '../system/paths';

/** For each added or modified file, the snapshots whose graphs describe its present text, newest first. */
export function findKnownVersions(
  { area, changes, version }: AreaDrift,
  cache: Cache,
): Map<string, Snapshot[]> {
  const found = new Map<string, Snapshot[]>();
  const present = changes.filter((change) => change.hashes.length > 0);
  const snapshots = present.length > 0 ? trustedSnapshots(area, version) : [];
  if (snapshots.length === 0) return found;

  const slot = cache.slot<Map<string, Snapshot[]>>('known versions');
  const stamps = snapshots.map((snapshot) => stampOfSnapshot(area, snapshot));
  const key = JSON.stringify([stamps, present.map((change) => [change.path, change.hashes[0]])]);
  const known = slot.read(key);
  if (known) return known;

  for (const snapshot of snapshots) {
    const texts = textsOf(area, snapshot, cache);
    const knows = ({ path, hashes }: Change): boolean =>
      hashes.some((hash) => texts.has(textKey(path, hash)));
    for (const { path } of present.filter(knows)) found.set(path, [...(found.get(path) ?? []), snapshot]);
  }
  slot.write(key, found);
  return found;
}

/** Newest first, one for each version: not a damaged one, and not one that the user took back. */
export function trustedSnapshots(area: Area, current: string | null): Snapshot[] {
  try {
    const newest = uniqueBy(listSnapshots(area), (snapshot) => snapshot.version)
      .filter((snapshot) => snapshot.version !== current)
      .map((snapshot) => ({ snapshot, watch: notesOf(area, snapshot).watch }));
    const undone = newest.filter(({ snapshot }) => snapshot.cause === UNDONE);
    // Taking back a damaged version takes back its mended form too.
    const rejected = new Set(
      undone.flatMap(({ snapshot, watch }) => [snapshot.version, watch?.mends && watch.version]),
    );
    return newest
      .filter(({ snapshot, watch }) => !watch && !rejected.has(snapshot.version))
      .map(({ snapshot }) => snapshot);
  } catch {
    return [];
  }
}

function textKey(file: string, hash: string): string {
  return hash.slice(0, 20) + pathKey(file);
}

function textsOf(area: Area, snapshot: Snapshot, cache: Cache): Set<string> {
  const slot = cache.slot<string>(`snapshot ${snapshot.version}`);
  const key = stampOfSnapshot(area, snapshot);
  let texts = slot.read(key);
  if (texts === undefined) slot.write(key, (texts = readTexts(area, snapshot).join('\0')));
  return new Set(texts.split('\0'));
}

function readTexts(area: Area, snapshot: Snapshot): string[] {
  const edition = editionOf(area, snapshot);
  if (!edition) return [];
  return [
    ...[...(edition.store?.entries ?? [])].flatMap(([file, { hash }]) => (hash ? [textKey(file, hash)] : [])),
    ...Object.entries(notesOf(area, snapshot).hashes ?? {}).map(([file, hash]) => textKey(file, hash)),
  ];
}
