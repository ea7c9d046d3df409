/** What a file declares, imports and exports, without its bodies, comments or formatting. Plain data. */
export interface Outline {
  /** An id from the table in languages.ts. */
  readonly language: string;
  /** The declared package or namespace (Go, Java, Kotlin, Scala, C#, PHP); '' if there is none. */
  readonly packageName: string;
  /** In source order, each owner before its members. */
  readonly declarations: readonly Declaration[];
  readonly imports: readonly Import[];
  /** The names that other files can import; a default export is `default`. */
  readonly exports: readonly string[];
  /** Those of the exports that are made by running code, as in CommonJS. */
  readonly indirectExports: readonly string[];
  /** What a file that is not code holds besides definitions: headings, keys or statements. */
  readonly entries: readonly Entry[];
  /** In source order. */
  readonly definitions: readonly Definition[];
  readonly unparsed: readonly Unparsed[];
  /** What its code names and calls, packed for src/facts/links; '' if that was not read. */
  readonly references: string;
  /** Of all of its code, without comments and spacing; '' if its references were not read. */
  readonly digest: string;
}

/** A transient failure says nothing about the text, so it must not be remembered. */
export type OutlineResult =
  { readonly outline: Outline } | { readonly reason: string; readonly transient?: true };

export type DeclarationKind =
  | 'function'
  | 'method'
  | 'constructor'
  | 'macro'
  | 'class'
  | 'interface'
  | 'trait'
  | 'struct'
  | 'enum'
  | 'type'
  | 'object'
  | 'module'
  | 'extension'
  | 'implementation'
  | 'namespace'
  | 'invocation'
  | 'field'
  | 'member'
  | 'constant'
  | 'variable';

export interface Declaration {
  readonly kind: DeclarationKind;
  readonly name: string;
  /** The enclosing declarations or the receiver, dotted; '' at the top level. */
  readonly owner: string;
  /** Whether other files can reach it. The members of a private type cannot be reached. */
  readonly exported: boolean;
  /** Whether its own head makes it public, whatever its owner is. */
  readonly isPublic: boolean;
  /** The first and the last line, from 1, in the whole file. */
  readonly lineRange: readonly [number, number];
  /** Whether it stands in a branch, a template or a call, or is made by an assignment. */
  readonly indirect: boolean;
  /** Set for a method that is written as a field which holds a function. */
  readonly isField?: true;
  /** The line on which its body or value starts, if it has one. */
  readonly bodyLine?: number;
  readonly signature: Signature;
  /** For fingerprints, which leave out some kinds, such as Go's variadic parameter. */
  readonly parameterNames: readonly string[];
  /** The type or the return type as written; '' if there is none. */
  readonly typeText: string;
  /** Only for a function, a method or the like. */
  readonly size?: Size;
  /** A digest of all of its code, decorators and members included, without comments and spacing. */
  readonly digest: string;
}

/** Each part is a row of tokens, the same however the source is formatted. */
export interface Signature {
  readonly parameters: string;
  readonly type: string;
  readonly generics: string;
  readonly bases: string;
  readonly decorators: string;
  /** Whatever else stands in the declaration's head. */
  readonly modifiers: string;
}

export interface Size {
  /** Without blank lines and comments. */
  readonly lines: number;
  /** A checksum of the code's words, which formatting does not change. */
  readonly checksum: number;
}

/**
 * - `import`: a static import, `use`, `using` or `require`
 * - `dynamic`: `import('x')`
 * - `reexport`: `export … from`, Dart's `export`, Rust's `pub use`
 * - `include`: a path from the importing file: `#include "x"`, `require_relative`, PHP's `require`
 * - `system`: `#include <x>`
 * - `module`: Rust's `mod x;`
 * - `part` and `library`: Dart's `part` and `part of`
 */
export type ImportKind =
  'import' | 'dynamic' | 'reexport' | 'include' | 'system' | 'module' | 'part' | 'library';

export interface Import {
  readonly kind: ImportKind;
  /** As written, without quotes. A grouped path such as `a::{b, c}` gives one import for each leaf. */
  readonly source: string;
  /** The names taken, as the source calls them: `default` for its default export, `*` for all of it. */
  readonly specifiers: readonly string[];
  /** What this file calls each of the specifiers, in the same order. */
  readonly localNames: readonly string[];
  readonly line: number;
  /** Whether it stands in a branch, or is a call such as JavaScript's `require`. */
  readonly indirect: boolean;
}

export interface Entry {
  readonly kind: 'heading' | 'key' | 'statement';
  /** A heading's text, a key's dotted path, or the start of a statement, such as `ALTER TABLE users`. */
  readonly name: string;
  /** A heading's level, a key's string value or a statement's digest; '' for a value that does not count. */
  readonly value: string;
  /** The name of the definition that it belongs to. */
  readonly owner?: string;
}

/** A thing with a life outside its file: a route, a table, a service, a job. Each gets a node. */
export interface Definition {
  /** The node's type. */
  readonly type: 'endpoint' | 'table' | 'schema' | 'service' | 'pipeline' | 'resource';
  /** What it is, in a word or two: `route`, `view`, `message`, `stage`. */
  readonly kind: string;
  /** Unique in its file among those of its type: `GET /orders`, `users`. */
  readonly name: string;
  readonly lineRange: readonly [number, number];
  /** The parts in which a change is structural, such as a table's columns. */
  readonly parts: readonly string[];
  /** A digest of all of its code, without comments and spacing. */
  readonly digest: string;
  /** Only for a route in code. */
  readonly handler?: Handler;
}

/** What answers a route. */
export interface Handler {
  /** Such as `users.list`; '' for a function that is written in place. */
  readonly name: string;
  /** The line on which that name stands. */
  readonly line: number;
  /** The offsets of its code if the file holds it, and else of what names it. */
  readonly start: number;
  readonly end: number;
}

/** Code that the grammar could not read. */
export interface Unparsed {
  readonly line: number;
  readonly code: string;
}
