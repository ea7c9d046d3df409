// The laws of docs/architecture.md, judged from the outside: by the data files, and by what the model was asked.
import { expect } from 'vitest';
import { faultsOf } from '../../src/graph/validate';
import { sha256 } from '../support/repo';
import { listImportable, readSubject, type Tree } from './trees';

/** The graph and the store, as JSON. */
export interface Data {
  graph;
  store;
}

const isCurrent = ({ tags }) => !tags.includes('outdated') && !tags.includes('not-summarised');
const nameEdge = ({ source, type, target }) => `${source} ${type} ${target}`;
const fileOfId = (id: string) => id.split(':')[1];
const hashIn = ({ store }: Data, file: string): string | undefined => store.files[file]?.contentHash;
const nodesOf = ({ graph }: Data, file: string) => graph.nodes.filter(({ filePath }) => filePath === file);

/** What was written and paid for in one history. */
export class Ledger {
  /** The hashes of the texts that a model has analysed. */
  readonly paid = new Set<string>();
  /** The summaries of the runs that were undone. */
  readonly undone = new Set<string>();
  readonly trees: Tree[] = [];
  private readonly texts = new Map<string, string>();
  private readonly subjects = new Map<string, string>();

  see(tree: Tree) {
    this.trees.push(tree);
    for (const text of Object.values(tree)) this.texts.set(sha256(text), text);
    return tree;
  }

  readText(hash: string) {
    return this.texts.get(hash);
  }

  /** A summary like no other, of a node in the text with this hash. */
  summarise(node: { id: string; type?: unknown }, hash: string) {
    const summary = `Summary ${this.subjects.size}.`;
    this.subjects.set(summary, readSubject(this.texts.get(hash), node));
    return summary;
  }

  /** The summaries that were written since `listSummaries().length` was this. */
  listSummaries(from = 0) {
    return [...this.subjects.keys()].slice(from);
  }

  expectSameFacts({ graph }: Data, firstBuild) {
    const listFacts = ({ nodes, edges }) => [
      ...nodes.map(({ id, type, lineRange }) => `${id} ${type === 'function' ? lineRange : ''}`).sort(),
      ...edges.flatMap((edge) => (edge.type === 'related' ? [] : [nameEdge(edge)])).sort(),
    ];
    expect(listFacts(graph), 'same facts').toEqual(listFacts(firstBuild));
  }

  expectUnpaid(asked: readonly (readonly [file: string, hash: string])[]) {
    const again = asked.filter(([, hash]) => this.paid.has(hash)).map(([file]) => file);
    expect(again, 'paid once').toEqual([]);
  }

  expectNoQuietLie(data: Data) {
    const lies = data.graph.nodes.filter((node) => {
      const text = this.texts.get(hashIn(data, node.filePath));
      // No model sees an empty file.
      return (
        text !== '' &&
        isCurrent(node) &&
        (text === undefined || this.subjects.get(node.summary) !== readSubject(text, node))
      );
    });
    expect(
      lies.map(({ id, summary }) => `${id}: ${summary}`),
      'no quiet lie',
    ).toEqual([]);
    expect(faultsOf(data.graph), 'a valid graph').toEqual([]);
  }

  /** @param named The files that a model was asked about. */
  expectNothingLost(before: Data, after: Data, tree: Tree, named: readonly string[] = []) {
    const isStill = (file: string) =>
      !named.includes(file) && file in tree && hashIn(before, file) === sha256(tree[file]);
    const nodes = new Map<string, (typeof after.graph.nodes)[0]>(after.graph.nodes.map((it) => [it.id, it]));
    const edges = new Set(after.graph.edges.map(nameEdge));
    const isTrue = (node) => this.subjects.get(node.summary) === readSubject(tree[node.filePath], node);
    const isOlder = (node, than: string) => parseInt(node.summary.slice(8)) < parseInt(than.slice(8));
    const lost = [
      ...before.graph.nodes
        .filter((node) => isStill(node.filePath) && isCurrent(node) && isTrue(node))
        .filter(
          ({ id, summary }) => !nodes.has(id) || !isCurrent(nodes.get(id)) || isOlder(nodes.get(id), summary),
        )
        .map(({ id }) => `the summary of ${id}`),
      ...before.graph.nodes
        .filter(({ id, owner }) => owner && nodes.has(id) && isStill(fileOfId(id)) && !nodes.get(id).owner)
        .map(({ id }) => `a key of ${id}`),
      ...before.graph.edges
        .filter(
          ({ type, source, target }) => type === 'related' && [source, target].map(fileOfId).every(isStill),
        )
        // An outdated analysis gives way to a current one, edges and all.
        .filter(({ source }) => nodesOf(before, fileOfId(source)).every(isCurrent))
        .map(nameEdge)
        .filter((edge) => !edges.has(edge)),
      ...['graph', 'store'].filter((name) => before[name].owner !== after[name].owner),
      ...Object.keys(tree)
        .filter((file) => this.paid.has(sha256(tree[file])))
        .filter(
          (file) => hashIn(after, file) !== sha256(tree[file]) || !nodesOf(after, file).every(isCurrent),
        )
        .map((file) => `the analysis of ${file}`),
    ];
    expect(lost, 'nothing lost').toEqual([]);
  }

  /**
   * A change reaches its own file, the edges into it, and the edges of the files that may import it. Where the
   * plugin or a merge has made lines or our own facts untrue, they may be put right as well.
   */
  expectSmallDiff(before: Data, after: Data, tree: Tree, firstBuild) {
    const listFacts = ({ edges }, file: string) =>
      edges
        .filter(({ fact, source }) => fact && fileOfId(source) === file)
        .map(nameEdge)
        .sort()
        .join();
    const isUntrue = (file: string) =>
      !['', listFacts(firstBuild, file)].includes(listFacts(before.graph, file));
    const lines = new Map(firstBuild.nodes.map(({ id, lineRange }) => [id, String(lineRange)]));
    const hasUntrueLines = (file: string) =>
      nodesOf(before, file).some(
        ({ id, lineRange }) => lineRange && lines.has(id) && lines.get(id) !== String(lineRange),
      );
    const isChanged = (file: string) =>
      hasUntrueLines(file) ||
      hashIn(before, file) !== hashIn(after, file) ||
      hashIn(before, file) !== (file in tree ? sha256(tree[file]) : undefined) ||
      [before, after].some((data) => !nodesOf(data, file).every(isCurrent));
    const isReached = (file: string) =>
      isChanged(file) || isUntrue(file) || listImportable(file, tree[file] ?? '').some(isChanged);
    const listRest = ({ graph }: Data) => [
      ...graph.nodes.filter(({ filePath }) => !isChanged(filePath)),
      ...graph.edges.filter(
        ({ source, target }) => !isReached(fileOfId(source)) && !isChanged(fileOfId(target)),
      ),
    ];
    expect(listRest(after), 'small diffs').toEqual(listRest(before));
  }

  expectNoneUndone({ graph }: Data) {
    const back = graph.nodes.filter(({ summary }) => this.undone.has(summary));
    expect(
      back.map(({ id }) => id),
      'undo is exact',
    ).toEqual([]);
  }
}
