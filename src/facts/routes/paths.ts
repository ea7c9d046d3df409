import type { Node } from 'web-tree-sitter';
import { field, listChildren, listItems, parseName, unwrap } from './expressions';
import type { Names } from './names';

const STRING_TYPES = /^(string|template_string|(interpreted_|raw_)?string_literal)$/;
const PLACEHOLDER_TYPES = ['template_substitution', 'interpolation'];
/** More than any path is made of. Constants that name each other could go on without end. */
const MAX_PIECES = 40;
const MAX_LENGTH = 300;

/** The paths that an argument gives, one or a list. A piece that the file does not show is `${its code}`. */
export function listPaths(node: Node | undefined, names: Names): string[] {
  const values = node ? names.list(node).flatMap(({ value }) => value ?? []) : [];
  return (values.length > 0 ? values : [node]).flatMap(listItems).flatMap((item) => {
    const path = evaluate(item, names, { pieces: 0 });
    // An unknown start is a prefix that the file does not show, and a variable alone may be any path.
    const shown = path.replace(/^\$\{[^}]*\}(?=\/)/, '');
    const isVariable = /^\$\{(?!(\w+\.)*[A-Z][\w.]*\})[^]*\}$/.test(shown);
    return isVariable || shown.length > MAX_LENGTH ? [] : [shown];
  });
}

/** As `listPaths`, but a prefix that is missing or not shown is ''. */
export function listPrefixes(node: Node | undefined, names: Names): string[] {
  const prefixes = listPaths(node, names).map((path) => path.replace(/^\$\{[^}]*\}$/, ''));
  return prefixes.length > 0 ? prefixes : [''];
}

/** The HTTP methods in `'get'`, `['GET', 'POST']`, `http.MethodGet` or `RequestMethod.GET`. */
export function listMethods(node: Node | undefined, names: Names): string[] {
  return listItems(node && names.findValue(node)).flatMap((item) => {
    const word = /^["'`]([A-Za-z-]+)["'`]$|^(?:[\w.]+\.)?(?:Method([A-Z][a-z]+)|([A-Z]+))$/.exec(item.text);
    return word ? word.slice(1).join('').toUpperCase() : [];
  });
}

export function isString(node: Node): boolean {
  return STRING_TYPES.test(node.type);
}

function evaluate(node: Node, names: Names, used: { pieces: number }): string {
  const inner = (child: Node | undefined): string => (child ? evaluate(unwrap(child), names, used) : '');
  if (++used.pieces > MAX_PIECES) return '${…}';
  if (isString(node)) {
    const { text, startIndex } = node;
    let [done, value] = [text.search(/["'`]/) + 1, ''];
    for (const hole of listChildren(node).filter(({ type }) => PLACEHOLDER_TYPES.includes(type))) {
      value += text.slice(done, hole.startIndex - startIndex) + inner(listChildren(hole)[0]);
      done = hole.endIndex - startIndex;
    }
    return value + text.slice(done, -1);
  }
  if (node.type === 'regex') return node.text;
  if (field(node, 'operator')?.text === '+') return inner(field(node, 'left')) + inner(field(node, 'right'));
  const { owner, name } = parseName(node) ?? {};
  // Python's enums give a member's string as its `value`.
  const member = name?.text === 'value' && owner?.type === 'attribute' ? names.find(owner)?.value : undefined;
  const value = member && isString(member) ? member : names.find(node)?.value;
  const known = value && inner(value);
  if (known !== undefined && !known.startsWith('${')) return known;
  if (known?.includes('/')) return known;
  return `\${${name ? node.text.replace(/\s/g, '') : '…'}}`;
}

/** Starts with a slash, and has one where the two meet. */
export function joinRoute(prefix: string, path: string): string {
  const start = `/${prefix.replace(/^\/+/, '')}`;
  return path === '' ? start : `${start.replace(/\/$/, '')}/${path.replace(/^\/+/, '')}`;
}
