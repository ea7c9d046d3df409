import type * as TreeSitter from 'web-tree-sitter';
import { lazy } from '../../../system/collections';
import { checkDensity, checkLimit, isRefusal, LIMITS } from '../../formats/limits';
import { type Grammar, loadGrammar, nameImage } from './grammar';
import type { Syntax } from '../languages';

export interface Parsed {
  readonly root: TreeSitter.Node;
  readonly matches: readonly TreeSitter.QueryMatch[];
  /** Those of the language's query of links, if references were asked for. */
  readonly links: readonly TreeSitter.QueryMatch[] | undefined;
}

export interface ParseOptions {
  /** Links need references. They double the time, and no comparison of outlines looks at them. */
  readonly withReferences?: boolean;
  readonly timeLimitMs?: number;
}

const TIME_LIMIT_MS = 10_000;

export class TimeLimitError extends Error {}

const grammars = new Map<string, Promise<Grammar>>();

/** Parses a text and runs its language's query. The nodes live only as long as `read` runs. */
export async function withParsed<T>(
  syntax: Syntax,
  text: string,
  options: ParseOptions,
  read: (parsed: Parsed) => T,
): Promise<T> {
  checkDensity(text);
  const name = nameImage(syntax);
  const loading = grammars.get(name) ?? loadGrammar(syntax);
  grammars.set(name, loading);
  const isCurrent = (): boolean => grammars.get(name) === loading;
  try {
    const grammar = await loading;
    if (isCurrent()) return parse(grammar, text, options, read);
  } catch (error) {
    // After a trap or a failed load nothing in the instance's memory can be trusted.
    if (!(error instanceof TimeLimitError) && !isRefusal(error) && isCurrent()) grammars.delete(name);
    throw error;
  }
  // Another file brought the instance down while this one waited.
  return withParsed(syntax, text, options, read);
}

function parse<T>(
  { parser, outline, withLinks }: Grammar,
  text: string,
  { withReferences, timeLimitMs = TIME_LIMIT_MS }: ParseOptions,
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
    const found = (withReferences ? withLinks : outline)().matches(root, { progressCallback: isLate });
    if (isLate()) throw new TimeLimitError();
    const firstLink = outline().patternCount();
    return read({
      root,
      matches: found.filter(({ patternIndex }) => patternIndex < firstLink),
      links: withReferences ? found.filter(({ patternIndex }) => patternIndex >= firstLink) : undefined,
    });
  } finally {
    tree.delete();
  }
}

/** The processor has to have worked that long too, so that a busy or sleeping machine costs no file its outline. */
function startTimer(limitMs: number): () => boolean {
  const start = performance.now();
  // To ask for it costs as much as parsing a short file, so the first hundredth of the time is not counted.
  const usage = lazy(() => process.cpuUsage());
  return () => {
    const elapsed = performance.now() - start;
    const before = elapsed > limitMs / 100 ? usage() : undefined;
    return elapsed > limitMs && process.cpuUsage(before).user >= limitMs * 1000;
  };
}

/** Enters only the few nodes that hold enough others to reach the limit. */
function checkDepth(node: TreeSitter.Node, depth: number): void {
  checkLimit('treeDepth', depth);
  if (depth + node.descendantCount <= LIMITS.treeDepth[0]) return;
  for (const child of node.namedChildren) checkDepth(child, depth + 1);
}
