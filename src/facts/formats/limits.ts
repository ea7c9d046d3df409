import { groupDigits } from '../../system/text';

/** What a file may hold and still be outlined: the most of each thing, and its name. docs/limits.md lists them. */
export const LIMITS = {
  depth: [100, 'levels deep'],
  /** An alias counts as all that it stands for, here and in `expandedLength`. */
  values: [200_000, 'values'],
  expandedLength: [16_000_000, 'characters of names and values, with repeats spelled out'],
  pathLength: [4_000, 'characters in a dotted name'],
  /** A parser's work is a multiple of these two. */
  marks: [250_000, 'punctuation marks'],
  words: [400_000, 'words'],
  marksInLine: [20_000, 'punctuation marks in one line, as in minified code'],
  openBrackets: [1_000, 'open brackets'],
  /** A query's work grows with the square of this, as in a chain of calls or of `+`. */
  treeDepth: [1_000, 'levels of nested or chained code'],
  nestedDeclarations: [30, 'levels of declarations'],
  markdownLines: [100_000, 'lines'],
  markdownElements: [300_000, 'Markdown elements'],
  markdownSteps: [2_000_000, 'steps of the Markdown parser'],
  /** Protobuf's parser checks each field against those before it in its message. */
  fieldPairs: [4_000_000, 'pairs of fields in messages'],
  dockerfileLength: [100_000, 'characters'],
} as const;

const REFUSAL = 'Refusal';

/** The text is invalid or past a limit, and so has no outline. The message is the reason. */
export class Refusal extends Error {
  override readonly name = REFUSAL;
}

/** Goes by the name, since each reader's bundle has its own copy of the class. */
export function isRefusal(error: unknown): error is Refusal {
  return error instanceof Error && error.name === REFUSAL;
}

export function parseError(line: number | undefined): Refusal {
  return new Refusal(line === undefined ? 'parse error' : `parse error at line ${line}`);
}

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  const [most, unit] = LIMITS[limit];
  if (amount > most) throw new Refusal(`over ${groupDigits(most)} ${unit}`);
}

const [SPACE, LETTER, MARK, OPENER, CLOSER] = [0, 1, 2, 3, 4];
const CLASSES = Uint8Array.from({ length: 128 }, (_, char) =>
  [/\s/, /\w/, /[^()[\]{}]/, /[([{]/, /./].findIndex((pattern) => pattern.test(String.fromCharCode(char))),
);

/** Refuses code that is too dense or too deep to parse in good time. Comments and strings count too. */
export function checkDensity(text: string): void {
  let [words, marks, marksBeforeLine, longestLine, open, deepest] = [0, 0, 0, 0, 0, 0];
  for (let at = 0, previous = SPACE; at < text.length; at++) {
    const char = text.charCodeAt(at);
    const kind = CLASSES[char] ?? LETTER;
    if (char === 10) marksBeforeLine = marks;
    if (kind === LETTER && previous !== LETTER) words++;
    if (kind >= MARK) longestLine = Math.max(longestLine, ++marks - marksBeforeLine);
    if (kind === OPENER) deepest = Math.max(deepest, ++open);
    if (kind === CLOSER && open > 0) open--;
    previous = kind;
  }
  checkLimit('marksInLine', longestLine);
  checkLimit('marks', marks);
  checkLimit('words', words);
  checkLimit('openBrackets', deepest);
}
