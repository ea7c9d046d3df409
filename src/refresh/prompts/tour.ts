import {
  type Graph,
  type GraphNode,
  type Group,
  indexLayerTitles,
  membersOf,
  nodesByFile,
  titleOf,
} from '../../graph/model';
import { groupBy } from '../../system/collections';
import { textOf } from '../../system/json';
import { printable } from '../../system/text';
import { findDescription } from '../../graph/overview';
import { STRUCTURAL_TYPES } from '../../graph/edge-types';
import { withoutSecrets } from '../../facts/secrets';
import type { Source } from '../../facts/source';
import { isCore, pathOf, Topology } from '../overview/topology';
import { MAX_STEPS, readingOrder } from '../overview/tour';
import { compose, listOf, oneLine, type Setting, type Showing } from './frame';

const FILES_PER_STAGE = 10;
const MAX_PARTS = 50;
const PARTS_PER_FILE = 8;
const README_LENGTH = 2500;

const TASK = `
You are writing the guided tour of a codebase's knowledge graph. After it, a programmer who is new to the code should know what the project does, how one typical request or run passes through it, and where to make a first change.

- Write 5 to ${MAX_STEPS} steps; fewer only if there are fewer files. Start with what the project is for, go on to the entry point and follow the main flow. Tests and deployment come last, if they teach something.
- A step has a short title, two to four sentences, and 1 to 5 nodes, the one to open first at the front. Say what to look for there, and how it follows from the step before. Do not repeat the summaries: the reader sees those too. Claim nothing that the material does not show.
- Under some files stand their key functions and classes, with what these lead to. Use them to trace the flow; a step may name them.
- The files are listed in an order that a program derived from the imports. Depart from it where the story is better told otherwise, and leave out what is minor.
- Add "languageLesson" to a step only where a feature of the language or framework would puzzle an outsider.
- If there is an earlier tour, keep the steps that still hold.
- Also write the project's "description": one or two plain sentences on what it does and for whom, from the description in its manifest, its README and its files. If there is an earlier description that still holds, repeat it exactly.
`;

const ANSWER = `
{"description": "<of the project>",
 "tour": [{"order": 1, "title": "…", "description": "…", "nodeIds": ["<a listed id, copied exactly>"]}]}
`;

/** The prompt, and the files' nodes that it lists, in reading order. */
export function tourPrompt(
  graph: Graph,
  earlier: readonly Group[],
  readme: Source | undefined,
  setting: Setting,
): Showing {
  const topology = new Topology(graph);
  const stages = readingOrder(topology, setting.project.name).map((stage) => ({
    ...stage,
    nodes: stage.nodes.slice(0, FILES_PER_STAGE),
  }));
  const layers = graph.layers ?? [];
  const layerOf = indexLayerTitles(layers);
  const nodes = stages.flatMap((stage) => stage.nodes);
  const partsOf = keyParts(graph, nodes);
  const describe = (file: GraphNode): string[] => [
    [printable(file.id), oneLine(layerOf.get(file.id), 60), oneLine(file.summary, 300)].join(' | '),
    ...(partsOf.get(file) ?? []),
  ];
  const outline = (group: Group): string => `${oneLine(titleOf(group))}: ${oneLine(group.description, 700)}`;
  const description = findDescription(graph);
  const material = [
    {
      title: 'start of the README',
      body: readme ? withoutSecrets(readme.path, readme.text).slice(0, README_LENGTH) : '',
    },
    {
      title: 'earlier description',
      body: description === setting.project.description ? '' : oneLine(description, 1000),
    },
    { title: 'layers', body: layers.map(outline).join('\n') },
    ...stages.map(({ about, nodes }) => ({
      title: `files (id | layer | summary): ${about}`,
      body: nodes.flatMap(describe).join('\n'),
    })),
    {
      title: 'earlier tour',
      body: listOf(
        earlier.map((step) => `${outline(step)} | ${oneLine(membersOf(step).join(' '))}`),
        MAX_STEPS,
      ),
    },
  ];
  return { prompt: compose(TASK, setting, material, ANSWER), nodes };
}

/** For each file, lines about those of its inner nodes that have the most to do with others. */
function keyParts(graph: Graph, files: readonly GraphNode[]): Map<GraphNode, string[]> {
  const edges = graph.edges.filter(({ type }) => !STRUCTURAL_TYPES.includes(type));
  const [outgoing, incoming] = [
    groupBy(edges, ({ source }) => source),
    groupBy(edges, ({ target }) => target),
  ];
  const degree = ({ id }: GraphNode): number =>
    (outgoing.get(id)?.length ?? 0) + (incoming.get(id)?.length ?? 0);
  const names = new Map(graph.nodes.map(({ id, name }) => [id, textOf(name)]));
  const byFile = nodesByFile(graph);
  const best = (nodes: readonly GraphNode[], most: number): GraphNode[] =>
    nodes
      .filter((node) => degree(node) > 0)
      .sort((a, b) => degree(b) - degree(a))
      .slice(0, most);
  const innerOf = (file: GraphNode): GraphNode[] =>
    (byFile.get(pathOf(file)) ?? []).filter((node) => node !== file);

  const chosen = new Set(
    best(
      files.filter(isCore).flatMap((file) => best(innerOf(file), PARTS_PER_FILE)),
      MAX_PARTS,
    ),
  );
  const line = ({ id, summary }: GraphNode): string => {
    const leadsTo = (outgoing.get(id) ?? []).map(
      ({ type, target }) => `${textOf(type)} ${names.get(target) ?? ''}`,
    );
    return `  ${[printable(id), oneLine(summary, 160), oneLine(leadsTo.join(', '), 160)].filter(Boolean).join(' | ')}`;
  };
  return new Map(
    files.map((file) => [
      file,
      innerOf(file)
        .filter((node) => chosen.has(node))
        .map(line),
    ]),
  );
}
