import type { Range } from '../outline/code';
import { extract } from '../outline/extractor';
import type { Syntax } from '../outline/languages';
import type { Outline } from '../outline/outline';
import { type ParseOptions, withParsed } from '../outline/tree-sitter/parser';
import { rangeOf } from '../outline/spans';
import { createCode } from './definitions';
import { readMakefile } from './make';
import { readTerraform } from './terraform';

const READERS = { hcl: readTerraform, make: readMakefile };

export type TreeFormat = keyof typeof READERS;

export function readTree(
  { tree, syntax }: { tree: TreeFormat; syntax: Syntax },
  text: string,
  options: ParseOptions,
): Promise<Partial<Outline>> {
  // Make's grammar wants the last line ended.
  const ended = text.endsWith('\n') ? text : `${text}\n`;
  return withParsed(syntax, ended, options, (parsed) => {
    const ranges = (role: string): Range[] =>
      parsed.matches.flatMap(({ captures }) =>
        captures.flatMap(({ name, node }) => (name === role ? rangeOf(node) : [])),
      );
    const found = READERS[tree](parsed.root, createCode(ended, ranges('comment'), ranges('literal')));
    return {
      ...found,
      unparsed: parsed.root.hasError ? extract(parsed, ended, syntax, { withRoutes: false }).unparsed : [],
    };
  });
}
