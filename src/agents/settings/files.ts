import path from 'node:path';
import { locateRepository, type Repository } from '../../system/git/repository';
import { AGENT_IDS } from '../agents';
import { findOwner, type Owner } from './commands';
import { findSlots, type Slot, withoutEntries } from './slots';

const SLOTS = AGENT_IDS.map(findSlots).flatMap(({ sessionStart, afterTool, server }) => [
  sessionStart,
  ...(afterTool ? [afterTool] : []),
  server,
]);

/** What is left of settings that held nothing but our entries. */
const EMPTY = /^\s*(\{\s*("version": 1\s*)?\}\s*)?$/;

/**
 * The work trees whose local settings Claude Code reads for this one. Since its release 2.1.211, and
 * except on Windows, a linked worktree gets those of the main checkout too.
 */
export function settingsTops({ top, commonDir }: Repository): string[] {
  const main = path.dirname(commonDir);
  return main !== top && locateRepository(main)?.gitDir === commonDir ? [top, main] : [top];
}

/** Every settings file that an install may write. */
export function settingsPaths(repository: Repository): string[] {
  const paths = SLOTS.flatMap(({ file, localFile }) => [
    path.join(repository.top, file),
    ...(localFile ? settingsTops(repository).map((top) => path.join(top, localFile)) : []),
  ]);
  return [...new Set(paths)];
}

function slotsIn(file: string): Slot[] {
  return SLOTS.filter((slot) => isNamed(file, slot.file) || isNamed(file, slot.localFile));
}

function isNamed(file: string, name: string | undefined): boolean {
  return name !== undefined && file.endsWith(path.normalize(`/${name}`));
}

export function isSettings(file: string): boolean {
  return slotsIn(file).length > 0;
}

/** Whether an agent means this file for one user alone. */
export function isLocalSettings(file: string): boolean {
  return SLOTS.some(({ localFile }) => isNamed(file, localFile));
}

/** Settings without the entries that an install wrote for these owners; undefined if that was all. */
export function withoutOurEntries(file: string, text: string, owners: readonly Owner[]): string | undefined {
  const isOurs = (command: string): boolean => owners.some((owner) => owner === findOwner(command));
  const rest = slotsIn(file).reduce((left, slot) => withoutEntries(slot, left, isOurs), text);
  return rest !== text && EMPTY.test(rest) ? undefined : rest;
}

/** Whether settings that we cannot edit seem to hold an entry of ours. */
export function hasStrandedEntry(file: string, text: string): boolean {
  return text.includes('ua-drift') && slotsIn(file).some((slot) => !slot.find(text));
}
