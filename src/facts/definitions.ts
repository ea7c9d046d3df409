import type { GraphNode } from '../graph/model';
import { groupBy } from '../system/collections';
import { textOf } from '../system/json';
import type { Definition } from './outline/outline';

/** The plugin has its models call a CI job a `step`. */
const TYPES = ['endpoint', 'table', 'schema', 'service', 'pipeline', 'resource', 'step'];
const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace', 'connect'];
const ANY_METHOD = ['all', 'any'];
/** `:id`, `{id}`, `<int:id>`, `[id]` and `*rest`. */
const PARAMETER = /^[:{<[*$]/;
/** More words than any name has. A label is a model's text, and so of any length. */
const MAX_LABEL = 300;
/** A name that no definition has exactly is compared with every one. Past this many pairs in a file, it fits none. */
const MAX_COMPARISONS = 1_000_000;

/** How well a label fits. Each word in common adds a little, so that the longer of two fits wins. */
const FIT = { exact: 5000, same: 4000, sameWords: 3000, longer: 2000, shorter: 1000 };

/** A name, taken apart. */
interface Label {
  readonly text: string;
  /** In lower case; '' if it starts with none, or with one that stands for all. */
  readonly method: string;
  /** Only if it holds a path. A parameter is `*`, whatever it is called. */
  readonly segments: readonly string[] | undefined;
  /** Without the method. */
  readonly words: readonly string[];
  /** All of its words: run together, sorted, and sorted with its kind among them. */
  readonly joined: string;
  readonly sorted: string;
  readonly sortedWithKind: string;
  /** The words after its last separator, run together. */
  readonly lastPart: string;
}

/**
 * Returns what finds the definition that a node stands for, of those in the node's file; undefined if none fits, or two fit
 * alike. Models spell a name in many ways, and may add a prefix that the file does not show. So pass the
 * definitions of the text that the model saw: `GET /orders` fits `GET /` too, once `/orders` is gone.
 */
export function indexDefinitions(
  definitions: readonly Definition[],
): (node: GraphNode) => Definition | undefined {
  const findCandidates = indexCandidates(definitions);
  return (node) => findBest(node, findCandidates)?.definition;
}

/** The same for all nodes of a file. Where several fit one definition, the best has it. */
export function pairDefinitions(
  nodes: readonly GraphNode[],
  definitions: readonly Definition[],
): Map<Definition, GraphNode> {
  const findCandidates = indexCandidates(definitions);
  const fits = nodes.flatMap((node) => findBest(node, findCandidates) ?? []);
  const pairs = new Map<Definition, GraphNode>();
  for (const { definition, node } of fits.sort((a, b) => b.fit - a.fit))
    if (!pairs.has(definition)) pairs.set(definition, node);
  return pairs;
}

function indexCandidates(definitions: readonly Definition[]): Candidates {
  const labelled = definitions.map(withLabel);
  const byName = groupBy(labelled, ([{ type, name }]) => `${type} ${name}`);
  let comparisons = 0;
  return (type, names) => {
    const exact = [...new Set(names)].flatMap((name) => byName.get(`${type} ${name}`) ?? []);
    if (exact.length > 0) return exact;
    return (comparisons += labelled.length) <= MAX_COMPARISONS ? labelled : [];
  };
}

function withLabel(definition: Definition): [Definition, Label] {
  return [definition, parseLabel(definition.name, definition.type, definition.kind)];
}

/** The definitions that a node of this type and these names may stand for. */
type Candidates = (type: string, names: readonly string[]) => readonly [Definition, Label][];

function findBest(
  node: GraphNode,
  findCandidates: Candidates,
): { node: GraphNode; definition: Definition; fit: number } | undefined {
  const type = textOf(node.type);
  const fileId = node.id.slice(0, node.id.indexOf(':') + 1) + textOf(node.filePath);
  // `service:Dockerfile` is the file's own node.
  if (!TYPES.includes(type) || node.id === fileId) return undefined;
  const tail = node.id.startsWith(`${fileId}:`) ? node.id.slice(fileId.length + 1) : '';
  const names = [textOf(node.name), tail].filter(Boolean);
  const written = names.map((text) => parseLabel(text, type));
  const method = written.find((label) => label.method)?.method ?? '';

  const rate = ([definition, label]: [Definition, Label]): number => {
    if (method && label.method && method !== label.method) return 0;
    const isRoute = definition.type === 'endpoint' && label.segments !== undefined;
    const fits = written.map((it) => (isRoute ? fitRoute(it, label) : fitName(it, label)));
    const fit = Math.max(0, ...fits);
    if (definition.type === type) return fit && fit + (method === label.method ? 0.5 : 0);
    // A model may call a Kubernetes object a service, or a table a schema.
    return fit >= FIT.longer && !isRoute ? fit / FIT.exact : 0;
  };
  const [best, next] = findCandidates(type, names)
    .map((labelled) => ({ node, definition: labelled[0], fit: rate(labelled) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  return best && best.fit !== next?.fit ? best : undefined;
}

function parseLabel(written: string, type: string, kind = ''): Label {
  const text = written.slice(0, MAX_LABEL);
  const words = splitWords(text);
  const [first = ''] = words;
  const hasMethod =
    type === 'endpoint' && !text.startsWith('/') && [...METHODS, ...ANY_METHOD].includes(first);
  const path = /^(?:[a-z]+[\s:_-]*)?(\/[^\s?]*)/i.exec(text)?.[1];
  const isPath = path !== undefined && (hasMethod || text.startsWith('/'));
  return {
    text: written,
    method: hasMethod && METHODS.includes(first) ? first : '',
    segments: isPath
      ? path
          .split('/')
          .filter(Boolean)
          .map((segment) => (PARAMETER.test(segment) ? '*' : segment.toLowerCase()))
      : undefined,
    words: words.slice(hasMethod ? 1 : 0).filter((word) => word !== 'by'),
    joined: words.join(''),
    sorted: words.toSorted().join(' '),
    sortedWithKind: [...words, ...splitWords(kind)].sort().join(' '),
    lastPart: splitWords(text.split(/[./: ]/).at(-1) ?? '').join(''),
  };
}

function splitWords(text: string): string[] {
  return (
    text
      .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

function fitRoute(written: Label, route: Label): number {
  if (written.text === route.text) return FIT.exact;
  const [mine, theirs] = written.segments
    ? [written.segments, route.segments ?? []]
    : [written.words, route.words];
  if (mine.length === theirs.length && endsWith(mine, theirs))
    return written.segments ? FIT.same : FIT.sameWords;
  // Any path ends in the root's, so that takes a method or a path, and a mount seldom ends in a parameter.
  const mayBeRoot = (written.method !== '' || written.segments !== undefined) && mine.at(-1) !== '*';
  if (theirs.length === 0) return mayBeRoot ? FIT.shorter / 2 : 0;
  if (endsWith(mine, theirs)) return FIT.longer + theirs.length;
  return mine.length > 0 && endsWith(theirs, mine) ? FIT.shorter : 0;
}

/** `users` fits `public.users`, and `web-deployment` fits `Deployment/web`. */
function fitName(written: Label, name: Label): number {
  if (written.text === name.text) return FIT.exact;
  if (written.joined === '') return 0;
  if (written.joined === name.joined) return FIT.same;
  if (written.sorted === name.sorted || written.sorted === name.sortedWithKind) return FIT.sameWords;
  return written.lastPart === name.joined || name.lastPart === written.joined ? FIT.longer : 0;
}

function endsWith(whole: readonly string[], end: readonly string[]): boolean {
  return (
    end.length <= whole.length && end.every((item, at) => item === whole[whole.length - end.length + at])
  );
}
