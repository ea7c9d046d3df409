import type { Node } from 'web-tree-sitter';
import type { Range } from '../outline/code';
import { rangeOf } from '../outline/spans';
import { type Binding, isPartial, type Write } from './bindings';
import { field, FUNCTION_TYPES, listChildren } from './expressions';

/** Code that may not run. */
interface Branch extends Range {
  /** The statement that runs this branch or another, but not both. */
  readonly choice: Range | undefined;
  /** How many branches that statement has, if one of them always runs; else Infinity. */
  readonly arms: number;
  /** It ends by leaving its function. */
  readonly exits: boolean;
}

const CHOICES = ['if_statement', 'ternary_expression'];
const CASES = [
  'switch_case',
  'switch_default',
  'expression_case',
  'type_case',
  'default_case',
  'case_clause',
];
const OPTIONAL = [
  ...FUNCTION_TYPES,
  'for_statement',
  'for_in_statement',
  'while_statement',
  'catch_clause',
  'except_clause',
  'binary_expression',
];
/** Each may lead to as many more. */
const MAX_VALUES = 8;

/** The writes to one name in one scope, and which of them a use of the name may see. */
export class Variable {
  private readonly writes: readonly Write[];
  private readonly branches = new Map<Write, Branch[]>();

  constructor(writes: readonly Write[]) {
    const type = writes.find(({ binding }) => binding.type)?.binding.type ?? '';
    // A list that grows is the same list.
    const isList = writes.some(({ binding }) => binding.value?.type === 'list');
    this.writes = writes
      .filter(({ declaration }) => !(isList && isPartial(declaration)))
      .map((write) => ({ ...write, binding: { ...write.binding, type } }))
      .sort((a, b) => a.from - b.from);
  }

  /** The bindings that may be in force at a use, in source order. */
  listBindings(use: Node): Binding[] {
    const at = use.startIndex;
    const others = this.writes.filter(({ start, from }) => at < start || from <= at);
    const latest = this.listLatest(use);
    // A function may run after a write that stands below it.
    const found = [latest, others.filter(({ from }) => at < from)]
      .map((writes) => writes.filter(({ isEmpty }) => !isEmpty))
      .find((writes) => writes.length > 0);
    return (found ?? others.slice(0, 1)).slice(0, MAX_VALUES).map(({ binding }) => binding);
  }

  /** Whether a write has run whenever the use does. */
  isSetBefore(use: Node): boolean {
    const [first] = this.listLatest(use);
    return first !== undefined && this.listBranches(first).every((branch) => holds(branch, use.startIndex));
  }

  /** The last write that has certainly run, and those after it that may have. */
  private listLatest({ id, startIndex: at }: Node): Write[] {
    const own = this.writes.find(({ binding }) => binding.node.id === id);
    if (own) return [own];
    const before = this.writes.filter(({ from }) => from <= at);
    if (this.writes.length === 1) return before;
    const latest: Write[] = [];
    const written = new Map<number | undefined, Set<number>>();
    // A write in every branch of a statement is as certain as the statement.
    const isLastArm = ({ start, choice, arms }: Branch): boolean => {
      const starts = (written.get(choice?.start) ?? new Set()).add(start);
      written.set(choice?.start, starts);
      return starts.size === arms;
    };
    for (const write of before.reverse()) {
      const left = this.listBranches(write).filter((branch) => !holds(branch, at));
      if (left.some(({ choice, exits }) => exits || (choice && holds(choice, at)))) continue;
      latest.unshift(write);
      if (left.every(isLastArm) || latest.length === MAX_VALUES) break;
    }
    return latest;
  }

  private listBranches(write: Write): Branch[] {
    let branches = this.branches.get(write);
    if (!branches) this.branches.set(write, (branches = findBranches(write.declaration)));
    return branches;
  }
}

export function holds({ start, end }: Range, offset: number): boolean {
  return start <= offset && offset < end;
}

function findBranches(declaration: Node): Branch[] {
  const branches: Branch[] = [];
  for (let inner = declaration, outer = inner.parent; outer; inner = outer, outer = outer.parent) {
    const isChosen = CHOICES.includes(outer.type)
      ? inner.startIndex >= (field(outer, 'condition')?.endIndex ?? 0)
      : CASES.includes(inner.type);
    if (isChosen)
      branches.push({
        ...rangeOf(inner),
        choice: rangeOf(outer),
        arms: countArms(outer),
        exits: exits(inner),
      });
    else if (OPTIONAL.includes(outer.type))
      branches.push({ ...rangeOf(outer), choice: undefined, arms: Infinity, exits: false });
  }
  return branches;
}

function countArms(choice: Node): number {
  if (CHOICES.includes(choice.type)) {
    const others = choice.childrenForFieldName('alternative');
    return others.length > 0 && others.at(-1)?.type !== 'elif_clause' ? others.length + 1 : Infinity;
  }
  const cases = listChildren(choice).filter(({ type }) => CASES.includes(type));
  return cases.some(({ type }) => type.includes('default')) ? cases.length : Infinity;
}

function exits(node: Node): boolean {
  if (/^(return|throw|raise)_statement$/.test(node.type)) return true;
  const isSequence = /(block|statement_list|_clause)$/.test(node.type) || CASES.includes(node.type);
  const last = isSequence ? listChildren(node).at(-1) : undefined;
  return last !== undefined && exits(last);
}
