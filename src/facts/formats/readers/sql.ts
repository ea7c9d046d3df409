import type { Code } from '../../outline/code';
import type { Definition, Entry, Outline } from '../../outline/outline';
import { digestText, joinNamesakes, maskString } from '../definitions';
import { checkDensity } from '../limits';
import { parseTokens, type Token } from '../sql-tokens';

type Tokens = readonly Token[];

/**
 * An SQL file's outline is its tables and views, with their columns. Any other statement counts as a whole,
 * except that one which reads or writes rows counts by the tables that it names.
 */
export function read(text: string): Partial<Outline> {
  checkDensity(text);
  const { tokens, code } = parseTokens(text);
  const definitions: Definition[] = [];
  const entries: Entry[] = [];
  for (const statement of splitStatements(tokens, code)) {
    const table = findTable(statement, code);
    if (table) definitions.push(table);
    else entries.push(describeStatement(statement));
  }
  return { definitions: joinNamesakes(definitions), entries };
}

function wordOf(token: Token | undefined): string {
  return token?.kind === 'word' ? token.text.toLowerCase() : '';
}

function isMark(token: Token | undefined, mark: string): boolean {
  return token?.kind === 'mark' && token.text === mark;
}

/** SQL Server needs no semicolons: there, a line that starts with `CREATE` or holds `GO` ends a statement. */
function splitStatements(tokens: Tokens, code: Code): Tokens[] {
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

function splitAtCommas(tokens: Tokens): Tokens[] {
  const items: Token[][] = [[]];
  for (const token of tokens) {
    if (isMark(token, ',')) items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.filter((item) => item.length > 0);
}

/** Tokens as text, the same whatever their case, quotes and spacing. */
function show(tokens: Tokens): string {
  return tokens
    .map(({ kind, text, inner }) => {
      if (kind === 'group') return `(${show(inner)})`;
      return kind === 'string' || text.startsWith('/*') ? maskString(text) : text.toLowerCase();
    })
    .join(' ')
    .replace(/ (?=[,(.:]|\[\])|(?<=[.:]) /g, '');
}

/** The dotted name that starts at an index, and the index after it. */
function findName(tokens: Tokens, start: number): { name: string; end: number } {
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
function findObjectWord(statement: Tokens): number {
  return statement.slice(0, 16).findIndex((token) => OBJECT.test(wordOf(token)));
}

function findTable(statement: Tokens, code: Code): Definition | undefined {
  const at = findObjectWord(statement);
  const kind = wordOf(statement[at]);
  const modifiers = statement.slice(0, Math.max(0, at)).map(wordOf);
  if (modifiers[0] !== 'create' || (kind !== 'table' && kind !== 'view')) return undefined;
  const { name, end } = findName(statement, at + 1);
  if (!name || modifiers.some((word) => /^(temp|temporary|publication)$/.test(word))) return undefined;
  const list = statement[end]?.kind === 'group' ? statement[end] : undefined;
  const rest = statement.slice(list ? end + 1 : end);
  const as = rest.findIndex((token) => wordOf(token) === 'as');
  const [options, query] = as < 0 ? [rest, []] : [rest.slice(0, as), rest.slice(as + 1)];
  const parts = [
    ...(list ? splitAtCommas(list.inner).map(show) : listSelected(query)),
    ...listTables(query).map((table) => `from ${table}`),
    ...modifiers.filter((word) => word === 'materialized'),
    // A dump holds each table's next id.
    show(options).replace(/ ?auto_increment = \d+/, ''),
  ];
  const range = { start: statement[0]?.start ?? 0, end: statement.at(-1)?.end ?? 0 };
  const digest = digestText(show(statement));
  return {
    type: 'table',
    kind,
    name,
    parts: parts.filter(Boolean),
    lineRange: code.lineRange(range),
    digest,
  };
}

/** The columns that a query gives: each item's alias or last name, or else all of the item. */
function listSelected(query: Tokens): string[] {
  const start = query.findIndex((token) => wordOf(token) === 'select');
  if (start < 0) return query[0]?.kind === 'group' ? listSelected(query[0].inner) : [show(query)];
  const end = query.findIndex((token, index) => index > start && wordOf(token) === 'from');
  return splitAtCommas(query.slice(start + 1, end < 0 ? undefined : end)).map((item) =>
    show(/^(word|quoted)$/.test(item.at(-1)?.kind ?? '') ? item.slice(-1) : item),
  );
}

function listTables(tokens: Tokens): string[] {
  const names = tokens.flatMap((token, index) => {
    if (token.kind === 'group') return listTables(token.inner);
    return /^(from|join|into|update)$/.test(wordOf(token))
      ? findName(tokens, index + 1).name.toLowerCase()
      : [];
  });
  return [...new Set(names)].filter((name) => name !== '' && name !== 'set').sort();
}

function describeStatement(statement: Tokens): Entry {
  const verb = wordOf(statement[0]);
  if (/^(select|insert|update|delete|with|replace|merge)$/.test(verb)) {
    return {
      kind: 'statement',
      name: `${verb.toUpperCase()} ${listTables(statement).join(', ')}`.trim(),
      value: '',
    };
  }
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
