import { blank } from '../code';

/** A pattern, and the text of the same length that a grammar can read in its place. */
type Workaround = readonly [RegExp, (found: string) => string];

const DIRECTIVES: Workaround = [/^[ \t]*#[ \t]*(?:if|elif|elseif|else|endif|pragma|nullable)\b.*/gm, blank];
const EXPORT_TYPE_STAR: Workaround = [/(?<=\bexport )type(?= \*)/g, blank];
const EXTERN_C: Workaround = [
  /^#\s*if.{0,200}__cplusplus.{0,200}\n\s*(?:extern "C" \{|\}).*\n#\s*endif/gm,
  blank,
];

/** Valid and common code that the grammars reject, by grammar. The counts keep a hostile file's cost linear. */
const WORKAROUNDS: Readonly<Record<string, readonly Workaround[]>> = {
  typescript: [
    EXPORT_TYPE_STAR,
    // A generic call signature after a member that ends without a semicolon.
    [/[ \t](?=<[\w\n])(?<=\n[ \t]+)(?<!(?:[=(,:;{|&?]|=>)\s+)/g, () => ';'],
  ],
  tsx: [EXPORT_TYPE_STAR],
  dart: [[/^library;/gm, blank]],
  kotlin: [
    // A primary constructor on a line of its own.
    [/\n(?=(?: *@.*\n){0,9} *(?:\w+ )?constructor\()(?<=\bclass .*[\w>]\n(?: *@.*\n){0,9})/g, () => ' '],
    // An annotation's arguments, which may be taken for an expression that the annotation stands before.
    [/\((?<=^@.{0,500}\w\()(?<=@[\w.:]+\()(?:[^()]|\([^()]*\))*\)/gm, (found) => '_'.repeat(found.length)],
  ],
  // The empty tuple as an argument.
  swift: [DIRECTIVES, [/(?<=\(|: )\(\)(?=[,)])/g, () => '0 ']],
  // The empty collection.
  'c-sharp': [DIRECTIVES, [/(?=\[\])(?<=[=(,]|[=>,?:] |return |\n[ \t]+)../g, () => '0 ']],
  c: [EXTERN_C],
  cpp: [EXTERN_C],
};

/** The text with such code replaced. Offsets stay the same, so the outline is still read from the real text. */
export function withWorkarounds(text: string, grammar: string): string {
  return (WORKAROUNDS[grammar] ?? []).reduce(
    (code, [pattern, replace]) => code.replace(pattern, replace),
    text,
  );
}
