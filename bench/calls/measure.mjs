// Prints the precision and recall of a folder's links, against the rows that a compiler gave.
// Usage: node bench/calls/measure.mjs <folder> <rows.tsv> [--list]
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { inProject } from '../../scripts/project.mjs';

const [folder, file, list] = process.argv.slice(2);
const rows = fs
  .readFileSync(file, 'utf8')
  .split('\n')
  .map((line) => line.split('\t'));
const outfile = inProject('node_modules', '.cache', 'pairs.cjs');
await build({
  entryPoints: [inProject('bench', 'calls', 'pairs.ts')],
  outfile,
  bundle: true,
  platform: 'node',
  mainFields: ['module', 'main'],
  logLevel: 'error',
  define: { BUNDLE_DIR: JSON.stringify(inProject('dist')), BUILD_ID: '"bench"' },
});
const { comparePairs } = createRequire(import.meta.url)(outfile);
const percent = (share) => (Number.isNaN(share) ? 'none' : `${(100 * share).toFixed(1)}%`);
for (const { type, pairs, precision, recall, wrong, missed } of await comparePairs(
  path.resolve(folder),
  rows,
)) {
  console.log(`${type}: ${pairs} pairs, precision ${percent(precision)}, recall ${percent(recall)}`);
  if (list)
    for (const line of [...wrong.map((it) => `wrong ${it}`), ...missed.map((it) => `missed ${it}`)])
      console.log(line);
}
