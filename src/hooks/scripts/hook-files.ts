import fs from 'node:fs';
import path from 'node:path';
import { readStats } from '../../system/files';
import { isWindows } from '../../system/platform';
import { blockIn } from '../edits/blocks';
import type { HookName } from '../git-event';
import { type Callee, calleeOf, foreignLines, isShellScript, ownCall, shebangFor } from './hook-script';
import { DETECTOR, readLatin1, shownPath, TEAM_FOLDER } from '../layout';
import { findManager, isPreCommitHook, PRE_COMMIT_CONFIG, readConfigs, SET_ASIDE } from './managers';
import type { ManualStep } from '../plan';
import type { Site } from '../site';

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

/** The files that git, or husky or pre-commit for it, runs for a hook. The first is the one to edit. */
export function activeFiles({ folder, husky }: Site, name: HookName): [string, ...string[]] {
  const file = path.join(folder, name);
  if (husky) return [path.join(husky, name), file];
  // pre-commit runs this one before it stashes the unstaged edits, and its own entries after.
  return [isPreCommitHook(readLatin1(file) ?? '') ? file + SET_ASIDE.preCommit : file];
}

/** Every file in which our call may have ended up. */
export function possibleFiles({ folder, husky }: Site, name: HookName): string[] {
  const files = ['', ...Object.values(SET_ASIDE)].map((suffix) => path.join(folder, name + suffix));
  return husky ? [path.join(husky, name), ...files] : files;
}

/** What is wrong with the lines for a hook in a hook manager's configuration. */
export function readConfigFault(site: Site, hook: HookFile): { message: string; fix: string } | undefined {
  const isChained = hook.file.endsWith(SET_ASIDE.preCommit);
  const names = isChained ? [PRE_COMMIT_CONFIG] : (findManager(hook.text ?? '')?.configs ?? []);
  for (const [config, lines] of readConfigs(names, site.repository.top)) {
    if (isChained && lines.some((line) => isCall(line, hook.name))) {
      return {
        message: `${config} checks while pre-commit has stashed the unstaged edits, so a stale area loses its marker.`,
        fix: `Remove that entry: ${shownPath(site.repository, hook.file)} does its work.`,
      };
    }
    if (lines.filter((line) => line.startsWith(`${hook.name}:`)).length > 1) {
      return {
        message: `${config} has the key ${hook.name} twice, which stops all of its hooks.`,
        fix: 'Join the two, or move ours to lefthook-local.yml.',
      };
    }
  }
  return undefined;
}

function isCall(line: string, name: HookName): boolean {
  return new RegExp(`ua-drift\\b.*\\bhook\\W+(${name}|\\$|basename)`).test(line);
}

export function callsUs({ call, disabled }: HookFile): boolean {
  return call !== 'none' && call !== 'outdated' && !disabled;
}

/** @param teamIsOurs Whether a call into the team's folder reaches us. */
export function inspectHook(site: Site, name: HookName, file: string, teamIsOurs: boolean): HookFile {
  const text = readLatin1(file);
  // Husky hands the user's hooks to sh, whatever their mode.
  const needsMode = !isWindows() && path.dirname(file) !== site.husky;
  const disabled = text !== undefined && needsMode && (fs.statSync(file).mode & 0o100) === 0;
  const call = text === undefined ? 'none' : readCall(site, name, text, teamIsOurs);
  const hook = { name, file, text, call, disabled };
  return { ...hook, obstacle: readObstacle(site, hook) };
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
        lines: [shebangFor(file).trim(), ownCall(name)],
      };
}

function readCall(site: Site, name: HookName, text: string, teamIsOurs: boolean): HookFile['call'] {
  if (blockIn(text)) return calleeOf(text, name) ?? 'outdated';
  const configs = readConfigs(findManager(text)?.configs ?? [], site.repository.top);
  const lines = [foreignLines(text), ...configs.values()].flat();
  const teams = teamIsOurs ? [DETECTOR, `${TEAM_FOLDER}/${name}`] : [];
  return lines.some((line) => isCall(line, name) || teams.some((script) => line.includes(script)))
    ? 'by-hand'
    : 'none';
}

function readObstacle(site: Site, hook: Omit<HookFile, 'obstacle'>): ManualStep | undefined {
  const { name, file, text } = hook;
  const shown = shownPath(site.repository, file);
  const manager = findManager(text ?? '');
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
  if (readStats(file)?.isFile() === false) return addByHand(site, hook, 'is a link, or not a file');
  if (hook.disabled && !blockIn(text ?? '')) {
    const message = `${shown} is not executable, so git skips it. Make it executable or remove it, then install again.`;
    return { message, lines: [] };
  }
  return undefined;
}
