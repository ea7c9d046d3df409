import { categoryOf } from '../../area/file-kinds';
import { fitNodes, isCosmeticEdit } from '../../facts/nodes/fit';
import type { Source } from '../../facts/source';
import { isJudgement } from '../../graph/edge-types';
import { type Edge, edgeKey, type GraphNode, isWholeFile } from '../../graph/model';
import { movePart } from '../../graph/move';
import { NO_PART, type Part } from '../../graph/parts';
import { isUnsummarised, judgeSummary, markCurrent, rankSummary } from '../../graph/tags';
import { digestWords } from '../../memory/analysis';
import type { Memory, Recollection } from '../../memory/memory';
import { groupBy, lazy, uniqueBy } from '../../system/collections';
import { pathKey } from '../../system/paths';

// Gives one text the best nodes that are to be had for free.

const MAX_RECALLED = 4;

/** Nodes that were written for some text, under the path of the file at hand. */
interface Candidate {
  readonly part: Part;
  /** The hash of that text; undefined if it is not known. */
  readonly writtenFor: string | undefined;
}

export interface Candidates {
  /** What the graph at hand says, or else memory's latest word on this path. */
  readonly earlier: Candidate | undefined;
  /** The ids of the earlier nodes whose summaries were edited in the graph. */
  readonly edited: ReadonlySet<string>;
  /** Memory's analyses of this very text, the newest first. */
  readonly recalled: readonly Candidate[];
  /** Its analyses of other texts of the file. A symbol whose code is the same in one has a summary there. */
  readonly related: readonly Candidate[];
  /** The first of the recalled has just been paid for. */
  readonly isAnswered: boolean;
  readonly isSparing?: boolean | undefined;
}

export interface Wanted {
  readonly source: Source;
  /** The text's hashes, with other line ends too. */
  readonly hashes: readonly string[];
  /** The hash of a text from which it differs only cosmetically. */
  readonly cosmeticOf?: string | undefined;
  /** What the graph at hand has for it, with the path and the hash of its fingerprint. */
  readonly own: { readonly part: Part; readonly path: string; readonly hash: string | undefined } | undefined;
}

/** @param paidSince Answers since this time replace whatever else is known. */
export function findCandidates(
  { source, hashes, own, cosmeticOf }: Wanted,
  memory: Memory,
  paidSince = Infinity,
): Candidates {
  const { path } = source;
  const unpack = (found: Recollection): Candidate[] => {
    const analysis = found.read();
    if (!analysis?.nodes.length) return [];
    const isElsewhere = found.path !== pathKey(path);
    const places = analysis.places.filter(({ list }) => !isElsewhere || list === 'layers');
    return [
      {
        part: movePart({ ...analysis, places }, found.path, path),
        writtenFor: found.writtenFor ?? found.hash,
      },
    ];
  };
  // Files that no model sees have nothing in common but their bytes.
  const known = [
    ...(source.withheld ? memory.recallText(path, hashes) : memory.recall(path, hashes)),
    ...(cosmeticOf ? memory.recallText(path, [cosmeticOf]) : []),
  ];
  const answer = known.find(
    (found) =>
      found.origin === 'answer' &&
      found.at >= paidSince &&
      found.path === pathKey(path) &&
      hashes.includes(found.hash),
  );
  const recalled = uniqueBy(answer ? [answer] : known, ({ words }) => words)
    .slice(0, MAX_RECALLED)
    .flatMap(unpack);
  const isAnswered = answer !== undefined && recalled.length > 0;
  if (!own) {
    const [latest] = recalled.length > 0 ? [] : memory.recallFile(path).slice(0, 1).flatMap(unpack);
    return { earlier: latest, edited: new Set(), recalled, related: [], isAnswered };
  }
  const history = own.hash ? memory.recallText(own.path, [own.hash]) : [];
  // Their texts take a search of git's history, which is worth it where a merge may have brought them.
  const others =
    history[0]?.origin === 'met' && !isAnswered && !source.withheld ? memory.recallFile(path) : [];
  const related = uniqueBy(
    others.filter(({ hash, words }) => words !== '' && hash !== own.hash && !hashes.includes(hash)),
    ({ words }) => words,
  )
    .slice(0, MAX_RECALLED)
    .flatMap(unpack);
  return {
    earlier: {
      part: own.part,
      writtenFor: own.hash && (memory.findWrittenFor(own.path, own.hash, own.part.nodes) ?? own.hash),
    },
    edited: findEdited(history, own.path, path),
    recalled,
    related,
    isAnswered,
  };
}

/** @param findText The source of a hash, if that text is to be had. */
export function describeText(
  source: Source,
  { earlier, edited, recalled, related, isAnswered, isSparing }: Candidates,
  findText: (hash: string | undefined) => Source | undefined,
): Part {
  const fit = ({ part, writtenFor }: Candidate): Part => ({
    ...part,
    nodes: fitNodes(part.nodes, findText(writtenFor), source, isSparing),
  });
  const [carried, known] = [earlier && fit(earlier), recalled.map(fit)];
  const before = findText(earlier?.writtenFor);
  // Across a cosmetic edit the graph at hand goes on as it is. Across any other, an analysis of this text wins.
  const isSameCode = before !== undefined && isCosmeticEdit(before, source);
  const parts = (isAnswered ? known : isSameCode ? [carried, ...known] : [...known, carried]).filter(
    (part) => part !== undefined,
  );
  const [best = fit({ part: NO_PART, writtenFor: undefined })] = parts.toSorted(
    (a, b) => rankFile(b) - rankFile(a),
  );

  const spares = best.nodes.every((node) => judgeSummary(node) === 'current') ? [] : related.map(fit);
  const indexes = new Map(
    [carried, ...known, ...spares].map((part) => [part, lazy(() => indexPart(part ?? NO_PART))]),
  );
  const findCounterpart = (part: Part | undefined, node: GraphNode): GraphNode | undefined =>
    indexes.get(part)?.().findCounterpart(node);
  const edges = [...best.edges];
  const nodes = best.nodes.map((node) => {
    const own = carried === best ? undefined : findCounterpart(carried, node);
    if (own && edited.has(own.id) && !isAnswered && judgeSummary(own) === 'current')
      return { ...own, id: node.id };
    let chosen = node;
    for (const part of judgeSummary(node) === 'current' ? [] : [...parts, ...spares]) {
      const counterpart = findCounterpart(part, node);
      if (!counterpart || rankSummary(counterpart) <= rankSummary(chosen)) continue;
      chosen = { ...counterpart, id: node.id };
      edges.push(...(indexes.get(part)?.().judgements.get(node.id) ?? []));
    }
    // Keys that only the graph at hand has may be someone's own.
    return own ? { ...markCurrent(own), ...chosen } : chosen;
  });
  return {
    nodes,
    edges: uniqueBy(edges, edgeKey),
    places: best.places.length > 0 ? best.places : (carried?.places ?? []),
  };
}

/** Files of one text share their summaries at once, as they would through memory at the next assembly. */
export function shareAmongDuplicates(described: readonly (readonly [Source, Part])[]): Map<Source, Part> {
  const shared = new Map(described);
  const texts = groupBy(described, ([{ path, hash, withheld }]) =>
    withheld ? undefined : `${categoryOf(path)} ${hash}`,
  );
  for (const duplicates of [...texts.values()].filter(({ length }) => length > 1)) {
    const distinct = uniqueBy(duplicates, ([, part]) => digestWords(part)).slice(0, MAX_RECALLED);
    for (const [source, own] of duplicates) {
      const earlier = { part: own, writtenFor: source.hash };
      const recalled = distinct.map(([{ path }, part]) => ({
        part: movePart({ ...part, places: own.places }, path, source.path),
        writtenFor: source.hash,
      }));
      const candidates = {
        earlier,
        recalled,
        related: [],
        edited: new Set<string>(),
        isAnswered: false,
        isSparing: true,
      };
      shared.set(
        source,
        describeText(source, candidates, () => source),
      );
    }
  }
  return shared;
}

/** A part's own node for one of another part, and a model's edges by their source. */
function indexPart({ nodes, edges }: Part): {
  findCounterpart: (node: GraphNode) => GraphNode | undefined;
  judgements: ReadonlyMap<string, readonly Edge[]>;
} {
  const [byId, fileNode] = [new Map(nodes.map((node) => [node.id, node])), nodes.find(isWholeFile)];
  return {
    findCounterpart: (node) => (isWholeFile(node) ? fileNode : undefined) ?? byId.get(node.id),
    judgements: groupBy(edges.filter(isJudgement), ({ source }) => source),
  };
}

function rankFile({ nodes }: Part): number {
  const fileNode = nodes.find(isWholeFile);
  return fileNode ? rankSummary(fileNode) : 0;
}

/** The summaries that someone else has replaced while their text stayed the same. */
function findEdited([newest, ...older]: readonly Recollection[], from: string, to: string): Set<string> {
  const earlier =
    newest?.origin === 'met' ? older.find(({ words }) => words !== newest.words)?.read() : undefined;
  const now = earlier && newest?.read();
  if (!now) return new Set();
  const summaries = new Map(
    earlier.nodes.filter((node) => !isUnsummarised(node)).map((node) => [node.id, node.summary]),
  );
  const nodes = now.nodes.filter(({ id, summary }) => summaries.has(id) && summaries.get(id) !== summary);
  return new Set(movePart({ ...NO_PART, nodes }, from, to).nodes.map(({ id }) => id));
}
