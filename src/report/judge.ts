import { type Area, STORE_FILE } from '../area/area';
import { parseStore, readDataFile } from '../area/data-files';
import { WorkTree } from '../area/tree/work-tree';
import type { AreaDrift, Change } from '../drift/types';
import { contentHash, isAmong } from '../graph/content-hash';
import { parseEntry, recordedSignatures, type Store } from '../graph/store';
import { compareOutlines } from '../facts/outline/compare';
import { MAX_OUTLINE_BYTES } from '../facts/outline/languages';
import type { Outline, OutlineResult } from '../facts/outline/outline';
import { outlineFile } from '../facts/outline/outliner';
import { compareSignatures, findObstacle } from '../facts/outline/signatures';
import type { Memory, Recollection } from '../memory/memory';
import { readTexts } from '../memory/texts';
import { lazy, uniqueBy } from '../system/collections';
import { decodeText } from '../system/encoding';
import { isObject } from '../system/json';
import type { Judgement, JudgeOptions } from './levels';
import { readOldTexts } from './old-text';

/** How many of the other texts that memory knows of a file are compared with it. */
const MAX_COMPARED = 3;

/** Outlines the old and the new text of modified files, and compares them. */
export async function judgeByOutline(
  drift: AreaDrift,
  changes: readonly Change[],
  { restricted = false, deadline = Infinity, onProgress }: JudgeOptions,
): Promise<Map<string, Judgement>> {
  const tree = new WorkTree(drift.area.dir);
  const oldTexts = await readOldTexts(drift, changes, { restricted, deadline });
  const store = lazy(() => readStore(drift.area));
  const judgements = new Map<string, Judgement>();
  for (const change of changes) {
    if (Date.now() > deadline) break;
    onProgress?.(judgements.size, changes.length);
    const after = await readOutlineNow(tree, change);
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
      const entry = store()?.get(change.from ?? change.path);
      const recorded =
        entry && isAmong([change.graphHash ?? ''], entry.hash) ? recordedSignatures(entry) : undefined;
      const details = recorded
        ? compareSignatures(recorded, after.outline)
        : ["the graph's version of this file is not in git, and its fingerprint records no structure"];
      const isProven = recorded && details.length > 0 && !findObstacle(recorded, after.outline);
      judgements.set(change.path, { details, coarse: true, exact: false, guessed: !isProven });
    }
  }
  return judgements;
}

/** For each file, the hash of a text that memory knows and from which it differs only cosmetically. */
export async function readCosmeticMatches(
  { area }: AreaDrift,
  changes: readonly Change[],
  memory: Memory,
  { restricted, deadline = Infinity }: JudgeOptions,
): Promise<Map<string, string>> {
  const tree = new WorkTree(area.dir);
  const candidates: { path: string; hash: string; outline: Outline }[] = [];
  for (const change of changes) {
    const now = Date.now() > deadline ? undefined : await readOutlineNow(tree, change);
    if (!now || !('outline' in now)) continue;
    // Its fingerprint rules out most texts, which spares a search for them in git.
    const mayFit = (found: Recollection): boolean => {
      const entry = found.read()?.entry;
      const recorded = isObject(entry) ? recordedSignatures(parseEntry(entry)) : undefined;
      return !recorded || compareSignatures(recorded, now.outline).length === 0;
    };
    const others = memory
      .recallFile(change.path)
      .filter(({ hash, provisional, words }) => hash !== change.graphHash && !provisional && words);
    const likely = uniqueBy(others, ({ words }) => words)
      .filter(mayFit)
      .slice(0, MAX_COMPARED);
    candidates.push(...likely.map(({ hash }) => ({ path: change.path, hash, outline: now.outline })));
  }
  const texts = await readTexts(area, candidates, { restricted, deadline });
  const matches = new Map<string, string>();
  for (const { path, hash, outline } of candidates) {
    const text = matches.has(path) ? undefined : texts.get(hash);
    const known = text && (await outlineFile(path, decodeText(text)));
    if (known && 'outline' in known && compareOutlines(known.outline, outline).length === 0)
      matches.set(path, hash);
  }
  return matches;
}

/** The outline of the very text that the check hashed. */
export async function readOutlineNow(tree: WorkTree, change: Change): Promise<OutlineResult> {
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
