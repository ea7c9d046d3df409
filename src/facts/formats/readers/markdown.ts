import MarkdownIt from 'markdown-it';
import { squeeze } from '../../outline/code';
import type { Outline } from '../../outline/outline';
import { checkLimit } from '../limits';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w#"'])[^]*?\n\1[ \t]*(?:\n|$)/;

const parser = new MarkdownIt('commonmark').disable('inline');

/** A Markdown file's outline is its headings. */
export function read(text: string): Partial<Outline> {
  checkLimit('markdownLines', text.split(/[\r\n]/).length);
  const tokens = parser.parse(text.replace(FRONT_MATTER, ''), {});
  return {
    entries: tokens.flatMap((token, index) =>
      token.type === 'heading_open'
        ? [{ kind: 'heading', name: squeeze(tokens[index + 1]?.content ?? ''), value: token.tag }]
        : [],
    ),
  };
}
