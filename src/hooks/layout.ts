import fs from 'node:fs';
import path from 'node:path';
import { findRepository, type Repository } from '../system/git/repository';

// Installed hooks and settings name these paths, so no later release may move them.
export const LAUNCHER = 'ua-drift.sh';
export const DETECTOR = 'ua-stale-check.mjs';
export const NOTICE_SCRIPT = 'ua-session-notice.sh';
export const TEAM_FOLDER = 'scripts/hooks';
export const HOME_FOLDER = 'ua-drift';
export const NODE_PATH_FILE = 'node-path';
export const CLI = 'cli.js';

export const TEAM_SETTINGS = '.claude/settings.json';
export const LOCAL_SETTINGS = '.claude/settings.local.json';

/** The folder in `.git` that holds this clone's copy of the program. Linked worktrees share it. */
export function homeOf({ commonDir }: Repository): string {
  return path.join(commonDir, HOME_FOLDER);
}

export function teamFile({ top }: Repository, name: string): string {
  return path.join(top, TEAM_FOLDER, name);
}

/**
 * The work trees whose local settings Claude Code reads for this one. Since its release 2.1.211, and
 * except on Windows, a linked worktree gets those of the main checkout too.
 */
export function settingsTops({ top, commonDir }: Repository): string[] {
  const main = path.dirname(commonDir);
  return main !== top && findRepository(main)?.gitDir === commonDir ? [top, main] : [top];
}

export function excludeFile({ commonDir }: Repository): string {
  const file = path.join(commonDir, 'info', 'exclude');
  return fs.existsSync(file) ? fs.realpathSync.native(file) : file;
}

/** A file's bytes as Latin-1, which gives any bytes back unchanged. Undefined if it is no regular file. */
export function textAt(file: string): string | undefined {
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
  return isOurScript(textAt(teamFile(repository, DETECTOR)));
}
