import { checkLimit } from '../formats/limits';
import type { QueryMatch } from 'web-tree-sitter';
import { type Code, squeeze, unquote } from './code';
import type { Import, ImportKind } from './outline';
import { captured, rangeOf } from './spans';

/** A name, and what it is called on the other side of an import or an export. */
interface Binding {
  readonly name: string;
  readonly alias: string;
}

/** The names that export statements list, each with the name that it is exported under. */
export interface ExportList {
  readonly bindings: readonly Binding[];
  readonly indirect: readonly string[];
  /** Whether the file exports nothing else, as with Python's `__all__`. */
  readonly isComplete: boolean;
}

const KINDS = new Map<string, ImportKind>([
  ['import', 'import'],
  ['import.dynamic', 'dynamic'],
  ['import.reexport', 'reexport'],
  ['import.include', 'include'],
  ['import.system', 'system'],
  ['import.module', 'module'],
  ['import.part', 'part'],
  ['import.library', 'library'],
]);

interface Statement {
  kind: ImportKind;
  patternIndex: number;
  readonly text: string;
  readonly line: number;
  readonly indirect: boolean;
  readonly isPath: boolean;
  readonly bindings: Binding[];
}

/** Matches that capture the same source add up to one import, of the kind that the last pattern gives. */
export function readImports(matches: readonly QueryMatch[], code: Code): Import[] {
  const statements = new Map<number, Statement>();
  for (const match of matches) {
    for (const { name, node } of match.captures) {
      const kind = KINDS.get(name);
      if (!kind) continue;
      const { patternIndex } = match;
      const statement = statements.get(node.startIndex) ?? {
        kind,
        patternIndex,
        text: code.slice(rangeOf(node)),
        line: code.lineAt(node.startIndex),
        indirect: code.isIndirect(node.startIndex),
        isPath: match.setProperties?.path !== undefined,
        bindings: [],
      };
      if (patternIndex > statement.patternIndex) Object.assign(statement, { kind, patternIndex });
      for (const binding of bindingsOf(match, 'specifiers', code)) statement.bindings.push(binding);
      statements.set(node.startIndex, statement);
    }
  }
  return [...statements].sort(([a], [b]) => a - b).flatMap(([, statement]) => importsOf(statement));
}

export function readExports(matches: readonly QueryMatch[], code: Code): ExportList {
  const listing = matches.filter((match) => captured(match, 'exports'));
  return {
    bindings: listing.flatMap((match) => bindingsOf(match, 'exports', code)),
    indirect: listing
      .filter(({ captures }) => captures.some(({ node }) => code.isIndirect(node.startIndex)))
      .flatMap((match) => bindingsOf(match, 'exports', code).map(({ alias }) => alias)),
    isComplete: listing.some((match) => match.setProperties?.complete !== undefined),
  };
}

function importsOf({ kind, text, line, indirect, isPath, bindings }: Statement): Import[] {
  const toImport = (source: string, taken: readonly Binding[]): Import => ({
    kind,
    source,
    specifiers: taken.map(({ name }) => name),
    localNames: taken.map(({ alias }) => alias),
    line,
    indirect,
  });
  if (!isPath) return [toImport(sourceOf(text), bindings)];
  return expandPath(text).map(({ name, alias }) =>
    toImport(name, alias === name ? bindings : [{ name: '*', alias }]),
  );
}

/** Takes off quotes and brackets, and reads PHP's `__DIR__ . '/a.php'` as `./a.php`. */
function sourceOf(text: string): string {
  const bare = squeeze(text).replace(/^[<(] ?(.*?) ?[>)]$/, '$1');
  return unquote(bare.replace(/^(?:__DIR__|dirname\(__FILE__\)) ?\. ?(["'])/, '$1.'));
}

function bindingsOf(match: QueryMatch, role: string, code: Code): Binding[] {
  const list = captured(match, role);
  const aliasNode = captured(match, 'alias');
  const alias = aliasNode ? unquote(code.slice(rangeOf(aliasNode))) : match.setProperties?.as;
  if (!list) return alias ? [{ name: match.setProperties?.specifier ?? '*', alias }] : [];
  const text = code.slice(rangeOf(list));
  // Dart's `hide` holds for each name after it.
  return (/^hide\s/.test(text) ? text.replaceAll(',', ', hide ') : text)
    .split(/[,{}[\]()]/)
    .map(squeeze)
    .filter(Boolean)
    .map((item) => parseBinding(item.replace(/^(type|show) (?!as \S+$)| ?=(?!>).*/g, '')))
    .map((binding) => (alias ? { ...binding, alias } : binding));
}

function parseBinding(text: string): Binding {
  const [name = '', alias = name] = text.split(/ as | ?=> ?|(?<!:) ?: ?(?!:)/).map(unquote);
  return { name, alias };
}

const KEYWORDS = /^(?:(?:import|export|use|static|function|const)\s+)+/;

/** The leaves of a path with groups, such as `a::{b, c::{self, d as e}}`. */
function expandPath(text: string): Binding[] {
  const leaves: Binding[] = [];
  const prefixes: string[] = [];
  let length = 0;
  for (const [, item = '', delimiter] of text.matchAll(/([^{},;]*)([{},;]|$)/g)) {
    const path =
      (prefixes.at(-1) ?? '') +
      squeeze(item)
        .replace(KEYWORDS, '')
        .replace(/ ?(::|[.\\]) ?/g, '$1');
    checkLimit('expandedLength', (length += path.length));
    if (delimiter === '{') prefixes.push(path);
    else if (item.trim()) leaves.push(parseBinding(path.replace(/::self\b/, '').replace(/\._$/, '.*')));
    if (delimiter === '}') prefixes.pop();
  }
  return leaves;
}
