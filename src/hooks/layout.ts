import fs from 'node:fs';
import path from 'node:path';
import type { Repository } from '../system/git/repository';
import { relativeWithin } from '../system/paths';

// Installed hooks and settings name these paths, so no later release may move them.
export const LAUNCHER = 'ua-drift.sh';
export const DETECTOR = 'ua-stale-check.mjs';
export const NOTICE_SCRIPT = 'ua-session-notice.sh';
export const TEAM_FOLDER = 'scripts/hooks';
const HOME_FOLDER = 'ua-drift';
export const NODE_PATH_FILE = 'node-path';
export const CLI = 'cli.js';
/** `git ua-drift` starts the launcher. */
export const ALIAS = 'ua-drift';

/** This clone's launcher, as a word of sh. */
export const OWN_LAUNCHER = `"$(git rev-parse --git-common-dir)/${HOME_FOLDER}/${LAUNCHER}"`;

/** The scripts in the team's folder that are ours from the first line to the last. */
export const TEAM_SCRIPTS = [DETECTOR, LAUNCHER, NOTICE_SCRIPT] as const;

/** The folder in `.git` that holds this clone's copy of the program. Linked worktrees share it. */
export function homeOf({ commonDir }: Repository): string {
  return path.join(commonDir, HOME_FOLDER);
}

export function teamFile({ top }: Repository, name: string): string {
  return path.join(top, TEAM_FOLDER, name);
}

/** A path as the user knows it. */
export function shownPath({ top }: Repository, file: string): string {
  return relativeWithin(top, file) ?? file;
}

export function infoFile({ commonDir }: Repository, name: 'exclude' | 'attributes'): string {
  const file = path.join(commonDir, 'info', name);
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}

/** A file's bytes as Latin-1, which gives any bytes back unchanged. Undefined if it is no regular file. */
export function readLatin1(file: string): string | undefined {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, 'latin1') : undefined;
  } catch {
    return undefined;
  }
}

/** Whether the launcher, the detector or the notice script is ours, and not a team's own of that name. */
export function isOurScript(text: string | undefined): boolean {
  return text?.slice(0, 300).includes('Graph Drift (ua-drift)') ?? false;
}

export function hasTeamDetector(repository: Repository): boolean {
  return isOurScript(readLatin1(teamFile(repository, DETECTOR)));
}
