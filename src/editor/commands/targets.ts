import * as vscode from 'vscode';
import { UserError } from '../../system/errors';
import { isObject } from '../../system/json';
import { iconOf } from '../area-look';
import type { AreaStatus } from '../state/area-status';
import type { Board, DriftedFile } from '../state/board';
import { describeStatus, withoutIcons } from '../words';
import { tell } from './dialogs';

// A command's argument is a row of the tree, a link's `{ dir, path }`, or nothing when it comes from the palette.

export interface AreaChoice {
  readonly question: string;
  readonly fits: (status: AreaStatus) => boolean;
  /** What to say if no area fits. */
  readonly otherwise: string;
}

/** The area that a command is for. If it was given none, the user picks one. */
export async function areaFor(
  board: Board,
  target: unknown,
  choice: AreaChoice,
): Promise<AreaStatus | undefined> {
  if (isObject(target) && typeof target.dir === 'string') {
    const status = board.get(target.dir);
    if (!status) throw new UserError(`${target.dir} is no longer an area.`);
    return status;
  }
  const fitting = board.statuses.filter(choice.fits);
  if (fitting.length === 0) tell('Information', choice.otherwise);
  if (fitting.length <= 1) return fitting[0];
  const items = fitting.map((status) => ({
    label: withoutIcons(status.label),
    description: describeStatus(status),
    iconPath: iconOf(status),
    dir: status.drift.area.dir,
  }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: choice.question });
  return picked && areaFor(board, picked, choice);
}

export function pathOf(target: unknown): string | undefined {
  return isObject(target) && 'dir' in target && typeof target.path === 'string' ? target.path : undefined;
}

/** The area and the path of a file's row or link. The file need not have drifted. */
export function placeFor(board: Board, target: unknown): { status: AreaStatus; path: string } {
  const path = pathOf(target);
  const status = isObject(target) && typeof target.dir === 'string' ? board.get(target.dir) : undefined;
  if (!status || !path) throw new UserError('Choose a file in the Graph Drift sidebar.');
  return { status, path };
}

/** The change that a command is for: that of a row or link, or else that of the active editor's file. */
export function changeFor(board: Board, target: unknown): DriftedFile | undefined {
  if (pathOf(target) === undefined) {
    const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
    return uri && board.driftOf(uri.fsPath);
  }
  const { status, path } = placeFor(board, target);
  const change = status.drift.changes.find((candidate) => candidate.path === path);
  return change && { status, change };
}

export function isBuilt({ drift }: AreaStatus): boolean {
  return drift.state !== 'unbuilt';
}
