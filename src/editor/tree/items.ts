import path from 'node:path';
import * as vscode from 'vscode';
import { describeGaps } from '../../drift/wording';
import { folderOf } from '../../system/paths';
import { escapeMarkdown, groupDigits, printable, someOf } from '../../system/text';
import { describeDetails, describeElapsed, hasNextStep, isDamaged } from '../../worker/words';
import { iconOf } from '../area-look';
import { isRestricted } from '../settings';
import { isSilenced } from '../state/area-status';
import { describeStatus } from '../words';
import { decoratedUri } from './decorations';
import {
  type AreaRow,
  type FileRow,
  type GroupKind,
  type GroupRow,
  needsLook,
  type NoteRow,
  type Row,
} from './rows';

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const GROUP_LOOKS: Record<GroupKind, { label: string; icon: string; color: string; tooltip: string }> = {
  added: {
    label: 'Added',
    icon: 'diff-added',
    color: 'gitDecoration.addedResourceForeground',
    tooltip: 'New since the graph was built',
  },
  modified: {
    label: 'Modified',
    icon: 'diff-modified',
    color: 'gitDecoration.modifiedResourceForeground',
    tooltip:
      'Changed since the graph was built. Structural changes come first, and cosmetic ones are dimmed.',
  },
  moved: {
    label: 'Moved',
    icon: 'diff-renamed',
    color: 'gitDecoration.renamedResourceForeground',
    tooltip: 'Moved or renamed, and perhaps edited',
  },
  deleted: {
    label: 'Deleted',
    icon: 'diff-removed',
    color: 'gitDecoration.deletedResourceForeground',
    tooltip: 'Gone, but still in the graph',
  },
  outdated: {
    label: 'Outdated summaries',
    icon: 'comment-unresolved',
    color: 'descriptionForeground',
    tooltip:
      'Their code has changed since they were written. They are marked in the graph, and are no drift.',
  },
  uncovered: {
    label: 'Not in graph',
    icon: 'diff-ignored',
    color: 'disabledForeground',
    tooltip: 'These were there when the graph was built, and were left out. They are no drift.',
  },
};

/** @param unfold Whether a stale area shows its files from the start. */
export function itemOf(row: Row, unfold: boolean): vscode.TreeItem {
  switch (row.kind) {
    case 'area':
      return areaItem(row, unfold);
    case 'group':
      return groupItem(row);
    case 'file':
      return fileItem(row);
    case 'note':
      return noteItem(row);
  }
}

export function fileTooltip({ status, path: file, group }: FileRow): vscode.MarkdownString {
  const change = status.levels.get(file);
  const facts = [
    GROUP_LOOKS[group].label,
    change?.level.toLowerCase(),
    change?.committed === false && 'uncommitted',
  ].filter(Boolean);
  const details = change?.level === 'STRUCTURAL' ? [someOf(describeDetails(change, isRestricted()), 8)] : [];
  return new vscode.MarkdownString([file, facts.join(', '), ...details].map(escapeMarkdown).join('  \n'));
}

function areaItem({ id, status, run }: AreaRow, unfold: boolean): vscode.TreeItem {
  const { drift, label, report } = status;
  const description = `${run ? `running for ${describeElapsed(run.startedAt)} · ` : ''}${describeStatus(status)}`;
  const open = needsLook(drift) && unfold && !isSilenced(drift);
  const context = [
    drift.state,
    drift.state !== 'unbuilt' && 'built',
    isDamaged(drift) && 'damaged',
    report && hasNextStep(report) && 'advised',
    drift.state === 'stale' && (isSilenced(drift) ? 'snoozed' : 'awake'),
  ];
  return treeItem({
    id,
    label,
    description,
    iconPath: run ? new vscode.ThemeIcon('sync~spin') : iconOf(status),
    contextValue: run ? 'running' : context.filter(Boolean).join(' '),
    collapsibleState: open ? Expanded : needsLook(drift) || describeGaps(drift).length > 0 ? Collapsed : None,
    accessibilityInformation: { label: `${label}: ${description}` },
  });
}

function groupItem({ id, group, members }: GroupRow): vscode.TreeItem {
  const { label, icon, color, tooltip } = GROUP_LOOKS[group];
  return treeItem({
    id,
    label,
    tooltip,
    description: groupDigits(members.length),
    contextValue: group === 'outdated' ? group : '',
    iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(color)),
    collapsibleState: isDrift(group) ? Expanded : Collapsed,
  });
}

function fileItem({ id, dir, path: file, group, status, names }: FileRow): vscode.TreeItem {
  const change = isDrift(group) ? status.levels.get(file) : undefined;
  const folder = folderOf(file);
  const from = change?.from;
  const origin = from && `← ${folderOf(from) === folder ? path.posix.basename(from) : from}`;
  const context = [
    'file',
    group,
    isDrift(group) && 'change',
    folder && (group === 'added' ? 'addedInFolder' : 'inFolder'),
  ];
  return treeItem({
    id,
    label: printable(path.posix.basename(file)),
    description: printable(names ? someOf(names) : [folder, origin].filter(Boolean).join(' ')),
    resourceUri: decoratedUri(file, change),
    iconPath: vscode.ThemeIcon.File,
    contextValue: context.filter(Boolean).join(' '),
    collapsibleState: isDrift(group) ? Collapsed : None,
    command: { title: 'Open', command: 'uaDrift.open', arguments: [{ dir, path: file }] },
  });
}

function noteItem({
  id,
  dir,
  label,
  icon,
  description,
  tooltip,
  context,
  command,
}: NoteRow): vscode.TreeItem {
  return treeItem({
    id,
    label: printable(label),
    description: printable(description ?? ''),
    tooltip: tooltip ?? label,
    iconPath: new vscode.ThemeIcon(
      icon,
      icon === 'error' ? new vscode.ThemeColor('problemsErrorIcon.foreground') : undefined,
    ),
    contextValue: context ?? '',
    ...(command && { command: { title: label, command, arguments: [{ id, dir }] } }),
  });
}

function isDrift(group: GroupKind): boolean {
  return group !== 'outdated' && group !== 'uncovered';
}

function treeItem(fields: Partial<vscode.TreeItem>): vscode.TreeItem {
  return Object.assign(new vscode.TreeItem(''), fields);
}
