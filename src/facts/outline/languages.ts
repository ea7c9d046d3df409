import path from 'node:path';
import type { ReaderName } from '../formats/reader';
import type { TreeFormat } from '../formats/trees';
import type { DeclarationKind } from './outline';

export const MAX_OUTLINE_BYTES = 2 * 1024 * 1024;

/** What decides whether a declaration is public. */
interface Head {
  readonly name: string;
  readonly modifiers: readonly string[];
  /** The kind of the declaration around it. */
  readonly within: DeclarationKind | undefined;
}

/** How a programming language is read. */
export interface Syntax {
  /** Names `grammars/<grammar>.wasm` beside the bundle. */
  readonly grammar: string;
  /** Each names a file `queries/<name>.scm`. */
  readonly queries: readonly string[];
  readonly isPublic: (head: Head) => boolean;
  /** Words of a declaration's head that say nothing about it. */
  readonly filler?: readonly string[];
}

export type Language = {
  readonly id: string;
  readonly extensions: readonly string[];
  /** The paths that are in this language although their extension does not say so. */
  readonly paths?: RegExp;
} & (
  | { readonly syntax: Syntax; readonly embedded?: true }
  | { readonly syntax: Syntax; readonly tree: TreeFormat }
  | { readonly reader: ReaderName }
);

const TYPESCRIPT: Syntax = {
  grammar: 'typescript',
  queries: ['typescript', 'typescript-routes'],
  isPublic: ({ name, modifiers, within }) =>
    within === undefined || within === 'namespace'
      ? modifiers.includes('export')
      : !modifiers.includes('private') && !name.startsWith('#'),
  filler: ['function', 'const', 'let', 'var', 'export', 'default', 'module', 'exports', '.'],
};

/** This grammar reads JavaScript too, with JSX and with most of Flow. */
const TSX: Syntax = { ...TYPESCRIPT, grammar: 'tsx' };

const COMPONENT: Syntax = { ...TYPESCRIPT, queries: ['typescript', 'components'] };

export const COMPONENT_WITH_JSX: Syntax = { ...COMPONENT, grammar: 'tsx' };

type Rule = Syntax['isPublic'];

const capitalised: Rule = ({ name }) => /^\p{Lu}/u.test(name);
const noUnderscore: Rule = ({ name }) => !name.startsWith('_') || /^__\w+__$/.test(name);

function unless(...words: string[]): Rule {
  return ({ modifiers }) => !words.some((word) => modifiers.includes(word));
}

/** The members of these are as public as their owner. */
const OPEN_KINDS: readonly (DeclarationKind | undefined)[] = ['interface', 'trait', 'member'];

function marked(word: string): Rule {
  return ({ modifiers, within }) => modifiers.includes(word) || OPEN_KINDS.includes(within);
}

/** In `private set` only the setter is private. */
function readableUnless(...words: string[]): Rule {
  return (head) => head.modifiers.includes('set') || unless(...words)(head);
}

const linkable: Rule = ({ modifiers, within = 'namespace' }) => {
  if (within === 'class') return modifiers.includes('public');
  return !modifiers.includes(within === 'namespace' ? 'static' : 'private');
};

/** A language whose grammar and query file are named after it. */
function code(id: string, extensions: string[], isPublic: Rule, rest?: Partial<Syntax>): Language {
  return { id, extensions, syntax: { grammar: id, queries: [id], isPublic, ...rest } };
}

/** A format that tree-sitter parses, though it holds no declarations. */
function tree(format: TreeFormat): { tree: TreeFormat; syntax: Syntax } {
  return { tree: format, syntax: { grammar: format, queries: [format], isPublic: () => true } };
}

const LANGUAGES: readonly Language[] = [
  { id: 'typescript', extensions: ['.ts', '.mts', '.cts'], syntax: TYPESCRIPT },
  { id: 'tsx', extensions: ['.tsx'], syntax: TSX },
  { id: 'javascript', extensions: ['.js', '.jsx', '.mjs', '.cjs'], syntax: TSX },
  { id: 'astro', extensions: ['.astro'], syntax: COMPONENT, embedded: true },
  { id: 'vue', extensions: ['.vue'], syntax: COMPONENT, embedded: true },
  { id: 'svelte', extensions: ['.svelte'], syntax: COMPONENT, embedded: true },
  code('go', ['.go'], capitalised, { queries: ['go', 'go-routes'] }),
  code('dart', ['.dart'], noUnderscore),
  code('python', ['.py', '.pyi'], noUnderscore, { queries: ['python', 'python-routes'] }),
  code('rust', ['.rs'], marked('pub')),
  code('java', ['.java'], marked('public'), { queries: ['java', 'java-routes'] }),
  code('kotlin', ['.kt', '.kts'], readableUnless('private')),
  code('swift', ['.swift'], readableUnless('private', 'fileprivate')),
  code('c', ['.c'], linkable),
  // A .h file may hold either language, and this grammar reads both.
  code('cpp', ['.cpp', '.cc', '.cxx', '.h', '.hpp', '.hh', '.hxx'], linkable, { queries: ['c', 'cpp'] }),
  code('csharp', ['.cs'], marked('public'), { grammar: 'c-sharp', filler: ['get'] }),
  code('ruby', ['.rb', '.rake'], unless('private'), { filler: ['end'] }),
  code('php', ['.php'], unless('private')),
  code('scala', ['.scala', '.sc'], unless('private')),
  code('shell', ['.sh', '.bash'], noUnderscore, {
    grammar: 'bash',
    queries: ['bash'],
    filler: ['function', '(', ')'],
  }),
  { id: 'markdown', extensions: ['.md', '.markdown'], reader: 'markdown' },
  { id: 'json', extensions: ['.json', '.jsonc'], reader: 'data' },
  { id: 'yaml', extensions: ['.yaml', '.yml'], reader: 'data' },
  { id: 'toml', extensions: ['.toml'], reader: 'data' },
  {
    id: 'gitlab-ci',
    extensions: [],
    paths: /\.gitlab-ci\.ya?ml$|(^|\/)\.gitlab\/ci\/.*\.ya?ml$/,
    reader: 'data',
  },
  { id: 'sql', extensions: ['.sql'], reader: 'sql' },
  { id: 'protobuf', extensions: ['.proto'], reader: 'protobuf' },
  { id: 'graphql', extensions: ['.graphql', '.graphqls', '.gql'], reader: 'graphql' },
  {
    id: 'dockerfile',
    extensions: ['.dockerfile'],
    paths: /(^|\/)(Docker|Container)file([.-][^/]*)?$(?<!\.(dockerignore|md|txt|sh|json|ya?ml|py|go|[jt]s))/,
    reader: 'dockerfile',
  },
  { id: 'terraform', extensions: ['.tf', '.tofu'], ...tree('hcl') },
  { id: 'make', extensions: ['.mk'], paths: /(^|\/)(GNUm|[Mm])akefile$/, ...tree('make') },
];

/** The build compiles the queries of each. */
export const SYNTAXES: ReadonlySet<Syntax> = new Set([
  ...LANGUAGES.flatMap((language) => ('syntax' in language ? language.syntax : [])),
  COMPONENT_WITH_JSX,
]);

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

const BY_PATH = LANGUAGES.filter(({ paths }) => paths);

export function findLanguage(file: string): Language | undefined {
  return BY_PATH.find(({ paths }) => paths?.test(file)) ?? BY_EXTENSION.get(path.extname(file).toLowerCase());
}

/** The id of the language that a file is outlined as, if any. */
export function languageOf(file: string): string | undefined {
  return findLanguage(file)?.id;
}

/** Why a file of no known language has no outline. */
export function noOutlineReason(file: string): string {
  return `no outline for ${path.extname(file).toLowerCase() || path.basename(file)} files`;
}
