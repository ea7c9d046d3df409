import type { HooksPlan } from '../../hooks/plan';
import { printable, sentenceList } from '../../system/text';
import { EXIT, type ExitCode, paint, print } from './output';

/** Prints an install or its preview, and gives the exit code. */
export function printInstall(plan: HooksPlan, { dryRun }: { dryRun?: true }): ExitCode {
  if (dryRun) {
    const replaces = `It replaces the team's own ${sentenceList(plan.replaces)}, and asks first.`;
    const notes = [...(plan.replaces.length > 0 ? [replaces] : []), ...plan.notes];
    printHooksPlan({ ...plan, notes }, 'Installing would make these changes:');
    return EXIT.ok;
  }
  const whole = plan.manual.length === 0 && plan.blocker === undefined;
  printHooksPlan(plan, whole ? 'Installed:' : 'Installed in part:');
  return plan.blocker === undefined ? EXIT.ok : EXIT.failed;
}

/** Prints what an install or an uninstall did, or would do. */
export function printHooksPlan({ changes, manual, notes, blocker }: HooksPlan, heading: string): void {
  const width = Math.max(...changes.map((change) => printable(change.path).length));
  const rows = changes.map(
    ({ action, path, purpose }) => `  ${action}  ${printable(path).padEnd(width)}  ${paint('dim', purpose)}`,
  );
  const blocks = [
    changes.length > 0 ? [heading, ...rows] : ['Nothing to change.'],
    ...manual.map(({ message, lines }) => [
      paint('yellow', printable(message)),
      ...lines.map((line) => `    ${line}`),
    ]),
    notes.map(printable),
    blocker === undefined ? [] : [paint('red', printable(blocker))],
  ];
  print(blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n'));
}
