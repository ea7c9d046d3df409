import { messageOf } from '../system/errors';
import { DocumentError, readDocument } from './documents';
import { extract } from './extractor';
import {
  findLanguage,
  type Language,
  MAX_OUTLINE_BYTES,
  noOutlineReason,
  type Syntax,
  TSX,
} from './languages';
import type { Outline, OutlineResult } from './outline';
import { TimeLimitError, withParsed } from './parser';
import { scriptsOf } from './scripts';

const TIME_LIMIT_MS = 5000;

const EMPTY = { packageName: '', declarations: [], imports: [], exports: [], entries: [], unparsed: [] };

/** A file's outline, or the reason why it has none. Never throws. */
export async function outlineFile(
  path: string,
  text: string,
  timeLimitMs = TIME_LIMIT_MS,
): Promise<OutlineResult> {
  const language = findLanguage(path);
  if (!language) return { reason: noOutlineReason(path) };
  if (Buffer.byteLength(text) > MAX_OUTLINE_BYTES) return { reason: 'over 2 MB' };
  try {
    const found = await read(language, text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'), timeLimitMs);
    return { outline: { language: language.id, ...EMPTY, ...found } };
  } catch (error) {
    if (error instanceof DocumentError) return { reason: error.message };
    if (error instanceof TimeLimitError) return { reason: 'parsing took too long', transient: true };
    const [cause = ''] = messageOf(error).split('\n');
    return { reason: `the ${language.id} parser failed: ${cause}`, transient: true };
  }
}

async function read(language: Language, text: string, timeLimitMs: number): Promise<Partial<Outline>> {
  const readCode = (syntax: Syntax, code: string): Promise<Partial<Outline>> =>
    withParsed(syntax, code, timeLimitMs, (parsed) => extract(parsed, code, syntax));
  if ('format' in language) return { entries: await readDocument(language.format, text) };
  if (!language.embedded) return readCode(language.syntax, text);
  const scripts = scriptsOf(text, language.id);
  const found = await readCode(scripts.hasJsx ? TSX : language.syntax, scripts.text);
  return { ...found, imports: [...(found.imports ?? []), ...scripts.imports] };
}
