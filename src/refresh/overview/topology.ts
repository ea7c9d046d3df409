import { posix } from 'node:path';
import { categoryOf } from '../../area/file-kinds';
import { fileOf, type Graph, type GraphNode, isFileLevel, isWholeFile } from '../../graph/model';
import { languageOf } from '../../facts/outline/languages';
import { groupBy } from '../../system/collections';
import { folderOf } from '../../system/paths';
import { compareText } from '../../system/text';
import { isSideline, isTestFile, TEST_FOLDER } from '../../facts/roles';

/** The file-level nodes below one folder, less those in a deeper group. */
export interface FolderGroup {
  /** '' for the area's own folder. */
  readonly folder: string;
  readonly nodes: readonly GraphNode[];
}

const ENTRY_NAME = /^(main|__main__|index|app|server|cli|lib|program|application|extension|manage)$/i;
/** How many likely entry points are followed through their imports. */
const ENTRY_CANDIDATES = 40;

/** What a graph's `imports` edges say about its shape. */
export class Topology {
  readonly fileLevel: readonly GraphNode[];
  /** One node for each file. */
  readonly files: readonly GraphNode[];
  private readonly imported = new Map<GraphNode, GraphNode[]>();
  private readonly importers = new Map<GraphNode, number>();

  constructor(graph: Graph) {
    this.fileLevel = graph.nodes.filter(isFileLevel);
    this.files = this.fileLevel.filter(isWholeFile);
    const byId = new Map(this.fileLevel.map((node) => [node.id, node]));
    const imports = graph.edges.filter(({ type }) => type === 'imports');
    for (const [source, edges] of groupBy(imports, (edge) => byId.get(edge.source))) {
      const targets = edges.flatMap(({ target }) => byId.get(target) ?? []);
      this.imported.set(source, targets);
      for (const target of targets) this.importers.set(target, this.fanIn(target) + 1);
    }
  }

  importsOf(node: GraphNode): readonly GraphNode[] {
    return this.imported.get(node) ?? [];
  }

  fanIn(node: GraphNode): number {
    return this.importers.get(node) ?? 0;
  }

  /** The best connected first, and tests and examples last. */
  byImportance(nodes: readonly GraphNode[]): GraphNode[] {
    const weight = (node: GraphNode): number =>
      (isCore(node) ? 1e6 : 0) + 2 * this.fanIn(node) + this.importsOf(node).length;
    const weights = new Map(nodes.map((node) => [node, weight(node)]));
    return nodes.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
  }

  /** At most `most` groups. The largest is split into its subfolders for as long as that allows. */
  folderGroups(most: number): FolderGroup[] {
    let groups: FolderGroup[] = [{ folder: '', nodes: this.fileLevel }];
    while (groups.length < most) {
      const [next] = groups
        .flatMap((group) => subfoldersOf(group).map((child) => ({ group, child })))
        .filter(
          ({ group, child }) =>
            group.folder === '' ||
            (child.nodes.length > 1 &&
              !isSideline(`${group.folder}/`) &&
              !TEST_FOLDER.test(`${group.folder}/`)),
        )
        .sort((a, b) => b.child.nodes.length - a.child.nodes.length);
      if (!next) break;
      const moved = new Set(next.child.nodes);
      const rest = { ...next.group, nodes: next.group.nodes.filter((node) => !moved.has(node)) };
      groups = [...groups.filter((group) => group !== next.group), rest, next.child];
      groups = groups.filter(({ nodes }) => nodes.length > 0);
    }
    return groups.filter(({ nodes }) => nodes.length > 0).sort((a, b) => compareText(a.folder, b.folder));
  }

  /** The files where reading would start, the likeliest first. */
  entryPoints(projectName: string): GraphNode[] {
    const code = this.files.filter((node) => categoryOf(pathOf(node)) === 'code' && languageOf(pathOf(node)));
    const looks = (node: GraphNode): number => {
      const stem = posix.basename(pathOf(node)).split('.')[0] ?? '';
      const named = ENTRY_NAME.test(stem) || stem === posix.basename(projectName);
      const depth = pathOf(node)
        .split('/')
        .filter((name) => !['src', 'lib', 'cmd'].includes(name)).length;
      return (
        (isCore(node) ? 20 : 0) + (named ? 6 : 0) - 2 * depth + Math.log2(1 + this.importsOf(node).length)
      );
    };
    return code
      .map((node) => ({ node, score: looks(node) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, ENTRY_CANDIDATES)
      .map(({ node, score }) => ({ node, score: score + Math.log2(this.levelsFrom([node]).flat().length) }))
      .sort((a, b) => b.score - a.score)
      .map(({ node }) => node);
  }

  /** The starts, then what they import, then what those import, and so on. */
  levelsFrom(starts: readonly GraphNode[]): GraphNode[][] {
    const seen = new Set(starts);
    const levels: GraphNode[][] = [];
    for (let level = [...starts]; level.length > 0;) {
      levels.push(level);
      level = level.flatMap((node) => this.importsOf(node)).filter((node) => seen.size < seen.add(node).size);
    }
    return levels;
  }
}

export function pathOf(node: GraphNode): string {
  return fileOf(node) ?? '';
}

/** Whether a file is part of the product itself, and no test, example or tool. */
export function isCore(node: GraphNode): boolean {
  return !isTestFile(pathOf(node)) && !isSideline(pathOf(node));
}

function subfoldersOf({ folder, nodes }: FolderGroup): FolderGroup[] {
  const start = folder === '' ? 0 : folder.length + 1;
  const children = groupBy(nodes, (node) => {
    const path = pathOf(node);
    return folderOf(path) === folder ? undefined : path.slice(0, path.indexOf('/', start));
  });
  return [...children].map(([child, own]) => ({ folder: child, nodes: own }));
}
