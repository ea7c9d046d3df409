// The part of the build that compiles each language's queries. src/facts/outline/tree-sitter/query-image.ts says why.
import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { inProject } from './project.mjs';

const locateQuery = (name) => inProject('src', 'facts', 'queries', `${name}.scm`);

/** The grammars have to be in `outdir` already. */
export async function compileQueries(outdir) {
  const { SYNTAXES, nameImage, packImage, startInstance } = await importEngine(outdir);
  for (const syntax of SYNTAXES) {
    const { library, language, runtime, memory } = await startInstance(syntax.grammar);
    const before = memory.slice();
    const compile = (names) => {
      const source = names.map((name) => fs.readFileSync(locateQuery(name), 'utf8')).join('\n');
      try {
        // A query's first element is its address.
        return new library.Query(language, source)[0];
      } catch (cause) {
        throw new Error(`${names.map((name) => `${name}.scm`).join(' + ')}: ${cause.message}`, { cause });
      }
    };
    const addresses = {
      outline: compile(syntax.queries),
      withLinks: compile([...syntax.queries, ...listLinkQueries(syntax)]),
    };
    wipeFreeMemory(runtime, memory);
    // Growing replaces the array.
    if (memory.length === 0)
      throw new Error(`The queries of ${syntax.grammar} outgrow a new instance's memory`);
    fs.writeFileSync(path.join(outdir, 'grammars', nameImage(syntax)), packImage(before, memory, addresses));
  }
}

/** Most of what compiling writes is freed again, and need not ship. */
function wipeFreeMemory({ _malloc: allocate, _free: free }, memory) {
  const size = 2 ** 14;
  const blocks = Array.from({ length: 512 }, () => allocate(size));
  for (const block of blocks) memory.fill(0, block, block + size);
  for (const block of blocks) free(block);
}

/** A grammar that is built on another has the other's query of links, and then its own. */
function listLinkQueries({ grammar, queries: [first] }) {
  const names = [...new Set([first, grammar])].map((name) => `links/${name}`);
  return names.filter((name) => fs.existsSync(locateQuery(name)));
}

function importEngine(outdir) {
  const { outputFiles } = buildSync({
    stdin: {
      resolveDir: inProject('src', 'facts', 'outline'),
      contents: ['languages', 'tree-sitter/grammar', 'tree-sitter/query-image']
        .map((name) => `export * from './${name}';`)
        .join(''),
    },
    bundle: true,
    platform: 'node',
    format: 'esm',
    define: { BUNDLE_DIR: JSON.stringify(outdir) },
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
