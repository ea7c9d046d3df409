/**
 * Claude Code's print mode, cut down to a model that reads a prompt and answers it: no built-in tools,
 * no MCP servers, none of a project's settings or hooks, and no session left in the history.
 */
export const DEFAULT_AGENT_COMMAND =
  'claude -p --tools "" --strict-mcp-config --setting-sources user --no-session-persistence';
