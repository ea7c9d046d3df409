import { parse, type ParseError } from 'jsonc-parser';
import { decodeText } from '../system/encoding';
import { UserError } from '../system/errors';
import { isObject } from '../system/json';
import { type Area, CONFIG_FILE, dataPath } from './area';
import { readDataFile } from './data-files';

/** It stands among a prompt's instructions, so it may be no more than the name of a language. */
const LANGUAGE = /^[\p{L}\p{M}\d _(),（）-]{0,40}$/u;

/**
 * The language that summaries are to be written in; '' if none is set. Comments and trailing commas are
 * fine. Any other fault throws, since summaries in the wrong language would be paid for.
 */
export function readOutputLanguage(area: Area): string {
  const text = decodeText(readDataFile(area, CONFIG_FILE) ?? Buffer.alloc(0));
  const refuse = (cause: string): UserError =>
    new UserError(`${dataPath(area, CONFIG_FILE)} ${cause}. Mend it, or delete it for summaries in English.`);

  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors[0])
    throw refuse(`is not valid JSON at line ${text.slice(0, errors[0].offset).split('\n').length}`);
  if (!isObject(config)) throw refuse('does not hold a JSON object');
  const language = config.outputLanguage ?? '';
  if (typeof language === 'string' && language.includes('\uFFFD')) throw refuse('is not saved as UTF-8');
  if (typeof language !== 'string' || !LANGUAGE.test(language))
    throw refuse('has an outputLanguage that is not the name or the code of a language');
  return language.trim();
}
