import type { Node, QueryMatch } from 'web-tree-sitter';
import { extractReferences } from '../links/references/reader';
import { packReferences } from '../links/references/references';
import { findRoutes } from '../routes/routes';
import { Code, type Range, tokensOf } from './code';
import { DeclarationReader } from './declarations';
import { readExports, readImports } from './imports';
import type { Syntax } from './languages';
import type { Outline, Unparsed } from './outline';
import type { Parsed } from './parser';
import { captured, nestSpans, rangeOf } from './spans';

export type CodeOutline = Omit<Outline, 'language' | 'entries'>;

/** Reads an outline from what a language's query captured. docs/structure.md lists the captures. */
export function extract(
  { root, matches, match }: Parsed,
  text: string,
  syntax: Syntax,
  withReferences = false,
): CodeOutline {
  const code = new Code(text, {
    comments: rangesOf(matches, 'comment'),
    indirect: rangesOf(matches, 'indirect'),
    literals: rangesOf(matches, 'literal'),
    blocks: rangesOf(matches, 'block'),
  });
  const exportList = readExports(matches, code);
  const reader = new DeclarationReader(code, syntax, exportList);
  reader.read(nestSpans(matches));
  const imports = readImports(matches, code);
  const exports = [
    ...reader.publicNames,
    ...exportList.bindings.map(({ alias }) => alias),
    ...imports.flatMap(({ kind, localNames }) => (kind === 'reexport' ? localNames : [])),
  ];
  const packages = rangesOf(matches, 'package').map((range) => code.slice(range).replace(/\s/g, ''));
  return {
    packageName: [...new Set(packages)].join('.'),
    declarations: reader.declarations,
    definitions: findRoutes({ root, matches }, code, syntax.grammar, imports),
    imports,
    exports: [...new Set(exports)].filter((name) => name !== '*'),
    indirectExports: [
      ...reader.declarations.flatMap(({ indirect, exported, owner, name }) =>
        indirect && exported && !owner ? name : [],
      ),
      ...exportList.indirect,
    ],
    references: withReferences
      ? packReferences(extractReferences(match(linkQueries(syntax)), code, reader.extents))
      : '',
    digest: withReferences ? code.digest([{ start: 0, end: text.length }]) : '',
    unparsed: [
      ...(root.hasError ? unparsedIn(root, matches, code) : []),
      ...rangesOf(matches, 'misread').map((range) => ({
        line: code.lineAt(range.start),
        code: tokensOf(code.slice(range)).join(' '),
      })),
    ],
  };
}

/** A grammar that is built on another has the other's query of links, and then its own. */
function linkQueries({ grammar, queries: [first = grammar] }: Syntax): string[] {
  const names = grammar === 'tsx' || grammar === 'cpp' ? [first, grammar] : [first];
  return names.map((name) => `links/${name}`);
}

function rangesOf(matches: readonly QueryMatch[], role: string): Range[] {
  const ranges: Range[] = [];
  for (const { captures } of matches) {
    for (const { name, node } of captures) if (name === role) ranges.push(rangeOf(node));
  }
  return ranges;
}

/** Follows only the branches that hold an error. */
function unparsedIn(root: Node, matches: readonly QueryMatch[], code: Code): Unparsed[] {
  const lenient = new Set(matches.map((match) => captured(match, 'lenient')?.id));
  const found: Unparsed[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const broken = node.isError ? [] : node.children.filter((child) => child.hasError);
    for (const child of broken.reverse()) pending.push(child);
    if (broken.length > 0 || lenient.has(node.id)) continue;
    // A token that the parser missed has no text, so the last line of code before it stands for it.
    const [, line] = code.lineRange({ start: 0, end: node.startIndex + (node.isMissing ? 0 : 1) });
    const text = node.isError ? code.slice(rangeOf(node)) : `${node.type} ${code.line(line)}`;
    found.push({ line, code: tokensOf(text).join(' ') || text.replace(/\s/g, '') });
  }
  return found;
}
