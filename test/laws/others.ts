// What the plugin and people do to the data files.
import { edge, entryFor, fileId } from '../support/graph';
import { sha256 } from '../support/repo';
import type { Data, Ledger } from './ledger';
import { listFunctions, type Pick, type Tree } from './trees';

/**
 * The plugin's incremental run. It analyses some of the changed files, drops the edges that lead into them, and
 * then fingerprints every file.
 */
export function runPlugin(data: Data, tree: Tree, pick: Pick, ledger: Ledger, commit = '') {
  const { graph, store } = structuredClone(data);
  const isChanged = (file: string) => store.files[file]?.contentHash !== sha256(tree[file]);
  const analysed = Object.keys(tree).filter((file) => isChanged(file) && pick([true, true, false]));
  const stays = (file: string) => file in tree && !analysed.includes(file);
  const kept = graph.nodes.filter(({ filePath }) => stays(filePath));
  const isKept = (id: string) => kept.some((node) => node.id === id);
  graph.edges = graph.edges.filter(({ source, target }) => isKept(source) && isKept(target));
  graph.nodes = [...kept];
  for (const file of analysed) {
    const functions = listFunctions(tree[file]).filter(({ hasNode }) => hasNode);
    const ranges = new Map(
      functions.map(({ name, lineRange }) => [`function:${file}:${name}`, { lineRange }]),
    );
    for (const id of [fileId(file), ...ranges.keys()]) {
      const node = { id, type: id.split(':')[0], name: id.split(/[:/]/).at(-1), filePath: file };
      const summary = ledger.summarise(node, sha256(tree[file]));
      graph.nodes.push({ ...node, ...ranges.get(id), summary, tags: ['plugin'], complexity: 'simple' });
    }
    graph.edges.push(...[...ranges.keys()].map((id) => edge(fileId(file), id, 'contains')));
  }
  for (const group of [...graph.layers, ...graph.tour]) group.nodeIds = group.nodeIds.filter(isKept);
  graph.layers[0].nodeIds.push(...analysed.map(fileId));
  store.files = Object.fromEntries(Object.entries(tree).map(([file, text]) => [file, entryFor(file, text)]));
  delete store.pending;
  graph.project.gitCommitHash = store.gitCommitHash = commit;
  return { graph, store, analysed };
}

/** Someone rewrites a summary, and adds keys of their own. */
export function editByHand(data: Data, pick: Pick, ledger: Ledger): Data {
  const { graph, store } = structuredClone(data);
  const node = pick<(typeof graph.nodes)[0]>(graph.nodes);
  const hash = store.files[node.filePath]?.contentHash;
  if (hash && !node.tags.includes('not-summarised')) node.summary = ledger.summarise(node, hash);
  node.owner = graph.owner = store.owner = 'someone';
  return { graph, store };
}
