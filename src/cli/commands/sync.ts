import type { Area } from '../../area/area';
import { checkArea } from '../../drift/check';
import { UserError } from '../../system/errors';
import { pathKey } from '../../system/paths';
import { shellLine } from '../../system/programs/shell';
import { count, printable } from '../../system/text';
import { listUnmergedFiles } from '../../update/merge-files';
import { finishOpenSave } from '../../update/save-files';
import { syncArea, type SyncResult } from '../../update/sync';
import { describeSync } from '../../update/wording';
import { withConsent } from '../confirm';
import { EXIT, type ExitCode, print } from '../print/output';
import { reportLines } from '../print/report';
import { areaNamed, areaToBe, listReadings } from '../selection';

const MAX_LISTED = 40;

export interface SyncFlags {
  readonly accept?: readonly string[];
  readonly all?: true;
  readonly from?: string;
  readonly dryRun?: true;
  readonly yes?: true;
}

export async function sync(name: string, flags: SyncFlags): Promise<ExitCode> {
  const { all, from } = flags;
  const area = from === undefined ? areaNamed(name) : areaToBe(name);
  const dryRun = flags.dryRun ?? false;
  const accept = flags.accept ? await filesNamed(area, flags.accept) : [];
  const result = await withConsent(flags, (consent) =>
    syncArea(area, { all, from, accept, dryRun, consent }),
  );
  const done = describeSync(result);
  const title = printable(area.name);
  const steps = stepLines(result);
  print(
    done ? `${title}: ${dryRun ? 'would sync' : 'synced'} ${done}.` : `${title}: nothing to sync.`,
    ...steps.slice(0, MAX_LISTED),
    ...(steps.length > MAX_LISTED ? [`  … and ${steps.length - MAX_LISTED} more`] : []),
  );

  if (dryRun) {
    const left = result.report.changes.filter(
      ({ freeFix, path: file }) => !freeFix && !result.accepted.includes(file),
    );
    print(
      ...left.map((change) => step('stays stale', change.path)),
      `Nothing was written. ${count(left.length, 'file')} would stay stale.`,
    );
  } else {
    const unmerged = result.provenance === 'merged' ? await listUnmergedFiles(area) : [];
    if (unmerged.length > 0)
      print(
        `Nothing was staged. To mark the conflict as resolved: ${shellLine(['git', 'add', ...unmerged.map((file) => `:/${file}`)])}`,
      );
    print('', ...reportLines([result.report]));
  }
  return EXIT.ok;
}

/** The drifted files that the arguments name: from the area, the root or the working folder; or by their folder. */
async function filesNamed(area: Area, typed: readonly string[]): Promise<string[]> {
  await finishOpenSave(area);
  const { state, reason, changes, uncovered } = await checkArea(area, { markers: 'none' });
  if (state === 'unknown') throw new UserError(reason);
  return typed.flatMap((name) => {
    for (const reading of listReadings(area, name).map(pathKey)) {
      const files = [
        ...changes
          .map((change) => change.path)
          .filter((file) => reading === '' || `${pathKey(file)}/`.startsWith(`${reading}/`)),
        ...uncovered.filter((file) => pathKey(file) === reading),
      ];
      if (files.length > 0) return files;
    }
    return [name];
  });
}

function stepLines({ refingerprinted, removed, ignored, moved, restored, accepted }: SyncResult): string[] {
  return [
    ...refingerprinted.map((file) => step('cosmetic', file)),
    ...removed.map((file) => step('removed', file)),
    ...ignored.map((file) => step('ignored', file)),
    ...moved.map(({ from, to }) => step('moved', `${from} → ${to}`)),
    ...restored.map((file) => step('restored', file)),
    ...accepted.map((file) => step('accepted', file)),
  ];
}

function step(what: string, file: string): string {
  return `  ${what.padEnd(12)}${printable(file)}`;
}
