import path from 'node:path';
import { UserError } from '../system/errors';
import { locateProgram } from '../system/platform';

export const DEFAULT_PLUGIN_COMMAND = 'claude';

export interface AgentCommand {
  /** An absolute path. */
  readonly program: string;
  readonly args: readonly string[];
}

/**
 * Splits a command into words. Quotes group them, and nothing else is special: no shell runs it, and a
 * backslash stays, as a Windows path needs.
 */
export function splitCommand(command: string): string[] {
  const word = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
  if (command.replace(word, '').trim() !== '')
    throw new UserError(`The command has an unclosed quote: ${command}`);
  return (command.match(word) ?? []).map((quoted) => quoted.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** Finds a command's program: on PATH, or from `cwd` if it is given as a path. */
export function resolveAgentCommand(command: string, cwd = process.cwd()): AgentCommand {
  const [name, ...args] = splitCommand(command);
  if (!name) throw new UserError("The agent's command is empty.");
  const program = locateProgram(/[\\/]/.test(name) ? path.resolve(cwd, name) : name);
  if (!program)
    throw new UserError(`The program ${name} was not found. Install it, or name another with --command.`);
  return { program, args };
}
