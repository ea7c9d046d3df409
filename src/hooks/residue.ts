import path from 'node:path';
import { digestOf } from '../area/data-files';
import { withoutBlock } from './blocks';
import { ClaudeSettings } from './claude-settings';
import { isBlank } from './hook-script';
import { DETECTOR, isOurScript, LAUNCHER, NOTICE_SCRIPT } from './layout';
import type { Original } from './record';

/** The scripts in the team's folder that are ours from the first line to the last. */
export const TEAM_SCRIPTS = [DETECTOR, LAUNCHER, NOTICE_SCRIPT] as const;

export function isTeamScript(file: string): boolean {
  return TEAM_SCRIPTS.some((name) => name === path.basename(file));
}

/** A file without what we put there; undefined if that was all of it. */
export function residueOf(file: string, bytes: Buffer): Buffer | undefined {
  const text = bytes.toString('latin1');
  if (isTeamScript(file)) return isOurScript(text) ? undefined : bytes;
  if (file.endsWith('.json')) {
    const settings = ClaudeSettings.parse(bytes);
    const rest = settings?.withoutOurs();
    if (!rest || rest === settings) return bytes;
    return rest.isEmpty ? undefined : rest.bytes;
  }
  const rest = withoutBlock(text);
  return rest !== text && isBlank(rest) ? undefined : Buffer.from(rest, 'latin1');
}

/** The original of a file that we wrote, or where the user has edited it since, the file without our part. */
export function restored(file: string, current: Buffer | undefined, original: Original): Buffer | undefined {
  if (original.written === digestOf(current)) return original.bytes;
  // A team's own script comes back even after a teammate has updated ours.
  return (current && residueOf(file, current)) ?? (isTeamScript(file) ? original.bytes : undefined);
}
