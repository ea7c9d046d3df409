// The part of the build that ships the parsers: dist/grammars/ and their notices.
import fs from 'node:fs';
import path from 'node:path';
import { inProject } from './project.mjs';
import { patchedTreeSitter } from './tree-sitter.mjs';

const VSCODE = '@vscode/tree-sitter-wasm/wasm';
const REPOMIX = '@repomix/tree-sitter-wasms/out';
const CURSORLESS = '@cursorless/tree-sitter-wasms/out';
const MAKE = 'tree-sitter-make/.';

/**
 * Each grammar, the folder that has it prebuilt, its source on GitHub and its copyright. All are under the
 * MIT licence but HCL's, and the prebuilt packages leave the notices out.
 */
const GRAMMARS = [
  ['typescript', VSCODE, 'tree-sitter/tree-sitter-typescript', '2017 Max Brunsfeld'],
  ['tsx', VSCODE, 'tree-sitter/tree-sitter-typescript', '2017 Max Brunsfeld'],
  ['go', VSCODE, 'tree-sitter/tree-sitter-go', '2014 Max Brunsfeld'],
  ['python', VSCODE, 'tree-sitter/tree-sitter-python', '2016 Max Brunsfeld'],
  ['rust', VSCODE, 'tree-sitter/tree-sitter-rust', '2017 Maxim Sokolov'],
  ['java', VSCODE, 'tree-sitter/tree-sitter-java', '2017 Ayman Nadeem'],
  ['cpp', VSCODE, 'tree-sitter/tree-sitter-cpp', '2014 Max Brunsfeld'],
  [
    'c-sharp',
    VSCODE,
    'tree-sitter/tree-sitter-c-sharp',
    '2014-2023 Max Brunsfeld, Damien Guard, Amaan Qureshi, and contributors.',
  ],
  ['ruby', VSCODE, 'tree-sitter/tree-sitter-ruby', '2016 Rob Rix'],
  [
    'php',
    VSCODE,
    'tree-sitter/tree-sitter-php',
    '2017 Josh Vera, GitHub',
    '2019 Max Brunsfeld, Amaan Qureshi, Christian Frøystad, Caleb White',
  ],
  ['dart', REPOMIX, 'UserNobody14/tree-sitter-dart', '2020-2023 UserNobody14 and others'],
  ['c', REPOMIX, 'tree-sitter/tree-sitter-c', '2014 Max Brunsfeld'],
  ['swift', CURSORLESS, 'alex-pinkus/tree-sitter-swift', '2021 alex-pinkus'],
  ['kotlin', CURSORLESS, 'fwcd/tree-sitter-kotlin', '2019 fwcd'],
  ['scala', CURSORLESS, 'tree-sitter/tree-sitter-scala', '2018 Max Brunsfeld and GitHub'],
  ['bash', VSCODE, 'tree-sitter/tree-sitter-bash', '2017 Max Brunsfeld'],
  ['hcl', CURSORLESS],
  ['make', MAKE, 'alemuller/tree-sitter-make', '2021 Alexandre A. Muller'],
];

/** The TypeScript grammars are built on this one. */
const JAVASCRIPT = ['tree-sitter/tree-sitter-javascript', '2014 Max Brunsfeld'];

/** The packages that the grammars are copied from. */
export const GRAMMAR_PACKAGES = [VSCODE, REPOMIX, CURSORLESS].map((folder) => path.posix.dirname(folder));

/** Each reader of a format is a bundle of its own, beside the grammars. */
export const READER_BUNDLES = {
  entryPoints: ['src/facts/formats/readers/*.ts'],
  entryNames: 'grammars/[name]',
  outExtension: { '.js': '.cjs' },
};

export function copyGrammars(outdir) {
  const target = path.join(outdir, 'grammars');
  const copy = (from, name) => fs.copyFileSync(inProject('node_modules', from), path.join(target, name));
  copy('web-tree-sitter/web-tree-sitter.wasm', 'web-tree-sitter.wasm');
  fs.writeFileSync(path.join(target, 'web-tree-sitter.cjs'), patchedTreeSitter());
  for (const [name, folder] of GRAMMARS) copy(`${folder}/tree-sitter-${name}.wasm`, `${name}.wasm`);
}

export function grammarNotices() {
  const licence = fs.readFileSync(inProject('LICENSE'), 'utf8');
  const terms = licence.slice(licence.indexOf('Permission is hereby granted')).trim();
  const rows = [...GRAMMARS.map((row) => row.slice(2)).filter((row) => row.length > 0), JAVASCRIPT];
  const notices = rows.map(([source, ...holders]) => ({
    title: `${path.posix.basename(source)} (github.com/${source})`,
    text: ['MIT License', holders.map((holder) => `Copyright (c) ${holder}`).join('\n'), terms].join('\n\n'),
  }));
  return [...notices, hclNotice()];
}

/** The grammar is under the Apache licence and has no notice of its own. TypeScript's package holds the terms. */
function hclNotice() {
  return {
    title: 'tree-sitter-hcl (github.com/tree-sitter-grammars/tree-sitter-hcl)',
    text: fs.readFileSync(inProject('node_modules', 'typescript', 'LICENSE.txt'), 'utf8').trim(),
  };
}
