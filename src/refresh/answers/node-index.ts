import { fileOf, type GraphNode, isWholeFile } from '../../graph/model';
import { symbolNameOf } from '../../facts/outline/symbols';
import { groupBy, lazy } from '../../system/collections';
import { textOf } from '../../system/json';
import { cleanPath, pathKey } from '../../system/paths';

/** How many colon-separated parts and characters of an id are searched. A real id has far fewer. */
const MAX_PARTS = 12;
const MAX_LENGTH = 2000;

/** What an id is about: a file, as its `pathKey`, and a name in it or ''. */
export interface Place {
  readonly file: string;
  readonly name: string;
}

/** The nodes of one file, by each name that a model may call them. */
interface Names {
  readonly whole: GraphNode | undefined;
  readonly byName: ReadonlyMap<unknown, GraphNode>;
  readonly bySymbol: ReadonlyMap<string, readonly GraphNode[]>;
}

function indexNames(nodes: readonly GraphNode[]): Names {
  const inner = nodes.filter((node) => !isWholeFile(node));
  const byName = new Map<unknown, GraphNode>();
  // Backwards, so that the first node of a name keeps it.
  for (const node of inner.toReversed()) {
    const parts = node.id.split(':');
    byName.set(node.name, node);
    for (let kept = Math.min(parts.length - 1, MAX_PARTS); kept > 0; kept--)
      byName.set(parts.slice(-kept).join(':'), node);
  }
  const functions = inner.filter(({ type }) => type === 'function');
  return { whole: nodes.find(isWholeFile), byName, bySymbol: groupBy(functions, symbolNameOf) };
}

/** Finds the node that a model meant, also where it got the id wrong. */
export class NodeIndex {
  private readonly byId: Map<string, GraphNode>;
  private readonly byFile: Map<string, () => Names>;

  /** @param prefixes Names that a model may have put before a path: the project's and the area's. */
  constructor(
    nodes: readonly GraphNode[],
    private readonly prefixes: readonly string[],
  ) {
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    this.byFile = new Map(
      [...groupBy(nodes, fileOf)].map(([file, own]) => [file, lazy(() => indexNames(own))]),
    );
  }

  find(written: unknown): GraphNode | undefined {
    const exact = this.byId.get(textOf(written));
    const place = exact ? undefined : this.placeOf(written);
    return exact ?? (place && this.at(place));
  }

  /** Looks for a known path between the colons, whatever stands before it. */
  placeOf(written: unknown): Place | undefined {
    const parts = textOf(written).slice(0, MAX_LENGTH).trim().split(/[:#]/, MAX_PARTS);
    for (let start = 0; start < parts.length; start++) {
      for (let end = parts.length; end > start; end--) {
        const file = this.fileNamed(parts.slice(start, end).join(':'));
        if (file) return { file, name: parts.slice(end).filter(Boolean).join(':').trim() };
      }
    }
    return undefined;
  }

  at({ file, name }: Place): GraphNode | undefined {
    const { whole, byName, bySymbol } = this.byFile.get(file)?.() ?? indexNames([]);
    if (name === '') return whole;
    const exact = byName.get(name);
    if (exact) return exact;
    // With or without its class, a method's name is enough if no other has it.
    const similar = bySymbol.get(symbolNameOf({ id: '', name })) ?? [];
    return similar.length === 1 ? similar[0] : undefined;
  }

  private fileNamed(written: string): string | undefined {
    const path = pathKey(cleanPath(written.trim().replace(/^\//, '')) ?? '');
    const shortened = this.prefixes.flatMap((prefix) =>
      path.startsWith(`${prefix}/`) ? [path.slice(prefix.length + 1)] : [],
    );
    return [path, ...shortened].find((file) => this.byFile.has(file));
  }
}
