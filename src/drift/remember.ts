import path from 'node:path';
import { GRAPH_FILE, META_FILE } from '../area/area';
import {
  parseOptionalObject,
  readDataFiles,
  rewrittenMeanwhile,
  tryParseEdition,
  versionId,
  versionOf,
} from '../area/data-files';
import { listSnapshots, OUTSIDE_CHANGE, takeSnapshot } from '../area/snapshots';
import type { Damage } from '../graph/damage';
import { hasOwnCopy, keepCopy, readOwnCopy } from '../memory/copies';
import { openMemory, saveMemory, stampMemory } from '../memory/packs';
import type { Slot } from '../system/cache';
import { readStats } from '../system/files';
import { type Baseline, summariseEdition } from './baseline';
import { inspect, isCommitted, stampShallow, type Subject } from './inspect';

/** While git or an agent waits, a larger graph is only copied. The next check that has time learns the copy. */
const MAX_HURRIED_BYTES = 4 * 2 ** 20;

/** What an inspection found, fit for the cache. */
export interface Harm {
  readonly damage: Damage | null;
  /** Of the graph as a repair would leave it. */
  readonly mended?: Baseline;
}

export interface Remembering extends Harm {
  /** Writes what was learned. A snapshot goes into the data folder, and so needs leave to write there. */
  readonly keep?: (mayWriteDataFolder: boolean) => Promise<void>;
}

/** Inspects the graph on disk, unless that was done since it or memory last changed. It writes nothing itself. */
export async function inspectOnDisk(subject: Subject, slot: Slot<Harm>): Promise<Remembering> {
  const { area, baseline, now, deadline } = subject;
  const version = versionId(baseline.version);
  const makeKey = (): string => [version, stampMemory(area), stampShallow(area), ...now.uncovered].join('\0');
  const known = slot.read(makeKey()) ?? (deadline ? slot.read(`hurried ${makeKey()}`) : undefined);
  if (known) return known;
  if (deadline && (readStats(path.join(area.dataDir, GRAPH_FILE))?.size ?? 0) > MAX_HURRIED_BYTES) {
    const isWorthACopy = now.changes.length > 0 && area.repository && !hasOwnCopy(area);
    return { damage: null, ...(isWorthACopy && { keep: () => keepCopy(area, readDataFiles(area)) }) };
  }

  const files = readDataFiles(area);
  if (versionId(versionOf(files)) !== version) throw rewrittenMeanwhile(area);
  const memory = openMemory(area);
  const paidSince = memory.now();
  const isNews = !memory.knowsVersion(version);
  const edition = isNews ? tryParseEdition(area, files) : undefined;
  const { damage = null, mended, isSound = !isNews } = edition ? await inspect(subject, edition, memory) : {};
  const harm = {
    damage,
    ...(damage &&
      mended && {
        mended: summariseEdition(mended, parseOptionalObject(files[META_FILE]), baseline.version),
      }),
  };

  const keep = async (mayWriteDataFolder: boolean): Promise<void> => {
    saveMemory(area, memory);
    const copy = readOwnCopy(area);
    const copied = versionId(versionOf(copy));
    if (copied !== version && (isSound || damage)) {
      // Where git does not keep the graph that someone else has replaced, `undo` can bring it back.
      if (
        copy[GRAPH_FILE] &&
        !isCommitted(area, now.scope) &&
        !baseline.isSealed &&
        listSnapshots(area)[0]?.version !== copied
      ) {
        if (!mayWriteDataFolder) return;
        await takeSnapshot(area, copy, OUTSIDE_CHANGE, { after: version, paidSince });
      }
      if (isSound) await keepCopy(area, files);
    }
    slot.write(isSound || !deadline ? makeKey() : `hurried ${makeKey()}`, harm);
  };
  return { ...harm, keep };
}
