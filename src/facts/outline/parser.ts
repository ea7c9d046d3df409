import { readFileSync } from 'node:fs';
import fs from 'node:fs/promises';
import { createRequire } from 'node:module';
import type * as TreeSitter from 'web-tree-sitter';
import { bundledFile } from '../../system/bundle';
import { isObject } from '../../system/json';
import { stopOptimisingWasm } from '../../system/v8-tuning';
import { checkDensity, checkLimit, isRefusal, LIMITS } from '../formats/limits';
import type { Syntax } from './languages';

type Library = typeof TreeSitter;

export interface Parsed {
  readonly root: TreeSitter.Node;
  readonly matches: readonly TreeSitter.QueryMatch[];
  /** Runs further query files on the same tree. They are compiled on first use. */
  readonly match: (queries: readonly string[]) => readonly TreeSitter.QueryMatch[];
}

export class TimeLimitError extends Error {}

interface Grammar {
  readonly parser: TreeSitter.Parser;
  readonly compile: (queries: readonly string[]) => TreeSitter.Query;
}

/** One instance of tree-sitter's WebAssembly, with the grammars loaded into it. */
class Runtime {
  private readonly library = loadLibrary();
  private readonly grammars = new Map<string, Promise<Grammar>>();
  private lastLoad: Promise<unknown> = this.library;

  grammar(syntax: Syntax): Promise<Grammar> {
    const key = syntax.grammar;
    let grammar = this.grammars.get(key);
    if (!grammar) {
      // Grammars are linked into one shared memory, so they load one at a time.
      const load = (): Promise<Grammar> => this.load(syntax);
      this.lastLoad = grammar = this.lastLoad.then(load, load);
      this.grammars.set(key, grammar);
    }
    return grammar;
  }

  private async load(syntax: Syntax): Promise<Grammar> {
    const { Language, Parser, Query } = await this.library;
    if (syntax.slowToOptimise) stopOptimisingWasm();
    const language = await Language.load(
      await fs.readFile(bundledFile('grammars', `${syntax.grammar}.wasm`)),
    );
    const compiled = new Map<string, TreeSitter.Query>();
    const compile = (names: readonly string[]): TreeSitter.Query => {
      const query = compiled.get(names.join()) ?? new Query(language, names.map(readQuery).join('\n'));
      compiled.set(names.join(), query);
      return query;
    };
    return { parser: new Parser().setLanguage(language), compile };
  }
}

function readQuery(name: string): string {
  return readFileSync(bundledFile('grammars', `${name}.scm`), 'utf8');
}

let current: Runtime | undefined;

/** Parses a text and runs its language's query. The nodes live only as long as `read` runs. */
export async function withParsed<T>(
  syntax: Syntax,
  text: string,
  timeLimitMs: number,
  read: (parsed: Parsed) => T,
): Promise<T> {
  checkDensity(text);
  const runtime = (current ??= new Runtime());
  try {
    const grammar = await runtime.grammar(syntax);
    if (runtime === current) return parse(grammar, syntax, text, timeLimitMs, read);
  } catch (error) {
    // After a trap or a failed load nothing in the instance's memory can be trusted.
    if (!(error instanceof TimeLimitError) && !isRefusal(error) && runtime === current) current = undefined;
    throw error;
  }
  // Another file brought the instance down while this one waited.
  return withParsed(syntax, text, timeLimitMs, read);
}

function parse<T>(
  { parser, compile }: Grammar,
  syntax: Syntax,
  text: string,
  timeLimitMs: number,
  read: (parsed: Parsed) => T,
): T {
  const isLate = startTimer(timeLimitMs);
  const tree = parser.parse(text, null, { progressCallback: isLate });
  if (!tree) {
    // Otherwise the next parse would resume this one.
    parser.reset();
    throw new TimeLimitError();
  }
  try {
    const root = tree.rootNode;
    checkDepth(root, 0);
    const match = (queries: readonly string[]): TreeSitter.QueryMatch[] => {
      const matches = compile(queries).matches(root, { progressCallback: isLate });
      if (isLate()) throw new TimeLimitError();
      return matches;
    };
    return read({ root, matches: match(syntax.queries), match });
  } finally {
    tree.delete();
  }
}

/** The processor has to have worked that long too, so that a busy or sleeping machine costs no file its outline. */
function startTimer(limitMs: number): () => boolean {
  const [deadline, usage] = [performance.now() + limitMs, process.cpuUsage()];
  return () => performance.now() > deadline && process.cpuUsage(usage).user >= limitMs * 1000;
}

/** Enters only the few nodes that hold enough others to reach the limit. */
function checkDepth(node: TreeSitter.Node, depth: number): void {
  checkLimit('treeDepth', depth);
  if (depth + node.descendantCount <= LIMITS.treeDepth[0]) return;
  for (const child of node.namedChildren) checkDepth(child, depth + 1);
}

/** The library keeps its instance in module state, so a new instance needs a new copy of the module. */
async function loadLibrary(): Promise<Library> {
  const file = bundledFile('grammars', 'web-tree-sitter.cjs');
  const load = createRequire(file);
  Reflect.deleteProperty(load.cache, load.resolve(file));
  const library: unknown = load(file);
  if (!isLibrary(library)) throw new Error(`${file} is damaged`);
  const wasmBinary = await fs.readFile(bundledFile('grammars', 'web-tree-sitter.wasm'));
  // An abort is thrown as well as printed.
  await library.Parser.init({ wasmBinary, printErr: () => undefined });
  return library;
}

function isLibrary(value: unknown): value is Library {
  return isObject(value) && typeof value.Parser === 'function';
}
