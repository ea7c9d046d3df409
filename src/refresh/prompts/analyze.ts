import { categoryOf } from '../../area/file-kinds';
import { type Edge, type GraphNode, lineRangeOf } from '../../graph/model';
import { FILE_BYTES } from '../../report/cost';
import { qualifiedName } from '../../facts/outline/kinds';
import type { Outline } from '../../facts/outline/outline';
import { isSymbolNode } from '../../facts/outline/symbols';
import { textOf } from '../../system/json';
import { count, printable } from '../../system/text';
import { BATCH_SYMBOLS } from '../orders/batches';
import { STRUCTURAL_TYPES } from '../answers/edges';
import { leftoversOf } from '../answers/leftovers';
import { isTestFile } from '../../facts/roles';
import { withoutSecrets } from '../../facts/secrets';
import type { Skeleton } from '../../facts/skeleton';
import { isUnsummarised } from '../../graph/tags';
import { type Block, compose, listOf, oneLine, type Setting } from './frame';

/** What a batch is told about the rest of the area. */
export interface Surroundings {
  importsOf(path: string): readonly string[];
  /** The edges that start at a node in the graph as it is. */
  edgesFrom(id: string): readonly Edge[];
  /** Nodes outside the batch that its edges may lead to, the likeliest first. */
  readonly neighbours: readonly GraphNode[];
}

const MAX_NEIGHBOURS = 200;
const MAX_EARLIER_EDGES = 60;
const MAX_OUTLINE_LINES = 150;

const TASK = `
You are writing part of a knowledge graph of a codebase. Its reader is a programmer who is new to the code, and who sees each summary without the file beside it. A program has already listed the nodes and found the imports. You supply what takes understanding.

1. Describe every node listed under "nodes of", each file's own node above all. A line there holds an id and, after a bar, its lines in the file.
   - summary: one or two sentences for a file, one for a function or class. Say what it is for and what a caller must know: a side effect, a rule that it enforces, a surprise. Do not restate its name or signature, and claim nothing that the text does not show. For a test, say which behaviour it pins down.
   - tags: 2 to 5 lower-case, hyphenated words that someone would search for.
   - complexity: "simple", "moderate" or "complex", by how hard it is to understand.
   - Where a node has an earlier summary, the file has changed since. Keep the wording if it is still true and complete.

2. Add a node for each thing that a file defines and that has a life outside it: a database "table", an HTTP or RPC "endpoint", a deployed "service", a CI job ("pipeline"), a message or model ("schema"), a cloud "resource". Its id is <type>:<path>:<name>. Most files define none. Add "function" and "class" nodes only for the main ones of a code file marked "no outline". A node marked "keep?" stays only if you describe it again.

3. Add the edges that the text gives evidence for. An edge starts at a node of these files, and ends at a node of these files, a node that you added, or one under "other nodes". Choose the most specific node at each end.
   - in code: calls, inherits, implements, reads_from, writes_to, publishes, subscribes, middleware, validates, transforms
   - from other files: configures, documents, deploys, serves, provisions, triggers, migrates, routes, defines_schema
   - tested_by: from the code to its test, whichever of the two is here
   - depends_on: a real dependency that no import shows; related: sparingly
   Never write imports, contains or exports edges. Give the calls that explain how the code works, not each use of a small helper. An earlier edge stays only if you give it again.
`;

const ANSWER = `
{"nodes": [{"id": "<a listed id, copied exactly>", "summary": "…", "tags": ["…"], "complexity": "simple"},
           {"id": "table:<path>:<name>", "type": "table", "name": "<name>", "summary": "…", "tags": ["…"], "complexity": "simple"}],
 "edges": [{"source": "<id>", "target": "<id>", "type": "calls"}]}
`;

/** The nodes that a model is asked to describe. */
export function nodesToDescribe({ file, symbols }: Skeleton): GraphNode[] {
  return [file, ...symbols.slice(0, BATCH_SYMBOLS)];
}

export function analyzePrompt(batch: readonly Skeleton[], around: Surroundings, setting: Setting): string {
  const neighbours = around.neighbours.slice(0, MAX_NEIGHBOURS).map(({ id }) => printable(id));
  // Documents and tests are easier to judge once the code has been read.
  const rank = ({ source }: Skeleton): number =>
    Number(isTestFile(source.path) || categoryOf(source.path) !== 'code');
  const material = [
    ...batch
      .toSorted((a, b) => rank(a) - rank(b))
      .flatMap((skeleton) => [nodeList(skeleton, around), ...contentOf(skeleton)]),
    { title: 'other nodes, which edges may end at', body: neighbours.sort().join('\n') },
  ];
  return compose(TASK, setting, material, ANSWER);
}

function nodeList(skeleton: Skeleton, around: Surroundings): Block {
  const { source, old } = skeleton;
  const summaries = new Map(
    old.filter((node) => !isUnsummarised(node)).map(({ id, summary }) => [id, oneLine(summary)]),
  );
  const line = (node: GraphNode, note = ''): string => {
    const notes = [
      isSymbolNode(node) && lineRangeOf(node)?.join('-'),
      note,
      summaries.has(node.id) && `earlier: ${summaries.get(node.id) ?? ''}`,
    ];
    return [printable(node.id), ...notes.filter(Boolean)].join(' | ');
  };
  const imports = around.importsOf(source.path);
  const edges = old
    .flatMap(({ id }) => around.edgesFrom(id))
    .filter(({ type }) => !STRUCTURAL_TYPES.includes(type));
  return {
    title: `nodes of ${JSON.stringify(source.path)}${source.outline ? '' : ' (no outline)'}`,
    body: [
      ...nodesToDescribe(skeleton).map((node) => line(node)),
      listOf(
        leftoversOf(skeleton).map((node) => line(node, 'keep?')),
        BATCH_SYMBOLS,
      ),
      imports.length > 0 ? `imports: ${oneLine(imports.join(', '), 800)}` : '',
      listOf(
        edges.map((edge) => printable(`earlier edge: ${edge.source} ${textOf(edge.type)} ${edge.target}`)),
        MAX_EARLIER_EDGES,
      ),
    ]
      .filter(Boolean)
      .join('\n'),
  };
}

function contentOf({ source: { path, text, outline, lines } }: Skeleton): Block[] {
  const name = JSON.stringify(path);
  const shown = Buffer.from(withoutSecrets(path, text));
  if (shown.length <= FILE_BYTES) return [{ title: `text of ${name}`, body: shown.toString() }];
  const summary = Buffer.from(outline ? withoutSecrets(path, outlineText(outline)) : '').subarray(
    0,
    FILE_BYTES / 4,
  );
  return [
    {
      title: `outline of ${name}, which is too long to show (${count(lines, 'line')})`,
      body: summary.toString(),
    },
    { title: `start of ${name}`, body: shown.toString('utf8', 0, FILE_BYTES - summary.length) },
  ];
}

/** Names only: the values of a config file stay out. A long outline is thinned evenly. */
function outlineText({ declarations, entries }: Outline): string {
  const lines = [
    ...declarations.map(
      (found) =>
        `${found.lineRange[0]}: ${found.kind} ${qualifiedName(found)}${found.parameterNames.length > 0 ? `(${found.parameterNames.join(', ')})` : ''}`,
    ),
    ...new Set(entries.map(({ name }) => name)),
  ];
  const stride = Math.ceil(lines.length / MAX_OUTLINE_LINES);
  return lines
    .filter((_, index) => index % stride === 0)
    .map((line) => oneLine(line, 120))
    .join('\n');
}
