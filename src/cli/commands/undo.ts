import { describeOutcome } from '../../drift/wording';
import { undo as undoArea, type UndoPoint, undoPoints } from '../../update/undo';
import { printable } from '../../system/text';
import { withConsent } from '../confirm';
import { EXIT, type ExitCode, print } from '../print/output';
import { areaNamed } from '../selection';

export interface UndoFlags {
  readonly list?: true;
  readonly to?: number;
  readonly yes?: true;
}

export async function undo(name: string, flags: UndoFlags): Promise<ExitCode> {
  const area = areaNamed(name);
  const title = printable(area.name);
  if (flags.list) {
    const lines = undoPoints(area).map(
      (point) =>
        `${String(point.id).padStart(4)}  ${timeOf(point)}  ${point.label}${point.removesGraph ? ' (no graph)' : ''}`,
    );
    print(...(lines.length > 0 ? lines : [`${title} has no snapshots.`]));
    return EXIT.ok;
  }
  const { point, changed, drift } = await withConsent(flags, (consent) =>
    undoArea(area, { to: flags.to, consent: consent || flags.to !== undefined }),
  );
  const snapshot = `snapshot ${point.id} (${point.label}, ${timeOf(point)})`;
  print(
    changed
      ? `${title}: put back ${snapshot}. Another undo takes this back.`
      : `${title} is already at ${snapshot}.`,
    printable(describeOutcome(drift)),
  );
  return EXIT.ok;
}

function timeOf({ createdAt }: UndoPoint): string {
  return printable(createdAt.replace('T', ' ').replace(/\.\d+Z$/, ' UTC'));
}
