import type { Graph, GraphNode, Group } from '../../graph/model';
import { type JsonObject, objectsOf, stringsOf } from '../../system/json';
import { count, someOf } from '../../system/text';
import { proseOf } from '../answers/answer';
import { NodeIndex } from '../answers/node-index';
import { isManifest } from '../../facts/project';
import type { Corrections } from '../answers/corrections';
import { isTestFile } from '../../facts/roles';
import { isCore, pathOf, Topology } from './topology';

export const MAX_STEPS = 15;
const FILES_PER_STEP = 5;
const DEEPEST_STEP = 8;

/** A stretch of the order in which an area is best read. */
export interface Stage {
  readonly title: string;
  /** What its files have in common. */
  readonly about: string;
  /** The most important first. */
  readonly nodes: readonly GraphNode[];
}

/** The README, the entry point, its imports level by level, and then what those do not reach. */
export function readingOrder(topology: Topology, projectName: string): Stage[] {
  const [entry, ...otherEntries] = topology.entryPoints(projectName);
  const levels = topology.levelsFrom(entry ? [entry] : []).slice(0, DEEPEST_STEP + 1);
  const seen = new Set<GraphNode>();
  const stage = (title: string, about: string, nodes: readonly GraphNode[]): Stage => ({
    title,
    about,
    nodes: nodes.filter((node) => seen.size < seen.add(node).size),
  });
  const ranked = topology.byImportance(topology.files);
  const atTop = topology.files.filter((node) => !pathOf(node).includes('/'));
  return [
    stage('Overview', 'What the project says about itself', [
      ...atTop.filter((node) => /^readme(\.\w+)?$/i.test(pathOf(node))),
      ...atTop.filter((node) => isManifest(pathOf(node))),
    ]),
    ...levels.map((level, depth) =>
      depth === 0
        ? stage('Entry point', 'The likeliest place to start reading', level)
        : stage(
            `Import depth ${depth}`,
            `${count(depth, 'import')} away from the entry point`,
            topology.byImportance(level),
          ),
    ),
    stage('Other entry points', 'Code that the entry point does not lead to', otherEntries.filter(isCore)),
    stage(
      'Shared code',
      'Other files that are imported often',
      ranked.filter((node) => isCore(node) && topology.fanIn(node) > 0),
    ),
    stage(
      'Data',
      'The schemas',
      ranked.filter(({ type }) => type === 'schema'),
    ),
    stage(
      'Tests',
      'The tests that reach furthest',
      ranked.filter((node) => isTestFile(pathOf(node))),
    ),
    stage(
      'Build and deployment',
      'How it is built and run',
      ranked.filter(({ type }) => type === 'service' || type === 'pipeline' || type === 'resource'),
    ),
    stage('Other files', 'The rest', ranked),
  ].filter(({ nodes }) => nodes.length > 0);
}

/** A tour that takes no model. */
export function tourByDepth(graph: Graph, projectName: string): Group[] {
  return readingOrder(new Topology(graph), projectName)
    .slice(0, MAX_STEPS)
    .map(({ title, about, nodes }, index) => ({
      order: index + 1,
      title,
      description: `${about}: ${someOf(nodes.map(pathOf), FILES_PER_STEP)}.`,
      nodeIds: nodes.slice(0, FILES_PER_STEP).map(({ id }) => id),
    }));
}

/** The model's tour, without the nodes that do not exist and the steps that this leaves empty. */
export function parseTour(
  answer: JsonObject,
  graph: Graph,
  prefixes: readonly string[],
  corrections: Corrections,
): Group[] {
  const index = new NodeIndex(graph.nodes, prefixes);
  const steps = objectsOf(answer.tour);
  const numbered = steps.every(({ order }) => typeof order === 'number');
  return (numbered ? steps.sort((a, b) => Number(a.order) - Number(b.order)) : steps)
    .flatMap((step) => {
      const nodes = stringsOf(step.nodeIds).flatMap((id) => {
        const node = index.find(id);
        if (!node) corrections.drop('missing node');
        return node ? [node.id] : [];
      });
      const title = proseOf(step.title, 200) || proseOf(step.name, 200);
      if (nodes.length === 0 || !title) return [];
      const languageLesson = proseOf(step.languageLesson);
      const description = proseOf(step.description) || title;
      return [
        { title, description, nodeIds: [...new Set(nodes)], ...(languageLesson && { languageLesson }) },
      ];
    })
    .slice(0, MAX_STEPS)
    .map((step, at) => ({ order: at + 1, ...step }));
}
