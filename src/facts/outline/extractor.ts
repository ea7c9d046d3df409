import type { Node, QueryMatch } from 'web-tree-sitter';
import { extractReferences } from '../links/references/reader';
import { packReferences } from '../links/references/references';
import { findRoutes } from '../routes/routes';
import { Code, type Range, tokensOf } from './code';
import { DeclarationReader } from './declarations';
import { readExports, readImports } from './imports';
import type { Syntax } from './languages';
import type { Outline, Unparsed } from './outline';
import type { Parsed } from './tree-sitter/parser';
import { captured, nestSpans, rangeOf } from './spans';

export type CodeOutline = Omit<Outline, 'language' | 'entries'>;

const REGIONS = ['comment', 'indirect', 'literal', 'block', 'package', 'misread'] as const;
type Region = (typeof REGIONS)[number];

/** Reads an outline from what a language's query captured. docs/structure.md lists the captures. */
export function extract(
  { root, matches, links }: Parsed,
  text: string,
  syntax: Syntax,
  { withRoutes }: { withRoutes: boolean },
): CodeOutline {
  const rangesOf = findRegions(matches);
  const code = new Code(text, {
    comments: rangesOf('comment'),
    indirect: rangesOf('indirect'),
    literals: rangesOf('literal'),
    blocks: rangesOf('block'),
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
  const packages = rangesOf('package').map((range) => code.slice(range).replace(/\s/g, ''));
  return {
    packageName: [...new Set(packages)].join('.'),
    declarations: reader.declarations,
    definitions: withRoutes ? findRoutes({ root, matches }, code, syntax.grammar, imports) : [],
    imports,
    exports: [...new Set(exports)].filter((name) => name !== '*'),
    indirectExports: [
      ...reader.declarations.flatMap(({ indirect, exported, owner, name }) =>
        indirect && exported && !owner ? name : [],
      ),
      ...exportList.indirect,
    ],
    references: links ? packReferences(extractReferences(links, code, reader.extents)) : '',
    digest: links ? code.digest([{ start: 0, end: text.length }]) : '',
    unparsed: [
      ...(root.hasError ? unparsedIn(root, matches, code) : []),
      ...rangesOf('misread').map((range) => ({
        line: code.lineAt(range.start),
        code: tokensOf(code.slice(range)).join(' '),
      })),
    ],
  };
}

/** The ranges of the captures that mark a piece of text, by the capture's name. */
function findRegions(matches: readonly QueryMatch[]): (role: Region) => Range[] {
  const ranges = new Map<string, Range[]>(REGIONS.map((role) => [role, []]));
  for (const { captures } of matches)
    for (const { name, node } of captures) ranges.get(name)?.push(rangeOf(node));
  return (role) => ranges.get(role) ?? [];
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
