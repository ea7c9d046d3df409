import path from 'node:path';
import type { DeclarationKind } from './outline';

/** Set by the build: a hash of this folder and of the parsers' versions. */
declare const EXTRACTOR_HASH: string | undefined;

/** Changes whenever an outline or a comparison might. */
export const EXTRACTOR_VERSION: string = typeof EXTRACTOR_HASH === 'string' ? EXTRACTOR_HASH : 'unbundled';

export const MAX_OUTLINE_BYTES = 2 * 1024 * 1024;

/** What decides whether a declaration is public. */
export interface Head {
  readonly name: string;
  readonly modifiers: readonly string[];
  /** The kind of the declaration around it. */
  readonly within: DeclarationKind | undefined;
}

/** How a programming language is read. */
export interface Syntax {
  /** Names `grammars/<grammar>.wasm` beside the bundle. */
  readonly grammar: string;
  /** Names `queries/<query>.scm`. */
  readonly query: string;
  readonly isPublic: (head: Head) => boolean;
  /** Words of a declaration's head that say nothing about it. */
  readonly filler?: readonly string[];
}

export type DocumentFormat = 'markdown' | 'json' | 'yaml' | 'toml';

export type Language = { readonly id: string; readonly extensions: readonly string[] } & (
  { readonly syntax: Syntax; readonly embedded?: true } | { readonly format: DocumentFormat }
);

const TYPESCRIPT: Syntax = {
  grammar: 'typescript',
  query: 'typescript',
  isPublic: ({ name, modifiers, within }) =>
    within === undefined || within === 'namespace'
      ? modifiers.includes('export')
      : !modifiers.includes('private') && !name.startsWith('#'),
  filler: ['function', 'const', 'let', 'var', 'export', 'default'],
};

/** This grammar reads JavaScript too, with JSX and with most of Flow. */
export const TSX: Syntax = { ...TYPESCRIPT, grammar: 'tsx' };

const LANGUAGES: readonly Language[] = [
  { id: 'typescript', extensions: ['.ts', '.mts', '.cts'], syntax: TYPESCRIPT },
  { id: 'tsx', extensions: ['.tsx'], syntax: TSX },
  { id: 'javascript', extensions: ['.js', '.jsx', '.mjs', '.cjs'], syntax: TSX },
  { id: 'astro', extensions: ['.astro'], syntax: TYPESCRIPT, embedded: true },
  { id: 'vue', extensions: ['.vue'], syntax: TYPESCRIPT, embedded: true },
  { id: 'svelte', extensions: ['.svelte'], syntax: TYPESCRIPT, embedded: true },
  { id: 'markdown', extensions: ['.md', '.markdown'], format: 'markdown' },
  { id: 'json', extensions: ['.json', '.jsonc'], format: 'json' },
  { id: 'yaml', extensions: ['.yaml', '.yml'], format: 'yaml' },
  { id: 'toml', extensions: ['.toml'], format: 'toml' },
];

const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.extensions.map((extension) => [extension, language])),
);

export function findLanguage(file: string): Language | undefined {
  return BY_EXTENSION.get(path.extname(file).toLowerCase());
}

/** The id of the language that a file is outlined as, if any. */
export function languageOf(file: string): string | undefined {
  return findLanguage(file)?.id;
}

/** Why a file of no known language has no outline. */
export function noOutlineReason(file: string): string {
  return `no outline for ${path.extname(file).toLowerCase() || path.basename(file)} files`;
}
