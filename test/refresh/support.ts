import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { faultsOf } from '../../src/graph/validate';
import { type Repo, tempFolder } from '../support/repo';

export const AGENT = path.join(__dirname, 'agent.mjs');
export const GRAPH = '.ua/knowledge-graph.json';
export const STORE = '.ua/fingerprints.json';

export const SHOP = {
  'package.json': '{"name":"shop","description":"Sells things.","dependencies":{"astro":"5"}}\n',
  'README.md': '# Shop\n',
  'src/index.ts': "import { total } from './cart';\nexport function main() {\n  return total();\n}\n",
  'src/cart.ts': "import { price } from './price';\nexport function total() {\n  return price();\n}\n",
  'src/price.ts': 'export function price() {\n  return 1;\n}\n',
  'src/cart.test.ts': "import { total } from './cart';\ntotal();\n",
};

/** Files in folders of 25, so that each folder is one batch. */
export const batches = (amount: number) =>
  Object.fromEntries(
    Array.from({ length: amount * 25 }, (_, n) => [`d${Math.floor(n / 25)}/f${n % 25}.txt`, `text ${n}\n`]),
  );

/** The stand-in agent's command, and the calls that it has had. */
export function standIn(...manner: string[]) {
  const logs = tempFolder();
  const command = [process.execPath, AGENT, logs, ...manner].map((word) => `"${word}"`).join(' ');
  const calls = () =>
    fs
      .readdirSync(logs)
      .filter((name) => name.endsWith('.json'))
      .sort()
      .map((name) => JSON.parse(fs.readFileSync(path.join(logs, name), 'utf8')));
  return { logs, command, calls };
}

function runWith(repo: Repo, args: string[], manner: string[]) {
  const agent = standIn(...manner);
  const result = repo.cli([...args, '--yes', '--command', agent.command]);
  const calls = agent.calls();
  const analysed = calls
    .filter(({ task }) => task === 'analyze')
    .flatMap(({ files }) => files)
    .sort();
  return { ...result, calls, analysed, tasks: calls.map(({ task }) => task) };
}

export const build = (repo: Repo, manner: string[] = [], ...flags: string[]) =>
  runWith(repo, ['build', '.', ...flags], manner);

export const refresh = (repo: Repo, manner: string[] = [], ...flags: string[]) =>
  runWith(repo, ['refresh', '.', '--with', 'agent', ...flags], manner);

/** The graph, which has to be valid. */
export function graphOf(repo: Repo, area = '.') {
  const graph = repo.json(`${area}/${GRAPH}`);
  expect(faultsOf(graph)).toEqual([]);
  return graph;
}

export const nodeOf = (graph, id: string) => graph.nodes.find((node) => node.id === id);

export const edgesOf = (graph, type: string) =>
  graph.edges.filter((edge) => edge.type === type).map((edge) => `${edge.source} > ${edge.target}`);

/** The orders that the output of `plan` or `apply` names. */
export function ordersIn(repo: Repo, stdout: string) {
  return [...stdout.matchAll(/Prompt: +(.+)\n +Answer: +(.+)/g)].map(([, prompt, answer]) => ({
    ...repo.json(prompt.replace(/md$/, 'json')),
    prompt: repo.read(prompt),
    answer,
  }));
}

export const describeAll = (nodes) =>
  nodes.map(({ id }) => ({ id, summary: 'By hand.', tags: ['hand'], complexity: 'simple' }));
