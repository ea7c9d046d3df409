import type { AreaFiles } from '../../facts/imports/area-files';
import { readCode } from '../../facts/nodes/loose';
import { isJudgement, LINK_TYPES } from '../../graph/edge-types';
import type { Graph } from '../../graph/model';
import { groupBy } from '../../system/collections';
import { textOf } from '../../system/json';
import type { Dependency, Item, Relation } from '../model';

/** The types of edge whose source depends on their target. The others only describe or group. */
const RELATIONS = new Map<string, Relation>([
  ['calls', 'calls'],
  ['inherits', 'inherits'],
  ['implements', 'implements'],
  ['imports', 'imports'],
  ['routes', 'routes'],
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

/** What a graph's edges add to the links that were read from the code: routes, tests, and a model's findings. */
export function findGraphDependencies(
  graph: Graph,
  items: ReadonlyMap<string, Item>,
  linked: readonly Dependency[],
  files: AreaFiles,
): Dependency[] {
  const byFile = groupBy(linked, ({ from }) => from.file);
  const isLinked = (from: Item, to: Item, relation: Relation): boolean =>
    byFile
      .get(from.file)
      ?.some(
        (link) =>
          isWithin(link.from, from) &&
          isWithin(link.to, to) &&
          (link.relation !== 'imports' || relation === 'imports' || relation === 'uses'),
      ) ?? false;

  return graph.edges.flatMap((edge): Dependency[] => {
    const [from, to] = [items.get(edge.source), items.get(edge.target)];
    if (!from || !to || from === to) return [];
    const byModel = isJudgement(edge);
    if (edge.type === 'tested_by') {
      // Models write this edge either way round.
      const [test, subject] = from.file.isTest && !to.file.isTest ? [from, to] : [to, from];
      return [{ from: test, to: subject, relation: 'tests', line: undefined, byModel }];
    }
    const relation = RELATIONS.get(textOf(edge.type));
    if (!relation || (from.file.drifted && relation !== 'uses') || isLinked(from, to, relation)) return [];
    // The links hold these facts already, and more exactly. A model's word on code that has changed since is no evidence.
    const isKept = byModel
      ? from.trust !== 'outdated' && (!LINK_TYPES.includes(relation) || mayName(from, to, files))
      : from.file.blindSpot !== undefined || !from.file.path;
    return isKept ? [{ from, to, relation, line: undefined, byModel }] : [];
  });
}

/** Whether an item's code holds the name of a function. Anything else may be used without its name. */
function mayName(from: Item, to: Item, files: AreaFiles): boolean {
  const source = to.role === 'callable' && to.kind !== 'constructor' ? files.get(from.file.path) : undefined;
  return !source || readCode(source, from.lines).includes(to.word);
}

function isWithin(part: Item | undefined, whole: Item): boolean {
  return (
    part !== undefined &&
    (part === whole || (whole.role === 'file' ? part.file === whole.file : isWithin(part.owner, whole)))
  );
}
