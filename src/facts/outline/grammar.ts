import fs from 'node:fs';
import { createRequire } from 'node:module';
import type * as TreeSitter from 'web-tree-sitter';
import { bundledFile } from '../../system/runtime/bundle';
import { diskCache, userCacheFolder } from '../../system/cache';
import { isObject } from '../../system/json';
import { optimiseSparingly, stopOptimisingWasm } from '../../system/runtime/v8-tuning';
import type { Syntax } from './languages';

type Library = typeof TreeSitter;

/** The object that a library is started with, and what Emscripten puts on it, as far as we use that. */
interface Instance {
  readonly wasmBinary: Buffer;
  readonly printErr: () => void;
  HEAPU8?: Uint8Array;
  _ts_query_new?: (...pointers: number[]) => number;
}

/** An instance's memory just after its queries were compiled, and where in it they are. */
interface Image {
  readonly memory: Uint8Array;
  readonly queries: readonly number[];
}

/** A language's parser and queries, in an instance of tree-sitter's WebAssembly that is theirs alone. */
export interface Grammar {
  readonly parser: TreeSitter.Parser;
  readonly outline: TreeSitter.Query | undefined;
  readonly links: TreeSitter.Query | undefined;
}

const PAGE = Buffer.alloc(2 ** 16);

export async function loadGrammar(syntax: Syntax): Promise<Grammar> {
  optimiseSparingly();
  const library = requireAnew();
  // An abort is thrown as well as printed.
  const instance: Instance = {
    wasmBinary: readBundled('web-tree-sitter.wasm'),
    printErr: () => undefined,
  };
  await library.Parser.init(instance);
  // The library's own code is compiled once, and repays optimising. A grammar's lexer is one huge function,
  // which takes V8 up to seven seconds.
  stopOptimisingWasm();
  const language = await library.Language.load(readBundled(`${syntax.grammar}.wasm`));
  const sources = [syntax.queries, listLinkQueries(syntax)].map((names) =>
    names.map((name) => readBundled(`${name}.scm`).toString()).join('\n'),
  );
  const [outline, links] = withKeptImage(instance, nameGrammar(syntax), () =>
    sources.map((source) => (source ? new library.Query(language, source) : undefined)),
  );
  return { parser: new library.Parser().setLanguage(language), outline, links };
}

export function nameGrammar({ grammar, queries }: Syntax): string {
  return [grammar, ...queries].join();
}

/**
 * Compiles queries in a new instance. That takes longer than the rest of a small update, and tree-sitter has
 * no way to save a query. But a new instance always comes to the same memory, so it is the memory that is
 * cached. With that put back, the library is handed the queries that are in it.
 */
function withKeptImage<T>(instance: Instance, name: string, compile: () => T): T {
  const { _ts_query_new: compileOne, HEAPU8: memory } = instance;
  if (!compileOne || !memory) throw new Error('web-tree-sitter is not the version that was built with');
  const slot = diskCache(userCacheFolder(), 'queries').slot<Image>(name);
  const image = slot.read('');
  const queries = [...(image?.queries ?? [])];
  if (image) memory.set(image.memory);
  instance._ts_query_new = (...pointers) => {
    if (!image) queries.push(compileOne(...pointers));
    return (image ? queries.shift() : queries.at(-1)) ?? 0;
  };
  const compiled = compile();
  // A memory that has grown is another array, and would not fit a new instance.
  if (!image && memory === instance.HEAPU8) slot.write('', { memory: withoutEmptyPages(memory), queries });
  return compiled;
}

function withoutEmptyPages(memory: Uint8Array): Uint8Array {
  let end = memory.length;
  while (end > 0 && PAGE.equals(memory.subarray(end - PAGE.length, end))) end -= PAGE.length;
  return memory.subarray(0, end);
}

/** A grammar that is built on another has the other's query of links, and then its own. */
function listLinkQueries({ grammar, queries: [first = grammar] }: Syntax): string[] {
  const names = [...new Set([first, grammar])].map((name) => `links/${name}`);
  return names.filter((name) => fs.existsSync(bundledFile('grammars', `${name}.scm`)));
}

function readBundled(name: string): Buffer {
  return fs.readFileSync(bundledFile('grammars', name));
}

/** The library keeps its instance in module state, so a new instance needs a new copy of the module. */
function requireAnew(): Library {
  const file = bundledFile('grammars', 'web-tree-sitter.cjs');
  const load = createRequire(file);
  Reflect.deleteProperty(load.cache, load.resolve(file));
  const library: unknown = load(file);
  if (!isLibrary(library)) throw new Error(`${file} is damaged`);
  return library;
}

function isLibrary(value: unknown): value is Library {
  return isObject(value) && typeof value.Parser === 'function';
}
