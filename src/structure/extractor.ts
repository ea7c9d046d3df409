import type { Node, QueryMatch } from 'web-tree-sitter';
import { Code, type Range, tokensOf } from './code';
import { DeclarationReader } from './declarations';
import { readExports, readImports } from './imports';
import type { Syntax } from './languages';
import type { Declaration, Outline, Unparsed } from './outline';
import type { Parsed } from './parser';
import { nestSpans, rangeOf } from './spans';

/** Reads an outline from what a language's query captured. docs/structure.md lists the captures. */
export function extract({ root, matches }: Parsed, text: string, syntax: Syntax): Partial<Outline> {
  const code = new Code(text, rangesOf(matches, 'comment'));
  const listed = readExports(matches, code);
  const listedNames = new Set(listed.map(({ name }) => name));
  const declarations = new DeclarationReader(code, syntax, listedNames).read(nestSpans(matches));
  const imports = readImports(matches, code);
  const exports = [
    ...declarations
      .filter((found) => isExport(found) && !listedNames.has(found.name))
      .map(({ name }) => name),
    ...listed.map(({ alias }) => alias),
    ...imports.flatMap(({ kind, localNames }) => (kind === 'reexport' ? localNames : [])),
  ];
  const packages = rangesOf(matches, 'package').map((range) => code.slice(range).replace(/\s/g, ''));
  return {
    packageName: [...new Set(packages)].join('.'),
    declarations,
    imports,
    exports: [...new Set(exports)].filter((name) => name !== '*'),
    unparsed: unparsedIn(root, code),
  };
}

function isExport({ exported, owner, kind }: Declaration): boolean {
  return exported && owner === '' && kind !== 'implementation';
}

function rangesOf(matches: readonly QueryMatch[], role: string): Range[] {
  const ranges: Range[] = [];
  for (const { captures } of matches) {
    for (const { name, node } of captures) if (name === role) ranges.push(rangeOf(node));
  }
  return ranges;
}

/** Follows only the branches that hold an error. */
function unparsedIn(root: Node, code: Code): Unparsed[] {
  const found: Unparsed[] = [];
  const pending = root.hasError ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const broken = node.isError ? [] : node.children.filter((child) => child.hasError);
    for (const child of broken.reverse()) pending.push(child);
    if (broken.length > 0) continue;
    const line = code.lineAt(node.startIndex);
    // A token that the parser missed has no text, so its line stands for it.
    const text = node.isError ? code.slice(rangeOf(node)) : `${node.type} ${code.line(line)}`;
    found.push({ line, code: tokensOf(text).join(' ') || text.replace(/\s/g, '') });
  }
  return found;
}
