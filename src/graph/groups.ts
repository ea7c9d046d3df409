import { groupBy } from '../system/collections';
import { folderOf } from '../system/paths';
import { fileOf, type Graph, type Group, isFileLevel, membersOf } from './model';

// Edits of the layers and the tour. Each returns a new graph, in which all that it did not touch is the same object as before.

/** The id of the layer that files get where a graph has no other. */
export const FALLBACK_LAYER = 'layer:other';

/**
 * Puts those of the file-level nodes that have no layer into their neighbours': the layer that they
 * have most edges with, else the one with the nearest folder.
 */
export function placeInLayers(graph: Graph, ids: Iterable<string>): Graph {
  const wanted = new Set(ids);
  if (wanted.size === 0) return graph;
  const layers = graph.layers ?? [];
  const nodes = new Map(graph.nodes.map((node) => [node.id, node]));
  const placed = new Set(layers.flatMap(membersOf));
  const homeless = [...wanted]
    .flatMap((id) => nodes.get(id) ?? [])
    .filter((node) => isFileLevel(node) && !placed.has(node.id));
  if (homeless.length === 0) return graph;
  if (layers.length === 0) {
    const nodeIds = homeless.map((node) => node.id);
    return {
      ...graph,
      layers: [{ id: FALLBACK_LAYER, name: 'Other', description: 'Files in no other layer.', nodeIds }],
    };
  }

  const fileOfId = (id: string): string => fileOf(nodes.get(id) ?? {}) ?? id;
  const layerOfFile = new Map<string, Group>(
    layers.flatMap((layer) => membersOf(layer).map((id) => [fileOfId(id), layer])),
  );
  const links = groupBy(
    graph.edges.flatMap(({ source, target }) => [
      { file: fileOfId(source), other: fileOfId(target) },
      { file: fileOfId(target), other: fileOfId(source) },
    ]),
    (link) => link.file,
  );
  const layersNear = (folder: string): Group[] => {
    const near = [...layerOfFile].filter(([file]) => folder === '' || file.startsWith(`${folder}/`));
    const beside = near.filter(([file]) => folderOf(file) === folder);
    if (near.length === 0 && folder !== '') return layersNear(folderOf(folder));
    return (beside.length > 0 ? beside : near).map(([, layer]) => layer);
  };
  const homesNear = new Map<string, Group | undefined>();
  const findHomeNear = (folder: string): Group | undefined => {
    if (!homesNear.has(folder)) homesNear.set(folder, commonest(layersNear(folder)));
    return homesNear.get(folder);
  };
  const findHome = (file: string): Group | undefined => {
    const linked = (links.get(file) ?? []).flatMap<Group>(({ other }) => layerOfFile.get(other) ?? []);
    return layerOfFile.get(file) ?? commonest(linked) ?? findHomeNear(folderOf(file)) ?? layers[0];
  };
  const files = new Set(homeless.map(({ id }) => fileOfId(id)));
  const homeOfFile = new Map<string, Group | undefined>([...files].map((file) => [file, findHome(file)]));
  const homes = groupBy(homeless, ({ id }) => homeOfFile.get(fileOfId(id)));
  return {
    ...graph,
    layers: layers.map((layer) => {
      const joining = homes.get(layer)?.map((node) => node.id);
      return joining ? { ...layer, nodeIds: [...membersOf(layer), ...joining] } : layer;
    }),
  };
}

/** Replaces the layers and the tour. A tour that was numbered 1, 2, 3 stays so. */
export function withGroups(graph: Graph, layers: readonly Group[], tour: readonly Group[]): Graph {
  const numbered = (graph.tour ?? []).every((step, index) => step.order === index + 1);
  const steps = tour.map((step, index) =>
    numbered && step.order !== index + 1 ? { ...step, order: index + 1 } : step,
  );
  return {
    ...graph,
    ...((graph.layers ?? layers.length > 0) && { layers }),
    ...((graph.tour ?? steps.length > 0) && { tour: steps }),
  };
}

/** The groups with their members edited. One that loses its last member goes. */
export function editMembers(
  groups: readonly Group[] = [],
  edit: (members: readonly string[], group: Group) => readonly string[],
): Group[] {
  return groups.flatMap((group) => {
    const before = membersOf(group);
    const after = edit(before, group);
    if (after.length === before.length && after.every((id, index) => id === before[index])) return [group];
    return after.length > 0 ? [{ ...group, nodeIds: after }] : [];
  });
}

export function withMembers(graph: Graph, edit: (members: readonly string[]) => readonly string[]): Graph {
  return withGroups(graph, editMembers(graph.layers, edit), editMembers(graph.tour, edit));
}

function commonest<T>(items: readonly T[]): T | undefined {
  return [...groupBy(items, (item) => item)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
}
