import type { Code } from '../../outline/code';
import type { Definition } from '../../outline/outline';
import { digestText } from '../definitions';
import { findName, findObjectWord, listTables, show, splitAtCommas, type Tokens, wordOf } from './statements';

/** The table or view that a statement creates. */
export function findTable(statement: Tokens, code: Code): Definition | undefined {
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
