// `npm test [-- --require-editor]`: runs every check, also after one has failed, and sums them up.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { inProject, installPackages, readJson, runNode } from './project.mjs';

const EDITOR_SKIPPED = 3;

const { values: flags } = parseArgs({ options: { 'require-editor': { type: 'boolean' } } });

function runTool(name, command, ...args) {
  const folder = inProject('node_modules', name);
  const { bin } = readJson(path.join(folder, 'package.json'));
  return runNode(path.join(folder, bin[command] ?? bin), ...args);
}

/** A step that fails counts as one failure at least, whatever its own report says. */
function tally(code, { passed = Number(code === 0), failed = 0 } = {}) {
  return { passed, failed: Math.max(failed, Number(code !== 0)) };
}

function vitest() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'ua-drift-report-'));
  const file = path.join(folder, 'vitest.json');
  const code = runTool(
    'vitest',
    'vitest',
    'run',
    '--reporter=default',
    '--reporter=json',
    `--outputFile=${file}`,
  );
  const report = fs.existsSync(file) ? readJson(file) : {};
  fs.rmSync(folder, { recursive: true });
  return tally(code, { passed: report.numPassedTests, failed: report.numFailedTests });
}

function editor() {
  const code = runNode(inProject('test', 'editor', 'run.mjs'));
  if (code !== EDITOR_SKIPPED) return tally(code);
  return { passed: 0, failed: flags['require-editor'] ? 1 : 0, skipped: true };
}

const STEPS = {
  eslint: () => tally(runTool('eslint', 'eslint', '.')),
  prettier: () => tally(runTool('prettier', 'prettier', '--check', '.')),
  tsc: () => tally(runTool('typescript', 'tsc')),
  vitest,
  editor,
};

installPackages();
const results = Object.entries(STEPS).map(([name, step]) => {
  console.log(`\n== ${name}`);
  return { name, ...step() };
});

console.log('\n== summary');
for (const { name, failed, skipped } of results) {
  console.log(`${name.padEnd(10)}${skipped ? 'SKIPPED' : failed > 0 ? 'FAILED' : 'ok'}`);
}
if (results.some(({ skipped }) => skipped)) {
  const rule = '!'.repeat(80);
  console.log(`
${rule}
THE EDITOR TESTS WERE SKIPPED, wholly or in part. Their output above says what
is missing, and how to get it.
${rule}`);
}
const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
console.log(`\n${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;
