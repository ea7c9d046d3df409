// The part of the build that ships the parsers: dist/grammars/ and the extractor's version.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const inProject = (...segments) => path.join(import.meta.dirname, ...segments);
const STRUCTURE = inProject('src', 'structure');

/** The grammars, by the folder of the package that has them prebuilt. */
const GRAMMARS = {
  '@vscode/tree-sitter-wasm/wasm': [
    'typescript',
    'tsx',
    'go',
    'python',
    'rust',
    'java',
    'cpp',
    'c-sharp',
    'ruby',
    'php',
  ],
  '@repomix/tree-sitter-wasms/out': ['dart', 'c'],
  '@cursorless/tree-sitter-wasms/out': ['swift', 'kotlin', 'scala'],
};

const PARSERS = ['web-tree-sitter', 'jsonc-parser', 'markdown-it', 'smol-toml', 'yaml'];

export function copyGrammars(outdir) {
  const target = path.join(outdir, 'grammars');
  fs.cpSync(path.join(STRUCTURE, 'queries'), target, { recursive: true });
  const copy = (from, name) => fs.copyFileSync(inProject('node_modules', from), path.join(target, name));
  for (const name of ['web-tree-sitter.cjs', 'web-tree-sitter.wasm']) copy(`web-tree-sitter/${name}`, name);
  for (const [folder, names] of Object.entries(GRAMMARS)) {
    for (const name of names) copy(`${folder}/tree-sitter-${name}.wasm`, `${name}.wasm`);
  }
}

/** A hash of all that an outline depends on: src/structure/ and the manifests of the parsers' packages. */
export function extractorHash() {
  const packages = [...PARSERS, ...Object.keys(GRAMMARS).map((folder) => path.dirname(folder))];
  const sources = fs.readdirSync(STRUCTURE, { recursive: true }).filter((name) => /\.(ts|scm)$/.test(name));
  const files = [
    ...sources.sort().map((name) => path.join(STRUCTURE, name)),
    ...packages.map((name) => inProject('node_modules', name, 'package.json')),
  ];
  const hash = createHash('sha256').update(JSON.stringify(GRAMMARS));
  for (const file of files) hash.update(fs.readFileSync(file));
  return hash.digest('hex').slice(0, 16);
}
