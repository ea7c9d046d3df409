import type { JsonObject } from '../system/json';

// What each agent reads, and where. This file holds data alone, since every notice loads it.

export const AGENT_IDS = ['claude', 'codex', 'cursor', 'gemini', 'copilot'] as const;
export type AgentId = (typeof AGENT_IDS)[number];

export interface Agent {
  readonly title: string;
  readonly hooks: {
    /** From the top of the work tree. */
    readonly file: string;
    /** A second file that the agent reads, for one user alone. */
    readonly localFile?: string;
    /** What a new file holds besides the hooks. */
    readonly start?: JsonObject;
    /** The agent's placeholder for the project's folder, where a hook may start in another. */
    readonly folder?: string;
    readonly sessionStart: string;
    /** The event after a tool call, and the pattern for the agent's shell tools. */
    readonly afterTool?: { readonly event: string; readonly matcher: string };
    /** One item of an event's list. */
    readonly entry: (command: string) => JsonObject;
  };
  readonly server: {
    readonly file: string;
    /** The object, or the TOML table, that holds the servers by name. */
    readonly key: string;
    readonly folder?: string;
    readonly fields?: JsonObject;
  };
  /** A notice at the start of a session, in the form in which it reaches the model. */
  readonly output: (notice: string) => string;
  /** Whether it is known to read JSON with comments. */
  readonly takesComments?: true;
  /** What the user has to do in the agent before either runs. */
  readonly consent: string;
}

const TIMEOUT_S = 15;

const group = (command: string, timeout = TIMEOUT_S): JsonObject => ({
  hooks: [{ type: 'command', command, timeout }],
});

export function hookOutput(hookEventName: string, additionalContext: string): JsonObject {
  return { hookSpecificOutput: { hookEventName, additionalContext } };
}

export const AGENTS: Readonly<Record<AgentId, Agent>> = {
  claude: {
    title: 'Claude Code',
    hooks: {
      file: '.claude/settings.json',
      localFile: '.claude/settings.local.json',
      folder: '"${CLAUDE_PROJECT_DIR}"',
      sessionStart: 'SessionStart',
      afterTool: { event: 'PostToolUse', matcher: 'Bash|PowerShell' },
      entry: group,
    },
    server: { file: '.mcp.json', key: 'mcpServers' },
    output: (notice) => notice,
    consent: 'Claude Code asks once whether to use the server ua-drift.',
  },
  codex: {
    title: 'Codex',
    hooks: { file: '.codex/hooks.json', sessionStart: 'SessionStart', entry: group },
    server: { file: '.codex/config.toml', key: 'mcp_servers' },
    output: (notice) => JSON.stringify(hookOutput('SessionStart', notice)),
    consent:
      'Codex reads these files in a project that you trust, and runs the hook once you trust that too.',
  },
  cursor: {
    title: 'Cursor',
    hooks: {
      file: '.cursor/hooks.json',
      start: { version: 1 },
      sessionStart: 'sessionStart',
      entry: (command) => ({ command, timeout: TIMEOUT_S }),
    },
    server: {
      file: '.cursor/mcp.json',
      key: 'mcpServers',
      folder: '${workspaceFolder}',
      fields: { type: 'stdio' },
    },
    output: (notice) => JSON.stringify({ additional_context: notice }),
    consent: 'Cursor runs the hook in a workspace that you trust, and may ask you to enable the server.',
  },
  gemini: {
    title: 'Gemini CLI',
    hooks: {
      file: '.gemini/settings.json',
      sessionStart: 'SessionStart',
      entry: (command) => group(command, TIMEOUT_S * 1000),
    },
    server: { file: '.gemini/settings.json', key: 'mcpServers' },
    output: (notice) => JSON.stringify(hookOutput('SessionStart', notice)),
    takesComments: true,
    consent: 'Gemini CLI reads these settings in a folder that you trust.',
  },
  copilot: {
    title: 'Copilot',
    hooks: {
      file: '.github/hooks/ua-drift.json',
      start: { version: 1 },
      sessionStart: 'SessionStart',
      entry: (command) => ({ type: 'command', command, timeout: TIMEOUT_S }),
    },
    server: { file: '.vscode/mcp.json', key: 'servers', fields: { type: 'stdio' } },
    // VS Code reads the first form, and Copilot's command line the second.
    output: (notice) => JSON.stringify({ ...hookOutput('SessionStart', notice), additionalContext: notice }),
    takesComments: true,
    consent: 'VS Code asks once whether to trust the server ua-drift.',
  },
};

export function findAgentId(name: unknown): AgentId | undefined {
  return AGENT_IDS.find((id) => id === name);
}
