import type { Command } from 'commander';
import { describeEdge, type EdgeName } from '../../graph/damage';
import { describeOutcome } from '../../drift/wording';
import { printable, sentenceList } from '../../system/text';
import { action } from '../commander';
import { EXIT, type ExitCode, print } from '../print/output';
import { areaNamed } from '../selection';

const MAX_LISTED = 20;

/** The self-contained detector has this command too, so nothing here may load a parser. */
export function addRepairCommand(program: Command): void {
  program
    .command('repair')
    .description('bring back what a graph has lost, or a data file that is missing or cut off')
    .argument('<area>')
    .option('--dismiss', 'take the graph as it is, and stop warning')
    .action(action(repair));
}

async function repair(name: string, flags: { readonly dismiss?: true }): Promise<ExitCode> {
  const [{ dismissDamage, repairArea }, { describeRepair }] = await Promise.all([
    import('../../update/repair'),
    import('../../update/wording'),
  ]);
  const area = areaNamed(name);
  const title = printable(area.name);
  if (flags.dismiss) {
    const { dismissed, drift } = await dismissDamage(area);
    const done = dismissed ? 'the graph is taken as it is' : 'there is no damage to dismiss';
    print(`${title}: ${done}.`, printable(describeOutcome(drift)));
    return EXIT.ok;
  }
  const { repaired, restored, finishedSave, drift } = await repairArea(area);
  const done = [
    restored.length > 0 && `${sentenceList(restored)} brought back`,
    repaired && describeRepair(repaired),
  ];
  print(
    ...(finishedSave ? [`${title}: an interrupted save was completed.`] : []),
    `${title}: ${done.filter(Boolean).join(', ') || 'nothing to repair'}.`,
    ...listed((repaired?.lostEdges ?? []).map((edge) => `restored  ${describeEdge(edge)}`)),
    ...listed((repaired?.lostFiles ?? []).map((file) => `restored  ${file}`)),
    ...listed((repaired?.skippedFiles ?? []).map((file) => `skipped   ${file}`)),
    ...goneEdgeLines(repaired?.targetGone ?? []),
    printable(describeOutcome(drift)),
  );
  return EXIT.ok;
}

export function goneEdgeLines(edges: readonly EdgeName[]): string[] {
  return listed(edges.map((edge) => `not restored, its target is gone: ${describeEdge(edge)}`));
}

function listed(lines: readonly string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`… and ${lines.length - MAX_LISTED} more`] : [];
  return [...lines.slice(0, MAX_LISTED), ...more].map((line) => `  ${printable(line)}`);
}
