import { type Code, type Range, squeeze, tokensOf, unquote } from './code';
import { isCallable, isData, isDeclarationKind, qualifiedName } from './kinds';
import type { Syntax } from './languages';
import type { Declaration, DeclarationKind, Signature } from './outline';
import { captured, PARTS, rangeOf, type Span } from './spans';

/** What a declaration takes from the code around it. */
interface Surroundings {
  readonly parent?: Declaration;
  /** Decorators and types that stand outside it. */
  readonly parts: readonly Span[];
  readonly modifiers: readonly string[];
  /** Where it starts and ends, if a wrapper holds it alone. */
  readonly extent?: Range;
}

/** Punctuation that only joins the parts of a head. */
const JOINERS = new Set(['=', ':', '=>', '->', '{', '}', '(', ')']);

/** Turns nested spans into a flat list of declarations. */
export class DeclarationReader {
  private readonly found: Declaration[] = [];

  constructor(
    private readonly code: Code,
    private readonly syntax: Syntax,
    /** Top-level names that an export statement elsewhere in the file makes public. */
    private readonly exportedNames: ReadonlySet<string>,
  ) {}

  read(spans: readonly Span[]): Declaration[] {
    this.readList(spans, { parts: [], modifiers: [] });
    return this.found;
  }

  private readList(spans: readonly Span[], around: Surroundings): void {
    let section: readonly string[] = [];
    let decorators: Span[] = [];
    for (const span of spans) {
      if (span.role === 'section') section = this.wordsAround(span, []);
      else if (span.role === 'decorator') decorators.push(span);
      else if (span.role === 'members') this.readList(span.children, around);
      else if (span.role === 'wrapper' || span.match) {
        const parts = [...around.parts, ...decorators];
        const inner = { ...around, parts, modifiers: [...section, ...around.modifiers] };
        if (isDeclarationKind(span.role)) this.readDeclaration(span, span.role, inner);
        else this.readWrapper(span, inner);
        decorators = [];
      }
    }
  }

  private readWrapper(wrapper: Span, around: Surroundings): void {
    const wrapped = wrapper.children.filter((child) => child.role === 'wrapper' || child.match);
    if (wrapped.length === 0) return;
    const { extent = wrapper, ...rest } = around;
    this.readList(wrapped, {
      ...rest,
      ...(wrapped.length === 1 && { extent }),
      parts: [...around.parts, ...wrapper.children.filter((child) => PARTS.has(child.role))],
      modifiers: [...around.modifiers, ...this.wordsAround(wrapper, wrapper.children)],
    });
  }

  private readDeclaration(span: Span, capturedKind: DeclarationKind, around: Surroundings): void {
    const { parent } = around;
    const name = this.label(span, 'name');
    const receiver = this.label(span, 'owner');
    const owner = [parent && qualifiedName(parent), receiver].filter(Boolean).join('.');
    const isMember = receiver !== '' || (parent !== undefined && parent.kind !== 'namespace');
    const kind = isMember ? (MEMBER_KINDS.get(capturedKind) ?? capturedKind) : capturedKind;
    const modifiers = [...around.modifiers, ...this.wordsAround(span, span.children)];
    const isPublic =
      span.match?.setProperties?.public !== undefined ||
      (owner === '' && this.exportedNames.has(name)) ||
      this.syntax.isPublic({ name, modifiers, within: parent?.kind });
    const parts = [...around.parts, ...span.children];
    const hasCode = isCallable({ kind }) && span.children.some((child) => child.role === 'body');
    const declaration: Declaration = {
      kind,
      name,
      owner,
      exported: isPublic && (parent?.exported ?? true),
      lineRange: this.code.lineRange(around.extent ?? span),
      signature: this.signature(parts, modifiers),
      parameterNames: this.parameterNames(parts),
      typeText: squeeze(this.textOf(parts, 'type.of')).replace(/^(:|->) ?/, ''),
      ...(hasCode && { size: this.code.size(span) }),
    };
    if (isPartOfOutline(declaration, parent)) this.found.push(declaration);
    const members = span.children.filter((child) => child.role !== 'decorator');
    this.readList(members, { parent: declaration, parts: [], modifiers: [] });
  }

  private label({ match }: Span, role: 'name' | 'owner'): string {
    const node = match && captured(match, role);
    if (!node) return match?.setProperties?.[role] ?? '';
    const text = unquote(this.code.slice(rangeOf(node)).trim());
    return /^[\w$]*$/.test(text) ? text : squeeze(text).replace(/ (?=\W)|(?<=\W) /g, '');
  }

  private signature(parts: readonly Span[], modifiers: readonly string[]): Signature {
    const tokens = (role: string): string => {
      const text = this.textOf(parts, role);
      return text && tokensOf(text).join(' ');
    };
    const words = modifiers.filter((word) => !this.syntax.filler?.includes(word));
    return {
      // `x => x` and `(x) => x` are one signature.
      parameters: tokens('parameters').replace(/^\( ?(.*?) ?\)$/, '$1'),
      type: tokens('type.of'),
      generics: tokens('generics'),
      bases: tokens('bases'),
      decorators: tokens('decorator'),
      modifiers: (words.every((word) => /^\w+$/.test(word)) ? words.sort() : words).join(' '),
    };
  }

  private parameterNames(parts: readonly Span[]): string[] {
    return parts
      .flatMap((part) => (part.role === 'parameters' ? part.children : []))
      .filter((child) => child.role === 'parameter')
      .map((parameter) => this.code.slice(parameter));
  }

  private textOf(parts: readonly Span[], role: string): string {
    let text = '';
    for (const part of parts) if (part.role === role) text += `${this.code.slice(part)} `;
    return text;
  }

  private wordsAround(range: Range, holes: readonly Range[]): string[] {
    return tokensOf(this.code.sliceAround(range, holes)).filter((token) => !JOINERS.has(token));
  }
}

const MEMBER_KINDS = new Map<DeclarationKind, DeclarationKind>([
  ['function', 'method'],
  ['variable', 'field'],
]);

/** Data counts where it is exported or belongs to a type. The rest is the file's own business. */
function isPartOfOutline(declaration: Declaration, parent: Declaration | undefined): boolean {
  if (!isData(declaration)) return true;
  if (declaration.kind === 'field' && declaration.owner === '') return false;
  return declaration.exported || (parent !== undefined && parent.kind !== 'namespace' && !isData(parent));
}
