// Tries the outlines on a real repository. Run `npm run build` first.
//
//   node bench/survey.mjs <repository> [--commits 100] [--verbose]
//
// --verbose lists each file that fails a probe, and the verdict on each replayed edit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { buildSync } from 'esbuild';
import { Language, Parser } from 'web-tree-sitter';

const project = path.resolve(import.meta.dirname, '..');
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '100' }, verbose: { type: 'boolean' } },
});
const [repository] = positionals;
if (!repository) {
  console.error('Usage: node bench/survey.mjs <repository> [--commits 100] [--verbose]');
  process.exit(2);
}

const { outlineFile, compareOutlines, findLanguage } = loadSources(['outliner', 'compare', 'languages']);
const git = (...args) =>
  execFileSync('git', ['-C', repository, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30 });
const note = (...words) => options.verbose && console.log(...words);

const COMMENT_MARKS = { python: '#', ruby: '#', shell: '#' };
const SCRIPT = 'function surveyProbe(a) { return a; }';
const FUNCTIONS = {
  go: 'func surveyProbe(a int) int { return a }',
  python: 'def survey_probe(a):\n    return a',
  ruby: 'def survey_probe(a)\n  a\nend',
  shell: 'survey_probe() { echo "$1"; }',
  rust: 'fn survey_probe(a: u8) -> u8 { a }',
  java: 'class SurveyProbe { int probe(int a) { return a; } }',
  csharp: 'class SurveyProbe { int Probe(int a) { return a; } }',
  kotlin: 'fun surveyProbe(a: Int): Int = a',
  swift: 'func surveyProbe(a: Int) -> Int { a }',
  scala: 'def surveyProbe(a: Int): Int = a',
  php: 'function surveyProbe($a) { return $a; }',
  ...Object.fromEntries(['dart', 'c', 'cpp'].map((id) => [id, 'int surveyProbe(int a) { return a; }'])),
};

await Parser.init();
console.log(`${path.basename(path.resolve(repository))} at ${git('rev-parse', '--short', 'HEAD').trim()}`);
console.table(await probeFiles());
console.table(await replay(Number(options.commits)));
process.exit();

function loadSources(names) {
  const outfile = path.join(project, 'dist', 'survey.cjs');
  buildSync({
    stdin: {
      contents: names.map((name) => `export * from './src/facts/outline/${name}';`).join(''),
      resolveDir: project,
    },
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    define: { BUNDLE_DIR: '__dirname' },
    outfile,
  });
  const sources = createRequire(outfile)(outfile);
  fs.rmSync(outfile);
  return sources;
}

async function detailsOf(file, before, after) {
  const [old, now] = [await outlineFile(file, before), await outlineFile(file, after)];
  return old.outline && now.outline ? compareOutlines(old.outline, now.outline) : [now.reason ?? old.reason];
}

/** Appends a comment, then a function, to each source file, and times the outline against a bare parse. */
async function probeFiles() {
  const byLanguage = new Map();
  for (const file of git('ls-files', '-z').split('\0')) {
    const language = findLanguage(file);
    if (!language?.syntax || language.tree || !fs.lstatSync(path.join(repository, file)).isFile()) continue;
    if (!byLanguage.has(language)) byLanguage.set(language, []);
    byLanguage.get(language).push({ file, text: fs.readFileSync(path.join(repository, file), 'utf8') });
  }
  const rows = {};
  for (const [language, files] of byLanguage) {
    const row = {
      files: files.length,
      'with parse errors': 0,
      'comment is cosmetic': 0,
      'function is structural': 0,
    };
    const append = (text, code) =>
      language.embedded ? `${text}\n<script>\n${code}\n</script>\n` : `${text}\n${code}\n`;
    const comment = `${COMMENT_MARKS[language.id] ?? '//'} A comment.`;
    for (const { file, text } of files) {
      const commented = await detailsOf(file, text, append(text, comment));
      const extended = await detailsOf(file, text, append(text, FUNCTIONS[language.id] ?? SCRIPT));
      if ((await outlineFile(file, text)).outline?.unparsed.length !== 0) row['with parse errors']++;
      if (commented.length === 0) row['comment is cosmetic']++;
      else note('a comment is structural:', file, commented[0]);
      if (extended.length > 0) row['function is structural']++;
      else note('a function is cosmetic:', file);
    }
    rows[language.id] = { ...row, ...(!language.embedded && (await time(language, files))) };
  }
  return rows;
}

/** Sums each file's best of five rounds, which other work on the machine disturbs least. */
async function time({ syntax }, files) {
  const grammar = await Language.load(path.join(project, 'dist', 'grammars', `${syntax.grammar}.wasm`));
  const parser = new Parser().setLanguage(grammar);
  const best = async (work) => {
    const times = [];
    for (let round = 0; round < 5; round++) {
      const start = performance.now();
      await work();
      times.push(performance.now() - start);
    }
    return Math.min(...times);
  };
  let [parse, outline] = [0, 0];
  for (const { file, text } of files) {
    parse += await best(() => parser.parse(text).delete());
    outline += await best(() => outlineFile(file, text));
  }
  return { 'outline ms': Math.round(outline), 'times the parse': Number((outline / parse).toFixed(2)) };
}

/** Judges every modified file that has an outline, in the latest commits that are no merges. */
async function replay(count) {
  const rows = {};
  for (const commit of git('rev-list', '--no-merges', `--max-count=${count}`, 'HEAD')
    .split('\n')
    .filter(Boolean)) {
    const files = git('diff-tree', '-r', '-z', '--no-commit-id', '--name-only', '--diff-filter=M', commit);
    for (const file of files.split('\0')) {
      const language = findLanguage(file);
      if (!language) continue;
      const details = await detailsOf(
        file,
        git('show', `${commit}^:${file}`),
        git('show', `${commit}:${file}`),
      );
      const row = (rows[language.id] ??= { edits: 0, cosmetic: 0, structural: 0, 'by a parse error': 0 });
      row.edits++;
      row[details.length > 0 ? 'structural' : 'cosmetic']++;
      if (details[0]?.startsWith('parse error')) row['by a parse error']++;
      note(details.length > 0 ? 'STRUCTURAL' : 'COSMETIC', commit.slice(0, 8), file, details.join('; '));
    }
  }
  return rows;
}
