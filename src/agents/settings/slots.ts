import { findNodeAtLocation, type Node } from 'jsonc-parser';
import type { JsonObject } from '../../system/json';
import { type Agent, type AgentId, AGENTS } from '../agents';
import { isNotice, noticeCommand, type Owner, serverArguments } from './commands';
import { findNearest, isBlankJson, parseRoot, withChild, withoutNode } from './json-text';

const SERVER = 'ua-drift';

/** An entry that starts Graph Drift, whoever wrote it. */
interface Entry {
  readonly command: string;
  /** The text of its file without it. */
  readonly without: () => string;
}

/** The place for one entry in an agent's settings. Texts are Latin-1, which keeps every other byte as it is. */
export interface Slot {
  readonly holds: 'notice' | 'server';
  readonly file: string;
  readonly localFile?: string | undefined;
  readonly command: (owner: Owner) => string;
  /** Undefined if the text does not parse, or has a shape that we do not know. */
  readonly find: (text: string) => Entry[] | undefined;
  readonly add: (text: string, owner: Owner) => string;
}

export interface Slots {
  readonly sessionStart: Slot;
  readonly afterTool: Slot | undefined;
  readonly server: Slot;
}

export function findSlots(id: AgentId): Slots {
  const { hooks, server } = AGENTS[id];
  const { afterTool } = hooks;
  return {
    sessionStart: hookSlot(hooks, hooks.sessionStart, id === 'claude' ? [] : ['--for', id]),
    afterTool:
      afterTool && hookSlot(hooks, afterTool.event, ['--after-tool'], { matcher: afterTool.matcher }),
    server: server.file.endsWith('.toml') ? tomlServerSlot(server) : jsonServerSlot(server),
  };
}

/** The text without the slot's entries that run such commands. */
export function withoutEntries(slot: Slot, text: string, matches: (command: string) => unknown): string {
  const entry = slot.find(text)?.find(({ command }) => matches(command));
  return entry ? withoutEntries(slot, entry.without(), matches) : text;
}

function hookSlot(hooks: Agent['hooks'], event: string, flags: string[], fields: JsonObject = {}): Slot {
  const keys = ['hooks', event];
  const command = (owner: Owner): string => noticeCommand(owner, hooks.folder, flags);
  return {
    holds: 'notice',
    file: hooks.file,
    localFile: hooks.localFile,
    command,
    find: (text) =>
      findChildren(text, keys, 'array')?.flatMap((item) => {
        const grouped = findNodeAtLocation(item, ['hooks'])?.children ?? [item];
        return grouped
          .map((hook) => ({
            command: wordsAt(hook, 'command'),
            without: () => withoutNode(text, grouped.length > 1 ? hook : item),
          }))
          .filter((entry) => isNotice(entry.command));
      }),
    add: (text, owner) => withValue(text, keys, [{ ...fields, ...hooks.entry(command(owner)) }], hooks.start),
  };
}

function jsonServerSlot({ file, key, folder, fields }: Agent['server']): Slot {
  return {
    holds: 'server',
    file,
    command: (owner) => ['git', ...serverArguments(owner, folder)].join(' '),
    find: (text) =>
      findChildren(text, [key], 'object')?.flatMap(({ children: [name, server] = [] }) => {
        if (name?.value !== SERVER || !server) return [];
        const command = `${wordsAt(server, 'command')} ${wordsAt(server, 'args')}`;
        return [{ command, without: () => withoutNode(text, server) }];
      }),
    add: (text, owner) =>
      withValue(text, [key, SERVER], { ...fields, command: 'git', args: serverArguments(owner, folder) }),
  };
}

/** Our table has no closing mark: Codex adds tables to this file, and may put them before a last comment. */
function tomlServerSlot({ file, key, folder }: Agent['server']): Slot {
  const header = String.raw`\[[ \t]*${key}\.["']?${SERVER}["']?[ \t]*[\].]`;
  const body = String.raw`(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*(?:${header}|[^\s#[]).*)*`;
  const table = new RegExp(
    String.raw`(?:(?<=\n)\r?\n)?(?<=^|^\xef\xbb\xbf)[ \t]*${header}.*${body}(?:\r?\n)?`,
    'm',
  );
  const isInline = new RegExp(String.raw`^[ \t]*(?:${key}|(?:${key}\.)?["']?${SERVER}["']?)[ \t]*=`, 'm');
  return {
    holds: 'server',
    file,
    command: (owner) => ['git', ...serverArguments(owner, folder)].join(' '),
    find(text) {
      if (text.includes('\0') || isInline.test(text)) return undefined;
      const [found] = table.exec(text) ?? [];
      if (found === undefined) return [];
      const values = [/^\s*command\s*=(.*)/m, /^\s*args\s*=([^\]]*)/m].map((line) => line.exec(found)?.[1]);
      const words = [...values.join().matchAll(/(["'])(.*?)\1/g)].map(([, , word]) => word);
      return [{ command: words.join(' '), without: () => text.replace(table, '') }];
    },
    add(text, owner) {
      const args = serverArguments(owner, folder).map((word) => JSON.stringify(word));
      const gap = text === '' ? [] : text.endsWith('\n') ? [''] : ['', ''];
      const lines = [...gap, `[${key}.${SERVER}]`, 'command = "git"', `args = [${args.join(', ')}]`, ''];
      return text + lines.join(text.includes('\r\n') ? '\r\n' : '\n');
    },
  };
}

/** What the list or the object at these keys holds. Undefined if something else is there, or on the way. */
function findChildren(text: string, keys: readonly string[], type: Node['type']): Node[] | undefined {
  if (isBlankJson(text)) return [];
  const root = parseRoot(text);
  if (!root) return undefined;
  const { node, missing } = findNearest(root, keys);
  if (missing.length > 0) return node.type === 'object' ? [] : undefined;
  return node.type === type ? (node.children ?? []) : undefined;
}

/** Puts a value at these keys. Where a list is there already, it gets the value's one item. */
function withValue(
  old: string,
  keys: readonly string[],
  value: [JsonObject] | JsonObject,
  start = {},
): string {
  const text = isBlankJson(old) ? `${JSON.stringify(start, null, 2)}\n` : old;
  const root = parseRoot(text);
  if (!root) return old;
  const { node, missing } = findNearest(root, keys);
  const [key, ...inner] = missing;
  if (key === undefined) return withChild(text, node, Array.isArray(value) ? value[0] : value);
  const nested = inner.reduceRight<unknown>((child, name) => ({ [name]: child }), value);
  return withChild(text, node, nested, key);
}

/** The string at a key, or the strings of the list there. */
function wordsAt(object: Node, key: string): string {
  const node = findNodeAtLocation(object, [key]);
  return (node?.children ?? (node ? [node] : [])).map((word) => String(word.value)).join(' ');
}
