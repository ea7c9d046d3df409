import type { Code } from '../../outline/code';
import type { Entry } from '../../outline/outline';
import { digestText, maskString } from '../definitions';
import type { Token } from './tokens';

export type Tokens = readonly Token[];

export function wordOf(token: Token | undefined): string {
  return token?.kind === 'word' ? token.text.toLowerCase() : '';
}

export function isMark(token: Token | undefined, mark: string): boolean {
  return token?.kind === 'mark' && token.text === mark;
}

/** SQL Server needs no semicolons: there, a line that starts with `CREATE` or holds `GO` ends a statement. */
export function splitStatements(tokens: Tokens, code: Code): Tokens[] {
  const statements: Token[][] = [[]];
  const lineOf = (token: Token | undefined): number => (token ? code.lineAt(token.start) : 0);
  tokens.forEach((token, index) => {
    const word = wordOf(token);
    const opensLine = /^(create|go|alter|drop)$/.test(word) && lineOf(tokens[index - 1]) !== lineOf(token);
    const isEnd =
      isMark(token, ';') || (opensLine && word === 'go' && lineOf(tokens[index + 1]) !== lineOf(token));
    if (isEnd || (opensLine && (word === 'create' || OBJECT.test(wordOf(tokens[index + 1])))))
      statements.push([]);
    if (!isEnd) statements.at(-1)?.push(token);
  });
  return statements.filter((statement) => statement.length > 0);
}

export function splitAtCommas(tokens: Tokens): Tokens[] {
  const items: Token[][] = [[]];
  for (const token of tokens) {
    if (isMark(token, ',')) items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}

/** Tokens as text, the same whatever their case, quotes and spacing. */
export function show(tokens: Tokens): string {
  return tokens
    .map(({ kind, text, inner }) => {
      if (kind === 'group') return `(${show(inner)})`;
      return kind === 'string' || text.startsWith('/*') ? maskString(text) : text.toLowerCase();
    })
    .join(' ')
    .replace(/ (?=[,(.:]|\[\])|(?<=[.:]) /g, '');
}

/** The dotted name that starts at an index, and the index after it. */
export function findName(tokens: Tokens, start: number): { name: string; end: number } {
  let at = start;
  while (/^(if|not|exists|only|concurrently)$/.test(wordOf(tokens[at])) && at < start + 4) at++;
  const parts: string[] = [];
  for (let token = tokens[at]; token?.kind === 'word' || token?.kind === 'quoted'; token = tokens[++at]) {
    parts.push(token.text);
    if (!isMark(tokens[++at], '.')) break;
  }
  return { name: parts.join('.'), end: at };
}

const OBJECT =
  /^(table|view|index|function|procedure|trigger|type|schema|sequence|extension|policy|database|role)$/;

/** The index of the word that says what a statement makes or changes, after modifiers such as `OR REPLACE`. */
export function findObjectWord(statement: Tokens): number {
  return statement.slice(0, 16).findIndex((token) => OBJECT.test(wordOf(token)));
}

export function listTables(tokens: Tokens): string[] {
  const names = tokens.flatMap((token, index) => {
    if (token.kind === 'group') return listTables(token.inner);
    return /^(from|join|into|update)$/.test(wordOf(token))
      ? findName(tokens, index + 1).name.toLowerCase()
      : [];
  });
  return [...new Set(names)].filter((name) => name !== '' && name !== 'set').sort();
}

export function describeStatement(statement: Tokens): Entry {
  const verb = wordOf(statement[0]);
  if (/^(select|insert|update|delete|with|replace|merge)$/.test(verb)) {
    return {
      kind: 'statement',
      name: `${verb.toUpperCase()} ${listTables(statement).join(', ')}`.trim(),
      value: '',
    };
  }
  if (verb === 'copy' && statement[1]?.kind !== 'group')
    return { kind: 'statement', name: `COPY ${findName(statement, 1).name.toLowerCase()}`, value: '' };
  const at = findObjectWord(statement);
  const object = wordOf(statement[at]);
  const name = object && findName(statement, at + 1).name.toLowerCase();
  // A routine's body, where it is quoted, is like that of any function.
  const isRoutine = verb === 'create' && /^(function|procedure)$/.test(object);
  const counted = statement.filter(
    ({ kind, text }) => !(isRoutine && kind === 'string' && text.startsWith('$')),
  );
  const label = `${verb.toUpperCase()} ${object.toUpperCase()} ${name}`.trim();
  return { kind: 'statement', name: label || 'other', value: digestText(show(counted)) };
}
