import { type Node, type ParseError, parseTree } from 'jsonc-parser';

// Edits of JSON with comments that only add or only remove characters. The library's own `modify` lays
// out the neighbouring lines anew, and drops or moves their comments.

/** A UTF-8 byte-order mark, in the Latin-1 form that files are edited in. */
const BOM = /^\xef\xbb\xbf/;
const SPACE_AND_COMMENTS = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;

/** The object that a text holds; undefined if it holds anything else. */
export function parseRoot(text: string): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(BOM, '   '), errors, { allowTrailingComma: true });
  return errors.length === 0 && root?.type === 'object' ? root : undefined;
}

export function isBlankJson(text: string): boolean {
  return text.replace(BOM, '').trim() === '';
}

/** The node at these keys, or else the last one on the way there, with the keys that are left. */
export function findNearest(root: Node, keys: readonly string[]): { node: Node; missing: string[] } {
  const [key, ...rest] = keys;
  const properties = root.type === 'object' && key !== undefined ? root.children : undefined;
  // Of a key that is there twice, an agent's parser keeps the last.
  const child = properties?.findLast(({ children }) => children?.[0]?.value === key)?.children?.[1];
  return child ? findNearest(child, rest) : { node: root, missing: [...keys] };
}

/** The text with one more item in a list, or with one more key in an object. */
export function withChild(text: string, parent: Node, value: unknown, key?: string): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const last = parent.children?.at(-1);
  const inside = text.slice(parent.offset, endOf(parent) - 1);
  const end = parent.offset + inside.trimEnd().length;
  const hasLines = inside.includes('\n');

  const outer = newline + indentAt(text, parent.offset);
  const inner = last ? newline + indentAt(text, last.offset) : outer + step;
  const child =
    last && !hasLines
      ? ` ${label}${JSON.stringify(value)}`
      : inner + label + JSON.stringify(value, null, step).replaceAll('\n', inner) + (hasLines ? '' : outer);
  if (!last) return text.slice(0, end) + child + text.slice(end);
  if (findCommaAfter(text, last) !== undefined) return `${text.slice(0, end)}${child},${text.slice(end)}`;
  return `${text.slice(0, endOf(last))},${text.slice(endOf(last), end)}${child}${text.slice(end)}`;
}

/** The text without a value, and without the lists and objects that held nothing else. */
export function withoutNode(text: string, node: Node): string {
  const { parent } = node;
  if (!parent) return text;
  if (parent.type === 'property') return withoutNode(text, parent);
  const siblings = parent.children ?? [];
  const around = text.slice(parent.offset, node.offset) + text.slice(endOf(node), endOf(parent));
  if (siblings.length === 1 && parent.parent && !around.includes('/')) return withoutNode(text, parent);

  const start = text.slice(0, node.offset).trimEnd().length;
  const comma = findCommaAfter(text, node);
  if (comma !== undefined)
    return text.slice(0, start) + text.slice(endOf(node), comma) + text.slice(comma + 1);
  const previous = siblings.at(-2);
  const commaBefore = (previous && findCommaAfter(text, previous)) ?? start;
  return text.slice(0, commaBefore) + text.slice(commaBefore + 1, start) + text.slice(endOf(node));
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

function findCommaAfter(text: string, node: Node): number | undefined {
  SPACE_AND_COMMENTS.lastIndex = endOf(node);
  SPACE_AND_COMMENTS.test(text);
  return text[SPACE_AND_COMMENTS.lastIndex] === ',' ? SPACE_AND_COMMENTS.lastIndex : undefined;
}
