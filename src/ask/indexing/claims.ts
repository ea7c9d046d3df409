import { sliceCode } from '../../facts/nodes/loose';
import type { Source } from '../../facts/source';
import { isJudgement } from '../../graph/edge-types';
import type { Contents } from '../../graph/packed';
import { textOf } from '../../system/json';
import type { Claim, NodeName } from '../entries';
import type { Item, Relation } from '../model';

/** The types of edge that tell of a dependency. The others only describe or group. */
const RELATIONS = new Map<string, Relation>([
  ['calls', 'calls'],
  ['inherits', 'inherits'],
  ['implements', 'implements'],
  ['imports', 'imports'],
  ['routes', 'routes'],
  ['tested_by', 'tests'],
  ...[
    'depends_on',
    'reads_from',
    'writes_to',
    'subscribes',
    'publishes',
    'middleware',
    'validates',
    'transforms',
    'migrates',
    'deploys',
  ].map((type) => [type, 'uses'] as const),
]);

/**
 * The edges of a file's part that may add to its links: tests, a model's findings, and facts that cannot be read now.
 * @param byNode The file's items, by the ids of their nodes.
 */
export function findClaims(
  path: string,
  { edges, homes }: Contents,
  byNode: ReadonlyMap<string, Item>,
  source?: Source,
): Claim[] {
  const files = new Map(homes);
  const name = (id: string): NodeName => [files.get(id) ?? path, id];
  return edges.flatMap((edge): Claim[] => {
    const [relation, byModel] = [RELATIONS.get(textOf(edge.type)), isJudgement(edge)];
    const from = byNode.get(edge.source);
    const isRead = source && from && !from.file.blindSpot;
    if (!relation || (isRead && !byModel && relation !== 'tests')) return [];
    const [word = ''] = /[^:.]*$/.exec(edge.target.slice(-200)) ?? [];
    const mayName = !source || !from || sliceCode(source, from.lines).includes(word);
    return [{ from: name(edge.source), to: name(edge.target), relation, byModel, mayName }];
  });
}
