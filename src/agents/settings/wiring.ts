import path from 'node:path';
import type { Draft } from '../../hooks/edits/draft';
import { statOf } from '../../system/files';
import { findRepository, type Repository } from '../../system/git/repository';
import { AGENT_IDS, type AgentId, AGENTS } from '../agents';
import { findOwner, isNotice, type Owner } from './commands';
import { findSlots, type Slot, withoutEntries } from './slots';

const SLOTS = AGENT_IDS.map(findSlots).flatMap(({ sessionStart, afterTool, server }) => [
  sessionStart,
  ...(afterTool ? [afterTool] : []),
  server,
]);

/** What is left of settings that held nothing but our entries. */
const EMPTY = /^\s*(\{\s*("version": 1\s*)?\}\s*)?$/;

/** Adds an agent's notice to an install. One after its tool calls is kept current even if it is not asked for. */
export function addNotice(draft: Draft, id: AgentId, owner: Owner, wantsAfterTool: boolean): void {
  const { sessionStart, afterTool } = findSlots(id);
  const { repository, edits } = draft;
  for (const top of owner === 'clone' && sessionStart.localFile
    ? settingsTops(repository)
    : [repository.top]) {
    fill(draft, id, sessionStart, top, owner);
    const isThere = afterTool?.find(edits.textAt(fileFor(afterTool, top, owner)) ?? '')?.length;
    if (afterTool && (wantsAfterTool || isThere)) fill(draft, id, afterTool, top, owner);
  }
}

export function addServer(draft: Draft, id: AgentId, owner: Owner): void {
  fill(draft, id, findSlots(id).server, draft.repository.top, owner);
  draft.notes.add(AGENTS[id].consent);
}

/** Leaves one entry in a slot, whichever of its files holds it. The team's goes before the clone's. */
function fill(draft: Draft, id: AgentId, slot: Slot, top: string, owner: Owner): void {
  const { edits } = draft;
  const file = fileFor(slot, top, owner);
  const other = fileFor(slot, top, owner === 'team' ? 'clone' : 'team');
  const otherText = other === file ? '' : (edits.textAt(other) ?? '');
  const otherHasIt = Boolean(slot.find(otherText)?.length);
  if (owner === 'clone' && otherHasIt) {
    draft.notes.add(`${draft.shown(other)} has the team's ${slot.holds}, so this clone gets no second one.`);
    return;
  }

  const text = edits.textAt(file) ?? '';
  const entries = slot.find(text);
  const obstacle = entries ? findObstacle(draft, file, owner) : 'does not parse as settings';
  if (obstacle) {
    const message = `${draft.shown(file)} ${obstacle}, and stays as it is. Add this to it:`;
    if (!entries?.length) draft.manual.push({ message, lines: slot.add('', owner).trim().split('\n') });
    return;
  }

  const givesWay = (command: string): boolean =>
    command !== slot.command(owner) && [owner, 'clone'].some((each) => each === findOwner(command));
  const rest = withoutEntries(slot, text, givesWay);
  const updated = slot.find(rest)?.length ? rest : slot.add(rest, owner);
  edits.put(file, updated, `for ${AGENTS[id].title}`);
  if (owner === 'clone') return;
  draft.teamFiles.set(file, false);
  if (otherHasIt && isPlain(draft, other)) {
    edits.put(other, withoutEntries(slot, otherText, isNotice), "the team's notice takes over");
  }
}

function findObstacle(draft: Draft, file: string, owner: Owner): string | undefined {
  if (!isPlain(draft, file)) return 'is behind a link';
  return owner === 'clone' && !draft.canStayPrivate(file) ? 'is under version control' : undefined;
}

function isPlain({ standings }: Draft, file: string): boolean {
  return standings.has(file) && statOf(file)?.isFile() !== false;
}

function fileFor({ file, localFile }: Slot, top: string, owner: Owner): string {
  return path.join(top, owner === 'clone' ? (localFile ?? file) : file);
}

/**
 * The work trees whose local settings Claude Code reads for this one. Since its release 2.1.211, and
 * except on Windows, a linked worktree gets those of the main checkout too.
 */
export function settingsTops({ top, commonDir }: Repository): string[] {
  const main = path.dirname(commonDir);
  return main !== top && findRepository(main)?.gitDir === commonDir ? [top, main] : [top];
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
