import { groupDigits } from '../../system/text';

/** What a file may hold and still be outlined. docs/limits.md gives the reasons. */
export const LIMITS = {
  /** Levels of lists and mappings, or of brackets. */
  depth: 100,
  /** The values of a JSON, YAML or TOML file, with each alias spelled out. */
  values: 200_000,
  /** The characters of all its key paths and strings together. */
  expandedLength: 16_000_000,
  /** The characters of one key's dotted path. */
  pathLength: 4_000,
  /** Brackets, operators and the like, of which a parser's work is a multiple. */
  marks: 250_000,
  marksInLine: 20_000,
  markdownLines: 100_000,
  dockerfileLength: 100_000,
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

const UNITS: Readonly<Record<keyof typeof LIMITS, string>> = {
  depth: 'levels deep',
  values: 'values',
  expandedLength: 'characters of keys and values',
  pathLength: "characters in a key's path",
  marks: 'punctuation marks',
  marksInLine: 'punctuation marks in one line, as in minified code',
  markdownLines: 'lines',
  dockerfileLength: 'characters',
};

export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit]) throw new Refusal(`over ${groupDigits(LIMITS[limit])} ${UNITS[limit]}`);
}

const IS_MARK = Array.from({ length: 128 }, (_, char) => /[^\w\s]/.test(String.fromCharCode(char)));

/** Refuses code that is too dense to parse in good time. */
export function checkDensity(text: string): void {
  let inFile = 0;
  let lineStart = 0;
  let inLine = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === 10) lineStart = inFile;
    if (IS_MARK[char]) inLine = Math.max(inLine, ++inFile - lineStart);
  }
  checkLimit('marksInLine', inLine);
  checkLimit('marks', inFile);
}

/** Refuses brackets that nest deeper than a recursive parser can follow. */
export function checkNesting(text: string): void {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[()[\]{}]/g)) {
    depth = '([{'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    checkLimit('depth', depth);
  }
}
