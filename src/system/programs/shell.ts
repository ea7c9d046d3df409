import { usesPowerShell } from '../platform';
import { printable } from '../text';

type Variables = Readonly<Record<string, string>>;

/** A program and its arguments as a line to paste into the user's shell, with variables for this run alone. */
export function shellLine(words: readonly string[], variables: Variables = {}): string {
  if (usesPowerShell()) return powerShellLine(words, variables);
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${shellWord(value)}`);
  return [...settings, ...words.map(shellWord)].join(' ');
}

function powerShellLine(words: readonly string[], variables: Variables): string {
  // Windows PowerShell drops empty words and double quotes, and later ones do so for some programs only.
  // The variable makes all of them behave alike.
  const isFragile = words.some((word) => word === '' || word.includes('"'));
  const line = (isFragile ? words.map(escapeQuotes) : words).map(powerShellWord).join(' ');
  const call = line.startsWith("'") ? `& ${line}` : line;
  const passed = isFragile ? `& { $PSNativeCommandArgumentPassing = 'Legacy'; ${call} }` : call;

  const entries = Object.entries(variables);
  if (entries.length === 0) return passed;
  const set = entries.map(([name, value]) => `$env:${name} = ${quoted(value)}`).join('; ');
  const unset = entries.map(([name]) => `$env:${name} = $null`).join('; ');
  // Without a pipe, PowerShell neither waits for a windowed program such as Code.exe, nor shows its output.
  return `try { ${set}; ${passed} | Write-Output } finally { ${unset} }`;
}

function escapeQuotes(word: string): string {
  return word === '' ? '""' : word.replace(/(\\*)"/g, '$1$1\\"');
}

/** PowerShell splits a bare `-a.b` in two, and takes `@a` for a variable and `a,b` for a list. */
function powerShellWord(word: string): string {
  return /^(--?[a-z][a-z-]*|[\p{L}\p{N}_./][\p{L}\p{N}_+=:./-]*)$/u.test(word) ? word : quoted(word);
}

/** Typographic quotes end a string too. */
function quoted(word: string): string {
  return `'${printable(word).replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}

/** One word of a printed command, safe to paste into a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${printable(word).replaceAll("'", `'\\''`)}'`;
}
