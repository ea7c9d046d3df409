// One reading of calls, names and literals for the grammars of all languages that have routes.
import type { Node } from 'web-tree-sitter';

export interface Call {
  readonly node: Node;
  /** What stands before the last dot, if anything. */
  readonly receiver: Node | undefined;
  readonly name: string;
  /** Where its name starts. The calls of a chain all start at the same place, but their names do not. */
  readonly start: number;
  /** Without those that are given by keyword. */
  readonly args: readonly Node[];
}

export const CALL_TYPES = ['call_expression', 'new_expression', 'call'];
const ANNOTATION_TYPES = ['annotation', 'marker_annotation'];
const MEMBER_TYPES = ['member_expression', 'selector_expression', 'attribute', 'field_access'];
const KEYWORD_TYPES = ['keyword_argument', 'element_value_pair'];
const LIST_TYPES = ['array', 'list', 'tuple', 'set', 'element_value_array_initializer', 'literal_value'];
export const FUNCTION_TYPES = [
  'arrow_function',
  'function_expression',
  'function_declaration',
  'method_definition',
  'func_literal',
  'method_declaration',
  'function_definition',
  'lambda',
];
/** These say nothing about the value that they hold. */
const WRAPPER_TYPES = [
  'parenthesized_expression',
  'as_expression',
  'satisfies_expression',
  'non_null_expression',
  'await_expression',
  'literal_element',
];

/** The first of these fields that a node has. */
export function field(node: Node, ...names: string[]): Node | undefined {
  for (const name of names) {
    const child = node.childForFieldName(name);
    if (child) return child;
  }
  return undefined;
}

/** The named children, without comments. */
export function listChildren(node: Node | undefined): Node[] {
  return node?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

export function unwrap(node: Node): Node {
  const [inner] = WRAPPER_TYPES.includes(node.type) ? listChildren(node) : [];
  return inner ? unwrap(inner) : node;
}

export function isFunction(node: Node): boolean {
  return FUNCTION_TYPES.includes(node.type);
}

export function findAncestor(node: Node, types: readonly string[]): Node | undefined {
  for (let outer = node.parent; outer; outer = outer.parent) if (types.includes(outer.type)) return outer;
  return undefined;
}

/** `a.b` as its owner and its name; a plain name has no owner. */
export function parseName(node: Node): { owner: Node | undefined; name: Node } | undefined {
  if (node.type.endsWith('identifier')) return { owner: undefined, name: field(node, 'name') ?? node };
  if (!MEMBER_TYPES.includes(node.type)) return undefined;
  const owner = field(node, 'object', 'operand');
  const name = field(node, 'property', 'field', 'attribute');
  return name && { owner: owner && unwrap(owner), name };
}

/** A call, a constructor call or a Java annotation. */
export function parseCall(node: Node | null | undefined): Call | undefined {
  if (!node || ![...CALL_TYPES, ...ANNOTATION_TYPES].includes(node.type)) return undefined;
  const written = field(node, 'function', 'constructor', 'name');
  if (!written) return undefined;
  // The grammar reads `await a.b<T>()` as a call of `await a.b`.
  const callee = unwrap(written);
  const { owner, name } = parseName(callee) ?? {};
  return {
    node,
    receiver: name ? owner : callee,
    name: name?.text ?? '',
    start: (name ?? node).startIndex,
    args: listChildren(field(node, 'arguments'))
      .filter(({ type }) => !KEYWORD_TYPES.includes(type))
      .map(unwrap),
  };
}

/** A keyword argument, or a property of an object that is passed. */
export function findOption({ node, args }: Call, ...names: string[]): Node | undefined {
  const entries = [
    ...listChildren(field(node, 'arguments')).filter(({ type }) => KEYWORD_TYPES.includes(type)),
    ...args.filter(({ type }) => type === 'object').flatMap(listChildren),
  ].filter(({ type }) => type !== 'spread_element');
  const entry = entries.find((it) =>
    names.includes((field(it, 'key', 'name') ?? it).text.replace(/['"]/g, '')),
  );
  return entry && unwrap(field(entry, 'value') ?? entry);
}

/** The items of a list that is written out; any other value is the only item. */
export function listItems(node: Node | undefined): Node[] {
  const list = node?.type === 'composite_literal' ? field(node, 'body') : node;
  if (!list) return [];
  return LIST_TYPES.includes(list.type) ? listChildren(list).map(unwrap) : [list];
}

/** The call that goes on from this one, as `b` does in `a().b()`. */
export function findNextCall({ node }: Call): Call | undefined {
  const next = parseCall(node.parent?.parent);
  return next?.receiver?.id === node.id ? next : undefined;
}
