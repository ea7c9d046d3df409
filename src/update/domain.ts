import { isUtf8 } from 'node:buffer';
import { cacheOf } from '../area/area';
import { mapLines } from '../facts/nodes/loose';
import { compareOutlines } from '../facts/outline/compare';
import { emptyScan, type Scan } from '../facts/scan';
import type { Source } from '../facts/source';
import { isAmong } from '../graph/content-hash';
import { listSteps, mapSteps, relocateStep, type Step } from '../graph/domain';
import type { GraphNode } from '../graph/model';
import type { Store } from '../graph/store';
import { judgeSummary, markCurrent, markOutdated } from '../graph/tags';
import { readTexts, type TextName } from '../memory/texts';
import { openDomain, rememberStepTexts } from '../report/domain';
import { uniqueBy } from '../system/collections';
import { textOf } from '../system/json';
import { pathKey } from '../system/paths';
import type { Draft } from './draft';
import { formatLike } from './render';

/** The texts between which a save takes a step, by their hashes. */
interface Edit {
  readonly before: string;
  readonly after: string;
  /** The one that its summary was written for. An outdated step carries that hash, so that a revert clears it. */
  readonly described: string;
}

/** The domain graph with its steps where the next fingerprints have their code. One that cannot be read stays. */
export async function followSteps(
  draft: Draft,
  bytes: Buffer,
  store: Store,
  taken: readonly Source[],
): Promise<Buffer> {
  const { area, edition, drift } = draft;
  const domain = isUtf8(bytes) ? openDomain(bytes, cacheOf(area), () => edition.store) : undefined;
  if (!domain) return bytes;
  const moves = new Map(
    drift.changes.flatMap(({ from, path }) =>
      from && store.get(path) && !store.get(from) ? [[pathKey(from), path]] : [],
    ),
  );
  const findPath = (file: string): string => moves.get(file) ?? file;
  const findEdit = ({ node, file }: Step): Edit | undefined => {
    const [before, after] = [domain.texts.get(file), store.get(findPath(file))?.hash];
    if (!before || !after || isAmong([after], before)) return undefined;
    return { before, after, described: judgeSummary(node) === 'outdated' ? textOf(node.summaryOf) : before };
  };

  const steps = listSteps(domain.graph);
  const wanted = steps.flatMap((step) => {
    const edit = findEdit(step);
    return edit ? [edit.before, edit.described, edit.after].map((hash) => ({ path: step.file, hash })) : [];
  });
  const scan = emptyScan(area);
  const texts = await readSources(draft, scan, wanted, taken);
  const graph = await scan.compute(() =>
    mapSteps(domain.graph, (step) => {
      const edit = findEdit(step);
      return relocateStep(edit ? followEdit(step.node, edit, texts) : step.node, {
        to: moves.get(step.file),
      });
    }),
  );

  const next = graph === domain.graph ? bytes : formatLike(bytes, graph);
  const hashes = steps.flatMap(({ file }) => {
    const hash = store.get(findPath(file))?.hash ?? domain.texts.get(file);
    return hash ? [[pathKey(findPath(file)), hash] as const] : [];
  });
  rememberStepTexts(next, cacheOf(area), new Map(hashes));
  return next;
}

/** Those of the texts that are to be had, by hash. */
async function readSources(
  { area, drift }: Draft,
  scan: Scan,
  wanted: readonly TextName[],
  taken: readonly Source[],
): Promise<Map<string, Source>> {
  const atHand = new Map(taken.map((source) => [source.hash, source]));
  const names = uniqueBy(wanted, ({ hash }) => hash).filter(({ hash }) => hash !== '');
  const lacking = names.filter(({ hash }) => !atHand.has(hash));
  const found = await readTexts(area, lacking, { commits: [drift.graphCommit, drift.headCommit] });
  return new Map(
    names.flatMap(({ path, hash }) => {
      const text = found.get(hash) ?? atHand.get(hash)?.bytes();
      return text ? [[hash, scan.source(path, text)]] : [];
    }),
  );
}

function followEdit(step: GraphNode, edit: Edit, texts: ReadonlyMap<string, Source>): GraphNode {
  const [before, after, described] = [edit.before, edit.after, edit.described].map((hash) => texts.get(hash));
  const node = relocateStep(step, { moveLines: before && after && mapLines(before, after) });
  const [was, is] = [described?.outline, after?.outline];
  const isSame = edit.described === edit.after || (was && is && compareOutlines(was, is).length === 0);
  return isSame ? markCurrent(node) : markOutdated(node, edit.described);
}
