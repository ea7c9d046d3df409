import { findAreas, findRoot } from '../../area/find';
import { checkAreas } from '../../drift/check';
import { endsOperation } from '../../hooks/git-event';
import { areaLine, isTroubled } from '../../hooks/notice';
import { installedDepth } from '../../hooks/record';
import { findRepository } from '../../system/git/repository';
import { EXIT, type ExitCode, print, printError, STDERR_LOG } from '../print/output';
import { unattended } from '../unattended';

export function hook(name: string | undefined, args: readonly string[]): Promise<ExitCode> {
  return unattended(
    async (deadline) => {
      if (name === undefined) throw new Error("the hook's name is missing");
      const repository = findRepository(process.cwd());
      if (endsOperation(repository, name, args)) await checkByHash({ deadline });
    },
    (cause) => printError(`the knowledge graphs were not checked: ${cause}`),
  );
}

/** Updates the markers, and prints a line for each area that is not fresh. */
export async function checkByHash({
  depth,
  deadline,
}: {
  depth?: number;
  deadline?: number;
}): Promise<ExitCode> {
  const root = findRoot(process.cwd());
  const areas = findAreas(root, depth ?? installedDepth(root));
  const drifts = await checkAreas(areas, { markers: 'write', deadline, log: STDERR_LOG });
  const lines = drifts.filter(isTroubled).map(areaLine);
  if (lines.length > 0) print(...lines);
  return EXIT.ok;
}
