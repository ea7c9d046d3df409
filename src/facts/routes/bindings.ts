// The places that give a name a value or a type, in the grammars of all languages that have routes.
import type { Node } from 'web-tree-sitter';
import { unquote } from '../outline/code';
import {
  field,
  findAncestor,
  FUNCTION_TYPES,
  isFunction,
  listChildren,
  parseCall,
  parseName,
  unwrap,
} from './expressions';

export interface Binding {
  /** The name, as it stands there. */
  readonly node: Node;
  readonly value: Node | undefined;
  /** As written; '' if there is none. */
  readonly type: string;
  readonly isParameter: boolean;
}

export interface Declared {
  readonly name: Node;
  readonly declaration: Node;
  /** Its place among the names of `a, b := …`. */
  readonly index: number;
}

/** A declaration or an assignment. */
export interface Write {
  readonly binding: Binding;
  readonly declaration: Node;
  /** Between these two offsets, in its own value, the name still means what it meant before. */
  readonly start: number;
  readonly from: number;
  /** It gives no value or a null, so that another write has to give the one that is used. */
  readonly isEmpty: boolean;
}

const PARAMETERS = ['required_parameter', 'optional_parameter', 'parameter_declaration', 'typed_parameter'];
const FIELDS = ['public_field_definition', 'field_declaration', 'property_signature', 'method_definition'];
const ASSIGNMENTS = [
  'assignment_expression',
  'assignment_statement',
  'augmented_assignment_expression',
  'augmented_assignment',
];
/** These may hold constants. */
const TYPES = ['class_definition', 'enum_declaration'];
const DECLARATIONS = [
  ...PARAMETERS,
  ...FIELDS,
  ...ASSIGNMENTS,
  'variable_declarator',
  'short_var_declaration',
  'var_spec',
  'const_spec',
  'assignment',
  'function_declaration',
  'method_declaration',
  'function_definition',
  ...TYPES,
  // These hold parameters that have no node of their own.
  'arrow_function',
  'parameters',
];
const NULLS = ['null', 'undefined', 'nil', 'none'];

export function listDeclared(root: Node): Declared[] {
  return root.descendantsOfType(DECLARATIONS).flatMap((declaration) => {
    const { type } = declaration;
    const written =
      type === 'parameters' || type === 'typed_parameter'
        ? listChildren(declaration)
        : ['name', 'left', 'pattern', 'parameter'].flatMap((name) => declaration.childrenForFieldName(name));
    return written
      .flatMap((name) => (name.type === 'expression_list' ? listChildren(name) : name))
      .filter(({ isNamed }) => isNamed)
      .map((name, index) => ({ name, declaration, index }));
  });
}

export function toWrite({ name, declaration, index }: Declared): Write {
  const isParameter = [...PARAMETERS, 'arrow_function', 'parameters'].includes(declaration.type);
  const isOwnValue = isFunction(declaration) || TYPES.includes(declaration.type);
  const given = isOwnValue ? declaration : field(declaration, 'value', 'right');
  const written = given?.type === 'expression_list' ? listChildren(given)[index] : given;
  const value = written && !isParameter && !isPartial(declaration) ? unwrap(written) : undefined;
  return {
    binding: { node: name, value, type: field(declaration, 'type')?.text ?? '', isParameter },
    declaration,
    start: name.endIndex,
    from: (isOwnValue ? name : declaration).endIndex,
    isEmpty: !isParameter && (!given || NULLS.includes(value?.type ?? '')),
  };
}

/** What an object, an enum or a Python class holds, by name. */
export function listEntries(holder: Node): Map<string, Binding> {
  const call = parseCall(holder);
  const written = call?.name === 'freeze' ? call.args[0] : holder;
  const body = written && TYPES.includes(written.type) ? field(written, 'body') : written;
  const entries = new Map<string, Binding>();
  for (const child of /^(object|enum_body|block)$/.test(body?.type ?? '') ? listChildren(body) : []) {
    // It may replace any entry before it.
    if (child.type === 'spread_element') entries.clear();
    const entry = child.type === 'expression_statement' ? (child.firstNamedChild ?? child) : child;
    const [node, value] = [field(entry, 'key', 'name', 'left'), field(entry, 'value', 'right')];
    if (node && value)
      entries.set(unquote(node.text), { node, value: unwrap(value), type: '', isParameter: false });
  }
  return entries;
}

/** `path += '*'` gives only a part of the value. */
export function isPartial(declaration: Node): boolean {
  return (field(declaration, 'operator')?.text ?? '=') !== '=';
}

/** Whether it writes to a name that is declared elsewhere. Python's plain assignment is a declaration. */
export function isAssignment({ declaration }: Write): boolean {
  return ASSIGNMENTS.includes(declaration.type);
}

/** Whether its name is only reached with a dot. */
export function isMember({ binding, declaration: { type } }: Write): boolean {
  return (
    parseName(binding.node)?.owner !== undefined || FIELDS.includes(type) || type === 'method_declaration'
  );
}

/** The function or block at whose end a declared name's life ends; undefined at the top of the file. */
export function findScope({ declaration }: Write, blocks: readonly string[]): Node | undefined {
  if (declaration.type === 'arrow_function') return declaration;
  return findAncestor(declaration, [...FUNCTION_TYPES, ...blocks]);
}
