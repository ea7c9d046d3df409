import fs from 'node:fs';
import { createRequire } from 'node:module';
import type * as TreeSitter from 'web-tree-sitter';
import { lazy } from '../../../system/collections';
import { isObject } from '../../../system/json';
import { bundledFile } from '../../../system/runtime/bundle';
import { optimiseSparingly, stopOptimisingWasm } from '../../../system/runtime/v8-tuning';
import type { Syntax } from '../languages';
import { restoreImage } from './query-image';

type Library = typeof TreeSitter;

/** The object that a library is started with, and what Emscripten puts on it, as far as we use that. */
interface Runtime {
  readonly wasmBinary: Buffer;
  readonly printErr: () => void;
  HEAPU8?: Uint8Array;
  _ts_query_new?: () => number;
}

/** A grammar in an instance of tree-sitter's WebAssembly that is its alone. */
interface Instance {
  readonly library: Library;
  readonly language: TreeSitter.Language;
  readonly runtime: Runtime;
  readonly memory: Uint8Array;
}

export interface Grammar {
  readonly parser: TreeSitter.Parser;
  readonly outline: () => TreeSitter.Query;
  /** The outline's patterns and then those of links, since half of a query's time is its walk of the tree. */
  readonly withLinks: () => TreeSitter.Query;
}

export async function loadGrammar(syntax: Syntax): Promise<Grammar> {
  const { library, language, runtime, memory } = await startInstance(syntax.grammar);
  const addresses = restoreImage(memory, readBundled(nameImage(syntax)));
  const adoptQuery = (address: number) => (): TreeSitter.Query => {
    // The library takes what is there for the result of compiling.
    runtime._ts_query_new = () => address;
    return new library.Query(language, '');
  };
  return {
    parser: new library.Parser().setLanguage(language),
    outline: lazy(adoptQuery(addresses.outline)),
    withLinks: lazy(adoptQuery(addresses.withLinks)),
  };
}

/** The file that holds a syntax's compiled queries. */
export function nameImage({ grammar, queries }: Pick<Syntax, 'grammar' | 'queries'>): string {
  return `${[...new Set([grammar, ...queries])].join('+')}.queries`;
}

export async function startInstance(grammar: string): Promise<Instance> {
  optimiseSparingly();
  const library = requireAnew();
  // An abort is thrown as well as printed.
  const runtime: Runtime = { wasmBinary: readBundled('web-tree-sitter.wasm'), printErr: () => undefined };
  await library.Parser.init(runtime);
  // The library's own code is compiled once, and repays optimising. A grammar's lexer is one huge function,
  // which takes V8 up to seven seconds.
  stopOptimisingWasm();
  const language = await library.Language.load(readBundled(`${grammar}.wasm`));
  if (!runtime.HEAPU8) throw new Error('web-tree-sitter is not the version that was built with');
  return { library, language, runtime, memory: runtime.HEAPU8 };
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
