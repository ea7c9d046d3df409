import type { Answer } from '../../ask/answer';
import type { Reach } from '../../ask/impact';
import { formatPlace, type Item } from '../../ask/model';
import { countReach, describeLimit } from '../../ask/words/text';
import { clip, PLAIN_VOICE } from '../../ask/words/voice';
import { groupDigits } from '../../system/text';
import { type Html, html, type PageFrame, renderDocument } from '../report-page/html';
import { linkTo, renderPicture } from './picture';

const OPEN_UP_TO = 8;

/** The answer to "Show impact", as a page without scripts. */
export function renderImpactPage(found: Answer, root: string, frame: PageFrame): string {
  const limits = found.limits.map((limit) => html`<p class="quiet">${describeLimit(limit, PLAIN_VOICE)}</p>`);
  const body = html`<body class="wide">
    ${
      found.kind === 'reach'
        ? renderReach(found.item, found.reach, root, limits)
        : html`<p class="notice">This symbol is no longer in the code.</p>
            ${limits}`
    }
  </body>`;
  return renderDocument('Impact', frame, body);
}

function renderReach(item: Item, reach: Reach, root: string, limits: readonly Html[]): Html {
  const list = (title: string, items: readonly Item[], label: (item: Item) => string): Html | false =>
    items.length > 0 &&
    html`<details ${items.length <= OPEN_UP_TO && html`open`}>
      <summary>${title} · ${groupDigits(items.length)}</summary>
      ${items.map((one) => html`<div><a href="${linkTo(one, root)}">${clip(label(one), 200)}</a></div>`)}
    </details>`;
  return html`<h1>${clip(item.name, 200)}</h1>
    <p>
      <a href="${linkTo(item, root)}">${formatPlace(item)}</a>
      <span class="quiet">· ${countReach(reach)}</span>
    </p>
    ${item.summary && html`<p>${clip(item.summary, 600)} ${item.trust === 'outdated' && html`<span class="quiet">(outdated)</span>`}</p>`}
    ${limits}
    <div class="reached">
      ${list(
        'Endpoints reached',
        reach.endpoints.map((endpoint) => endpoint.item),
        ({ name }) => name,
      )}
      ${list('Tests to run', reach.tests, ({ file }) => file.fromRoot)}
      ${list(
        'Possible dependants, not drawn',
        reach.leads.map(({ from }) => from),
        ({ name }) => name,
      )}
    </div>
    ${renderPicture(reach, root)}`;
}
