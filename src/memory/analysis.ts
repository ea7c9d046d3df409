import { hash } from 'node:crypto';
import { isJudgement } from '../graph/edge-types';
import { edgeKey, idsOf, isGraph, isWholeFile, membersOf } from '../graph/model';
import { GROUP_LISTS, groupKey, type Part, type Place } from '../graph/parts';
import { isUnsummarised, judgeSummary } from '../graph/tags';
import { isObject, type JsonObject, objectsOf, stringsOf, textOf } from '../system/json';

/** What a graph says about one text of one file. It never changes. */
export interface Analysis extends Part {
  /** A `pathKey`. */
  readonly path: string;
  readonly hash: string;
  /** The text's fingerprint. */
  readonly entry?: unknown;
  /** Set if the nodes were written for this other text, from which ours differs only cosmetically. */
  readonly writtenFor?: string | undefined;
  /** In an answer: some nodes have no summary because the model was not asked for them. */
  readonly isPartial?: boolean;
}

/**
 * - `answer`: a model has just written it.
 * - `assembled`: it is in a graph that we saved.
 * - `met`: someone else wrote or edited it in a checkout's graph.
 * - `fetched`: it is from git's history or from another's graph.
 */
export type Origin = (typeof ORIGINS)[number];
const ORIGINS = ['answer', 'assembled', 'met', 'fetched'] as const;

/** What is known of an analysis without unpacking it. */
export interface Label {
  readonly path: string;
  readonly hash: string;
  /** A digest of all that it says. */
  readonly digest: string;
  /** A digest of its summaries alone, which a move or a cosmetic edit leaves as it is; '' if it has none. */
  readonly words: string;
  /** The file's own summary is outdated, so the text is still owed to a model. */
  readonly provisional: boolean;
  /** The nodes of other files that a model linked it with. */
  readonly neighbours: readonly string[];
  readonly writtenFor?: string | undefined;
  readonly origin: Origin;
  /** When it was learned, as from `Date.now()`. */
  readonly at: number;
}

export function labelAnalysis(analysis: Analysis, origin: Origin, at: number): Label {
  const { path, nodes, edges, writtenFor } = analysis;
  const own = idsOf(nodes);
  const ends = edges.filter(isJudgement).flatMap(({ source, target }) => [source, target]);
  return {
    path,
    hash: analysis.hash,
    digest: digestPart(analysis),
    words: digestWords(analysis),
    provisional: nodes.some((node) => isWholeFile(node) && judgeSummary(node) === 'outdated'),
    neighbours: [...new Set(ends.filter((id) => !own.has(id)))],
    writtenFor,
    origin,
    at,
  };
}

export function digestPart({ nodes, edges, places }: Part): string {
  const layers = places.filter(({ list }) => list === 'layers');
  const homes = layers.map(({ group }) => [groupKey(group), membersOf(group)]);
  return digest([nodes, edges.map(edgeKey).sort(), homes]);
}

export function digestWords({ nodes }: Part): string {
  const summaries = nodes.flatMap((node) => (isUnsummarised(node) ? [] : [textOf(node.summary)]));
  return summaries.length > 0 ? digest(summaries.sort()) : '';
}

/** Outside git, memory lies in the data folder, which may be a stranger's. */
export function parseAnalysis(value: JsonObject): Analysis | undefined {
  const [path, text] = [textOf(value.path), textOf(value.hash)];
  const places = objectsOf(value.places).flatMap(({ list, group, index, size }): Place[] => {
    const known = GROUP_LISTS.find((name) => name === list);
    if (!known || !isObject(group)) return [];
    const nodeIds = stringsOf(group.nodeIds);
    return [{ list: known, group: { ...group, nodeIds }, index: Number(index), size: Number(size) }];
  });
  const rest = {
    entry: value.entry,
    writtenFor: textOf(value.writtenFor) || undefined,
    ...(value.isPartial === true && { isPartial: true }),
  };
  return isGraph(value)
    ? { path, hash: text, nodes: value.nodes, edges: value.edges, places, ...rest }
    : undefined;
}

export function parseLabel(value: JsonObject): Label {
  return {
    path: textOf(value.path),
    hash: textOf(value.hash),
    digest: textOf(value.digest),
    words: textOf(value.words),
    provisional: value.provisional === true,
    neighbours: stringsOf(value.neighbours),
    writtenFor: textOf(value.writtenFor) || undefined,
    origin: ORIGINS.find((origin) => origin === value.origin) ?? 'met',
    at: Number(value.at),
  };
}

function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value)).slice(0, 16);
}
