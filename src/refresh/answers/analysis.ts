import { fileOf, type GraphNode, idsOf } from '../../graph/model';
import { isSymbolNode } from '../../facts/outline/symbols';
import { isArray, type JsonObject, objectsOf, stringsOf, textOf } from '../../system/json';
import { proseOf } from './answer';
import { leftoversOf, mentionsSymbol } from './leftovers';
import { NodeIndex } from './node-index';
import type { Review } from './review';
import { nodesOf, type Skeleton } from '../../facts/skeleton';
import { UNSUMMARISED_TAG } from '../../graph/tags';
import { complexityOf, nodeTypeOf } from './vocabulary';

/** What a model said about one batch, as far as it concerns that batch. */
export interface Analysis {
  /** By path: the nodes of each file that it described. A file that it left out is not here. */
  readonly files: ReadonlyMap<string, readonly GraphNode[]>;
  /** Leads from an id as it was written to the node's real one. */
  readonly ids: ReadonlyMap<string, string>;
  /** As they were written. They can be checked only once every batch's nodes are known. */
  readonly edges: readonly JsonObject[];
}

const MAX_TAGS = 8;
/** What a model may add to any file. The rest of a file's nodes come from its outline. */
const DEFINED_TYPES = ['table', 'endpoint', 'service', 'pipeline', 'schema', 'resource'];

export function readAnalysis(
  answer: JsonObject,
  batch: readonly Skeleton[],
  prefixes: readonly string[],
  review: Review,
): Analysis {
  const skeletons = new Map(batch.map((skeleton) => [fileOf(skeleton.file), skeleton]));
  const index = new NodeIndex(
    batch.flatMap((skeleton) => [...nodesOf(skeleton), ...leftoversOf(skeleton)]),
    prefixes,
  );
  const described = new Map<string, GraphNode>();
  const ids = new Map<string, string>();

  const nodeFor = (entry: JsonObject): GraphNode | undefined => {
    const isInner = ['function', 'class'].includes(nodeTypeOf(entry.type) ?? '');
    const known = index.find(entry.id);
    if (known && (known.id === entry.id || !isInner || isSymbolNode(known))) return known;
    const written = index.placeOf(entry.id);
    const file = written?.file ?? index.placeOf(entry.filePath)?.file;
    const skeleton = skeletons.get(file);
    if (!file || !skeleton) return undefined;
    const name = proseOf(written?.name, 200) || proseOf(entry.name, 200);
    const isFile = !written && !isInner && ['', skeleton.file.name, skeleton.source.path].includes(name);
    return index.at({ file, name: isFile ? '' : name }) ?? definedNode(entry, name, skeleton);
  };

  for (const entry of objectsOf(answer.nodes)) {
    const node = nodeFor(entry);
    if (!node) {
      review.drop('entry outside its batch');
      continue;
    }
    review.sawId(entry.id, node.id);
    if (typeof entry.id === 'string' && !ids.has(entry.id)) ids.set(entry.id, node.id);
    if (described.has(node.id)) review.drop('duplicate');
    else if (proseOf(entry.summary)) described.set(node.id, withMeaning(node, entry, review));
  }

  const files = batch
    .filter(({ file }) => described.has(file.id))
    .map((skeleton): [string, GraphNode[]] => {
      const own = idsOf(nodesOf(skeleton));
      const added = [...described.values()].filter(
        (node) => !own.has(node.id) && fileOf(node) === fileOf(skeleton.file),
      );
      return [
        skeleton.source.path,
        [...nodesOf(skeleton).map((node) => described.get(node.id) ?? node), ...added],
      ];
    });
  return { files: new Map(files), ids, edges: objectsOf(answer.edges) };
}

/** A node of the model's own making, if the file may have such a one. */
function definedNode(entry: JsonObject, name: string, skeleton: Skeleton): GraphNode | undefined {
  const { path, outline } = skeleton.source;
  const type = nodeTypeOf(entry.type) ?? nodeTypeOf(textOf(entry.id).split(':')[0]) ?? '';
  const node = {
    id: `${type}:${path}:${name}`,
    type,
    name: proseOf(entry.name, 200) || name,
    filePath: path,
  };
  const allowed =
    DEFINED_TYPES.includes(type) || (!outline && isSymbolNode(node) && mentionsSymbol(skeleton.source, node));
  return name && allowed ? { ...node, ...lineRangeIn(entry, skeleton.source.lines + 1) } : undefined;
}

function lineRangeIn({ lineRange }: JsonObject, lines: number): JsonObject {
  const [first = 0, last = 0] = isArray(lineRange)
    ? lineRange.filter((line): line is number => Number.isInteger(line))
    : [];
  return 1 <= first && first <= last && last <= lines ? { lineRange: [first, last] } : {};
}

function withMeaning(node: GraphNode, entry: JsonObject, review: Review): GraphNode {
  const complexity = complexityOf(entry.complexity) ?? complexityOf(node.complexity) ?? 'moderate';
  if (entry.complexity !== complexity) review.mend('complexity word');
  if (entry.type !== undefined && entry.type !== node.type) review.mend('type');
  const written = typeof entry.tags === 'string' ? entry.tags.split(',') : stringsOf(entry.tags);
  const tags = new Set(
    (written.length > 0 ? written : stringsOf(node.tags))
      .map((tag) => proseOf(tag, 60))
      .filter((tag) => tag && tag !== UNSUMMARISED_TAG),
  );
  return { ...node, summary: proseOf(entry.summary), tags: [...tags].slice(0, MAX_TAGS), complexity };
}
