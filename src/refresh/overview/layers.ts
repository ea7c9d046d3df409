import { placeInLayers } from '../../graph/groups';
import {
  type Graph,
  type GraphNode,
  type Group,
  idsOf,
  isFileLevel,
  isWholeFile,
  titleOf,
} from '../../graph/model';
import { groupBy } from '../../system/collections';
import { type JsonObject, objectsOf, stringsOf } from '../../system/json';
import { cleanPath } from '../../system/paths';
import { count } from '../../system/text';
import { proseOf } from '../answers/answer';
import { foldersAround } from '../../facts/imports/area-files';
import { NodeIndex } from '../answers/node-index';
import type { Corrections } from '../answers/corrections';
import { BY_FOLDER } from '../../graph/overview';
import { pathOf, Topology } from './topology';

export const MAX_LAYERS = 10;

/** Layers that take no model: one for each of the largest folders. */
export function layersByFolder(graph: Graph): Group[] {
  return withIds(
    new Topology(graph).folderGroups(MAX_LAYERS).map(({ folder, nodes }) => ({
      name: folder || 'Top level',
      description: `${count(nodes.length, 'file')} in ${folder ? `${folder}/` : 'the top folder and smaller folders'}, ${BY_FOLDER}`,
      nodeIds: nodes.map(({ id }) => id),
    })),
    [],
  );
}

/**
 * The model's layers, with every file-level node in exactly one. None if it placed no node.
 * @param earlier A layer that keeps its name keeps its id and its other keys.
 */
export function parseLayers(
  answer: JsonObject,
  graph: Graph,
  earlier: readonly Group[],
  prefixes: readonly string[],
  corrections: Corrections,
): readonly Group[] {
  const named = objectsOf(answer.layers).filter((entry) => nameOf(entry) !== '');
  const homes = homesOf(named, graph, prefixes, corrections);
  const members = groupBy(homes.keys(), (node) => homes.get(node));
  const largest = new Set(
    [...members]
      .sort(([, a], [, b]) => b.length - a.length)
      .slice(0, MAX_LAYERS)
      .map(([name]) => name),
  );
  const layers = named
    .filter((entry) => largest.delete(nameOf(entry)))
    .map((entry) => ({
      name: nameOf(entry),
      description: proseOf(entry.description) || nameOf(entry),
      nodeIds: members.get(nameOf(entry))?.map(({ id }) => id) ?? [],
    }));
  return layers.length === 0
    ? []
    : (placeInLayers({ ...graph, layers: withIds(layers, earlier) }, idsOf(graph.nodes)).layers ?? []);
}

/** Each node's layer: the first that names it, else its file's, else that of the deepest folder named. */
function homesOf(
  entries: readonly JsonObject[],
  graph: Graph,
  prefixes: readonly string[],
  corrections: Corrections,
): Map<GraphNode, string> {
  const index = new NodeIndex(graph.nodes, prefixes);
  const listed = new Map<GraphNode, string>();
  const folders = new Map<string, string>();
  for (const entry of entries) {
    for (const id of stringsOf(entry.nodeIds)) {
      const node = index.find(id);
      if (!node) corrections.drop('missing node');
      else if (listed.has(node)) corrections.drop('duplicate');
      else listed.set(node, nameOf(entry));
    }
    for (const written of stringsOf(entry.folders)) {
      const folder = /^\.?\/?$/.test(written) ? '' : cleanPath(written);
      if (folder !== undefined && !folders.has(folder)) folders.set(folder, nameOf(entry));
    }
  }
  const files = new Map(
    [...listed].filter(([node]) => isWholeFile(node)).map(([node, name]) => [pathOf(node), name]),
  );
  return new Map(
    graph.nodes.filter(isFileLevel).flatMap((node): [GraphNode, string][] => {
      const path = pathOf(node);
      const home =
        listed.get(node) ??
        files.get(path) ??
        foldersAround(path)
          .map((folder) => folders.get(folder))
          .find(Boolean);
      return home ? [[node, home]] : [];
    }),
  );
}

function nameOf(entry: JsonObject): string {
  return proseOf(entry.name, 100) || proseOf(entry.id, 100).replace(/^layer:/, '');
}

function withIds(layers: readonly (Group & { name: string })[], earlier: readonly Group[]): Group[] {
  const used = new Set<string>();
  return layers.map((layer) => {
    const old = earlier.find((group) => titleOf(group) === layer.name);
    const slug =
      layer.name
        .toLowerCase()
        .match(/[\p{L}\p{N}]+/gu)
        ?.join('-') ?? 'files';
    const wanted = typeof old?.id === 'string' ? old.id : `layer:${slug}`;
    let id = wanted;
    for (let number = 2; used.has(id); number++) id = `${wanted}-${number}`;
    used.add(id);
    return { ...old, id, ...layer };
  });
}
