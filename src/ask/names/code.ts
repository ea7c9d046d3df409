import { languageIdOf } from '../../area/file-kinds';
import { blank } from '../../facts/outline/code';

// Tells code from comments, strings and prose, with no parser. Where in doubt, text counts as code.

const FAMILIES = new Map(
  [
    'javascript typescript mts cts vue svelte astro mdx',
    'java kotlin scala groovy',
    'c cpp hh m mm',
    'csharp fs vb',
  ].flatMap((row) => row.split(' ').map((language, _, [first = '']) => [language, first] as const)),
);

const HASH_COMMENTS = ['python', 'ruby', 'shell', 'powershell', 'pl', 'r', 'jl', 'ex', 'exs'];
// Each pattern also takes what is never closed, which would otherwise be searched again from every opener in it.
const STRING = /"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|(?:(?<![\w&<])|(?<=\b[bfr]{1,2}))'(?:[^'\\\n]|\\.)*'?/;
const HASH_TEXT = new RegExp(`${/'''[^]*?(?:'''|$)|#.*/.source}|${STRING.source}`, 'g');
const SLASH_TEXT = new RegExp(
  `${/`(?:[^`\\]|\\[^])*`?|(?<![\\:])\/\/.*|(?<![\\[])\/\*[^]*?(?:\*\/|$)/.source}|${STRING.source}`,
  'g',
);
const BRACES = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/.source;
const INTERPOLATION = new RegExp(`${BRACES}|\\$\\w+|\\\\\\(.{0,200}\\)`, 'g');

/** Exporting a name is no use of it. */
const EXPORT_LIST =
  /\bexport\s*(?:type\s*)?\{[^{}]*\}(?!\s*from)|(?:\bexport default|\bmodule\.exports\s*=)\s*(?:\{[\w\s,]*\}|[\w$]+(?=;?$))/gm;

const NOT_RUN = /<!--[^]*?(?:-->|(?![^]))|<style\b[^]*?(?:<\/style|(?![^]))|^```[^]*?^```/gm;
const SCRIPT =
  /(?<=<script\b[^<>]{0,300}>)[^]*?(?=<\/script|(?![^]))|(?<![^])\s*---\n[^]*?\n---|^(?:import|export) .*/;
const DIRECTIVE = /(?<=\s(?:on|[@:#(*[]|[vx]-)[\w.:)\]-]{0,60}=)(?:"[^"]*"|'[^']*')/;
const CODE_IN_MARKUP = new RegExp(
  `${SCRIPT.source}|${DIRECTIVE.source}|${BRACES}|<[A-Z][\\w.]*|(?<![\\w$.])[\\w$.]+\\(`,
  'gm',
);

/** The languages whose files can name each other's declarations share one. A page's is '': it may name any. */
export function findFamily(path: string): string {
  const language = path.endsWith('.mdx') ? 'mdx' : languageIdOf(path);
  return language === 'html' ? '' : (FAMILIES.get(language) ?? language);
}

/** Whether a file holds code amid markup, where no parser of ours reads it. */
export function isMarkup(path: string): boolean {
  return /\.(html?|mdx|vue|svelte|astro)$/i.test(path);
}

/** A text with all but its code blanked out, so that offsets and lines stay. */
export function findCode(path: string, text: string): string {
  const blankText = (code: string): string =>
    code
      .replace(HASH_COMMENTS.includes(languageIdOf(path)) ? HASH_TEXT : SLASH_TEXT, blankIfClosed)
      .replace(EXPORT_LIST, blank);
  return isMarkup(path)
    ? keep(text.replace(NOT_RUN, blank), CODE_IN_MARKUP, (code) =>
        blankText(code.replace(/^(["'])([^]*)\1$/, ' $2 ')),
      )
    : blankText(text);
}

/** A comment or a string. What is not closed was misread, as a quote in a regular expression is. */
function blankIfClosed(found: string): string {
  if (found.startsWith('/*')) return found.endsWith('*/') ? blank(found) : found;
  if (/^[#/]/.test(found)) return blank(found);
  return found.endsWith(found.charAt(0)) ? keep(found, INTERPOLATION) : found;
}

function keep(text: string, pattern: RegExp, edit = (found: string): string => found): string {
  let kept = '';
  for (const { 0: found, index } of text.matchAll(pattern))
    kept += blank(text.slice(kept.length, index)) + edit(found);
  return kept + blank(text.slice(kept.length));
}
