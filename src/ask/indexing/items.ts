import { posix } from 'node:path';
import { type Area, rootPath } from '../../area/area';
import { categoryOf, languageIdOf } from '../../area/file-kinds';
import { isCode } from '../../facts/imports/imports';
import { isLinked } from '../../facts/links/link';
import { type Item as Declared, listItems, matchNodes } from '../../facts/nodes/items';
import { isCallable, isData, isTypeLike, qualifiedName } from '../../facts/outline/kinds';
import { MAX_OUTLINE_BYTES } from '../../facts/outline/languages';
import type { Declaration } from '../../facts/outline/outline';
import { isSymbolNode, symbolNameOf } from '../../facts/outline/symbols';
import { isTestFile } from '../../facts/roles';
import type { Source } from '../../facts/source';
import { type GraphNode, isWholeFile, lineRangeOf } from '../../graph/model';
import { judgeSummary, OUTDATED_TAG, UNSUMMARISED_TAG } from '../../graph/tags';
import { groupBy } from '../../system/collections';
import { stringsOf, textOf } from '../../system/json';
import { type BlindSpot, findAround, findInnermost, type IndexedFile, type Item } from '../model';
import { findSignature } from './signature';

/** The items of one file: the file itself, what it declares, and its other nodes. */
export class FileItems {
  readonly all: Item[] = [];
  readonly whole: Item;
  readonly byNode = new Map<string, Item>();
  private readonly byName = new Map<string, Item>();
  private readonly byLine = new Map<number, Item>();

  constructor(
    readonly file: IndexedFile,
    source: Source,
    nodes: readonly GraphNode[],
  ) {
    const own = nodes.find(isWholeFile);
    const name = posix.basename(file.path);
    this.whole = {
      ...describeNode(own ?? { id: `file:${file.path}` }, file),
      name,
      word: name,
      graphName: findGraphName(own, name, file.path),
      role: 'file',
      lines: undefined,
    };
    this.add(this.whole, own ? [own] : []);

    const outline = isCode(file.path) ? source.outline : undefined;
    const lines = outline ? source.text.split('\n') : [];
    const matches = outline ? [...matchNodes(nodes, source)] : [];
    const described = groupBy(matches, ([, { id }]) => id);
    // A type comes before its methods, which Go may declare first.
    for (const found of (outline ? listItems(source) : []).toSorted(
      (a, b) => a.name.length - b.name.length,
    )) {
      const own = described.get(found.id)?.map(([node]) => node) ?? [];
      // Of overloads, the last in their row has the body.
      const part = found.parts.findLast(({ lineRange }) => lineRange[1] === found.lineRange[1]);
      if (!part || !('owner' in part)) {
        const node = {
          ...(own[0] ?? { id: found.id }),
          type: found.type,
          name: found.name,
          lineRange: found.lineRange,
        };
        const graphName = findGraphName(own[0], found.name);
        this.byName.set(found.name, this.add({ ...describeNode(node, file), graphName }, own));
      } else if (isAskable(part) || own.length > 0) this.declare(found, part, own, lines);
    }
    for (const node of nodes) if (!this.byNode.has(node.id)) this.add(describeNode(node, file), [node]);
    this.all.sort((a, b) => (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0));
  }

  /** The item of a declaration, or else the innermost one around it. */
  around(name: string): Item {
    return findAround(name, (wanted) => this.byName.get(wanted)) ?? this.whole;
  }

  at(line: number): Item {
    const item = this.byLine.get(line) ?? findInnermost(this.all, line) ?? this.whole;
    this.byLine.set(line, item);
    return item;
  }

  private declare(
    { id, lineRange }: Pick<Declared, 'id' | 'lineRange'>,
    declaration: Declaration,
    nodes: readonly GraphNode[],
    lines: readonly string[],
  ): Item {
    const name = qualifiedName(declaration);
    const role = isCallable(declaration) ? 'callable' : isTypeLike(declaration) ? 'type' : 'data';
    const node = nodes.find((one) => judgeSummary(one) !== 'none') ?? nodes[0];
    const item: Item = {
      ...describeNode(node ?? { id }, this.file),
      name,
      word: declaration.name,
      graphName: findGraphName(node, name, declaration.name),
      kind: declaration.kind,
      role,
      owner: this.byName.get(declaration.owner),
      lines: lineRange,
      headEnd: declaration.bodyLine ?? declaration.lineRange[1],
      signature: findSignature(declaration, lines),
    };
    this.byName.set(name, item);
    return this.add(item, nodes);
  }

  private add(item: Item, nodes: readonly GraphNode[]): Item {
    this.all.push(item);
    for (const node of nodes) this.byNode.set(node.id, item);
    return item;
  }
}

/** A node as an item, for as far as the node alone tells. */
export function describeNode(node: GraphNode, file: IndexedFile): Item {
  const trust = textOf(node.summary) === '' ? 'none' : judgeSummary(node);
  const name = textOf(node.name) || node.id;
  const lines = lineRangeOf(node);
  // A function that the outline lacks has no known callers, unless the file's limits say why.
  const isFunction = node.type === 'function' && file.blindSpot !== undefined;
  return {
    id: node.id,
    name,
    word: isSymbolNode(node) ? symbolNameOf(node) : name,
    graphName: '',
    kind: textOf(node.type) || 'file',
    role: node.type === 'endpoint' ? 'endpoint' : isFunction ? 'callable' : 'other',
    file,
    owner: undefined,
    lines,
    headEnd: lines?.[0],
    signature: '',
    summary: trust === 'none' ? '' : textOf(node.summary),
    trust,
    tags: stringsOf(node.tags)
      .filter((tag) => tag !== OUTDATED_TAG && tag !== UNSUMMARISED_TAG)
      .join(' '),
  };
}

function findGraphName(node: GraphNode | undefined, ...known: string[]): string {
  const name = textOf(node?.name);
  return known.includes(name) ? '' : name;
}

export function describeFile(area: Area, source: Source, layer: string, drifted: boolean): IndexedFile {
  const { path } = source;
  const blindSpot = findBlindSpot(source);
  return {
    area: area.name,
    path,
    fromRoot: rootPath(area, path).normalize('NFC'),
    language: languageIdOf(path),
    layer,
    isTest: isTestFile(path),
    isData: !isProgram(path),
    drifted,
    blindSpot,
    ...(blindSpot && source.size <= MAX_OUTLINE_BYTES && { words: [...source.words()].join(' ') }),
  };
}

function findBlindSpot(source: Source): BlindSpot | undefined {
  if (!isCode(source.path)) return isProgram(source.path) && !source.withheld ? 'calls-not-read' : undefined;
  if (!source.outline) return source.withheld === 'empty' ? undefined : 'not-parsed';
  if (!isLinked(source.path)) return 'calls-not-read';
  return source.outline.unparsed.length > 0 ? 'partly-parsed' : undefined;
}

function isProgram(path: string): boolean {
  return isCode(path) || (['code', 'script'].includes(categoryOf(path)) && languageIdOf(path) !== 'unknown');
}

function isAskable(found: Declaration): boolean {
  return isCallable(found) || isTypeLike(found) || isData(found);
}
