import { messageOf } from '../../system/errors';
import { isRefusal } from '../formats/limits';
import { loadReader } from '../formats/reader';
import { readTree } from '../formats/trees';
import { isTestFile } from '../roles';
import { type CodeOutline, extract } from './extractor';
import {
  COMPONENT_WITH_JSX,
  findLanguage,
  type Language,
  MAX_OUTLINE_BYTES,
  noOutlineReason,
  type Syntax,
} from './languages';
import type { Outline, OutlineResult } from './outline';
import { type ParseOptions, TimeLimitError, withParsed } from './tree-sitter/parser';
import { scriptsOf } from './scripts';
import { withWorkarounds } from './tree-sitter/workarounds';

interface Options extends ParseOptions {
  readonly withRoutes: boolean;
}

const EMPTY = {
  packageName: '',
  declarations: [],
  imports: [],
  exports: [],
  indirectExports: [],
  entries: [],
  definitions: [],
  unparsed: [],
  references: '',
  digest: '',
};

/** A file's outline, or the reason why it has none. Never throws. */
export async function outlineFile(
  path: string,
  text: string,
  options: ParseOptions = {},
): Promise<OutlineResult> {
  const language = findLanguage(path);
  if (!language) return { reason: noOutlineReason(path) };
  if (Buffer.byteLength(text) > MAX_OUTLINE_BYTES) return { reason: 'over 2 MB' };
  try {
    // The routes that a test sets up are served to nobody.
    const reading = { ...options, withRoutes: !isTestFile(path) };
    const found = await read(language, text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'), reading);
    return { outline: { language: language.id, ...EMPTY, ...found } };
  } catch (error) {
    if (isRefusal(error)) return { reason: error.message };
    if (error instanceof TimeLimitError) return { reason: 'parsing took too long', transient: true };
    const [cause = ''] = messageOf(error).split('\n');
    return { reason: `the ${language.id} parser failed: ${cause}`, transient: true };
  }
}

async function read(language: Language, text: string, options: Options): Promise<Partial<Outline>> {
  if ('reader' in language) return loadReader(language.reader).read(text, language.id);
  if ('tree' in language) return readTree(language, text, options);
  if (!language.embedded) return readCode(language.syntax, text, options);
  const scripts = scriptsOf(text, language.id);
  const found = await readCode(scripts.hasJsx ? COMPONENT_WITH_JSX : language.syntax, scripts.text, options);
  return { ...found, imports: [...found.imports, ...scripts.imports] };
}

/** A text with parse errors gets a second try with the grammar's workarounds, and the better reading wins. */
async function readCode(syntax: Syntax, text: string, options: Options): Promise<CodeOutline> {
  const readAs = (input: string): Promise<CodeOutline> =>
    withParsed(syntax, input, options, (parsed) => extract(parsed, text, syntax, options));
  const first = await readAs(text);
  const adapted = first.unparsed.length > 0 ? withWorkarounds(text, syntax.grammar) : text;
  if (adapted === text) return first;
  const second = await readAs(adapted);
  return unparsedLength(second) < unparsedLength(first) ? second : first;
}

function unparsedLength({ unparsed }: CodeOutline): number {
  return unparsed.reduce((length, { code }) => length + code.length + 1, 0);
}
