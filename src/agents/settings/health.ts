import path from 'node:path';
import type { Finding, Mendable } from '../../hooks/finding';
import { locateFullCli } from '../../hooks/home';
import { NOTICE_SCRIPT, readLatin1, shownPath } from '../../hooks/layout';
import type { InstallRecord } from '../../hooks/record';
import { uniqueBy } from '../../system/collections';
import { decodeText } from '../../system/encoding';
import type { Repository } from '../../system/git/repository';
import { parseObject } from '../../system/json';
import { isWindows } from '../../system/platform';
import { AGENT_IDS, type AgentId, AGENTS } from '../agents';
import { findOwner } from './commands';
import { findFault } from './faults';
import { findSlots, type Slot } from './slots';
import { settingsTops } from './files';

const SWITCHED_OFF = /"disableAllHooks"\s*:\s*true/;

interface SettingsFile {
  readonly name: string;
  readonly text: string;
}

/** What the doctor finds in the agents' settings: those that were installed here, and those that the team has. */
export class AgentsHealth {
  constructor(
    private readonly repository: Repository,
    private readonly record: InstallRecord | undefined,
    private readonly mendable: Mendable,
  ) {}

  examine(): Finding[] {
    return AGENT_IDS.flatMap((id) => [...this.notice(id), ...this.server(id)]);
  }

  private notice(id: AgentId): Finding[] {
    const { sessionStart, afterTool } = findSlots(id);
    const { title } = AGENTS[id];
    const subject = id === 'claude' ? 'notice' : `${id} notice`;
    const [holder] = this.holders(sessionStart);
    if (!holder) {
      if (id === 'claude' ? this.record?.claude : this.record?.agents.includes(id))
        return [this.missing(id, sessionStart, subject)];
      return id === 'claude' ? [{ level: 'note', subject, message: `${title} gets no notice here.` }] : [];
    }
    const problem = (message: string, fix: string): Finding[] => [
      { level: 'problem', subject, message, fix },
    ];
    const second = this.holders(sessionStart)[1] ?? (afterTool && this.holders(afterTool)[1]);
    if (second) return problem('It is set up twice.', `Remove one of the entries from ${second.name}.`);
    const off = this.files(sessionStart).find(({ text }) => SWITCHED_OFF.test(text));
    if (off) return problem(`${off.name} switches off all of ${title}'s hooks.`, 'Remove "disableAllHooks".');
    return [examineSyntax(id, subject, holder)];
  }

  private server(id: AgentId): Finding[] {
    const { server } = findSlots(id);
    const subject = `${id} server`;
    const [holder] = this.holders(server);
    if (!holder) return this.record?.agents.includes(id) ? [this.missing(id, server, subject)] : [];
    if (findOwner(holder.command) && locateFullCli(this.repository.top) === undefined) {
      const message = `${holder.name} starts the full CLI, and this clone has none.`;
      return [this.mendable(subject, message, 'Install, which keeps a copy.')];
    }
    return [examineFault(server, subject, holder) ?? examineSyntax(id, subject, holder)];
  }

  private missing(id: AgentId, slot: Slot, subject: string): Finding {
    const [broken] = this.files(slot).flatMap((file) => examineFault(slot, subject, file) ?? []);
    if (broken) return broken;
    const message = `${AGENTS[id].title} gets no ${slot.holds} in this work tree.`;
    const flags = this.record?.agents.includes(id) ? ['--agents', id] : [];
    return this.mendable(subject, message, 'Install again.', flags);
  }

  /** The entries that would run. */
  private holders(slot: Slot): (SettingsFile & { command: string })[] {
    const all = this.files(slot).flatMap(
      ({ name, text }) => slot.find(text)?.map(({ command }) => ({ name, text, command })) ?? [],
    );
    // The launcher keeps this clone's notice silent beside the team's.
    const yields = all.some(({ command }) => command.includes(NOTICE_SCRIPT));
    const speaking = all.filter(({ command }) => !(yields && findOwner(command) === 'clone'));
    // Claude Code runs identical commands once.
    return uniqueBy(speaking, ({ command }) => command);
  }

  private files({ file, localFile }: Slot): SettingsFile[] {
    const { repository } = this;
    const tops = isWindows() ? [repository.top] : settingsTops(repository);
    const locals = localFile ? tops.map((top) => path.join(top, localFile)) : [];
    return [path.join(repository.top, file), ...locals].map((each) => ({
      name: shownPath(repository, each),
      text: readLatin1(each) ?? '',
    }));
  }
}

function examineFault(slot: Slot, subject: string, { name, text }: SettingsFile): Finding | undefined {
  const fault = findFault(slot, text);
  if (fault === undefined) return undefined;
  return { level: 'problem', subject, message: `${name} ${fault}.`, fix: 'Correct it, then install again.' };
}

/** Our own reading of JSON is more lenient than an agent's. */
function examineSyntax(id: AgentId, subject: string, { name, text }: SettingsFile): Finding {
  const { title, takesComments } = AGENTS[id];
  if (takesComments || !name.endsWith('.json') || parseObject(decodeText(Buffer.from(text, 'latin1'))))
    return { level: 'ok', subject, message: name };
  return {
    level: 'note',
    subject,
    message: `${name} has comments or a trailing comma, which ${title} may refuse.`,
  };
}
