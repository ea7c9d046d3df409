import { type GraphNode, idsOf } from '../../graph/model';
import { isSymbolNode, symbolNameOf } from '../../facts/outline/symbols';
import { lazy } from '../../system/collections';
import { textOf } from '../../system/json';
import { nodesOf, type Skeleton } from '../../facts/skeleton';
import { type Source, wordsIn } from '../../facts/source';

/**
 * The old nodes that the outline does not account for, less the symbols that the text no longer mentions.
 * A model made them, so a model says whether they stay. Where they are now is not known.
 */
export function leftoversOf(skeleton: Skeleton): GraphNode[] {
  const own = idsOf(nodesOf(skeleton));
  return skeleton.old
    .filter((node) => !own.has(node.id) && (!isSymbolNode(node) || mentionsSymbol(skeleton.source, node)))
    .map((node) => ({ ...node, lineRange: undefined }));
}

/** The leftovers that the text still seems to define. */
export function survivorsOf(skeleton: Skeleton): GraphNode[] {
  const { source } = skeleton;
  const isFullyRead = source.outline?.unparsed.length === 0;
  const words = lazy(() => new Set(wordsIn(source.text.toLowerCase())));
  return leftoversOf(skeleton).filter((node) =>
    isSymbolNode(node)
      ? !isFullyRead || definesInside(source.text, symbolNameOf(node))
      : isNamedIn(words(), node),
  );
}

export function mentionsSymbol(source: Source, node: GraphNode): boolean {
  return source.words().has(symbolNameOf(node));
}

/** A model words a name as it likes, `GET /users` for `get('/users')`, so the one in the id counts too. */
function isNamedIn(known: ReadonlySet<string>, { id, name, filePath }: GraphNode): boolean {
  return [textOf(name), id.split(`${textOf(filePath)}:`)[1] ?? '']
    .map((written) => wordsIn(written.toLowerCase()))
    .some((words) => words.length > 0 && words.every((word) => known.has(word)));
}

/** An outline leaves out what is defined inside a function or an object. A mere mention is not enough. */
function definesInside(text: string, name: string): boolean {
  const word = name.replace(/[$?]/g, '\\$&');
  const declared = String.raw`(?:\w+ )*(?:function\*?|class|def|fn|func?|const|let|va[lr]) ${word}\b`;
  const member = String.raw`(?:async )?${word}(?:\(.*\).*\{$| ?(?::=|[:=]) ?(?:async ?)?(?:func|\())`;
  return new RegExp(String.raw`^[ \t]+(?:${declared}|${member})`, 'm').test(text);
}
