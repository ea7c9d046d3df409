import type { HooksPlan } from '../../hooks/plan';
import { printable } from '../../system/text';
import { paint, print } from './output';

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
