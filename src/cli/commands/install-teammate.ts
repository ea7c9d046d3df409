import { locateRoot } from '../../area/locate';
import { prepareInstall } from '../../setup/prepare';
import { printInstall } from '../print/hooks';
import type { ExitCode } from '../print/output';

/** The detector's `install`, which connects a clone to the scripts that its team has committed. */
export async function installAsTeammate(flags: { depth?: number; dryRun?: true }): Promise<ExitCode> {
  const options = { mode: 'teammate', claude: false, depth: flags.depth } as const;
  const { plan, apply } = await prepareInstall(locateRoot(process.cwd()), options);
  if (!flags.dryRun) await apply();
  return printInstall(plan, flags);
}
