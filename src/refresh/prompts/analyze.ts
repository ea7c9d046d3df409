import { categoryOf } from '../../area/file-kinds';
import { isLinked } from '../../facts/links/link';
import { qualifiedName } from '../../facts/outline/kinds';
import type { Outline } from '../../facts/outline/outline';
import { isTestFile } from '../../facts/roles';
import { withoutSecrets } from '../../facts/secrets';
import { isJudgement, LINK_TYPES } from '../../graph/edge-types';
import { type GraphNode, idsOf, isWholeFile, lineRangeOf } from '../../graph/model';
import { isUnsummarised } from '../../graph/tags';
import { groupBy } from '../../system/collections';
import { textOf } from '../../system/json';
import { count, printable } from '../../system/text';
import { BATCH_SYMBOLS } from '../orders/batches';
import type { Question } from '../orders/questions';
import type { Surroundings } from '../orders/surroundings';
import { type Block, compose, listOf, oneLine, type Setting } from './frame';

const MAX_NEIGHBOURS = 200;
/** Where a prompt has to be short, it lists one neighbour for so many bytes of its limit. */
const BYTES_PER_NEIGHBOUR = 500;
const MAX_EARLIER_EDGES = 60;
const MAX_OUTLINE_LINES = 150;

const TASK = `
You are writing part of a knowledge graph of a codebase. Its reader is a programmer who is new to the code, and who sees each summary without the file beside it. A program has already listed the nodes and found the imports, and in most languages the calls, base types and routes. You supply what takes understanding.

1. Describe exactly the nodes listed under "nodes of". A line there holds an id and, after bars, its lines in the file, the edges that the program found from it, and any earlier summary. What is not listed there, even a file's own node, has its summary already.
   - summary: one or two sentences for a file, one for anything in it. Say what it is for and what a caller must know: a side effect, a rule that it enforces, a surprise. Do not restate its name or signature, and claim nothing that the text does not show. For a test, say which behaviour it pins down. Leave out details that only another file shows, such as the prefix under which a route is mounted: the summary is not renewed when that file changes.
   - tags: 2 to 5 lower-case, hyphenated words that someone would search for.
   - complexity: "simple", "moderate" or "complex", by how hard it is to understand.
   - Where a node has an earlier summary, the code may have changed since. Keep the wording if it is still true and complete.

2. Add a node for each thing that a file defines, that has a life outside it, and that has no node below under any spelling: a database "table", an HTTP or RPC "endpoint", a deployed "service", a CI job ("pipeline"), a message or model ("schema"), a cloud "resource". Its id is <type>:<path>:<name>. The program finds most of these, so there is seldom one to add. Add "function" and "class" nodes only for the main ones of a code file marked "no outline". A node marked "keep?" stays only if you describe it again.

3. Add the edges that the text gives evidence for. An edge starts at a node of these files, and ends at a node of these files, a node that you added, or one under "other nodes". Choose the most specific node at each end. Start at the node whose text shows the edge: a function reads_from a table; an endpoint, or the function that sets up an app, has a function as its middleware.
   - in code: reads_from, writes_to, publishes, subscribes, middleware, validates, transforms
   - in files that are not code: configures, documents, deploys, serves, provisions, triggers, migrates, routes, defines_schema
   - tested_by: always from the code to its test, even if only the test is among these files
   - depends_on: a real dependency that no import shows; related: sparingly
   - calls, inherits, implements: only from a file marked "calls not known", and only those that explain how the code works
   Never write imports, contains or exports edges, or one that the program found. An "earlier edge" is a model's, and stays only if you give it again.
`;

const ANSWER = `
{"nodes": [{"id": "<a listed id, copied exactly>", "summary": "…", "tags": ["…"], "complexity": "simple"},
           {"id": "table:<path>:<name>", "type": "table", "name": "<name>", "summary": "…", "tags": ["…"], "complexity": "simple"}],
 "edges": [{"source": "<id>", "target": "<id>", "type": "reads_from"}]}
`;

export function analyzePrompt(
  batch: readonly Question[],
  around: Surroundings,
  setting: Setting,
  maxBytes: number,
): string {
  const neighbours = around
    .listNeighbours(batch)
    .slice(0, Math.min(MAX_NEIGHBOURS, maxBytes / BYTES_PER_NEIGHBOUR));
  // Documents and tests are easier to judge once the code has been read.
  const rank = ({ source }: Question): number =>
    Number(isTestFile(source.path) || categoryOf(source.path) !== 'code');
  const material = [
    ...batch
      .toSorted((a, b) => rank(a) - rank(b))
      .flatMap((question) => [listNodes(question, around), ...showText(question)]),
    {
      title: 'other nodes, which edges may end at',
      body: neighbours
        .map(({ id }) => printable(id))
        .sort()
        .join('\n'),
    },
  ];
  return compose(TASK, setting, material, ANSWER);
}

function listNodes({ source, part, asked, loose }: Question, around: Surroundings): Block {
  const { path, outline } = source;
  const knowsCalls = outline !== undefined && isLinked(path);
  const known = groupBy(part.edges, (edge) =>
    LINK_TYPES.includes(edge.type) || (edge.type === 'routes' && !isJudgement(edge))
      ? edge.source
      : undefined,
  );
  const describe = (node: GraphNode, note = ''): string => {
    const leads =
      known.get(node.id)?.map(({ type, target }) => `${textOf(type)} ${around.findName(target)}`) ?? [];
    const notes = [
      !isWholeFile(node) && lineRangeOf(node)?.join('-'),
      oneLine(leads.join(', '), 160),
      note,
      !isUnsummarised(node) && `earlier: ${oneLine(node.summary)}`,
    ];
    return [printable(node.id), ...notes.filter(Boolean)].join(' | ');
  };
  const imports = around.listImports(path);
  const listed = idsOf([...asked, ...loose]);
  const earlier = part.edges.filter(
    (edge) => listed.has(edge.source) && isJudgement(edge) && !LINK_TYPES.includes(edge.type),
  );
  const marks = [
    !outline && 'no outline',
    !knowsCalls && categoryOf(path) === 'code' && 'calls not known',
  ].filter(Boolean);
  return {
    title: `nodes of ${JSON.stringify(path)}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`,
    body: [
      ...asked.slice(0, BATCH_SYMBOLS + 1).map((node) => describe(node)),
      listOf(
        loose.map((node) => describe(node, 'keep?')),
        BATCH_SYMBOLS,
      ),
      imports.length > 0 ? `imports: ${oneLine(imports.join(', '), 800)}` : '',
      listOf(
        earlier.map((edge) => printable(`earlier edge: ${edge.source} ${textOf(edge.type)} ${edge.target}`)),
        MAX_EARLIER_EDGES,
      ),
    ]
      .filter(Boolean)
      .join('\n'),
  };
}

function showText({ source: { path, text, outline, lines, size }, asked, piece, bytes }: Question): Block[] {
  const name = JSON.stringify(path);
  const masked = withoutSecrets(path, text);
  if (!piece && size <= bytes) return [{ title: `text of ${name}`, body: masked }];
  const needsOutline = outline && asked.some(isWholeFile);
  const summary = Buffer.from(needsOutline ? withoutSecrets(path, outlineText(outline)) : '').subarray(
    0,
    bytes / 4,
  );
  const [first, last] = piece?.lines ?? [1, Infinity];
  const shown = Buffer.from(
    masked
      .split('\n')
      .slice(first - 1, last)
      .join('\n'),
  );
  return [
    {
      title: `outline of ${name}, which is too long to show at once (${count(lines, 'line')})`,
      body: summary.toString(),
    },
    piece
      ? { title: `lines ${first} to ${last} of ${name}`, body: shown.toString('utf8', 0, bytes + 1000) }
      : { title: `start of ${name}`, body: shown.toString('utf8', 0, bytes - summary.length) },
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
