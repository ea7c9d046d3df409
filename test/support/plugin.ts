import { analyse, entryFor, fileId, filesOf } from './graph';
import type { Repo } from './repo';
import { GRAPH, META, STORE } from './sample';

/**
 * The files that the plugin's incremental run leaves. It re-analyses the given files, drops every edge
 * that touches them and recovers only imports; then it fingerprints every file and records HEAD.
 */
export function pluginOutput(repo: Repo, analysed: string[]) {
  const [graph, store, meta] = [GRAPH, STORE, META].map((file) => repo.json(file));
  const pruned = new Set(graph.nodes.filter((node) => analysed.includes(node.filePath)).map(({ id }) => id));
  const parts = analysed.filter((file) => repo.exists(file)).map((file) => analyse(file, repo.read(file)));
  graph.nodes = [...graph.nodes.filter(({ id }) => !pruned.has(id)), ...parts.flatMap((part) => part.nodes)];
  const ids = new Set(graph.nodes.map(({ id }) => id));
  graph.edges = [
    ...graph.edges.filter(
      ({ source, target, type }) => !pruned.has(source) && (!pruned.has(target) || type === 'imports'),
    ),
    ...parts.flatMap((part) => part.edges),
  ].filter(({ target }) => ids.has(target));
  graph.layers[0].nodeIds.push(...analysed.map(fileId).filter((id) => !pruned.has(id)));
  for (const group of [...graph.layers, ...graph.tour])
    group.nodeIds = group.nodeIds.filter((id) => ids.has(id));

  store.files = Object.fromEntries(filesOf(repo, '.').map((file) => [file, entryFor(file, repo.read(file))]));
  delete store.pending;
  for (const holder of [graph.project, store, meta]) holder.gitCommitHash = repo.head();
  const text = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
  return { [GRAPH]: text(graph), [STORE]: text(store), [META]: text(meta) };
}

export const edgesOf = (repo: Repo) =>
  repo.json(GRAPH).edges.map(({ source, type, target }) => `${source} ${type} ${target}`);
