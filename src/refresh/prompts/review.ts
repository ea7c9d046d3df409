import { withoutSecrets } from '../../facts/secrets';
import { isJudgement } from '../../graph/edge-types';
import { type Edge, fileOf, type GraphNode, indexLayerTitles, isWholeFile, titleOf } from '../../graph/model';
import { indexFiles, type Part, splitGraph } from '../../graph/parts';
import { judgeSummary } from '../../graph/tags';
import { faultsOf } from '../../graph/validate';
import { REVIEW_BYTES } from '../../report/cost';
import { textOf } from '../../system/json';
import { pathKey } from '../../system/paths';
import { count, printable } from '../../system/text';
import type { Proposal } from '../../update/plan';
import { countBatchBytes } from '../orders/batches';
import type { Job } from '../orders/job';
import { Topology } from '../overview/topology';
import { type Block, compose, listOf, oneLine, type Setting, type Showing } from './frame';

const MAX_LISTED = 40;
const LINES_PER_FILE = 40;
const TEXT_LENGTH = 3000;
/** The rest of the material is the graph itself. */
const TEXT_SHARE = 0.3;

const TASK = `
You are reviewing the knowledge graph of a codebase. Models wrote its summaries, its layers and some of its edges, a few files at a time; you are the first to see them together. Mend what is wrong and leave the rest: a sound graph needs no change.

Look for:
- the validator's findings;
- a summary that is empty, only restates a name, or contradicts the code or the other summaries;
- a file in the wrong layer, or of the wrong type ("file" for code, "config", "document", "service", "pipeline", "schema", "resource");
- a listed edge that is wrong, reversed or of the wrong type. To change one, remove it and add the right one;
- an orphan, which has no edge to another file, where the material shows what it belongs with. Many orphans are rightly alone.

A line under "graph of" is a node (id | type | layer | summary) or an edge that a model wrote. The program's own facts are not listed and cannot be changed: which nodes exist, their lines, and the imports, calls, base types and routes that it found in the code. A node marked "no summary" gets one elsewhere.

You may add edges of these types: reads_from, writes_to, publishes, subscribes, middleware, validates, transforms, configures, documents, deploys, serves, provisions, triggers, migrates, routes, defines_schema, tested_by (from the code to its test), depends_on, related.

You see only some of the code. Claim nothing that the material does not show: put a doubt under "findings", and change nothing for it.
`;

const ANSWER = `
{"findings": ["<one sentence for the maintainer on each thing that you mended or doubt, with the file's name>"],
 "nodes": [{"id": "<a listed id, copied exactly>", "summary": "…", "tags": ["…"], "complexity": "simple", "type": "config", "layer": "<a listed layer's name>"}],
 "edges": [{"source": "<id>", "target": "<id>", "type": "configures"}],
 "removeEdges": [{"source": "<id>", "target": "<id>", "type": "related"}]}

Give a node only the keys that change. Any list may be empty.
`;

/**
 * Of a large graph it shows the files that are likeliest to be wrong: the faulty, those just analysed, the orphans.
 * @param corrections What had to be mended in this run's answers.
 */
export function reviewPrompt(
  { graph, store, scan }: Proposal,
  job: Job,
  corrections: readonly string[],
  setting: Setting,
): Showing {
  const room = Math.min(REVIEW_BYTES, countBatchBytes(job.maxPromptBytes));
  const mostListed = Math.ceil((MAX_LISTED * room) / REVIEW_BYTES);
  const [faults, parts, topology] = [faultsOf(graph), splitGraph(graph), new Topology(graph)];
  const findFile = indexFiles(graph.nodes);
  const linked = new Set(
    graph.edges.flatMap(({ source, target }) =>
      findFile(source) === findFile(target) ? [] : [findFile(source), findFile(target)],
    ),
  );
  const ranked = topology.byImportance(topology.files);
  const orphans = ranked.filter((node) => !linked.has(fileOf(node)));
  const faulty = faults.slice(0, mostListed).flatMap((fault) => fault.split(' ').map(findFile));
  const suspects = [...faulty, ...orphans.slice(0, mostListed).map(fileOf)];
  const analysed = new Set([...job.files.keys()].map(pathKey));
  const all = ranked.map(fileOf);
  const listOnce = (files: readonly (string | undefined)[]): string[] =>
    [...new Set(files)].filter((file) => file !== undefined);

  const layers = graph.layers ?? [];
  const layerOf = indexLayerTitles(layers);
  const shown = fill(
    room * (1 - TEXT_SHARE),
    listOnce([...suspects, ...all.filter((file) => analysed.has(file ?? '')), ...all, ...parts.keys()]),
    (file) => showPart(file, parts.get(file), layerOf),
  );
  const texts = fill(room * TEXT_SHARE, listOnce([...suspects, ...shown.keys()]), (file) => {
    const source = scan.files.get(file);
    if (!source || source.withheld || source.hash !== store.get(file)?.hash) return undefined;
    const text = withoutSecrets(source.path, source.text);
    const title = `${text.length > TEXT_LENGTH ? 'start' : 'text'} of ${JSON.stringify(source.path)}`;
    return { title, body: text.slice(0, TEXT_LENGTH) };
  });
  const list = (title: string, lines: readonly string[]): Block => ({
    title,
    body:
      listOf(
        lines.map((line) => oneLine(line)),
        mostListed,
      ) || 'none',
  });
  const material = [
    { title: 'size', body: `${count(parts.size, 'file')}, of which ${shown.size} are listed below` },
    list("what the program corrected in this run's answers", corrections),
    list("the validator's findings", faults),
    list(
      'orphans',
      orphans.map(({ id }) => id),
    ),
    list(
      'layers',
      layers.map((layer) => `${titleOf(layer)}: ${textOf(layer.description)}`),
    ),
    ...[...shown.keys()].sort().flatMap((file) => [shown.get(file) ?? [], texts.get(file) ?? []].flat()),
  ];
  return {
    prompt: compose(TASK, setting, material, ANSWER),
    nodes: [...shown.keys()].flatMap((file) => parts.get(file)?.nodes ?? []),
  };
}

/** The blocks of the first files, for as long as there is room. */
function fill(
  bytes: number,
  files: readonly string[],
  show: (file: string) => Block | undefined,
): Map<string, Block> {
  const blocks = new Map<string, Block>();
  let left = bytes;
  for (const file of files) {
    const block = show(file);
    if (!block) continue;
    left -= Buffer.byteLength(block.title + block.body);
    if (left < 0) break;
    blocks.set(file, block);
  }
  return blocks;
}

function showPart(
  file: string,
  part: Part | undefined,
  layerOf: ReadonlyMap<string, string>,
): Block | undefined {
  if (!part) return undefined;
  const showNode = (node: GraphNode): string =>
    [
      printable(node.id),
      oneLine(node.type),
      oneLine(layerOf.get(node.id), 60) || '-',
      {
        none: 'no summary',
        outdated: `of earlier code: ${oneLine(node.summary)}`,
        current: oneLine(node.summary),
      }[judgeSummary(node)],
    ].join(' | ');
  const showEdge = ({ source, type, target }: Edge): string =>
    printable(`edge: ${source} ${textOf(type)} ${target}`);
  const nodes = part.nodes.toSorted((a, b) => Number(isWholeFile(b)) - Number(isWholeFile(a)));
  const lists = [nodes.map(showNode), part.edges.filter(isJudgement).map(showEdge)];
  return {
    title: `graph of ${JSON.stringify(file)}`,
    body: lists.map((lines) => listOf(lines, LINES_PER_FILE)).join('\n'),
  };
}
