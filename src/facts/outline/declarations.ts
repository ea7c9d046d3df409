import { checkLimit } from '../formats/limits';
import { type Code, type Range, squeeze, tokensOf, unquote } from './code';
import type { ExportList } from './imports';
import { isCallable, isData, isDeclarationKind, qualifiedName } from './kinds';
import type { Syntax } from './languages';
import type { Declaration, DeclarationKind, Signature } from './outline';
import { captured, declares, PARTS, rangeOf, type Span } from './spans';

/** What a declaration takes from the code around it. */
interface Surroundings {
  readonly parent: Declaration | undefined;
  /** The parts of its signature that stand outside it. */
  readonly parts: readonly Span[];
  readonly modifiers: readonly string[];
  /** Where it starts and ends, if a wrapper holds it alone. */
  readonly extent: Range | undefined;
}

/** Punctuation that only joins the parts of a head. */
const JOINERS = new Set(['=', ':', '=>', '->', '{', '}', '(', ')']);

const MEMBER_KINDS = new Map<DeclarationKind, DeclarationKind>([
  ['function', 'method'],
  ['variable', 'field'],
]);

/** Turns nested spans into a flat list of declarations. */
export class DeclarationReader {
  readonly declarations: Declaration[] = [];
  /** Where each of the declarations lies. */
  readonly extents: Range[] = [];
  /** The top-level names that are public by their own declaration. */
  readonly publicNames: string[] = [];
  private readonly listedNames: ReadonlySet<string>;
  private depth = 0;
  /** Of all heads so far. In `int a, b, c` each name has the type again. */
  private length = 0;

  constructor(
    private readonly code: Code,
    private readonly syntax: Syntax,
    private readonly exportList: ExportList,
  ) {
    this.listedNames = new Set(exportList.bindings.map(({ name }) => name));
  }

  read(spans: readonly Span[], parent?: Declaration): void {
    checkLimit('nestedDeclarations', this.depth++);
    this.readList(spans, { parent, parts: [], modifiers: [], extent: undefined });
    this.depth--;
  }

  private readList(spans: readonly Span[], around: Surroundings): void {
    let section: readonly string[] = [];
    let leading: Span[] = [];
    for (const span of spans) {
      if (span.role === 'section') section = this.wordsAround(span, []);
      else if (span.role === 'decorator' || span.side === 'before') leading.push(span);
      else if (span.role === 'members') this.readList(span.children, around);
      else if (declares(span)) {
        const parts = [...around.parts, ...leading];
        const inner = { ...around, parts, modifiers: [...section, ...around.modifiers] };
        if (isDeclarationKind(span.role)) this.readDeclaration(span, span.role, inner);
        else this.readWrapper(span, inner);
        leading = [];
      }
    }
  }

  private readWrapper(wrapper: Span, around: Surroundings): void {
    const wrapped = wrapper.children.filter((child) => declares(child) || child.role === 'members');
    if (wrapped.length === 0) return;
    this.readList(wrapped, {
      parent: around.parent,
      parts: [...around.parts, ...wrapper.children.filter(({ role }) => PARTS.has(role))],
      modifiers: [...around.modifiers, ...this.wordsAround(wrapper, wrapper.children)],
      extent: wrapped.length === 1 && wrapped.every(declares) ? (around.extent ?? wrapper) : undefined,
    });
  }

  private readDeclaration(span: Span, capturedKind: DeclarationKind, around: Surroundings): void {
    const { parent, extent = span } = around;
    const [receiver, name] = this.nameOf(span);
    const owner = [parent && qualifiedName(parent), receiver].filter(Boolean).join('.');
    checkLimit('pathLength', owner.length);
    const isMember = receiver !== '' || (parent !== undefined && parent.kind !== 'namespace');
    const kind = isMember ? (MEMBER_KINDS.get(capturedKind) ?? capturedKind) : capturedKind;
    const parts = [...around.parts, ...span.children.filter(({ role }) => PARTS.has(role))];
    const modifiers = [...around.modifiers, ...this.wordsAround(span, span.children)];
    this.length += parts.reduce(
      (sum, { start, end }) => sum + end - start,
      owner.length + modifiers.join().length,
    );
    checkLimit('expandedLength', this.length);
    const marks = [...modifiers, ...this.textsOf(parts, 'modifier')];
    const isPublic =
      !(owner === '' && this.exportList.isComplete) &&
      (span.match?.setProperties?.public !== undefined ||
        this.syntax.isPublic({ name, modifiers: marks, within: parent?.kind }));
    // The name of a Go method's receiver is captured as a body too, since it does not count.
    const headStart = span.children.find(({ role }) => role === 'parameters')?.start ?? span.start;
    const body = span.children.find(({ role, start }) => role === 'body' && start >= headStart);
    const declaration: Declaration = {
      kind,
      name,
      owner,
      exported: (isPublic || (owner === '' && this.listedNames.has(name))) && (parent?.exported ?? true),
      isPublic,
      lineRange: this.code.lineRange(extent),
      indirect: this.code.isIndirect(span.start),
      ...(span.match?.setProperties?.field !== undefined && { isField: true }),
      ...(body && { bodyLine: this.code.lineAt(body.start) }),
      signature: this.signature([...parts, ...span.children.flatMap(partsAmongMembers)], modifiers),
      parameterNames: parts.flatMap(parametersIn).map((parameter) => this.code.slice(parameter)),
      typeText: this.typeText(parts, span),
      ...(isCallable({ kind }) && { size: this.code.size(span) }),
      digest: this.code.digest([...around.parts.filter(({ start }) => start < extent.start), extent]),
    };
    if (isPartOfOutline(declaration, parent)) {
      this.declarations.push(declaration);
      this.extents.push(extent);
      if (isPublic && isImportable(declaration))
        this.publicNames.push(marks.includes('default') ? 'default' : name);
    }
    const members = span.children.filter((child) => !PARTS.has(child.role));
    this.read(members, declaration);
  }

  /** The receiver and the name. A name such as `Pool<T>::acquire` holds both. */
  private nameOf({ match }: Span): [string, string] {
    const label = (role: string): string => {
      const node = match && captured(match, role);
      return node ? unquote(this.code.slice(rangeOf(node)).trim()) : (match?.setProperties?.[role] ?? '');
    };
    const text = label('name');
    if (/^[\w$]*$/.test(text)) return [label('owner'), text];
    const compact = squeeze(text).replace(/ (?=\W)|(?<=\W) |^:(?=\w)/g, '');
    const [, scope = '', name = compact] = /^((?:\w+(?:<.*?>)?::)+)(.+)$/.exec(compact) ?? [];
    return [label('owner') || scope.replace(/(<.*?>)?::/g, '.').slice(0, -1), name];
  }

  private signature(parts: readonly Span[], modifiers: readonly string[]): Signature {
    const tokens = (role: string): string[] =>
      this.textsOf(parts, role).map((text) => tokensOf(text).join(' '));
    const words = [...modifiers, ...tokens('modifier').sort()].filter(
      (word) => !this.syntax.filler?.includes(word),
    );
    return {
      parameters: withoutBrackets(tokens('parameters').join(' ')),
      type: tokens('datatype').join(' '),
      generics: tokens('generics').join(' '),
      bases: withoutBrackets(tokens('bases').sort().join(' ')),
      decorators: tokens('decorator').join(' '),
      modifiers: (words.every((word) => /^\w+$/.test(word)) ? words.sort() : words).join(' '),
    };
  }

  /** Leaves out a type between the name and the parameters, as in `const f: Handler = () => {}`. */
  private typeText(parts: readonly Span[], span: Span): string {
    const [name, parameters] = ['name', 'parameters'].map((role) =>
      span.children.find((child) => child.role === role),
    );
    const own = parts.filter(
      ({ start }) => !(name && parameters && name.start < start && start < parameters.start),
    );
    return squeeze(this.textsOf(own, 'datatype').join('')).replace(/^(:|->) ?/, '');
  }

  private textsOf(parts: readonly Span[], role: string): string[] {
    return parts.filter((part) => part.role === role).map((part) => this.code.slice(part));
  }

  private wordsAround(range: Range, holes: readonly Range[]): string[] {
    return tokensOf(this.code.sliceAround(range, holes)).filter((token) => !JOINERS.has(token));
  }
}

/** `x => x` is the same as `(x) => x`, and `class A:` as `class A():`. */
function withoutBrackets(tokens: string): string {
  return tokens.startsWith('(') && tokens.endsWith(')') ? tokens.slice(1, -1).trim() : tokens;
}

/** Embedded structs and mixins stand among the members, and still belong to the type's head. */
function partsAmongMembers(span: Span): Span[] {
  if (span.role !== 'members') return [];
  return span.children.filter(({ role, side }) => !side && (role === 'bases' || role === 'modifier'));
}

function parametersIn({ role, children }: Span): Span[] {
  const find = (span: Span): Span[] => {
    if (span.role === 'parameter') return [span];
    return PARTS.has(span.role) ? [] : span.children.flatMap(find);
  };
  return role === 'parameters' ? children.flatMap(find) : [];
}

/** Data counts where it is exported or belongs to a type. The rest is the file's own business. */
function isPartOfOutline(declaration: Declaration, parent: Declaration | undefined): boolean {
  if (!isData(declaration)) return true;
  if (!parent) return declaration.exported && (declaration.kind !== 'field' || declaration.owner !== '');
  return declaration.exported || parent.kind === 'member' || (parent.kind !== 'namespace' && !isData(parent));
}

function isImportable({ kind, name, owner }: Declaration): boolean {
  return owner === '' && kind !== 'implementation' && kind !== 'invocation' && !name.startsWith('(');
}
