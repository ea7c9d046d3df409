import path from 'node:path';
import type { Reach } from '../../ask/impact';
import { formatPlace, type Item } from '../../ask/model';
import { describeChain } from '../../ask/words/text';
import { clip, PLAIN_VOICE } from '../../ask/words/voice';
import { groupBy } from '../../system/collections';
import { groupDigits } from '../../system/text';
import { type Html, html } from '../report-page/html';
import { commandUri } from '../words';
import {
  type Box,
  BOX_WIDTH,
  COLUMN_GAP,
  type Entry,
  HEAD_HEIGHT,
  type Layout,
  layOut,
  MAX_COLUMNS,
  ROW_HEIGHT,
} from './layout';

const TITLE_HEIGHT = 28;
const MAX_LISTED = 2000;
/** The characters that fit a row: SVG cuts no text by itself. */
const ROW_CHARACTERS = 29;

/** A reach as a picture without scripts, and below it as a list. Every entry is a link to its code. */
export function renderPicture(reach: Reach, root: string): Html {
  const layout = layOut(reach);
  const { boxes, width, height } = layout;
  const manyAreas = new Set(boxes.map(({ area }) => area)).size > 1;
  const entries = boxes.flatMap(({ shown, hidden }) => [...shown, ...hidden]);
  const lines = [...new Set(entries.flatMap((entry) => drawLine(entry, layout) ?? []))];
  const titles = [...groupBy(entries, ({ distance }) => distance)].map(
    ([distance, own]) =>
      html`<text class="column" x="${distance * (BOX_WIDTH + COLUMN_GAP) + 2}" y="-10"
        >${describeColumn(distance, own.length)}</text
      >`,
  );
  const farther = reach.dependants.filter(({ distance }) => distance >= MAX_COLUMNS).length;
  return html`<p class="quiet legend">
      <span class="mark drifted">●</span> file changed since the graph was saved
      <span class="mark outdated">▲</span> summary outdated
      ${farther > 0 && html`<a href="#hops-${MAX_COLUMNS}">${groupDigits(farther)} more lie further away</a>`}
    </p>
    <div class="picture">
      <svg
        role="group"
        aria-label="Dependants by distance"
        width="${width + 4}"
        height="${height + TITLE_HEIGHT + 2}"
        viewBox="-2 -${TITLE_HEIGHT} ${width + 4} ${height + TITLE_HEIGHT + 2}"
      >
        ${titles}
        <path class="lines" d="${lines.join('')}" />
        ${boxes.map((box) => drawBox(box, layout, root, manyAreas))}
      </svg>
    </div>
    ${farther > 0 || boxes.some(({ hidden }) => hidden.length > 0) ? renderList(reach, root) : undefined}`;
}

export function linkTo(item: Item, root: string, line = item.lines?.[0] ?? 1): string {
  return commandUri('reveal', { file: path.join(root, item.file.fromRoot), line });
}

function describeColumn(distance: number, entries: number): string {
  if (distance === 0) return entries > 1 ? `Changed · ${groupDigits(entries)}` : 'Target';
  return `${distance === 1 ? 'Direct' : `${distance} hops`} · ${groupDigits(entries)}`;
}

function drawBox(box: Box, layout: Layout, root: string, manyAreas: boolean): Html {
  const { area, layer, distance, shown, hidden, x, y, height } = box;
  const title = [manyAreas || !layer ? area.replace(/^\.$/, 'root') : '', layer].filter(Boolean).join(' › ');
  const words = `and ${groupDigits(hidden.length)} more`;
  // VS Code scrolls to an anchor only from a link of HTML.
  const more = html`<foreignObject
    class="more"
    x="${x + 6}"
    y="${y + HEAD_HEIGHT + shown.length * ROW_HEIGHT}"
    width="${BOX_WIDTH - 12}"
    height="${ROW_HEIGHT}"
    >${distance > 0 ? html`<a href="#hops-${distance}">${words}</a>` : words}</foreignObject
  >`;
  return html`<g class="box ${distance === 0 ? 'origin' : ''}" role="group" aria-label="${title}">
    <rect class="frame" x="${x}" y="${y}" width="${BOX_WIDTH}" height="${height}" rx="5" />
    <text class="title" x="${x + 10}" y="${y + HEAD_HEIGHT / 2 + 1}">${clip(title, ROW_CHARACTERS + 3)}</text>
    ${shown.map((entry) => drawRow(entry, layout, root))} ${hidden.length > 0 && more}
  </g>`;
}

/** A row lights up its whole chain while it has the mouse or the focus. */
function drawRow(entry: Entry, layout: Layout, root: string): Html {
  const { item } = entry;
  const { x = 0, y = 0 } = layout.anchors.get(entry) ?? {};
  const chain: string[] = [];
  for (let at: Entry | undefined = entry; at; at = at.next) chain.push(drawLine(at, layout) ?? '');
  const marks = findMarks(item);
  const room = ROW_CHARACTERS - 2 * marks.length;
  const name = clip(item.name, room);
  const file =
    item.role === 'file'
      ? path.posix.basename(path.posix.dirname(item.file.path)).replace(/^\.$/, '')
      : path.posix.basename(item.file.path);
  const about = [
    `${item.name} (${formatPlace(item)})`,
    entry.next ? describeChain(entry, PLAIN_VOICE) : '',
    ...marks.map(({ words }) => words),
    clip(item.summary, 300),
  ].filter(Boolean);
  return html`<g class="row ${item.role}">
    <path class="chain" d="${chain.join('')}" />
    <a href="${linkTo(item, root, entry.next && entry.step.line)}" aria-label="${about.join('. ')}">
      <title>${about.join('\n')}</title>
      <rect x="${x + 3}" y="${y - ROW_HEIGHT / 2}" width="${BOX_WIDTH - 6}" height="${ROW_HEIGHT}" rx="3" />
      <text x="${x + 10}" y="${y}"
        >${name}${room - name.length > 6 && html`<tspan class="file" dx="7">${clip(file, room - name.length)}</tspan>`}</text
      >
      <text class="marks" x="${x + BOX_WIDTH - 9}" y="${y}"
        >${marks.map(({ name, sign }) => html`<tspan class="mark ${name}" dx="3">${sign}</tspan>`)}</text
      >
    </a>
  </g>`;
}

/** The path from an entry's row to that of the next one towards the target. */
function drawLine(entry: Entry, { anchors }: Layout): string | undefined {
  const [to, from] = [anchors.get(entry), entry.next && anchors.get(entry.next)];
  if (!to || !from) return undefined;
  const middle = to.x - COLUMN_GAP / 2;
  return `M${from.x + BOX_WIDTH} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x} ${to.y}`;
}

/** The marks differ in shape, so that they need no colour. */
function findMarks({ file, trust }: Item): { name: string; sign: string; words: string }[] {
  return [
    ...(file.drifted
      ? [{ name: 'drifted', sign: '●', words: 'Its file has changed since the graph was saved' }]
      : []),
    ...(trust === 'outdated' ? [{ name: 'outdated', sign: '▲', words: 'Its summary is outdated' }] : []),
  ];
}

function renderList({ dependants }: Reach, root: string): Html {
  const rings = [...groupBy(dependants.slice(0, MAX_LISTED), ({ distance }) => distance)].map(
    ([distance, ring]) =>
      html`<h3 id="hops-${distance}" tabindex="-1">${describeColumn(distance, ring.length)}</h3>
        <table class="dependants">
          ${ring.map(
            (dependant) =>
              html`<tr>
                <td>
                  <a href="${linkTo(dependant.item, root, dependant.step.line)}"
                    >${clip(dependant.item.name, 80)}</a
                  >
                  ${findMarks(dependant.item).map(({ name, sign, words }) => html`<span class="mark ${name}" title="${words}">${sign}</span>`)}
                </td>
                <td class="quiet">${formatPlace(dependant.item, dependant.step.line)}</td>
                <td class="quiet">${describeChain(dependant, PLAIN_VOICE)}</td>
              </tr>`,
          )}
        </table>`,
  );
  const unlisted = dependants.length - MAX_LISTED;
  return html`${rings}${unlisted > 0 && html`<p class="quiet">And ${groupDigits(unlisted)} more, which <code>ua-drift impact</code> lists.</p>`}`;
}
