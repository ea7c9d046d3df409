import path from 'node:path';
import { resolveAgentCommand, splitCommand } from './agent-command';
import { EDITOR_MODEL, EDITOR_MODEL_TOKENS } from './editor-model';

/** What a run must know about the program that answers its orders. */
export interface Habits {
  /** How many orders it answers at once. */
  readonly atOnce: number;
  /** It would cut or refuse a longer prompt. */
  readonly maxPromptBytes: number;
  /** What to do about an order that is longer. */
  readonly overLimit?: string;
  /** The places in a prompt that need a backslash, lest the program act on the text there. */
  readonly escapeAt?: RegExp;
}

export interface Preset extends Habits {
  /** Also the name of its program. */
  readonly id: 'claude' | 'codex' | 'gemini' | 'ollama';
  readonly title: string;
  /** The user's choice goes in place of `<model>`. */
  readonly command: string;
  /** With this command it runs in an empty folder, with these variables. */
  readonly isolatedWith?: Readonly<Record<string, string>>;
}

/**
 * Claude Code's print mode, cut down to a model that reads a prompt and answers it: no built-in tools,
 * no MCP servers, none of a project's settings or hooks, and no session left in the history.
 */
export const DEFAULT_AGENT_COMMAND =
  'claude -p --tools "" --strict-mcp-config --setting-sources user --no-session-persistence';

/** A hosted model, or a command that we know nothing of. The limit is about 130,000 tokens. */
const HOSTED: Habits = { atOnce: 5, maxPromptBytes: 400_000 };

/** Ollama's context on a machine with less than 24 GiB of video memory. */
const OLLAMA_CONTEXT = 4096;

function listPresets(env = process.env): Preset[] {
  const context = parseCount(env.OLLAMA_CONTEXT_LENGTH) ?? OLLAMA_CONTEXT;
  return [
    {
      ...HOSTED,
      id: 'claude',
      title: 'Claude Code',
      command: DEFAULT_AGENT_COMMAND,
      // Keeps the user's own hooks and CLAUDE.md out. A version before 2.1.169 would refuse `--safe-mode`.
      isolatedWith: { CLAUDE_CODE_SAFE_MODE: '1' },
    },
    {
      ...HOSTED,
      id: 'codex',
      title: 'Codex',
      command: 'codex exec --sandbox read-only --skip-git-repo-check --ephemeral',
    },
    { ...HOSTED, id: 'gemini', title: 'Gemini CLI', command: 'gemini --output-format text' },
    {
      id: 'ollama',
      title: 'Ollama',
      command: 'ollama run <model> --format json --nowordwrap',
      atOnce: parseCount(env.OLLAMA_NUM_PARALLEL) ?? 1,
      // A token of code is about three bytes, and a third of the context is left for the answer.
      maxPromptBytes: context * 2,
      overLimit: `Ollama would cut it without a word. Set OLLAMA_CONTEXT_LENGTH to ${Math.max(64_000, context * 2)} or more, for its server and for this command.`,
      // With a model that sees or hears, it opens whatever looks like the path of such a file.
      escapeAt: /(?<=\.)(?=(?:jpe?g|png|webp|wav)\b)/gi,
    },
  ];
}

/** The preset whose program a command starts, whatever its flags are. */
export function findPreset(command: string, env = process.env): Preset | undefined {
  const [program = ''] = splitCommand(command);
  const name = path.win32.basename(program).replace(/\.(exe|cmd|bat|ps1)$/i, '');
  return listPresets(env).find(({ id }) => id === name.toLowerCase());
}

export function findHabits(command: string, env = process.env): Habits {
  if (command === EDITOR_MODEL) return findEditorHabits(parseCount(env[EDITOR_MODEL_TOKENS]) ?? Infinity);
  return findPreset(command, env) ?? HOSTED;
}

function findEditorHabits(maxInputTokens: number): Habits {
  return {
    // An editor's models have rate limits, which the user's own chats share.
    atOnce: 2,
    // A token of code is about three bytes. The rest is a margin, as each model counts in its own way.
    maxPromptBytes: Math.min(HOSTED.maxPromptBytes, Math.floor(maxInputTokens * 2.5)),
    overLimit: 'Choose a model that takes more.',
  };
}

/** The presets whose program is on PATH. None is started. */
export function readInstalledPresets(): Preset[] {
  return listPresets().filter(({ id }) => {
    try {
      return resolveAgentCommand(id).program !== '';
    } catch {
      return false;
    }
  });
}

export function escapePrompt(prompt: string, { escapeAt }: Habits): string {
  return escapeAt ? prompt.replace(escapeAt, '\\') : prompt;
}

/** An answer without the backslashes that it copied from an escaped prompt, as they are or as JSON has them. */
export function unescapeAnswer(answer: string, { escapeAt }: Habits): string {
  if (!escapeAt) return answer;
  return answer.replace(/\\{1,2}/g, (backslashes, at: number) => {
    const before = answer.slice(Math.max(0, at - 1), at);
    const after = answer.slice(at + backslashes.length, at + backslashes.length + 10);
    return (before + after).search(escapeAt) === before.length ? '' : backslashes;
  });
}

function parseCount(text = ''): number | undefined {
  return /^[1-9]\d*$/.test(text.trim()) ? Number(text) : undefined;
}
