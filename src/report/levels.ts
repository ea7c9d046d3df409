import { isPlainMove } from '../drift/moves';
import type { AreaDrift, Change } from '../drift/types';
import { languageOf, noOutlineReason } from '../facts/outline/languages';
import type { Cache } from '../system/cache';

/** Why an edit is structural. It is cosmetic if there are no details. */
export interface Judgement {
  readonly details: readonly string[];
  readonly coarse: boolean;
  /** It follows from the two texts alone, so it may be remembered. */
  readonly exact: boolean;
  readonly guessed?: boolean;
}

export interface JudgeOptions {
  readonly restricted?: boolean | undefined;
  /** The time, as from `Date.now()`, after which nothing more is parsed. */
  readonly deadline?: number | undefined;
  /** Called as files are parsed, if any are. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
}

/** Judgements kept beyond those of the present changes, so that switching branches parses nothing twice. */
const SPARE_JUDGEMENTS = 500;

/**
 * Why each edited file is structural, by path. Parsers load only if the cache lacks an answer. A file is left
 * out if there was no parser or no time for it.
 */
export async function judgeChanges(
  drift: AreaDrift,
  cache: Cache,
  options: JudgeOptions,
): Promise<Map<string, Judgement>> {
  const judgements = new Map<string, Judgement>();
  const modified = drift.changes.filter(isEdited);
  if (modified.length === 0) return judgements;

  // The cache belongs to one build, and so to one version of the extractor.
  const slot = cache.slot<Map<string, readonly string[]>>('levels');
  const known = slot.read('') ?? new Map<string, readonly string[]>();
  for (const change of modified) {
    const details = languageOf(change.path) ? known.get(keyOf(change)) : [noOutlineReason(change.path)];
    if (details) judgements.set(change.path, { details, coarse: false, exact: true });
  }
  const open = modified.filter((change) => !judgements.has(change.path));
  if (open.length === 0) return judgements;

  if (WITH_PARSER) {
    const { judgeByOutline } = await import('./judge');
    for (const [file, judgement] of await judgeByOutline(drift, open, options))
      judgements.set(file, judgement);
  }
  for (const change of modified) {
    const judgement = judgements.get(change.path);
    known.delete(keyOf(change));
    if (judgement?.exact && languageOf(change.path)) known.set(keyOf(change), judgement.details);
  }
  slot.write('', new Map([...known].slice(-(modified.length + SPARE_JUDGEMENTS))));
  return judgements;
}

export function isEdited(change: Change): boolean {
  return change.kind === 'modified' || (change.kind === 'moved' && !isPlainMove(change));
}

function keyOf({ graphHash, hashes, path }: Change): string {
  return `${graphHash ?? ''}:${hashes[0] ?? ''}:${languageOf(path) ?? ''}`;
}
