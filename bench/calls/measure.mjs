// Prints the precision and recall of the graph in a folder, against the rows that a compiler gave.
// Usage: node bench/calls/measure.mjs <folder> <rows.tsv> [--list]
import fs from 'node:fs';
import path from 'node:path';
import { readJson } from '../../scripts/project.mjs';
import { comparePairs } from './pairs.mjs';

const [folder, file, list] = process.argv.slice(2);
const graph = readJson(path.join(folder, '.ua', 'knowledge-graph.json'));
const rows = fs
  .readFileSync(file, 'utf8')
  .split('\n')
  .map((line) => line.split('\t'));
const percent = (share) => (Number.isNaN(share) ? 'none' : `${(100 * share).toFixed(1)}%`);
for (const { type, pairs, precision, recall, wrong, missed } of comparePairs(graph, rows)) {
  if (pairs === 0) continue;
  console.log(`${type}: ${pairs} pairs, precision ${percent(precision)}, recall ${percent(recall)}`);
  if (list)
    for (const line of [...wrong.map((it) => `wrong ${it}`), ...missed.map((it) => `missed ${it}`)])
      console.log(line);
}
