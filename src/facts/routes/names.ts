import type { Node } from 'web-tree-sitter';
import { groupBy, lazy } from '../../system/collections';
import type { Range } from '../outline/code';
import type { Import } from '../outline/outline';
import { rangeOf } from '../outline/spans';
import {
  field,
  findAncestor,
  FUNCTION_TYPES,
  isFunction,
  listChildren,
  parseName,
  unwrap,
} from './expressions';

/** A place that gives a name a value or a type. */
export interface Binding {
  /** The name, as it stands there. */
  readonly node: Node;
  readonly value: Node | undefined;
  /** As written; '' if there is none. */
  readonly type: string;
  readonly isParameter: boolean;
}

interface Declared {
  readonly name: Node;
  readonly declaration: Node;
  /** Its place among the names of `a, b := …`. */
  readonly index: number;
}

/** All bindings of one name. */
interface Places {
  readonly member: Binding | undefined;
  readonly locals: readonly Local[];
}

interface Local {
  readonly binding: Binding;
  readonly scope: Range;
  /** Between these two offsets, in its own value, the name still means what it meant before. */
  readonly start: number;
  readonly from: number;
}

const PARAMETERS = ['required_parameter', 'optional_parameter', 'parameter_declaration', 'typed_parameter'];
const FIELDS = ['public_field_definition', 'field_declaration', 'property_signature', 'method_definition'];
const ASSIGNMENTS = ['assignment_expression', 'assignment_statement'];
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
  // These hold parameters that have no node of their own.
  'arrow_function',
  'parameters',
];

/** What the names of one file stand for, as far as the file shows it. Nothing is read until it is asked for. */
export class Names {
  private readonly declared: () => Map<string, Declared[]>;
  private readonly byName = new Map<string, Places>();

  constructor(
    private readonly root: Node,
    readonly imports: readonly Import[],
    /** The types of node, besides functions, that end the life of a name. */
    private readonly blocks: readonly string[],
  ) {
    this.declared = lazy(() =>
      groupBy(
        root.descendantsOfType(DECLARATIONS).flatMap(listDeclared),
        ({ name }) => parseName(name)?.name.text,
      ),
    );
  }

  /** The binding in force at a name. `a.b` goes by `b` alone, among the file's fields and methods. */
  find(use: Node): Binding | undefined {
    const { owner, name } = parseName(use) ?? {};
    if (!name) return undefined;
    const { member, locals } = this.findPlaces(name.text);
    if (owner) return member;
    // Offsets are compared, since each step up the tree costs a walk down from its root.
    const at = use.startIndex;
    let best: Local | undefined;
    for (const local of locals) {
      const { scope, from, start } = local;
      if (at < scope.start || at >= scope.end || (start <= at && at < from)) continue;
      if (!best || (scope.start === best.scope.start ? from <= at : scope.start > best.scope.start))
        best = local;
    }
    return best?.binding;
  }

  /** What a name is given, or else the node itself. */
  findValue(node: Node): Node {
    return this.find(node)?.value ?? node;
  }

  /** The module that a name is imported from. */
  findModule(name: string): string | undefined {
    return this.imports.find(({ localNames }) => localNames.includes(name))?.source;
  }

  private findPlaces(name: string): Places {
    let places = this.byName.get(name);
    if (!places) {
      const members: Binding[] = [];
      const locals: Local[] = [];
      for (const declared of this.declared().get(name) ?? []) {
        const { name: own, declaration } = declared;
        const binding = toBinding(declared);
        const scope = this.findScope(declared);
        const isProperty = binding.isParameter && scope !== undefined && isConstructor(scope);
        if (!scope || scope.type === 'class_body' || isProperty) members.push(binding);
        const from = (isFunction(declaration) ? own : declaration).endIndex;
        if (scope) locals.push({ binding, scope: rangeOf(scope), start: own.endIndex, from });
      }
      // With several values, which is meant is not known.
      const valued = members.filter(({ value }) => value);
      const member = valued.length === 1 ? valued[0] : members[0] && { ...members[0], value: undefined };
      this.byName.set(name, (places = { member, locals }));
    }
    return places;
  }

  /** Undefined for what is only reached with a dot. */
  private findScope({ name, declaration }: Declared): Node | undefined {
    const { type } = declaration;
    if (parseName(name)?.owner || FIELDS.includes(type) || type === 'method_declaration') return undefined;
    if (type === 'arrow_function') return declaration;
    const ends = ASSIGNMENTS.includes(type) ? FUNCTION_TYPES : [...FUNCTION_TYPES, ...this.blocks];
    return findAncestor(declaration, ends) ?? this.root;
  }
}

function isConstructor(scope: Node): boolean {
  return field(scope, 'name')?.text === 'constructor';
}

function listDeclared(declaration: Node): Declared[] {
  const { type } = declaration;
  const written =
    type === 'parameters' || type === 'typed_parameter'
      ? listChildren(declaration)
      : ['name', 'left', 'pattern', 'parameter'].flatMap((name) => declaration.childrenForFieldName(name));
  return written
    .flatMap((name) => (name.type === 'expression_list' ? listChildren(name) : name))
    .filter(({ isNamed }) => isNamed)
    .map((name, index) => ({ name, declaration, index }));
}

function toBinding({ name, declaration, index }: Declared): Binding {
  const isParameter = [...PARAMETERS, 'arrow_function', 'parameters'].includes(declaration.type);
  const given = isFunction(declaration) ? declaration : field(declaration, 'value', 'right');
  const value = given?.type === 'expression_list' ? listChildren(given)[index] : given;
  // `path += '*'` gives only a part of the value.
  const isWhole = (field(declaration, 'operator')?.text ?? '=') === '=';
  return {
    node: name,
    value: value && isWhole && !isParameter ? unwrap(value) : undefined,
    type: field(declaration, 'type')?.text ?? '',
    isParameter,
  };
}
