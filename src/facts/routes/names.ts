import type { Node } from 'web-tree-sitter';
import { groupBy, lazy } from '../../system/collections';
import type { Range } from '../outline/code';
import type { Import } from '../outline/outline';
import { rangeOf } from '../outline/spans';
import {
  type Binding,
  type Declared,
  findScope,
  isAssignment,
  isMember,
  listDeclared,
  listEntries,
  toWrite,
  type Write,
} from './bindings';
import { field, isFunction, parseName } from './expressions';
import { holds, Variable } from './variable';

/** All bindings of one name. */
interface Places {
  /** The field or method of that name, whatever it belongs to. */
  readonly member: Binding | undefined;
  /** By how they are written, as in `this.router`. */
  readonly dotted: ReadonlyMap<string, Variable>;
  readonly locals: readonly (Scope & { readonly variable: Variable })[];
}

interface Scope extends Range {
  /** The offset from which its name hides one of an outer scope. */
  readonly from: number;
  readonly writes: Write[];
}

const CLASSES = ['class_body', 'class_definition'];

/** What the names of one file stand for, as far as the file shows it. Nothing is read until it is asked for. */
export class Names {
  private readonly declared: () => Map<string, Declared[]>;
  private readonly byName = new Map<string, Places>();
  private readonly byHolder = new Map<number, Map<string, Binding>>();

  constructor(
    private readonly root: Node,
    readonly imports: readonly Import[],
    /** The types of node, besides functions, that end the life of a name. */
    private readonly blocks: readonly string[],
  ) {
    this.declared = lazy(() => groupBy(listDeclared(root), ({ name }) => parseName(name)?.name.text));
  }

  /** The bindings that may be in force at a name: several, if a branch assigns it. */
  list(use: Node): Binding[] {
    const { owner, name } = parseName(use) ?? {};
    if (!name) return [];
    const { member, dotted, locals } = this.findPlaces(name.text);
    if (!owner) return findInnermost(locals, use.startIndex)?.variable.listBindings(use) ?? [];
    const assigned = dotted.get(use.text);
    if (assigned?.isSetBefore(use)) return assigned.listBindings(use);
    const holder = this.find(owner);
    const entry = assigned || !holder?.value ? undefined : this.findEntries(holder.value).get(name.text);
    if (entry) return [entry];
    return member && (holder || !this.findModule(owner.text)) ? [member] : [];
  }

  /** The binding in force at a name. Where several may be, it has no value. */
  find(use: Node): Binding | undefined {
    const [first, second] = this.list(use);
    return first && second ? { ...first, value: undefined } : first;
  }

  /** What a name is given, or else the node itself. */
  findValue(node: Node): Node {
    return this.find(node)?.value ?? node;
  }

  /** The module that a name is imported from. */
  findModule(name: string): string | undefined {
    return this.imports.find(({ localNames }) => localNames.includes(name))?.source;
  }

  private findEntries(holder: Node): Map<string, Binding> {
    let entries = this.byHolder.get(holder.id);
    if (!entries) this.byHolder.set(holder.id, (entries = listEntries(holder)));
    return entries;
  }

  private findPlaces(name: string): Places {
    let places = this.byName.get(name);
    if (!places)
      this.byName.set(name, (places = this.sortWrites(this.declared().get(name)?.map(toWrite) ?? [])));
    return places;
  }

  private sortWrites(writes: readonly Write[]): Places {
    const members = writes.filter(isMember);
    const dotted = groupBy(members, ({ binding }) => binding.node.text);
    const plain = writes.filter((write) => !isMember(write));
    const scopes = new Map<number, Scope>();
    const declare = (write: Write, node = this.root): void => {
      const from = isFunction(write.declaration) ? node.startIndex : write.from;
      const scope = scopes.get(node.id) ?? { ...rangeOf(node), from, writes: [] };
      scopes.set(node.id, scope);
      scope.writes.push(write);
      const isProperty = write.binding.isParameter && field(node, 'name')?.text === 'constructor';
      if (isProperty || CLASSES.includes(node.type)) members.push(write);
    };
    for (const write of plain) if (!isAssignment(write)) declare(write, findScope(write, this.blocks));
    const declared = [...scopes.values()];
    for (const write of plain.filter(isAssignment)) {
      const scope = findInnermost(declared, write.start);
      if (scope) scope.writes.push(write);
      else declare(write, findScope(write, []));
    }
    // With several values, which is meant is not known.
    const valued = members.filter(({ binding, isEmpty }) => binding.value && !isEmpty);
    return {
      member:
        valued.length === 1 ? valued[0]?.binding : members[0] && { ...members[0].binding, value: undefined },
      dotted: new Map([...dotted].map(([text, own]) => [text, new Variable(own)])),
      locals: [...scopes.values()].map((scope) => ({ ...scope, variable: new Variable(scope.writes) })),
    };
  }
}

/** Offsets are compared, since each step up the tree costs a walk down from its root. */
function findInnermost<T extends Scope>(scopes: readonly T[], at: number): T | undefined {
  const around = scopes
    .filter((scope) => holds(scope, at))
    .sort((a, b) => b.start - a.start || a.end - b.end);
  return (
    around.find(({ from, writes }) => from <= at || writes[0]?.binding.node.startIndex === at) ?? around[0]
  );
}
