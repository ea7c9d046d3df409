import fs from 'node:fs';
import path from 'node:path';
import { statOf } from '../system/files';
import { blockIn } from './blocks';
import type { HookName } from './git-event';
import { type Callee, calleeOf, foreignLines, isShellScript, ownCall, SHEBANG } from './hook-script';
import { DETECTOR, TEAM_FOLDER, textAt } from './layout';
import { configLines, managerOf } from './managers';
import { shownPath, type Site } from './site';

/** What the user has to do because we may not. */
export interface ManualStep {
  readonly message: string;
  /** To be added as they are. */
  readonly lines: readonly string[];
}

/** A place for a hook, and what is there now. */
export interface HookFile {
  readonly name: HookName;
  readonly file: string;
  readonly text: string | undefined;
  /** `by-hand`: someone else's lines call us. */
  readonly call: Callee | 'by-hand' | 'outdated' | 'none';
  /** It exists, and git passes over it for want of the executable bit. */
  readonly disabled: boolean;
  /** Set if we may not write it. */
  readonly obstacle: ManualStep | undefined;
}

/** The files that git, or husky for it, runs for a hook. The first is the one to edit. */
export function activeFiles({ folder, husky }: Site, name: HookName): [string, ...string[]] {
  return husky ? [path.join(husky, name), path.join(folder, name)] : [path.join(folder, name)];
}

export function callsUs({ call, disabled }: HookFile): boolean {
  return call !== 'none' && call !== 'outdated' && !disabled;
}

/** @param teamIsOurs Whether a call into the team's folder reaches us. */
export function inspectHook(site: Site, name: HookName, file: string, teamIsOurs: boolean): HookFile {
  const text = textAt(file);
  // Husky hands the user's hooks to sh, whatever their mode.
  const needsMode = process.platform !== 'win32' && path.dirname(file) !== site.husky;
  const disabled = text !== undefined && needsMode && (fs.statSync(file).mode & 0o100) === 0;
  const call = text === undefined ? 'none' : callIn(site, name, text, teamIsOurs);
  const hook = { name, file, text, call, disabled };
  return { ...hook, obstacle: obstacleOf(site, hook) };
}

/** The step of adding our call to a hook that we leave alone. */
export function addByHand(
  site: Site,
  { name, file }: Pick<HookFile, 'name' | 'file'>,
  why: string,
): ManualStep {
  const problem = `${shownPath(site.repository, file)} ${why}.`;
  return fs.existsSync(file)
    ? { message: `${problem} Add this before its first command:`, lines: [ownCall(name)] }
    : {
        message: `${problem} Create it with these lines, and make it executable:`,
        lines: [SHEBANG.trim(), ownCall(name)],
      };
}

function callIn(site: Site, name: HookName, text: string, teamIsOurs: boolean): HookFile['call'] {
  if (blockIn(text)) return calleeOf(text, name) ?? 'outdated';
  const manager = managerOf(text);
  const lines = [...foreignLines(text), ...(manager ? configLines(manager, site.repository.top) : [])];
  const ours = new RegExp(`ua-drift\\b.*\\bhook\\W+(${name}|\\$|basename)`);
  const teams = teamIsOurs ? [DETECTOR, `${TEAM_FOLDER}/${name}`] : [];
  return lines.some((line) => ours.test(line) || teams.some((script) => line.includes(script)))
    ? 'by-hand'
    : 'none';
}

function obstacleOf(site: Site, hook: Omit<HookFile, 'obstacle'>): ManualStep | undefined {
  const { name, file, text } = hook;
  const shown = shownPath(site.repository, file);
  const manager = managerOf(text ?? '');
  if (manager) {
    const message = `${shown} is written by ${manager.name}. Add this to ${manager.target}:`;
    return { message, lines: manager.lines(name) };
  }
  if (text !== undefined && !isShellScript(text)) {
    const message = `${shown} is no shell script. Have it run this with sh, passing on git's arguments:`;
    return { message, lines: [ownCall(name)] };
  }
  if (site.place === 'outside' && activeFiles(site, name).includes(file)) {
    return addByHand(site, hook, 'is in a hooks folder that other repositories may share');
  }
  if (statOf(file)?.isFile() === false) return addByHand(site, hook, 'is a link, or not a file');
  if (hook.disabled && !blockIn(text ?? '')) {
    const message = `${shown} is not executable, so git skips it. Make it executable or remove it, then install again.`;
    return { message, lines: [] };
  }
  return undefined;
}
