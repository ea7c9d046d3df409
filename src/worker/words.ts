// Words that the report page shares with the sidebar.
import type { AreaDrift } from '../drift/types';
import { describeDrift } from '../drift/wording';
import type { Update } from '../report/types';
import { describeCost } from '../report/wording';
import { count, groupDigits } from '../system/text';

const UNITS: readonly (readonly [name: string, ms: number])[] = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
];

/** "2 new, 1 changed, 1 moved". The sidebar lists a move as one file, so it is counted as one. */
export function describeState(drift: AreaDrift): string {
  const origins = new Set(drift.changes.flatMap((change) => change.renamedFrom ?? []));
  if (origins.size === 0) return describeDrift(drift);
  const changes = drift.changes.filter(({ path, renamedFrom }) => !renamedFrom && !origins.has(path));
  const others = describeDrift({ ...drift, changes, state: 'stale', degraded: false, reason: null });
  return (
    [others, `${groupDigits(origins.size)} moved`].filter(Boolean).join(', ') +
    (drift.degraded ? ' (partial)' : '')
  );
}

/** "Cost: 4 files in 1 batch, …" The cost at hand is never that of a rebuild. */
export function describeUpdateCost({ afterSync, cost }: Update): string {
  return `${afterSync.action === 'FULL_UPDATE' ? 'The changed files alone' : 'Cost'}: ${describeCost(cost)}.`;
}

/** "Graph built 3 days ago, at commit 42e7f53" */
export function describeOrigin({ analyzedAt, graphCommit }: AreaDrift): string | undefined {
  const parts = [
    analyzedAt && describeAge(analyzedAt),
    graphCommit && `at commit ${graphCommit.slice(0, 7)}`,
  ];
  const known = parts.filter(Boolean).join(', ');
  return known ? `Graph built ${known}` : undefined;
}

/** "3 days ago"; undefined if the text is no time. */
export function describeAge(time: string): string | undefined {
  const age = Date.now() - Date.parse(time);
  if (Number.isNaN(age)) return undefined;
  const [name, ms] = UNITS.find(([, length]) => age >= length) ?? [];
  return name && ms ? `${count(Math.floor(age / ms), name)} ago` : 'just now';
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A link that runs one of our commands. It is safe inside Markdown and inside an HTML attribute. */
export function commandUri(command: string, target: object): string {
  const encoded = encodeURIComponent(JSON.stringify([target]));
  // VS Code decodes the query twice.
  const query = encoded
    .replaceAll('%25', '%2525')
    .replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `command:uaDrift.${command}?${query}`;
}
