// Words that the report page shares with the sidebar.
import type { AreaDrift } from '../drift/types';
import { describeDrift } from '../drift/wording';
import type { Advice, AreaReport, AssessedChange, Cost, Step } from '../report/types';
import { describeChange, describeCost, describeTokens, describeVerdict } from '../report/wording';
import { count } from '../system/text';
import { inEditorWords } from './command-names';

/** VS Code's own command that opens the page on which a workspace is trusted. */
export const TRUST_COMMAND = 'workbench.trust.manage';

const UNITS: readonly (readonly [name: string, ms: number])[] = [
  ['year', 365 * 86_400_000],
  ['month', 30 * 86_400_000],
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
];

/** Whether the graph has lost something, or one of its files is missing or cut off. */
export function isDamaged({ damage, obstacle }: AreaDrift): boolean {
  return damage !== null || obstacle === 'broken' || obstacle === 'interrupted';
}

/** "damaged · 1 changed". What must not be missed comes first: a narrow sidebar cuts the rest. */
export function describeState(drift: AreaDrift): string {
  if (isDamaged(drift) && drift.state !== 'stale') return 'damaged';
  const changes = drift.degraded ? `(partial) ${describePart(drift)}` : describeDrift(drift);
  return isDamaged(drift) ? `damaged · ${changes}` : changes;
}

function describePart(drift: AreaDrift): string {
  if (drift.state !== 'stale') return 'no drift found';
  return describeDrift({ ...drift, degraded: false, reason: null });
}

/** Whether the advice is something that a button can do. Otherwise there is nothing to do, or the reason says what. */
export function hasNextStep({ advice }: AreaReport): boolean {
  return advice.step !== 'none' && advice.step !== 'by-hand';
}

/** The advice in the words of a button: "Re-analyse 3 files". */
export function nameStep(report: AreaReport): string {
  const { advice, state, obstacle } = report;
  const sync =
    state === 'unbuilt' ? 'Inherit the graph' : obstacle ? 'Merge both sides' : 'Update without tokens';
  const titles: Record<Step, string> = {
    none: 'Nothing to do',
    repair: 'Repair',
    sync,
    'sync-all': 'Update the structure only',
    refresh: capitalized(describeVerdict(report)),
    build: 'Build a graph',
    rebuild: 'Rebuild the structure',
    plugin: 'Refresh with Understand-Anything',
    'by-hand': 'Remove the cause',
  };
  return titles[advice.step];
}

/** Why that is the advice. */
export function describeStep({ advice, update }: AreaReport): string {
  if (advice.step === 'none') return 'The graph is fresh.';
  return advice.step === 'refresh' ? `${capitalized(update.afterSync.reason)}.` : inEditorWords(advice.why);
}

/** "about 5,200 tokens" or "free"; empty for a step that has no price, or whose price only its run can tell. */
export function describePrice({ step, cost }: Pick<Advice, 'step' | 'cost'>): string {
  if (cost && cost.inputTokens > 0) return `about ${describeTokens(cost.inputTokens)} tokens`;
  return ['none', 'by-hand', 'build', 'plugin'].includes(step) ? '' : 'free';
}

/** A run's cost. One that broke off after its last file still has something to pay. */
export function describeQuote(cost: Cost): string {
  return cost.files === 0 && cost.inputTokens > 0
    ? `Cost: about ${describeTokens(cost.inputTokens)} input tokens (estimate), to finish the layers and the tour.`
    : `Cost: ${describeCost(cost)}.`;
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

/** "0:07", "12:40" */
export function describeElapsed(since: number): string {
  const seconds = Math.max(0, Math.floor((Date.now() - since) / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** A change's details. Git is not asked in Restricted Mode, so nothing is said there of what it holds. */
export function describeDetails(change: AssessedChange, restricted: boolean): string[] {
  if (!restricted || !change.coarse) return describeChange(change);
  const details = describeChange({ ...change, coarse: false }).filter((line) => !line.includes('not in git'));
  return [...details, 'judged coarsely: the workspace is not trusted'];
}

/** An area's reason, sentence by sentence. Missing trust is left out: each surface says that with a button. */
export function splitReason({ reason }: AreaDrift): string[] {
  const sentences = reason?.split(/(?<=\.) (?=[A-Z"])/) ?? [];
  return sentences.filter((sentence) => !/Restricted Mode\.$|^Trust the workspace/.test(sentence));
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
