// Which of the programs that a run could start are there. None is started to find out.
import path from 'node:path';
import { locatePlugin } from '../area/plugin';
import { DEFAULT_PLUGIN_COMMAND, resolveAgentCommand, splitCommand } from '../refresh/agent-command';
import { readInstalledPresets } from '../refresh/presets';
import { UserError } from '../system/errors';
import { isWindows, locateProgram } from '../system/platform';

/** An agent program, as the user chooses it. */
export interface Program {
  readonly title: string;
  /** Where it holds `<model>`, the user has to name one. */
  readonly command: string;
}

/** The agent programs on PATH that we know how to ask. */
export function readPrograms(): Program[] {
  return readInstalledPresets().map(({ title, command }) => ({ title, command }));
}

/** The file name of a command's program, or why it cannot be started. */
export function readProgram(input: { command: string; cwd: string }): { name: string } | { problem: string } {
  let name: string | undefined;
  try {
    [name] = splitCommand(input.command);
    return { name: path.basename(resolveAgentCommand(input.command, input.cwd).program) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { problem: name ? `The program ${name} was not found.` : error.message };
  }
}

/** Whether a run of the plugin can start. An agent that the user has named for it is taken to have it. */
export function canRunPlugin(command: string, cwd: string): boolean {
  if (!command && locatePlugin() === undefined) return false;
  return (
    'name' in readProgram({ command: command || DEFAULT_PLUGIN_COMMAND, cwd }) &&
    findConsoleNode() !== undefined
  );
}

/**
 * The Node for a run that the user types into. On Windows the editor's own is a windowed program, which
 * has no console to hand to an agent. The plugin needs Node on PATH in any case.
 */
export function findConsoleNode(): string | undefined {
  return isWindows() && process.versions.electron ? locateProgram('node') : process.execPath;
}
