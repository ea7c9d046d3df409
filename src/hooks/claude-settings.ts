import fs from 'node:fs';
import { applyEdits, modify } from 'jsonc-parser';
import { isArray, isObject, type JsonObject, objectsOf, parseObject, textOf } from '../system/json';
import { OWN_LAUNCHER } from './hook-script';
import { NOTICE_SCRIPT, TEAM_FOLDER, textAt } from './layout';
import { NOT_CHECKED } from './notice';

export const NOTICE_EVENTS = ['SessionStart', 'PostToolUse'] as const;
export type NoticeEvent = (typeof NOTICE_EVENTS)[number];

/** A notice of ours, one that the user wired by hand, or a team's own script. */
const ANY_NOTICE = /ua-drift\b.* notice\b|ua-session-notice\.sh|ua-stale-check\.mjs/;

/** The entry of Claude Code's settings that gives the notice. It holds no path of this machine. */
export function noticeEntry(event: NoticeEvent, owner: 'clone' | 'team'): JsonObject {
  const script = owner === 'team' ? `${TEAM_FOLDER}/${NOTICE_SCRIPT}` : `${OWN_LAUNCHER} notice`;
  const rest = event === 'SessionStart' ? `|| echo '${NOT_CHECKED}.'` : '--after-tool || true';
  const command = `cd "\${CLAUDE_PROJECT_DIR:-.}" && sh ${script} ${rest}`;
  return {
    ...(event === 'PostToolUse' && { matcher: 'Bash' }),
    hooks: [{ type: 'command', command, timeout: 15 }],
  };
}

/** Whether settings that we cannot edit seem to hold a notice. */
export function hasStrandedNotice(bytes: Buffer): boolean {
  return !ClaudeSettings.parse(bytes) && ANY_NOTICE.test(bytes.toString());
}

/** A settings file of Claude Code. An edit keeps the rest of its text as it is. */
export class ClaudeSettings {
  private constructor(
    private readonly bom: string,
    private readonly text: string,
    private readonly value: JsonObject,
  ) {}

  /** Undefined if it is not JSON, or if its hooks have a shape that we do not know. */
  static parse(bytes: Buffer): ClaudeSettings | undefined {
    const whole = bytes.toString();
    const bom = whole.startsWith('\uFEFF') ? '\uFEFF' : '';
    const text = whole.trim() === '' ? '{}\n' : whole.slice(bom.length);
    const value = parseObject(text);
    const hooks = value?.hooks ?? {};
    const known = isObject(hooks) && NOTICE_EVENTS.every((event) => isArray(hooks[event] ?? []));
    return value && known ? new ClaudeSettings(bom, text, value) : undefined;
  }

  static read(file: string): ClaudeSettings | undefined {
    const text = textAt(file);
    return text === undefined && fs.existsSync(file)
      ? undefined
      : this.parse(Buffer.from(text ?? '', 'latin1'));
  }

  get bytes(): Buffer {
    return Buffer.from(this.bom + this.text);
  }

  get isEmpty(): boolean {
    return Object.keys(this.value).length === 0;
  }

  get disablesHooks(): boolean {
    return this.value.disableAllHooks === true;
  }

  /** The commands that give a notice at this event. */
  notices(event: NoticeEvent): string[] {
    return objectsOf(this.groups(event))
      .flatMap((group) => objectsOf(group.hooks).map((hook) => textOf(hook.command)))
      .filter((command) => ANY_NOTICE.test(command));
  }

  withEntry(event: NoticeEvent, entry: JsonObject): ClaudeSettings {
    if (!isObject(this.value.hooks)) return this.set(['hooks'], { [event]: [entry] });
    const { length } = this.groups(event);
    return length > 0 ? this.set(['hooks', event, length], entry) : this.set(['hooks', event], [entry]);
  }

  /** Without the hooks that run these commands, and without the lists that held nothing else. */
  without(event: NoticeEvent, commands: readonly string[]): ClaudeSettings {
    if (commands.length === 0) return this;
    const groups = this.groups(event).flatMap((group) => {
      if (!isObject(group) || !isArray(group.hooks)) return [group];
      const hooks = group.hooks.filter((hook) => !isObject(hook) || !commands.includes(textOf(hook.command)));
      return hooks.length === 0 && group.hooks.length > 0 ? [] : [{ ...group, hooks }];
    });
    if (groups.length > 0) return this.set(['hooks', event], groups);
    const isLast = Object.keys(this.hooks).length === 1;
    return this.set(isLast ? ['hooks'] : ['hooks', event], undefined);
  }

  /** Without the entries that `noticeEntry` makes. */
  withoutOurs(): ClaudeSettings {
    const scripts = [`&& sh ${OWN_LAUNCHER}`, `&& sh ${TEAM_FOLDER}/${NOTICE_SCRIPT}`];
    const isOurs = (command: string): boolean => scripts.some((script) => command.includes(script));
    return NOTICE_EVENTS.reduce<ClaudeSettings>(
      (settings, event) => settings.without(event, settings.notices(event).filter(isOurs)),
      this,
    );
  }

  private get hooks(): JsonObject {
    return isObject(this.value.hooks) ? this.value.hooks : {};
  }

  private groups(event: NoticeEvent): unknown[] {
    const groups = this.hooks[event];
    return isArray(groups) ? groups : [];
  }

  private set(keys: (string | number)[], value: unknown): ClaudeSettings {
    const indent = /^[ \t]+(?=")/m.exec(this.text)?.[0] ?? '  ';
    const insertSpaces = !indent.startsWith('\t');
    const formattingOptions = { insertSpaces, tabSize: insertSpaces ? indent.length : 4 };
    const text = applyEdits(this.text, modify(this.text, keys, value, { formattingOptions }));
    const parsed = parseObject(text);
    if (!parsed) throw new Error(`Setting ${keys.join('.')} would have broken Claude Code's settings`);
    return new ClaudeSettings(this.bom, text, parsed);
  }
}
