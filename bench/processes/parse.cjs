// Bare tree-sitter: parses each file of a folder with the product's own runtime and grammar, and no more.
const fs = require('node:fs');
const path = require('node:path');

const [grammars, folder] = process.argv.slice(2);
const { Language, Parser } = require(path.join(grammars, 'web-tree-sitter.cjs'));

async function parseAll() {
  await Parser.init();
  const parser = new Parser().setLanguage(await Language.load(path.join(grammars, 'typescript.wasm')));
  let parsed = 0;
  for (const name of fs.readdirSync(folder)) {
    const tree = parser.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
    if (!tree.rootNode.hasError) parsed++;
    tree.delete();
  }
  console.log(parsed);
}

parseAll();
