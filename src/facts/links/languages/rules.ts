import { languageOf } from '../../outline/languages';
import type { Search } from '../resolve/search';
import type { Entity, Unit } from '../resolve/unit';
import type { Value, Want } from '../resolve/values';
import { DART } from './dart';
import { GO } from './go';
import { JAVASCRIPT } from './javascript';
import { PYTHON } from './python';
import { C, RUBY, SHELL, SWIFT } from './global';
import { CSHARP, JAVA, KOTLIN, PHP, SCALA } from './qualified';
import { RUST } from './rust';

/** A language's rules of scope. All else that is particular to it stands in its query file. */
export interface Rules {
  /** The words for the receiver, for its type, and for its base. */
  readonly keywords: ReadonlyMap<string, 'this' | 'class' | 'super'>;
  /** What making an instance calls: the constructor that fits, the class as a whole, or nothing. */
  readonly constructs: 'constructor' | 'class' | 'nothing';
  /** A method sees the members of its type without `this`. */
  readonly hasImplicitThis?: true;
  /** Functions of one name differ by the types of their parameters. */
  readonly hasOverloads?: true;
  /** A variable is never called, and a method is never a value. */
  readonly hasMethodsApart?: true;
  /** A variable may hold a type, and its name is taken in all of its scope. */
  readonly isDynamic?: true;
  /** Calling a field or a constant is calling that declaration. */
  readonly callsData?: true;
  /** Of the members of embedded types the shallowest wins. Elsewhere the first base does. */
  readonly prefersShallow?: true;
  /** What a name means that the file does not declare. */
  readonly findOutside: (search: Search, unit: Unit, name: string, want: Want) => Value;
  /** The module that an expression such as `require('a')` stands for. */
  readonly openModule?: (search: Search, unit: Unit, source: string) => Value;
  /** What may add members to the types of a name, as a file sees it. Without this rule, the file's own extensions. */
  readonly findExtensions?: (search: Search, unit: Unit, name: string) => readonly Entity[];
  /** The other declarations of a type that is declared in several parts. */
  readonly findOtherParts?: (search: Search, type: Entity) => readonly Entity[];
  /** The interfaces that a type implements without saying so. */
  readonly findSatisfied?: (search: Search, type: Entity) => readonly Entity[];
}

const RULES = new Map<string | undefined, Rules>([
  ...['typescript', 'tsx', 'javascript', 'astro', 'vue', 'svelte'].map((id) => [id, JAVASCRIPT] as const),
  ['go', GO],
  ['dart', DART],
  ['python', PYTHON],
  ['java', JAVA],
  ['kotlin', KOTLIN],
  ['scala', SCALA],
  ['csharp', CSHARP],
  ['php', PHP],
  ['rust', RUST],
  ['swift', SWIFT],
  ['ruby', RUBY],
  ['c', C],
  ['cpp', C],
  ['shell', SHELL],
]);

export function findRules(path: string): Rules | undefined {
  return RULES.get(languageOf(path));
}
