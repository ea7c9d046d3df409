import path from 'node:path';
import { dataPath, rootPath } from '../../area/area';
import type { AreaDrift, Change, ChangeKind } from '../../drift/types';
import { describeDamage } from '../../drift/wording';
import { describeEdge } from '../../graph/damage';
import type { Finding } from '../../hooks/finding';
import type { FileImpact } from '../../report/impact';
import type { AssessedChange } from '../../report/types';
import { groupBy } from '../../system/collections';
import { count, groupDigits, someOf } from '../../system/text';
import type { Run } from '../runs/run';
import type { AreaStatus } from '../state/area-status';
import {
  capitalized,
  describeDetails,
  describePrice,
  describeStep,
  hasNextStep,
  nameStep,
  splitReason,
  TRUST_COMMAND,
} from '../../worker/words';

export type GroupKind = ChangeKind | 'outdated' | 'uncovered';

/** A row's id stays the same from check to check, which is what keeps selection and expansion. */
interface RowBase {
  readonly id: string;
  /** The area's folder. Rows are also what their commands get as an argument. */
  readonly dir: string;
}

export interface AreaRow extends RowBase {
  readonly kind: 'area';
  /** It changes in place, since VS Code redraws a single row only for the very object that it has. */
  status: AreaStatus;
  readonly run: Run | undefined;
}

export interface GroupRow extends RowBase {
  readonly kind: 'group';
  readonly status: AreaStatus;
  readonly group: GroupKind;
  /** Its files; of the outdated summaries, their nodes' ids. */
  readonly members: readonly string[];
}

export interface FileRow extends RowBase {
  readonly kind: 'file';
  readonly status: AreaStatus;
  readonly group: GroupKind;
  readonly path: string;
  /** The nodes whose summaries are outdated. */
  readonly names?: readonly string[] | undefined;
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

const GROUPS: readonly GroupKind[] = ['added', 'modified', 'moved', 'deleted', 'outdated', 'uncovered'];
const MAX_DETAILS = 30;
const MAX_NAMES = 20;

/** Whether an area has more to say than its state. */
export function needsLook({ state, reason, damage }: AreaDrift): boolean {
  return state === 'stale' || state === 'unbuilt' || reason !== null || damage !== null;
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
  const { changes, uncovered, outdated } = status.drift;
  const isCosmetic = (change: Change): number => Number(status.levels.get(change.path)?.level === 'COSMETIC');
  const byGroup = groupBy(
    changes.toSorted((a, b) => isCosmetic(a) - isCosmetic(b)),
    (change): GroupKind => change.kind,
  );
  const groups = GROUPS.flatMap((group): GroupRow[] => {
    const drifted = (byGroup.get(group) ?? []).map((change) => change.path);
    const members = group === 'uncovered' ? uncovered : group === 'outdated' ? outdated : drifted;
    return members.length > 0
      ? [{ kind: 'group', id: idBelow(row, group), dir, status, group, members }]
      : [];
  });
  return [
    ...notesBelow(row, areaNotes(status, restricted)),
    ...groups,
    ...notesBelow(row, missingNotes(status.drift)),
  ];
}

/**
 * The first files of a group, and a row that brings more: a tree of thousands would stall the window.
 *
 * @param outdated For the group of outdated summaries: its files, with the names of those nodes.
 */
export function rowsOfGroup(
  row: GroupRow,
  most: number,
  outdated?: ReadonlyMap<string, readonly string[]>,
): Row[] {
  const { status, dir, group } = row;
  const paths = outdated ? [...outdated.keys()] : row.members;
  const files = paths.slice(0, most).map((file): FileRow => ({
    kind: 'file',
    id: idBelow(row, `/${file}`),
    dir,
    status,
    group,
    path: file,
    names: outdated?.get(file),
  }));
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

function areaNotes(status: AreaStatus, restricted: boolean): Notes {
  const { drift } = status;
  const notes = adviceNotes(status, restricted);
  if (drift.damage) {
    const description = describeDamage(drift.damage);
    const tooltip = `${capitalized(description)}. A repair mends that, and spends no tokens.`;
    notes.damage = {
      label: capitalized(description.replace('the last refresh ', '')),
      description: 'by the last refresh',
      tooltip,
      icon: 'error',
      context: 'damage',
    };
  }
  if (restricted && drift.degraded) notes.trust = TRUST_NOTE;
  // The sidebar is narrow and cannot wrap, so each sentence gets a row, and a data file goes by its name alone.
  splitReason(drift).forEach((sentence, index) => {
    const short = sentence.replaceAll(rootPath(drift.area, dataPath(drift.area, '')), '');
    // In "Only a part was compared: the cause.", the cause is what must stay in view.
    const [, effect = '', cause = short] = (index === 0 ? /^([\w ]+): (.+)/.exec(short) : null) ?? [];
    notes[`reason ${index}`] = {
      label: cause,
      description: effect,
      icon: index === 0 ? 'info' : 'blank',
      tooltip: drift.reason ?? sentence,
    };
  });
  return notes;
}

/** The advice. A click does what it says, after a question if that spends tokens. */
function adviceNotes({ drift, report }: AreaStatus, restricted: boolean): Notes {
  if (!report)
    return drift.state === 'stale' ? { advice: { label: 'Not judged yet', icon: 'lightbulb' } } : {};
  if (!hasNextStep(report)) return {};
  const advice = {
    label: nameStep(report),
    description: describePrice(report.advice),
    tooltip: describeStep(report),
    icon: 'lightbulb',
    command: restricted ? 'uaDrift.showReport' : 'uaDrift.update',
  };
  return { advice };
}

function missingNotes({ unsummarised }: AreaDrift): Notes {
  const missing = {
    label: 'Missing summaries',
    description: groupDigits(unsummarised),
    tooltip: 'No model has described these nodes. They are no drift. Click for the ways to refresh.',
    icon: 'comment-draft',
    command: 'uaDrift.refresh',
  };
  return unsummarised > 0 ? { missing } : {};
}

function impactNotes({ nodes, vanishedNodes, incomingEdges, layers, tourSteps }: FileImpact): Notes {
  const edges = incomingEdges.map(describeEdge);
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
