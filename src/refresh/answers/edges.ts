import { isTestFile } from '../../facts/roles';
import { newEdge, STRUCTURAL_TYPES } from '../../graph/edge-types';
import { type Edge, edgeKey, fileOf, type GraphNode } from '../../graph/model';
import { findOwner } from '../../graph/parts';
import { DIRECTIONS } from '../../graph/validate';
import { groupBy } from '../../system/collections';
import { type JsonObject, textOf } from '../../system/json';
import { proseOf } from './answer';
import type { Corrections } from './corrections';
import { edgeTypeOf } from './vocabulary';

/** The edges of one answer that are sound and its batch's to make, by the file that each belongs to. */
export function parseEdges(
  entries: readonly JsonObject[],
  files: Pick<ReadonlySet<string>, 'has'>,
  find: (id: unknown) => GraphNode | undefined,
  corrections: Corrections,
): Map<string, Edge[]> {
  const findFile = (id: string): string | undefined => fileOf(find(id) ?? {});
  // A model may name a test from either end.
  const findHome = (edge: Edge): string | undefined =>
    [findOwner(edge, findFile), findFile(edge.source)].find((file) => files.has(file ?? ''));
  const edges = new Map<string, Edge>();
  for (const entry of entries) {
    const edge = mend(entry, find, corrections);
    if (!edge) continue;
    if (!findHome(edge)) corrections.drop('entry outside its batch');
    else if (STRUCTURAL_TYPES.includes(edge.type) || edges.has(edgeKey(edge))) corrections.drop('duplicate');
    else edges.set(edgeKey(edge), edge);
  }
  return groupBy(edges.values(), findHome);
}

function mend(
  entry: JsonObject,
  find: (id: unknown) => GraphNode | undefined,
  corrections: Corrections,
): Edge | undefined {
  const [from, to] = [find(entry.source), find(entry.target)];
  const kind = edgeTypeOf(entry.type);
  if (!from || !to || from === to || !kind) {
    corrections.drop(kind ? 'dangling edge' : 'edge of an unknown type');
    return undefined;
  }
  if (from.id !== entry.source || to.id !== entry.target) corrections.mend('edge end');
  if (kind.type !== entry.type) corrections.mend('type');

  const oneIsTest = kind.type === 'tested_by' && isTest(from) !== isTest(to);
  const reversed = oneIsTest ? isTest(from) : kind.reversed;
  if (reversed) corrections.mend('edge direction');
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
