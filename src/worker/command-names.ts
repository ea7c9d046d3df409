// What the editor calls the CLI's commands. Its user may have no `ua-drift`.
import type { Finding } from '../hooks/finding';
import { commandLineOf } from '../system/programs/invocation';
import { bundledFile } from '../system/runtime/bundle';

/** The first row that fits counts. With no words, the editor cannot do it. */
const COMMANDS: readonly { name: string; flag?: string; words?: string }[] = [
  { name: 'build', words: '"Build area graph"' },
  { name: 'doctor', words: '"Run doctor"' },
  { name: 'install', flag: '--agents' },
  { name: 'install', flag: '--shared', words: '"Install git hooks" > "For the team"' },
  { name: 'install', words: '"Install git hooks"' },
  { name: 'refresh', words: '"Refresh area graph"' },
  { name: 'repair', words: '"Repair area graph"' },
  { name: 'sync', flag: '--all', words: '"Refresh area graph" > "Update the structure only"' },
  { name: 'sync', words: '"Bring up to date"' },
  { name: 'undo', words: '"Undo a change to a graph"' },
  { name: 'uninstall', words: '"Remove git hooks"' },
];

/** An engine's message, naming the editor's command, or else the CLI that we ship. */
export function inEditorWords(message: string): string {
  return withoutCommandLine(message).replace(
    /`ua-drift (\w[^`]*)`/g,
    (_, args: string) =>
      nameCommand(args.split(' ')) ?? `\`${commandLineOf(bundledFile('cli.js'))} ${args}\``,
  );
}

/** A finding of the doctor whose fix names the editor's command, if there is one. */
export function withEditorCommand(finding: Finding): Finding {
  const { command = [], ...rest } = finding;
  const words = nameCommand(command);
  return words ? { ...rest, fix: [finding.fix, `Use ${words}.`].filter(Boolean).join(' ') } : finding;
}

function nameCommand([first, ...args]: readonly string[]): string | undefined {
  return COMMANDS.find(({ name, flag }) => name === first && (!flag || args.includes(flag)))?.words;
}

/** The CLI ends a line with the next command to run, as a shell would take it. */
function withoutCommandLine(line: string): string {
  if (!line.includes('cli.js')) return line;
  for (const { name } of COMMANDS) {
    const whole = commandLineOf(bundledFile('cli.js'), name);
    const program = whole.slice(0, whole.indexOf(` ${name}`, whole.indexOf('cli.js')) + 1);
    const at = line.indexOf(program + name);
    const words = at >= 0 && nameCommand(line.slice(at + program.length).split(/[ ;]/));
    if (words) return line.slice(0, at) + words;
  }
  return line;
}
