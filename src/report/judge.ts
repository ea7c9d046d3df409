import { type Area, STORE_FILE } from '../area/area';
import { parseStore, readDataFile } from '../area/data-files';
import { WorkTree } from '../area/work-tree';
import type { AreaDrift, Change } from '../drift/types';
import { contentHash } from '../graph/content-hash';
import { recordedSignatures, type Store } from '../graph/store';
import { compareOutlines } from '../facts/outline/compare';
import { MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import type { OutlineResult } from '../facts/outline/outline';
import { outlineFile } from '../facts/outline/outliner';
import { compareSignatures, findObstacle } from '../facts/outline/signatures';
import { lazy } from '../system/collections';
import { decodeText } from '../system/text';
import type { Judgement, JudgeOptions } from './levels';
import { findOldTexts } from './old-text';

/** Outlines the old and the new text of modified files, and compares them. */
export async function judgeByOutline(
  drift: AreaDrift,
  changes: readonly Change[],
  { restricted = false, onProgress }: JudgeOptions,
): Promise<Map<string, Judgement>> {
  const tree = new WorkTree(drift.area.dir);
  const oldTexts = await findOldTexts(drift, changes, { restricted });
  const store = lazy(() => readStore(drift.area));
  const judgements = new Map<string, Judgement>();
  for (const change of changes) {
    onProgress?.(judgements.size, changes.length);
    const after = await outlineNow(tree, change);
    const oldText = oldTexts.get(change.path);
    if (!('outline' in after)) {
      judgements.set(change.path, inDoubt(after));
    } else if (oldText) {
      const before = await outlineFile(change.path, decodeText(oldText));
      judgements.set(
        change.path,
        'outline' in before
          ? { details: compareOutlines(before.outline, after.outline), coarse: false, exact: true }
          : inDoubt({ ...before, reason: `in the graph's version: ${before.reason}` }),
      );
    } else {
      const entry = store()?.get(change.path);
      const recorded = entry?.hash === change.graphHash ? recordedSignatures(entry) : undefined;
      const details = recorded
        ? compareSignatures(recorded, after.outline)
        : ["the graph's version of this file is not in git, and its fingerprint records no structure"];
      const isProven = recorded && details.length > 0 && !findObstacle(recorded, after.outline);
      judgements.set(change.path, { details, coarse: true, exact: false, guessed: !isProven });
    }
  }
  return judgements;
}

/** The outline of the very text that the check hashed. */
export async function outlineNow(tree: WorkTree, change: Change): Promise<OutlineResult> {
  try {
    if ((tree.stat(change.path)?.size ?? 0) > MAX_OUTLINE_BYTES) return { reason: 'over 2 MB' };
    const bytes = tree.read(change.path, MAX_OUTLINE_BYTES);
    if (bytes && contentHash(bytes) === change.hashes[0])
      return await outlineFile(change.path, decodeText(bytes));
    return { reason: 'it changed again while it was being checked', transient: true };
  } catch {
    return { reason: 'it could not be read', transient: true };
  }
}

function inDoubt({ reason, transient }: { reason: string; transient?: true }): Judgement {
  return { details: [reason], coarse: false, exact: !transient };
}

function readStore(area: Area): Store | undefined {
  try {
    const bytes = readDataFile(area, STORE_FILE);
    return bytes && parseStore(area, bytes);
  } catch {
    return undefined;
  }
}
