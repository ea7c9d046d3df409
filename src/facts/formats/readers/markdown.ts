import MarkdownIt from 'markdown-it';
import { squeeze } from '../../outline/code';
import type { Outline } from '../../outline/outline';
import { checkLimit } from '../limits';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w#"'])[^]*?\n\1[ \t]*(?:\n|$)/;

/** A Markdown file's outline is its headings. */
export function read(text: string): Partial<Outline> {
  checkLimit('markdownLines', text.split(/[\r\n]/).length);
  const tokens = createParser().parse(text.replace(FRONT_MATTER, ''), {});
  return {
    entries: tokens.flatMap((token, index) =>
      token.type === 'heading_open'
        ? [{ kind: 'heading', name: squeeze(tokens[index + 1]?.content ?? ''), value: token.tag }]
        : [],
    ),
  };
}

/** Some rows of quotes make the parser read ahead again and again, so a rule that is tried on every line counts its steps. */
function createParser(): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt('commonmark').disable('inline');
  let steps = 0;
  const count = ({ tokens }: { tokens: unknown[] }): boolean => {
    checkLimit('markdownElements', tokens.length);
    checkLimit('markdownSteps', ++steps);
    return false;
  };
  parser.block.ruler.before('code', 'limits', count, {
    alt: ['paragraph', 'reference', 'blockquote', 'list'],
  });
  return parser;
}
