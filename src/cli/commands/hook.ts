import { locateAreas, locateRoot } from '../../area/locate';
import { checkAreas } from '../../drift/check';
import { endsOperation } from '../../hooks/git-event';
import { areaLine, isTroubled } from '../../hooks/notice';
import { readInstalledDepth } from '../../hooks/record';
import { locateRepository } from '../../system/git/repository';
import { printable } from '../../system/text';
import { EXIT, type ExitCode, print, printError, STDERR_LOG } from '../print/output';
import { unattended } from '../unattended';

/** What is kept back for the check after a sync. */
const CHECK_MS = 2000;

export function hook(name: string | undefined, args: readonly string[]): Promise<ExitCode> {
  return unattended(
    async (deadline) => {
      if (name === undefined) throw new Error("the hook's name is missing");
      const repository = locateRepository(process.cwd());
      if (name === 'post-checkout' && /^0+$/.test(args[0] ?? '')) await inheritGraphs(deadline);
      if (endsOperation(repository, name, args)) await checkByHash({ deadline });
    },
    (cause) => printError(`the knowledge graphs were not checked: ${cause}`),
  );
}

/**
 * A checkout from nothing is a new worktree. Its graphs are copied first, so that time running out costs only
 * the sync.
 */
async function inheritGraphs(deadline: number): Promise<void> {
  const root = locateRoot(process.cwd());
  const areas = await (
    await import('../../update/inherit')
  ).inheritIgnoredGraphs(root, readInstalledDepth(root), deadline);
  for (const area of areas) print(`${printable(area.name)}: inherited the graph of another worktree`);
  if (WITH_PARSER) {
    const { syncArea } = await import('../../update/sync');
    // The check that follows says what a sync has left.
    for (const area of areas) await syncArea(area, { deadline: deadline - CHECK_MS }).catch(() => undefined);
  }
}

/** Updates the markers, and prints a line for each area that is not fresh. */
export async function checkByHash({
  depth,
  deadline,
}: {
  depth?: number;
  deadline?: number;
}): Promise<ExitCode> {
  const root = locateRoot(process.cwd());
  const areas = locateAreas(root, depth ?? readInstalledDepth(root));
  const drifts = await checkAreas(areas, { markers: 'write', deadline, log: STDERR_LOG });
  const lines = drifts.filter(isTroubled).map(areaLine);
  if (lines.length > 0) print(...lines);
  return EXIT.ok;
}
