import { blank } from './code';
import type { Import } from './outline';

/** The script parts of an Astro, Vue or Svelte file. */
export interface Scripts {
  /** The file with everything else blanked out, so that the lines stay where they were. */
  readonly text: string;
  readonly hasJsx: boolean;
  /** From `<script src>`. */
  readonly imports: readonly Import[];
}

const FRONT_MATTER = /^(\s*(?:<!--[^]*?-->\s*)?---)([^]*?\n)[ \t]*---/;
const COMMENT_OR_SCRIPT = /<!--[^]*?(?:-->|$)|<script(?=[\s>])((?:"[^"]*"?|'[^']*'?|[^"'>]+)*)>?/g;
const CODE_TYPE = /^(module|(text|application)\/(java|type)script|ts)$/;

export function scriptsOf(source: string, language: string): Scripts {
  const found = language === 'astro' ? FRONT_MATTER.exec(source) : null;
  const [head = '', fence = '', frontMatter = ''] = found ?? [];
  let text = blank(fence) + frontMatter;
  let hasJsx = false;
  const imports: Import[] = [];
  let [line, counted] = [1, 0];
  const tags = new RegExp(COMMENT_OR_SCRIPT);
  tags.lastIndex = head.length;
  for (let tag = tags.exec(source); tag; tag = tags.exec(source)) {
    const attributes = tag[1];
    if (attributes === undefined) continue;
    const src = attribute(attributes, 'src');
    if (src) {
      line += source.slice(counted, tag.index).split('\n').length - 1;
      counted = tag.index;
      imports.push({ kind: 'import', source: src, specifiers: [], localNames: [], line, indirect: false });
    }
    if (attributes.endsWith('/')) continue;
    const start = tags.lastIndex;
    const close = source.indexOf('</script', start);
    tags.lastIndex = close < 0 ? source.length : close;
    if (!CODE_TYPE.test(attribute(attributes, 'type') ?? 'module')) continue;
    hasJsx ||= /^[jt]sx$/.test(attribute(attributes, 'lang') ?? '');
    // The semicolon keeps a script from continuing the last statement of the one before.
    text += `${blank(source.slice(text.length, start - 1))};${source.slice(start, tags.lastIndex)}`;
  }
  return { text, hasJsx, imports };
}

function attribute(attributes: string, name: string): string | undefined {
  return new RegExp(`\\s${name}\\s*=\\s*["']?([^"'\\s{]+)`).exec(attributes)?.[1];
}
