import { indexDefinitions } from '../../facts/definitions';
import { matchNodes } from '../../facts/nodes/items';
import { isSymbolNode, symbolNameOf } from '../../facts/outline/symbols';
import type { Source } from '../../facts/source';
import { isJudgement, LINK_TYPES } from '../../graph/edge-types';
import { type Edge, edgeKey, fileOf, type GraphNode, idsOf, isWholeFile } from '../../graph/model';
import type { Part } from '../../graph/parts';
import { markCurrent, OUTDATED_TAG, UNSUMMARISED_TAG } from '../../graph/tags';
import { groupBy, lazy, uniqueBy } from '../../system/collections';
import { isArray, type JsonObject, objectsOf, stringsOf, textOf } from '../../system/json';
import { pathKey } from '../../system/paths';
import type { Question } from '../orders/questions';
import { proseOf } from './answer';
import { parseEdges } from './edges';
import { NodeIndex } from './node-index';
import type { Corrections } from './corrections';
import { complexityOf, nodeTypeOf } from './vocabulary';

/** What a model said to one question. */
export interface Description {
  /** By id: the nodes that it described or added. */
  readonly nodes: ReadonlyMap<string, GraphNode>;
  /** The loose nodes that it did not keep. */
  readonly dropped: readonly GraphNode[];
  readonly edges: readonly Edge[];
}

/** Where the ids of an answer are looked up. */
export interface Vicinity {
  /** Of the whole graph. */
  readonly index: () => NodeIndex;
  readonly prefixes: readonly string[];
}

const MAX_TAGS = 8;
/** What a model may add to any file. The rest of a file's nodes come from its outline. */
export const DEFINED_TYPES = ['table', 'endpoint', 'service', 'pipeline', 'schema', 'resource'];

/** Reads one answer. A file that it left out gets no description. */
export function parseDescriptions(
  answer: JsonObject,
  batch: readonly Question[],
  vicinity: Vicinity,
  corrections: Corrections,
): Map<Question, Description> {
  const questions = new Map(batch.map((question) => [pathKey(question.source.path), question]));
  const defined = new Map(batch.map((question) => [question, lazy(() => indexDefined(question))]));
  const own = batch.flatMap(({ part }) => part.nodes);
  const index = new NodeIndex(own, vicinity.prefixes);
  const unasked = idsOf(own);
  for (const { id } of batch.flatMap(({ asked, loose }) => [...asked, ...loose])) unasked.delete(id);
  const described = new Map<string, GraphNode>();
  const ids = new Map<string, string>();

  const findNode = (entry: JsonObject): GraphNode | undefined => {
    const isInner = ['function', 'class'].includes(nodeTypeOf(entry.type) ?? '');
    const known = index.find(entry.id);
    if (known && (known.id === entry.id || !isInner || isSymbolNode(known))) return known;
    const written = index.placeOf(entry.id);
    const file = written?.file ?? index.placeOf(entry.filePath)?.file;
    const question = questions.get(file ?? '');
    if (!file || !question) return undefined;
    const name = proseOf(written?.name, 200) || proseOf(entry.name, 200);
    const isFile =
      !written &&
      !isInner &&
      ['', question.part.nodes.find(isWholeFile)?.name, question.source.path].includes(name);
    const named = index.at({ file, name: isFile ? '' : name });
    if (named) return named;
    const node = createNode(entry, name, question.source);
    return defined.get(question)?.()(node) ?? (name && mayAdd(node, question.source) ? node : undefined);
  };

  for (const entry of objectsOf(answer.nodes)) {
    const node = findNode(entry);
    if (node && typeof entry.id === 'string' && !ids.has(entry.id)) ids.set(entry.id, node.id);
    if (!node || unasked.has(node.id)) {
      corrections.drop('entry outside its batch');
      continue;
    }
    corrections.sawId(entry.id, node.id);
    if (described.has(node.id)) corrections.drop('duplicate');
    else if (proseOf(entry.summary)) described.set(node.id, withMeaning(node, entry, corrections));
  }

  const byFile = groupBy(described.values(), fileOf);
  const done = batch.filter(({ source, asked }) => {
    const fileNode = asked.find(isWholeFile);
    return fileNode ? described.has(fileNode.id) : byFile.has(pathKey(source.path));
  });
  const near = new NodeIndex([...own, ...described.values()], vicinity.prefixes);
  const find = (id: unknown): GraphNode | undefined =>
    near.find(ids.get(textOf(id)) ?? id) ?? vicinity.index().find(id);
  const edges = parseEdges(
    objectsOf(answer.edges),
    new Set(done.map(({ source }) => pathKey(source.path))),
    find,
    corrections,
  );
  return new Map(
    done.map((question) => {
      const file = pathKey(question.source.path);
      const nodes = new Map(byFile.get(file)?.map((node) => [node.id, node]));
      return [
        question,
        { nodes, dropped: question.loose.filter(({ id }) => !nodes.has(id)), edges: edges.get(file) ?? [] },
      ];
    }),
  );
}

/**
 * A file's part with all that a model said about it.
 * @param pointedAt A loose node among these stays while the text has it, whatever the model says.
 */
export function mergeDescriptions(
  part: Part,
  descriptions: readonly Description[],
  pointedAt: ReadonlySet<string>,
): Part {
  const described = new Map(descriptions.flatMap(({ nodes }) => [...nodes]));
  const dropped = idsOf(
    descriptions.flatMap((description) => description.dropped.filter(({ id }) => !pointedAt.has(id))),
  );
  const nodes = uniqueBy(
    [...part.nodes.map((node) => described.get(node.id) ?? node), ...described.values()],
    ({ id }) => id,
  );
  // A model is not asked for calls again, so its earlier ones stay until the code speaks against them.
  const isReplaced = (edge: Edge): boolean =>
    described.has(edge.source) && isJudgement(edge) && !LINK_TYPES.includes(edge.type);
  const edges = [
    ...part.edges.filter((edge) => !isReplaced(edge)),
    ...descriptions.flatMap((description) => description.edges),
  ];
  return { ...part, nodes: nodes.filter(({ id }) => !dropped.has(id)), edges: uniqueBy(edges, edgeKey) };
}

function createNode(entry: JsonObject, name: string, { path, lines }: Source): GraphNode {
  const type = nodeTypeOf(entry.type) ?? nodeTypeOf(textOf(entry.id).split(':')[0]) ?? '';
  return {
    id: `${type}:${path}:${name}`,
    type,
    name: proseOf(entry.name, 200) || name,
    filePath: path,
    ...lineRangeIn(entry, lines + 1),
  };
}

/** Returns what finds the file's own node for a table, a route or the like that a model has named its way. */
function indexDefined({ source, part }: Question): (written: GraphNode) => GraphNode | undefined {
  const findDefinition = indexDefinitions(source.outline?.definitions ?? []);
  const nodes = new Map<unknown, GraphNode>(
    [...matchNodes(part.nodes, source)].flatMap(([node, { parts }]) => parts.map((one) => [one, node])),
  );
  return (written) => nodes.get(findDefinition(written));
}

/** Whether a file may have such a node of a model's own making. */
function mayAdd(node: GraphNode, source: Source): boolean {
  return (
    DEFINED_TYPES.includes(textOf(node.type)) ||
    (!source.outline && isSymbolNode(node) && source.words().has(symbolNameOf(node)))
  );
}

function lineRangeIn({ lineRange }: JsonObject, lines: number): JsonObject {
  const [first = 0, last = 0] = isArray(lineRange)
    ? lineRange.filter((line): line is number => Number.isInteger(line))
    : [];
  return 1 <= first && first <= last && last <= lines ? { lineRange: [first, last] } : {};
}

export function withMeaning(node: GraphNode, entry: JsonObject, corrections: Corrections): GraphNode {
  const complexity = complexityOf(entry.complexity) ?? complexityOf(node.complexity) ?? 'moderate';
  if (entry.complexity !== complexity) corrections.mend('complexity word');
  if (entry.type !== undefined && entry.type !== node.type) corrections.mend('type');
  const written = typeof entry.tags === 'string' ? entry.tags.split(',') : stringsOf(entry.tags);
  const tags = new Set(
    (written.length > 0 ? written : stringsOf(node.tags))
      .map((tag) => proseOf(tag, 60))
      .filter((tag) => tag && tag !== UNSUMMARISED_TAG && tag !== OUTDATED_TAG),
  );
  return {
    ...markCurrent(node),
    summary: proseOf(entry.summary),
    tags: [...tags].slice(0, MAX_TAGS),
    complexity,
  };
}
