import { type Area, pathInArea } from '../../area/area';
import { readingsOf } from '../../area/find';
import { checkArea } from '../../drift/check';
import { finishOpenSave } from '../../update/save';
import { syncArea, type SyncResult } from '../../update/sync';
import { describeSync } from '../../update/wording';
import { UserError } from '../../system/errors';
import { cleanPath, pathKey } from '../../system/paths';
import { count, printable } from '../../system/text';
import { withConsent } from '../confirm';
import { EXIT, type ExitCode, print } from '../print/output';
import { reportLines } from '../print/report';
import { areaNamed } from '../selection';

export interface SyncFlags {
  readonly accept?: readonly string[];
  readonly dryRun?: true;
  readonly yes?: true;
}

export async function sync(name: string, flags: SyncFlags): Promise<ExitCode> {
  const area = areaNamed(name);
  const dryRun = flags.dryRun ?? false;
  const accept = flags.accept ? await filesNamed(area, flags.accept) : [];
  const result = await withConsent(flags, (consent) => syncArea(area, { accept, dryRun, consent }));
  const done = describeSync(result);
  const title = printable(area.name);
  print(
    done ? `${title}: ${dryRun ? 'would sync' : 'synced'} ${done}.` : `${title}: nothing to sync.`,
    ...stepLines(result),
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
    const readings = readingsOf(area.root, process.cwd(), name).map((reading) => pathInArea(area, reading));
    for (const reading of [cleanPath(name), ...readings].filter((file) => file !== undefined).map(pathKey)) {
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

function stepLines({ refingerprinted, removed, moved, restored, accepted }: SyncResult): string[] {
  return [
    ...refingerprinted.map((file) => step('cosmetic', file)),
    ...removed.map((file) => step('removed', file)),
    ...moved.map(({ from, to }) => step('moved', `${from} → ${to}`)),
    ...restored.map((file) => step('restored', file)),
    ...accepted.map((file) => step('accepted', file)),
  ];
}

function step(what: string, file: string): string {
  return `  ${what.padEnd(12)}${printable(file)}`;
}
