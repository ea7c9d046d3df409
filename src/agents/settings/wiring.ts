import path from 'node:path';
import type { InstallDraft } from '../../hooks/edits/draft';
import { readStats } from '../../system/files';
import { type AgentId, AGENTS } from '../agents';
import { findOwner, isNotice, type Owner } from './commands';
import { findFault } from './faults';
import { settingsTops } from './files';
import { findSlots, type Slot, withoutEntries } from './slots';

/**
 * Adds an agent's notice to an install. One after its tool calls is kept current even if it is not asked for.
 */
export function addNotice(draft: InstallDraft, id: AgentId, owner: Owner, wantsAfterTool: boolean): void {
  const { sessionStart, afterTool } = findSlots(id);
  const { repository, edits } = draft;
  for (const top of owner === 'clone' && sessionStart.localFile
    ? settingsTops(repository)
    : [repository.top]) {
    fill(draft, id, sessionStart, top, owner);
    const isThere = afterTool?.find(edits.readLatin1(fileFor(afterTool, top, owner)) ?? '')?.length;
    if (afterTool && (wantsAfterTool || isThere)) fill(draft, id, afterTool, top, owner);
  }
}

export function addServer(draft: InstallDraft, id: AgentId, owner: Owner): void {
  fill(draft, id, findSlots(id).server, draft.repository.top, owner);
  draft.notes.add(AGENTS[id].consent);
}

/** Leaves one entry in a slot, whichever of its files holds it. The team's goes before the clone's. */
function fill(draft: InstallDraft, id: AgentId, slot: Slot, top: string, owner: Owner): void {
  const { edits } = draft;
  const file = fileFor(slot, top, owner);
  const other = fileFor(slot, top, owner === 'team' ? 'clone' : 'team');
  const otherText = other === file ? '' : (edits.readLatin1(other) ?? '');
  const otherHasIt = Boolean(slot.find(otherText)?.length);
  if (owner === 'clone' && otherHasIt) {
    draft.notes.add(`${draft.shown(other)} has the team's ${slot.holds}, so this clone gets no second one.`);
    return;
  }

  const text = edits.readLatin1(file) ?? '';
  const entries = slot.find(text);
  const obstacle = findFault(slot, text) ?? readObstacle(draft, file, owner);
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

function readObstacle(draft: InstallDraft, file: string, owner: Owner): string | undefined {
  if (!isPlain(draft, file)) return 'is behind a link';
  return owner === 'clone' && !draft.canStayPrivate(file) ? 'is under version control' : undefined;
}

function isPlain({ standings }: InstallDraft, file: string): boolean {
  return standings.has(file) && readStats(file)?.isFile() !== false;
}

function fileFor({ file, localFile }: Slot, top: string, owner: Owner): string {
  return path.join(top, owner === 'clone' ? (localFile ?? file) : file);
}
