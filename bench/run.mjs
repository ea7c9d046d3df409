// `npm run bench`: prints a Markdown table of the speed and memory targets. A missed target is no failure.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { measure } from './measure.mjs';
import { Monorepo } from './monorepo.mjs';
import { SCENARIOS } from './scenarios.mjs';

const NAMES = Object.keys(SCENARIOS);

const matching = (word) => NAMES.filter((name) => [name, ...name.split('-')].includes(word));

function parseScenario(word, earlier = []) {
  if (matching(word).length === 0) throw new InvalidArgumentError('No scenario has this name.');
  return [...earlier, ...matching(word)];
}

function parseTurns(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function repoIn(folder, size) {
  const repo = new Monorepo(folder, size);
  if (!repo.isGenerated) {
    console.error(`Generating ${repo.root}`);
    repo.generate();
  }
  return repo;
}

function hardware() {
  const cpus = os.cpus();
  return [
    `${os.availableParallelism()} × ${cpus[0]?.model.trim() ?? os.arch()}`,
    `${Math.round(os.totalmem() / 2 ** 30)} GiB`,
    `${os.type()} ${os.release()}`,
    `Node ${process.versions.node}`,
    execFileSync('git', ['--version'], { encoding: 'utf8' }).trim().replace(' version', ''),
  ].join(', ');
}

function printTable(rows, turns) {
  const lines = [
    ['Work', 'Measured', 'Baseline', 'Ratio', 'At most', 'Target'],
    ['---', '--:', '---', '--:', '--:', '---'],
    ...rows.map((row) => [
      row.work,
      row.measured,
      row.baseline,
      row.ratio,
      row.target,
      row.target && (row.met ? 'met' : '**missed**'),
    ]),
  ];
  for (const cells of lines) console.log(`| ${cells.join(' | ')} |`);
  console.log(`\nMedians of ${turns} turns, on ${hardware()}.`);
}

function bench(chosen, { keep, turns }) {
  const folder = keep ? path.resolve(keep) : fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-bench-'));
  try {
    const rows = NAMES.filter((name) => chosen.length === 0 || chosen.includes(name)).flatMap((name) => {
      console.error(`Running ${name}`);
      return SCENARIOS[name](
        (size) => repoIn(folder, size),
        (jobs, ownTurns = turns) => measure(jobs, ownTurns),
      );
    });
    printTable(rows, turns);
  } finally {
    if (!keep) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

new Command('npm run bench --')
  .argument(
    '[scenario...]',
    `${NAMES.join(', ')}; or half a name, such as hook or 1k (default: all)`,
    parseScenario,
  )
  .option('--keep <folder>', 'keep the generated repositories in this folder, and reuse them')
  .option('--turns <count>', 'how often each process is timed', parseTurns, 11)
  .showHelpAfterError()
  .action(bench)
  .parse();
