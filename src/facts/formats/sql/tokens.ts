import { SQLDialect } from '@codemirror/lang-sql';
import type { Code, Range } from '../../outline/code';
import { createCode } from '../definitions';
import { checkLimit, parseError } from '../limits';

/** A word, a string, a mark, or a pair of round brackets with the tokens between them. */
export interface Token extends Range {
  readonly kind: 'word' | 'quoted' | 'string' | 'mark' | 'group';
  /** As written, but a quoted name without its quotes; '' for a group. */
  readonly text: string;
  readonly inner: readonly Token[];
}

/** No word is a keyword here: dialects disagree on them, and most can name a column. */
const COMMON = { keywords: ' ', identifierQuotes: '"`[', operatorChars: '*+-%<>!=&|~^/#' };
const STANDARD = SQLDialect.define({ ...COMMON, doubleDollarQuotedStrings: true });
const MYSQL = SQLDialect.define({
  ...COMMON,
  hashComments: true,
  backslashEscapes: true,
  doubleQuotedStrings: true,
});

/** MySQL has comments and strings of its own, which other dialects read as code. */
const SIGNS_OF_MYSQL = /\b(?:table|exists|into) `|\bengine ?= ?(?:innodb|myisam)|\bauto_increment\b|^# /im;

const KINDS: Readonly<Record<string, Token['kind']>> = {
  Identifier: 'word',
  Bool: 'word',
  Null: 'word',
  QuotedIdentifier: 'quoted',
  String: 'string',
};

/** The parser knows SQL's tokens and brackets in every dialect, and nothing of its statements. */
export function parseTokens(text: string): { tokens: Token[]; comments: Range[]; code: Code } {
  const { parser } = (SIGNS_OF_MYSQL.test(text.replace(/--.*/g, '')) ? MYSQL : STANDARD).language;
  const comments: Range[] = [];
  const strings: Range[] = [];
  const outer: { tokens: Token[]; start: number }[] = [];
  let tokens: Token[] = [];
  const refuse = (offset: number): Error => parseError(createCode(text).lineAt(offset));
  // The parser takes only ASCII for letters.
  const cursor = parser.parse(text.replace(/[^\0-\x7f]/g, 'x')).cursor();
  while (cursor.next()) {
    const { name, from: start, to: end } = cursor;
    if (start === end || cursor.node.firstChild) continue;
    const source = text.slice(start, end);
    const kind = KINDS[name] ?? 'mark';
    if (isUnclosed(name, source)) throw refuse(start);
    // MySQL runs what stands in `/*! … */`.
    if (name.endsWith('Comment') && !source.startsWith('/*!')) {
      comments.push({ start, end });
    } else if (source === '(') {
      checkLimit('depth', outer.push({ tokens, start }));
      tokens = [];
    } else if (source === ')') {
      const group = outer.pop();
      if (!group) throw refuse(start);
      group.tokens.push({ kind: 'group', text: '', inner: tokens, start: group.start, end });
      tokens = group.tokens;
    } else {
      if (kind === 'string') strings.push({ start, end });
      const isName = kind === 'quoted' && source !== '[]';
      tokens.push({ kind, text: isName ? source.slice(1, -1) : source, inner: [], start, end });
    }
  }
  if (outer[0]) throw refuse(outer[0].start);
  return { tokens, comments, code: createCode(text, comments, strings) };
}

/** What is never closed hides the rest of the file. */
function isUnclosed(name: string, source: string): boolean {
  if (name === 'BlockComment') return !source.endsWith('*/');
  return (name === 'String' || name === 'QuotedIdentifier') && !/.['"`\]$]$/s.test(source.slice(-2));
}
