import { isObject, textOf } from '../system/json';
import { editMembers, FALLBACK_LAYER, placeInLayers } from './groups';
import { type Graph, idsOf } from './model';

// The overview is a graph's layers and tour. It belongs to no file.

/** How the description of a layer ends that a program made. */
export const BY_FOLDER = 'grouped by folder alone.';

/** Whether a model or a person has named a graph's layers. */
export function hasWrittenOverview({ layers = [] }: Pick<Graph, 'layers'>): boolean {
  return layers.some(
    ({ id, description }) => id !== FALLBACK_LAYER && !textOf(description).endsWith(BY_FOLDER),
  );
}

/** A graph with another's overview. Nodes that the other lacks join their neighbours' layers. */
export function withOverview(graph: Graph, other: Pick<Graph, 'layers' | 'tour'>): Graph {
  const ids = idsOf(graph.nodes);
  const keep = (members: readonly string[]): string[] => members.filter((id) => ids.has(id));
  const tour = editMembers(other.tour, keep).map((step, index) => ({ ...step, order: index + 1 }));
  return placeInLayers({ ...graph, layers: editMembers(other.layers, keep), tour }, ids);
}

/** What a graph says that its project is. */
export function findDescription({ project }: Graph): string {
  return isObject(project) ? textOf(project.description) : '';
}
