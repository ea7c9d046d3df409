import { type Edge, edgeKey, fileOf, type GraphNode } from '../../graph/model';
import { DIRECTIONS } from '../../graph/validate';
import { type JsonObject, textOf } from '../../system/json';
import type { Analysis } from './analysis';
import { proseOf } from './answer';
import type { NodeIndex } from './node-index';
import type { Review } from './review';
import { isTestFile } from '../../facts/roles';
import { edgeTypeOf, newEdge } from './vocabulary';

/** The edges that the program makes. A model has no say in them. */
export const STRUCTURAL_TYPES: readonly unknown[] = ['imports', 'contains', 'exports'];

/** The edges of one answer that are sound, and its batch's to make. */
export function edgesOf(analysis: Analysis, index: NodeIndex, review: Review): Edge[] {
  const own = new Set([...analysis.files.values()].flat().map((node) => node.id));
  const edges = new Map<string, Edge>();
  for (const entry of analysis.edges) {
    const edge = mend(entry, (id) => index.find(analysis.ids.get(textOf(id)) ?? id), review);
    if (!edge) continue;
    // It is the test that shows what it tests, though the edge starts at the other end.
    const isOwn = own.has(edge.source) || (edge.type === 'tested_by' && own.has(edge.target));
    if (!isOwn) review.drop('entry outside its batch');
    else if (STRUCTURAL_TYPES.includes(edge.type) || edges.has(edgeKey(edge))) review.drop('duplicate');
    else edges.set(edgeKey(edge), edge);
  }
  return [...edges.values()];
}

function mend(
  entry: JsonObject,
  find: (id: unknown) => GraphNode | undefined,
  review: Review,
): Edge | undefined {
  const [from, to] = [find(entry.source), find(entry.target)];
  const kind = edgeTypeOf(entry.type);
  if (!from || !to || from === to || !kind) {
    review.drop(kind ? 'dangling edge' : 'edge of an unknown type');
    return undefined;
  }
  if (from.id !== entry.source || to.id !== entry.target) review.mend('edge end');
  if (kind.type !== entry.type) review.mend('type');

  const oneIsTest = kind.type === 'tested_by' && isTest(from) !== isTest(to);
  const reversed = oneIsTest ? isTest(from) : kind.reversed;
  if (reversed) review.mend('edge direction');
  const { weight, direction } = entry;
  const description = proseOf(entry.description, 300);
  return {
    ...(reversed ? newEdge(to.id, from.id, kind.type) : newEdge(from.id, to.id, kind.type)),
    ...(!oneIsTest && !reversed && DIRECTIONS.includes(textOf(direction)) && { direction }),
    ...(typeof weight === 'number' && { weight: Math.min(1, Math.max(0, weight)) }),
    ...(description && { description }),
  };
}

function isTest(node: GraphNode): boolean {
  return isTestFile(fileOf(node) ?? '');
}
