import { describeDamage, describeDrift } from '../../drift/wording';
import { count, escapeMarkdown } from '../../system/text';
import { describeImpact, type Impact, type LayerShare } from '../impact';
import type { AreaReport, AssessedChange } from '../types';
import { changesToShow, describeChange, describeCost, describeStaleSteps, describeVerdict } from '../wording';

const BAR_CELLS = 10;
/** A pull request's comment holds about 65,000 characters. */
const MAX_ROWS = 100;
const MAX_DETAILS = 8;

/** An area's drift report, for a pull request. */
export function renderMarkdown(
  report: AreaReport,
  impact: Impact | undefined,
  state = describeDrift(report),
): string {
  const { area, update, reason, damage } = report;
  const blocks = [`### ${escapeMarkdown(area.name)}: ${state}`];
  if (reason) blocks.push(escapeMarkdown(reason));
  if (damage) blocks.push(`**Needs repair:** ${describeDamage(damage)}.`);
  if (report.state === 'stale') {
    const because = escapeMarkdown(update.afterSync.reason);
    blocks.push(
      `**Verdict:** ${describeVerdict(report)} (${because}). **Cost:** ${describeCost(update.cost)}.`,
    );
    if (impact?.layers.length) blocks.push(layerTable(impact.layers));
    blocks.push(changeTable(changesToShow(report.changes), impact));
  }
  return [...blocks, ...describeStaleSteps(report).map(escapeMarkdown)].join('\n\n');
}

function layerTable(layers: readonly LayerShare[]): string {
  const rows = layers.map(({ name, files, structural, cosmetic }) => {
    const cells = (amount: number): number => Math.ceil((amount / Math.max(1, files)) * BAR_CELLS);
    const bar = '█'
      .repeat(cells(structural))
      .padEnd(cells(structural + cosmetic), '▒')
      .padEnd(BAR_CELLS, '░');
    return [
      escapeMarkdown(name),
      `\`${bar}\``,
      `${structural} structural, ${cosmetic} cosmetic, of ${count(files, 'file')}`,
    ];
  });
  return table(['Layer', 'Drifted', 'Files'], rows);
}

function changeTable(changes: readonly AssessedChange[], impact: Impact | undefined): string {
  const rows = changes.slice(0, MAX_ROWS).map((change) => {
    const details = describeChange(change);
    const more = details.length > MAX_DETAILS ? [`and ${details.length - MAX_DETAILS} more`] : [];
    const touched = impact?.files.get(change.path);
    return [
      escapeMarkdown(change.path),
      change.kind + (change.committed ? '' : ', uncommitted'),
      [...details.slice(0, MAX_DETAILS), ...more].map(escapeMarkdown).join('<br>'),
      touched ? escapeMarkdown(describeImpact(touched)) : '',
    ];
  });
  const more = changes.length > MAX_ROWS ? `\n\nAnd ${count(changes.length - MAX_ROWS, 'more file')}.` : '';
  return table(['File', 'Change', 'Details', 'Impact'], rows) + more;
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
