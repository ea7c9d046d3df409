import path from 'node:path';
import { describeDamage, describeGaps, isSound } from '../../drift/wording';
import { describeImpact, type Impact, type LayerShare, readImpact } from '../../report/impact';
import type { AreaReport, AssessedChange } from '../../report/types';
import { changesToShow, describeCost, describeStaleSteps } from '../../report/wording';
import { folderOf } from '../../system/paths';
import { count, groupDigits, printable } from '../../system/text';
import {
  capitalized,
  commandUri,
  describeDetails,
  describeOrigin,
  describeState,
  describeStep,
  hasNextStep,
  isDamaged,
  nameStep,
  splitReason,
  TRUST_COMMAND,
} from '../words';
import { type Html, html, type PageFrame, renderDocument } from './html';

const MAX_ROWS = 500;
const MAX_DETAILS = 12;

export interface PageRequest extends PageFrame {
  readonly label: string;
  readonly restricted: boolean;
}

/** An area's drift report as a page without scripts. */
export async function renderPage(report: AreaReport, request: PageRequest): Promise<string> {
  const { label, restricted } = request;
  const changes = changesToShow(report.changes);
  const paths = changes.slice(0, MAX_ROWS).map((change) => change.path);
  const impact = changes.length > 0 ? await readImpact(report, { paths, restricted }) : undefined;
  const tone = isSound(report) ? 'sound' : isDamaged(report) ? 'damaged' : report.state;
  const body = html`<body>
    <h1>
      ${label}
      <span class="state ${tone}">${describeState(report)}</span>
    </h1>
    <p class="quiet">${describeOrigin(report)}</p>
    ${notices(report, impact, restricted)} ${hasNextStep(report) && advice(report, restricted)}
    ${report.staleSteps.length > 0 && staleSteps(report)}
    ${impact && impact.layers.length > 0 && layers(impact.layers)}
    ${impact && changeTable(report, changes, impact, restricted)}
  </body>`;
  return renderDocument(label, request, body);
}

function notices(report: AreaReport, impact: Impact | undefined, restricted: boolean): Html {
  const { area, damage } = report;
  const silence = report.snoozed
    ? 'Snoozed until another file drifts, or a cosmetic edit turns structural.'
    : report.markerDeleted && 'Snoozed until the next git operation, as its marker was deleted.';
  const wake = !restricted && html`<a href="${commandUri('unsnooze', { dir: area.dir })}">End snooze</a>`;
  const gaps = describeGaps(report);
  const fill = !restricted && html`<a href="${commandUri('refresh', { dir: area.dir })}">Ways to refresh</a>`;
  const reason = printable(splitReason(report).join(' '));
  return html`${restricted && untrusted()} ${reason && html`<p class="notice">${reason}</p>`}
  ${silence && html`<p class="notice">${silence} ${wake}</p>`}
  ${damage && html`<p class="notice">${capitalized(describeDamage(damage))}.</p>`}
  ${impact?.problem && html`<p class="notice">No impact can be shown: ${printable(impact.problem)}</p>`}
  ${isSound(report) && html`<p>${gaps.length > 0 ? 'No file has drifted.' : 'Every file is as the graph describes it.'}</p>`}
  ${gaps.length > 0 && html`<p>${capitalized(gaps.join(', '))}. ${fill}</p>`}`;
}

function untrusted(): Html {
  return html`<section class="verdict">
    <div>
      <h2>This workspace is not trusted</h2>
      <p>Git is not run, so new files are not looked for, and old texts are not read.</p>
    </div>
    <a class="button" href="command:${TRUST_COMMAND}">Manage Workspace Trust</a>
  </section>`;
}

function advice(report: AreaReport, restricted: boolean): Html {
  const refresh = commandUri('update', { dir: report.area.dir });
  return html`<section class="verdict">
    <div>
      <h2>${nameStep(report)}</h2>
      <p>${printable(describeStep(report))}</p>
      ${report.advice.cost && html`<p class="quiet">Cost: ${describeCost(report.advice.cost)}.</p>`}
    </div>
    ${!restricted && html`<a class="button" href="${refresh}">Bring up to date</a>`}
  </section>`;
}

function staleSteps(report: AreaReport): Html {
  const sentences = describeStaleSteps(report).map((sentence) => html`<p>${printable(sentence)}</p>`);
  return html`<h2>Domain graph</h2>
    ${sentences}`;
}

function layers(shares: readonly LayerShare[]): Html {
  const drifted = ({ files, structural, cosmetic }: LayerShare): number =>
    (structural + cosmetic) / Math.max(1, files);
  const mostDriftedFirst = [...shares].sort((a, b) => drifted(b) - drifted(a));
  const rows = mostDriftedFirst.map(({ name, files, structural, cosmetic }) => {
    const width = (amount: number): string => `${(100 * amount) / Math.max(1, files)}%`;
    return html`<tr>
      <th scope="row">${printable(name)}</th>
      <td class="bar">
        <svg role="img" aria-label="${structural} structural, ${cosmetic} cosmetic">
          <rect class="cosmetic" width="${width(structural + cosmetic)}" height="100%" />
          <rect class="structural" width="${width(structural)}" height="100%" />
        </svg>
      </td>
      <td class="quiet">${groupDigits(structural + cosmetic)} of ${count(files, 'file')}</td>
    </tr>`;
  });
  return html`<h2>
      Drift by layer <span class="key structural">structural</span> <span class="key cosmetic">cosmetic</span>
    </h2>
    <table class="layers">
      ${rows}
    </table>`;
}

function changeTable(
  { area }: AreaReport,
  changes: readonly AssessedChange[],
  impact: Impact,
  restricted: boolean,
): Html {
  const rows = changes.slice(0, MAX_ROWS).map((change) => {
    const target = { dir: area.dir, path: change.path };
    const details = describeDetails(change, restricted);
    const touched = impact.files.get(change.path);
    const { kind } = change;
    // A change is judged coarsely just where its old text is not to be had.
    const hasDiff = kind === 'modified' && !change.coarse;
    return html`<tr class="${change.level.toLowerCase()}">
      <td>
        <a href="${commandUri('open', target)}">${printable(path.posix.basename(change.path))}</a>
        <div class="quiet">${printable(folderOf(change.path))}</div>
      </td>
      <td class="kind">
        <span class="${kind}">${kind}</span>
        ${hasDiff && html`· <a href="${commandUri('compare', target)}">diff</a>`}
        ${!change.committed && html`<div class="quiet">uncommitted</div>`}
      </td>
      <td class="details">
        ${details.slice(0, MAX_DETAILS).map((detail) => html`<div>${printable(detail)}</div>`)}
        ${details.length > MAX_DETAILS && html`<div class="quiet">and ${details.length - MAX_DETAILS} more</div>`}
      </td>
      <td class="impact quiet">${touched && printable(describeImpact(touched))}</td>
    </tr>`;
  });
  const hidden = changes.length - rows.length;
  return html`<h2>Changes</h2>
    <table class="changes">
      <tr>
        ${['File', 'Change', 'Details', 'Impact'].map((title) => html`<th scope="col">${title}</th>`)}
      </tr>
      ${rows}
    </table>
    ${hidden > 0 && html`<p class="quiet">And ${count(hidden, 'more file')}. The sidebar lists them all.</p>`}`;
}
