import type { ParseError } from 'jsonc-parser';
import { isArray, isObject } from '../../system/json';
import { squeeze } from './code';
import type { DocumentFormat } from './languages';
import type { Entry } from './outline';
import { withoutVersions } from './versions';

/** The text is not valid in its format. */
export class DocumentError extends Error {
  constructor(line: number | undefined) {
    super(line === undefined ? 'parse error' : `parse error at line ${line}`);
  }
}

const READERS: Readonly<Record<DocumentFormat, (text: string) => Promise<Entry[]>>> = {
  markdown: readMarkdown,
  json: readJson,
  yaml: readYaml,
  toml: readToml,
};

export function readDocument(format: DocumentFormat, text: string): Promise<Entry[]> {
  return READERS[format](text);
}

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w#"'])[^]*?\n\1[ \t]*(?:\n|$)/;

async function readMarkdown(text: string): Promise<Entry[]> {
  const { default: MarkdownIt } = await import('markdown-it');
  const tokens = new MarkdownIt('commonmark').disable('inline').parse(text.replace(FRONT_MATTER, ''), {});
  return tokens.flatMap((token, index) =>
    token.type === 'heading_open'
      ? [{ kind: 'heading', name: squeeze(tokens[index + 1]?.content ?? ''), value: token.tag }]
      : [],
  );
}

async function readJson(text: string): Promise<Entry[]> {
  const { parse } = await import('jsonc-parser');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) throw new DocumentError(text.slice(0, errors[0].offset).split('\n').length);
  return entriesOf(value);
}

async function readYaml(text: string): Promise<Entry[]> {
  const { parseAllDocuments } = await import('yaml');
  // The check for duplicate keys takes quadratic time.
  const documents = parseAllDocuments(text, { logLevel: 'silent', uniqueKeys: false });
  return documents.flatMap((document) => {
    if (document.errors[0]) throw new DocumentError(document.errors[0].linePos?.[0].line);
    try {
      return entriesOf(document.toJS({ maxAliasCount: 10_000 }));
    } catch {
      // An alias that names no anchor, holds itself or expands without bound.
      throw new DocumentError(undefined);
    }
  });
}

async function readToml(text: string): Promise<Entry[]> {
  const { parse, TomlError } = await import('smol-toml');
  try {
    return entriesOf(parse(text, { integersAsBigInt: 'asNeeded' }));
  } catch (error) {
    throw error instanceof TomlError ? new DocumentError(error.line) : error;
  }
}

/** The items of a list share its path, so that their order does not count. */
function entriesOf(value: unknown, name = '', entries: Entry[] = []): Entry[] {
  if (isArray(value)) {
    entries.push({ kind: 'key', name, value: '' });
    for (const item of value) entriesOf(item, name, entries);
  } else if (isObject(value)) {
    if (name) entries.push({ kind: 'key', name, value: '' });
    for (const [key, item] of Object.entries(value)) entriesOf(item, name ? `${name}.${key}` : key, entries);
  } else {
    entries.push({
      kind: 'key',
      name,
      value: typeof value === 'string' ? withoutVersions(name, value.trim()) : '',
    });
  }
  return entries;
}
