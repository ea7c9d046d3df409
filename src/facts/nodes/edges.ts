import { LINK_TYPES, newEdge, newFact } from '../../graph/edge-types';
import { type Edge, edgeKey, fileOf, type GraphNode, isWholeFile, lineRangeOf } from '../../graph/model';
import { lazy, uniqueBy } from '../../system/collections';
import { pathKey } from '../../system/paths';
import { Imports, listImports } from '../imports/imports';
import { isLinked, Linker, type Site } from '../links/link';
import type { Import } from '../outline/outline';
import { isSymbolNode, symbolNameOf } from '../outline/symbols';
import { isTestFile } from '../roles';
import { findHandlers } from '../routes/handlers';
import type { Scan } from '../scan';
import { type Source, wordsIn } from '../source';
import { indexTestSubjects } from '../test-pairs';
import { type Item, matchNodes } from './items';
import { sliceCode, withoutMessages } from './loose';

/** A file's nodes, with what they stand for. */
interface Nodes {
  readonly file: GraphNode | undefined;
  readonly items: ReadonlyMap<GraphNode, Item>;
  readonly byPart: ReadonlyMap<unknown, GraphNode>;
}

/** The edges that the code itself shows, between the nodes that a graph has. */
export class FactEdges {
  readonly imports: Imports;
  private readonly linker: Linker;
  private readonly matched = new Map<string, Nodes>();
  private readonly subjects = lazy(() => indexTestSubjects(this.scan.files, this.imports));

  /** @param findNodes The nodes of a file, by its `pathKey`. */
  constructor(
    private readonly scan: Scan,
    private readonly findNodes: (file: string) => readonly GraphNode[],
  ) {
    this.imports = new Imports(scan.area, scan.files);
    this.linker = new Linker(scan.files, this.imports);
  }

  /** The edges that belong in a file's part, and the files that they were worked out from. */
  find(source: Source): { edges: Edge[]; consulted: ReadonlySet<string> } {
    const tested = isTestFile(source.path) ? this.subjects()(source) : undefined;
    const { result, consulted } = this.linker.trace(() => this.listEdges(source, tested));
    for (const path of [source.path, ...this.imports.targets(source), ...(tested ? [tested] : [])])
      consulted.add(path);
    return { edges: result, consulted };
  }

  /**
   * Whether the code speaks against an edge of a file's part that is not among its facts. A model may know
   * what we cannot resolve, so its edge is not wrong just because we do not find it.
   * @param hasMoved The target has moved, so that no import which was written for it still leads there.
   */
  contradicts(
    source: Source,
    edge: Edge,
    facts: readonly Edge[],
    findNode: (id: string) => GraphNode | undefined,
    hasMoved: boolean,
  ): boolean {
    const [from, to] = [findNode(edge.source), findNode(edge.target)];
    if (edge.fact === true) return true;
    if (!from || !to) return false;
    const target = fileOf(to);
    if (edge.type === 'exports')
      return this.match(source.path).items.get(to)?.exported === false && isSymbolNode(to);
    if (edge.type === 'imports') {
      if (!target || !this.imports.areRead(source) || !this.scan.files.get(target)) return false;
      const isResolved = this.imports.targets(source).some((path) => pathKey(path) === target);
      return (
        !isResolved &&
        (hasMoved || !listImports(source).some((imported) => this.mayAlias(imported, source, target)))
      );
    }
    if (edge.type === 'routes') {
      const isKnown = facts.some((fact) => fact.source === edge.source && fact.type === edge.type);
      return isKnown && isSymbolNode(to) && !this.names(source, from, to, true);
    }
    if (!LINK_TYPES.includes(edge.type) || !isSymbolNode(to) || !isLinked(source.path) || !source.outline)
      return false;
    const name = symbolNameOf(to);
    const leadsElsewhere = facts.some(
      (fact) =>
        fact.source === edge.source &&
        fact.type === edge.type &&
        symbolNameOf(findNode(fact.target) ?? to) === name,
    );
    return (
      leadsElsewhere ||
      this.isBrokenImport(source, name) ||
      !this.names(source, from, to, edge.type === 'calls')
    );
  }

  private listEdges(source: Source, tested: string | undefined): Edge[] {
    const { file, items, byPart } = this.match(source.path);
    if (!file) return [];
    const inner = this.findNodes(pathKey(source.path)).filter((node) => node !== file);
    const fact = (from: GraphNode | undefined, to: GraphNode | undefined, type: string): Edge[] =>
      from && to && from !== to ? [newFact(from.id, to.id, type)] : [];
    return uniqueBy(
      [
        ...inner.flatMap((node) => [
          newEdge(file.id, node.id, 'contains'),
          ...(items.get(node)?.exported ? [newEdge(file.id, node.id, 'exports')] : []),
        ]),
        ...this.imports.targets(source).flatMap((target) => fact(file, this.findFileNode(target), 'imports')),
        ...(tested ? fact(this.findFileNode(tested), file, 'tested_by') : []),
        ...[...findHandlers(source, this.linker)].flatMap(([route, sites]) =>
          sites.flatMap((site) => fact(byPart.get(route), this.listHolders(site)[0], 'routes')),
        ),
        ...this.linker
          .linksFrom(source)
          .flatMap(({ type, from, to }) => fact(this.findHolder(from) ?? file, this.findHolder(to), type)),
      ],
      edgeKey,
    );
  }

  private findFileNode(path: string): GraphNode | undefined {
    return this.findNodes(pathKey(path)).find(isWholeFile);
  }

  /** The nodes of the declarations around a place, innermost first. */
  private listHolders({ path, holders }: Site): GraphNode[] {
    const { byPart } = this.match(path);
    return holders.flatMap((holder) => byPart.get(holder) ?? []);
  }

  /** The innermost of those. An overload whose code lies outside its node's lines counts for its class. */
  private findHolder(site: Site): GraphNode | undefined {
    const [nodes, line] = [this.listHolders(site), site.holders[0]?.bodyLine];
    const holds = (node: GraphNode): boolean => {
      const [first = 0, last = 0] = this.match(site.path).items.get(node)?.lineRange ?? [];
      return line === undefined || (first <= line && line <= last);
    };
    return nodes.find(holds) ?? nodes[0];
  }

  private match(path: string): Nodes {
    let nodes = this.matched.get(path);
    if (!nodes) {
      const source = this.scan.files.get(path);
      const items = source ? matchNodes(this.findNodes(pathKey(path)), source) : new Map<GraphNode, Item>();
      // Of two nodes for one declaration, that of its own type wins.
      const ordered = [...items].sort(
        ([a, x], [b, y]) => Number(a.type === x.type) - Number(b.type === y.type),
      );
      const byPart = new Map(ordered.flatMap(([node, item]) => item.parts.map((part) => [part, node])));
      this.matched.set(path, (nodes = { file: this.findFileNode(path), items, byPart }));
    }
    return nodes;
  }

  /** An alias that only a bundler knows does not resolve, but ends like its target. */
  private mayAlias(imported: Import, source: Source, target: string): boolean {
    if (imported.source.startsWith('.') || this.imports.resolve(imported, source).length > 0) return false;
    const stem = `/${target.replace(/(\/(index|mod|__init__))?\.\w+$/, '')}`;
    const [head = '', ...rest] = imported.source.replace(/\.[a-z]+$/, '').split('/');
    return stem.endsWith(`/${rest.length > 0 ? rest.join('/') : head.replace(/^\W+/, '')}`);
  }

  /** Whether a name comes from a relative import that leads nowhere. */
  private isBrokenImport(source: Source, name: string): boolean {
    return listImports(source).some(
      (imported) =>
        imported.source.startsWith('.') &&
        imported.specifiers.includes(name) &&
        this.imports.resolve(imported, source).length === 0,
    );
  }

  /** Whether a node's code names another: by its own name, by one that an import gives it, or by a member's. */
  private names(source: Source, from: GraphNode, to: GraphNode, isCall: boolean): boolean {
    // Go's types implement an interface without naming it.
    if (!isCall && source.outline?.language === 'go') return true;
    const words = new Set(
      wordsIn(withoutMessages(sliceCode(source, isWholeFile(from) ? undefined : lineRangeOf(from)))),
    );
    const name = symbolNameOf(to);
    const target = this.scan.files.get(fileOf(to) ?? '');
    const members = to.type === 'class' ? (target?.outline?.declarations ?? []) : [];
    const mayLeadThere = (imported: Import): boolean =>
      this.imports.resolve(imported, source).some((path) => path === target?.path) ||
      this.mayAlias(imported, source, fileOf(to) ?? '');
    const aliases = listImports(source).flatMap((imported) =>
      imported.localNames.filter(
        (_, at) =>
          imported.specifiers[at] === name ||
          (imported.specifiers[at] === 'default' && mayLeadThere(imported)),
      ),
    );
    const names = [
      name,
      ...members.filter(({ owner }) => owner.split('.').at(-1) === name).map((member) => member.name),
      ...aliases,
      // A constructor is called by its class's name.
      ...(/^(constructor|__init__|init|new)$/.test(name) ? wordsIn(to.id).slice(-2) : []),
    ];
    return names.some((known) => words.has(known.replace(/\W/g, '')));
  }
}
