import path from 'node:path';
import { dataPath, rootPath } from '../../area/area';
import type { AreaDrift, Change, ChangeKind } from '../../drift/types';
import { describeDamage } from '../../drift/wording';
import type { Finding } from '../../hooks/finding';
import type { FileImpact } from '../../report/impact';
import type { AreaReport, AssessedChange } from '../../report/types';
import { describeTokens, describeVerdict } from '../../report/wording';
import { groupBy } from '../../system/collections';
import { count, someOf } from '../../system/text';
import type { Run } from '../runs/run';
import type { AreaStatus } from '../state/area-status';
import {
  capitalized,
  describeDetails,
  describeUpdateCost,
  splitReason,
  TRUST_COMMAND,
} from '../../worker/words';

export type GroupKind = ChangeKind | 'moved' | 'uncovered';

/** A row's id stays the same from check to check, which is what keeps selection and expansion. */
interface RowBase {
  readonly id: string;
  /** The area's folder. Rows are also what their commands get as an argument. */
  readonly dir: string;
}

export interface AreaRow extends RowBase {
  readonly kind: 'area';
  readonly status: AreaStatus;
  readonly run: Run | undefined;
}

export interface GroupRow extends RowBase {
  readonly kind: 'group';
  readonly status: AreaStatus;
  readonly group: GroupKind;
  readonly paths: readonly string[];
}

export interface FileRow extends RowBase {
  readonly kind: 'file';
  readonly status: AreaStatus;
  readonly group: GroupKind;
  readonly path: string;
}

/** A line of text, with no rows below it. */
export interface NoteRow extends RowBase {
  readonly kind: 'note';
  readonly label: string;
  readonly icon: string;
  readonly description?: string;
  readonly tooltip?: string;
  readonly context?: string;
  /** The id of what a click runs, with the row as its argument. */
  readonly command?: string;
}

export type Row = AreaRow | GroupRow | FileRow | NoteRow;

const GROUPS: readonly GroupKind[] = ['added', 'modified', 'moved', 'deleted', 'uncovered'];
const MAX_DETAILS = 30;
const MAX_NAMES = 20;

/** Whether an area has more to say than its state. */
export function needsLook({ state, reason, damage }: AreaDrift): boolean {
  return state === 'stale' || reason !== null || damage !== null;
}

/** @param problems By the top of the repository that has one. */
export function hookRows(problems: ReadonlyMap<string, Finding>): NoteRow[] {
  return [...problems].map(([dir, { subject, message, fix = '' }]) => ({
    kind: 'note',
    id: `hooks of ${dir}`,
    dir,
    label: 'Git hooks are broken',
    description: `${subject} in ${path.basename(dir)}`,
    tooltip: `${message} ${fix}`,
    icon: 'error',
    context: 'hooks',
    command: 'uaDrift.doctor',
  }));
}

export function rowsOfArea(row: AreaRow, restricted: boolean): Row[] {
  const { status, dir } = row;
  const { changes, uncovered } = status.drift;
  const isCosmetic = (change: Change): number => Number(status.levels.get(change.path)?.level === 'COSMETIC');
  const byGroup = groupBy(
    changes.toSorted((a, b) => isCosmetic(a) - isCosmetic(b)),
    (change): GroupKind => change.kind,
  );
  const groups = GROUPS.flatMap((group): GroupRow[] => {
    const paths = group === 'uncovered' ? uncovered : (byGroup.get(group) ?? []).map((change) => change.path);
    return paths.length > 0 ? [{ kind: 'group', id: idBelow(row, group), dir, status, group, paths }] : [];
  });
  return [...notesBelow(row, areaNotes(status, restricted)), ...groups];
}

/** The first files of a group, and a row that brings more: a tree of thousands would stall the window. */
export function rowsOfGroup(row: GroupRow, most: number): Row[] {
  const { status, dir, group, paths } = row;
  const files = paths
    .slice(0, most)
    .map((file): FileRow => ({ kind: 'file', id: idBelow(row, `/${file}`), dir, status, group, path: file }));
  const hidden = paths.length - files.length;
  const more = {
    label: 'Show more',
    description: `${count(hidden, 'file')} left`,
    icon: 'ellipsis',
    command: 'uaDrift.showMore',
  };
  return [...files, ...notesBelow(row, hidden > 0 ? { more } : {})];
}

export function rowsOfFile(
  row: FileRow,
  change: AssessedChange | undefined,
  impact: FileImpact | string | undefined,
  restricted: boolean,
): NoteRow[] {
  if (!change) return notesBelow(row, { waiting: { label: 'Not judged yet', icon: 'ellipsis' } });
  const details = describeDetails(change, restricted);
  const notes: Notes = {};
  details
    .slice(0, MAX_DETAILS)
    .forEach((label, index) => (notes[`detail ${index}`] = { label, icon: 'dash' }));
  if (details.length > MAX_DETAILS) {
    const rest = details.slice(MAX_DETAILS);
    notes.rest = { label: `and ${rest.length} more`, icon: 'dash', tooltip: someOf(rest, MAX_NAMES) };
  }
  if (typeof impact === 'string')
    notes.impact = { label: 'Impact is not known', icon: 'question', tooltip: impact };
  return notesBelow(row, typeof impact === 'object' ? { ...notes, ...impactNotes(impact) } : notes);
}

/** The id of the group that a "Show more" row belongs to. */
export function parentId(id: string): string {
  return id.slice(0, id.lastIndexOf('\n'));
}

type Notes = Record<string, Omit<NoteRow, 'kind' | 'id' | 'dir'>>;

const TRUST_NOTE: Notes[string] = {
  label: 'Workspace not trusted',
  description: 'new files are not looked for',
  tooltip: 'In Restricted Mode git is not run, so new files are not looked for. Click to manage the trust.',
  icon: 'shield',
  command: TRUST_COMMAND,
};

function areaNotes({ drift, report }: AreaStatus, restricted: boolean): Notes {
  const notes: Notes = {};
  if (drift.damage) {
    const description = describeDamage(drift.damage);
    const tooltip = `${capitalized(description)}. A repair mends that, and spends no tokens.`;
    notes.damage = { label: 'Needs repair', description, tooltip, icon: 'error', context: 'damage' };
  }
  if (restricted && drift.degraded) notes.trust = TRUST_NOTE;
  // The sidebar is narrow and cannot wrap, so each sentence gets a row, and a data file goes by its name alone.
  splitReason(drift).forEach((sentence, index) => {
    notes[`reason ${index}`] = {
      label: sentence.replaceAll(rootPath(drift.area, dataPath(drift.area, '')), ''),
      icon: index === 0 ? 'info' : 'blank',
      tooltip: drift.reason ?? sentence,
    };
  });
  if (drift.state === 'stale')
    notes.verdict = report ? verdictNote(report) : { label: 'Not judged yet', icon: 'lightbulb' };
  return notes;
}

function verdictNote(report: AreaReport): Notes[string] {
  const { afterSync, cost } = report.update;
  const tokens = cost.files === 0 ? 'free to update' : `about ${describeTokens(cost.inputTokens)} tokens`;
  return {
    label: capitalized(describeVerdict(report)),
    description: afterSync.action === 'FULL_UPDATE' ? afterSync.reason : tokens,
    tooltip: `${capitalized(afterSync.reason)}. ${describeUpdateCost(report.update)}`,
    icon: 'lightbulb',
    command: 'uaDrift.showReport',
  };
}

function impactNotes({ nodes, vanishedNodes, incomingEdges, layers, tourSteps }: FileImpact): Notes {
  const edges = incomingEdges.map(({ source, target, type }) => `${source} → ${target} (${type})`);
  const lines = [
    ['nodes', nodes, count(nodes.length, 'node'), 'circle-outline'],
    ['gone', vanishedNodes, `${count(vanishedNodes.length, 'node')} gone`, 'circle-slash'],
    ['edges', edges, `${count(edges.length, 'edge')} from unchanged files`, 'arrow-right'],
    ['layers', layers, `Layer: ${someOf(layers)}`, 'layers'],
    ['tour', tourSteps, `Tour: ${someOf(tourSteps)}`, 'map'],
  ] as const;
  const notes: Notes = {};
  for (const [key, names, label, icon] of lines) {
    const tooltip = [...names.slice(0, MAX_NAMES), ...(names.length > MAX_NAMES ? ['…'] : [])].join('\n');
    if (names.length > 0) notes[key] = { label, icon, tooltip };
  }
  return notes;
}

function notesBelow(parent: Row, notes: Notes): NoteRow[] {
  return Object.entries(notes).map(([key, note]) => ({
    kind: 'note',
    id: idBelow(parent, key),
    dir: parent.dir,
    ...note,
  }));
}

function idBelow(parent: Row, key: string): string {
  return `${parent.id}\n${key}`;
}
