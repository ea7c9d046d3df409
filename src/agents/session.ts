import { areaAt, cacheOf } from '../area/area';
import type { AreaDrift } from '../drift/types';
import { isObject, parseObject, textOf } from '../system/json';

/** What an agent writes to a hook's stdin. A field that is not there is empty. */
export interface HookInput {
  readonly session: string;
  readonly cwd: string;
  /** The shell tool's command. */
  readonly command: string;
}

const WORD = String.raw`(?:[^\s"'\\;&|]|\\.|"[^"]*"|'[^']*')+`;
const GIT_OPTION = String.raw`(?:-[Cc]|--git-dir|--work-tree)\s+${WORD}|-${WORD}`;
const MOVES_HEAD = new RegExp(
  String.raw`(?<![\w.-])git(?:\.exe)?["']?\s+(?:(?:${GIT_OPTION})\s+){0,12}` +
    String.raw`(?:commit|merge|pull|cherry-pick|rebase|revert|am|switch|checkout(?![^\n;&|]*\s--\s))(?![\w-])`,
);

/** Undefined until the text is a whole JSON object. */
export function parseHookInput(text: string): HookInput | undefined {
  const json = parseObject(text);
  const tool = isObject(json?.tool_input) ? json.tool_input : {};
  return json && { session: textOf(json.session_id), cwd: textOf(json.cwd), command: textOf(tool.command) };
}

/** Whether a shell command may have committed, merged or switched. A wrong yes costs one check. */
export function movesHead(command: string): boolean {
  return MOVES_HEAD.test(command.replace(/[\\`]\r?\n/g, ' '));
}

/**
 * Notes which areas a session knows to be out of date, and says whether one of them is news to it.
 * An area that was refreshed and has drifted again is news. If the cache is lost, it is told twice.
 */
export function noteTold(root: string, session: string, drifts: readonly AreaDrift[]): boolean {
  const slot = cacheOf(areaAt(root, '.')).slot<[session: string, areas: string[]][]>('told');
  const sessions = slot.read('') ?? [];
  // A notice that got no input does not know its session.
  const [, before = []] = sessions.find(([id]) => id === session) ?? sessions.find(([id]) => id === '') ?? [];
  const now = drifts.map(({ area, version }) => `${area.name}\0${version ?? ''}`);
  if (now.join() !== before.join()) {
    slot.write('', [[session, now], ...sessions.filter(([id]) => id !== session).slice(0, 50)]);
  }
  return now.some((area) => !before.includes(area));
}
