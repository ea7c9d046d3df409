/** Markup that is known to be safe. All else that goes into a template is text. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | null | undefined | readonly Part[];

/** A template whose values are escaped, unless they come from another such template. */
export function html(literals: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(literals.map((literal, index) => literal + sourceOf(parts[index])).join(''));
}

export interface PageFrame {
  /** The address of the page's style sheet, and the only source that it may load from. */
  readonly stylesheet: string;
  readonly cspSource: string;
}

/** A whole page around its `<body>`. It can run no script, and loads nothing but its style sheet. */
export function renderDocument(title: string, { stylesheet, cspSource }: PageFrame, body: Html): string {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${cspSource}" />
        <link rel="stylesheet" href="${stylesheet}" />
        <title>${title}</title>
      </head>
      ${body}
    </html>`.source;
}

function sourceOf(part: Part): string {
  if (part === false || part === null || part === undefined) return '';
  if (part instanceof Html) return part.source;
  if (typeof part === 'object') return part.map(sourceOf).join('');
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
