import type { AgentId } from '../../agents/agents';
import { locateRoot } from '../../area/locate';
import { install as installHooks, type InstallOptions, planInstall } from '../../setup/install';
import { withConsent } from '../confirm';
import { printInstall } from '../print/hooks';
import type { ExitCode } from '../print/output';

export interface InstallFlags {
  readonly shared?: true;
  readonly claude: boolean;
  readonly afterTool?: true;
  readonly agents?: readonly AgentId[];
  readonly depth?: number;
  readonly dryRun?: true;
  readonly yes?: true;
}

export async function install(flags: InstallFlags): Promise<ExitCode> {
  const root = locateRoot(process.cwd());
  const { afterTool, agents, depth } = flags;
  const claude = flags.claude && (agents?.includes('claude') ?? true);
  const options: InstallOptions = {
    mode: flags.shared ? 'shared' : 'local',
    claude,
    afterTool,
    agents,
    depth,
  };

  const plan = flags.dryRun
    ? await planInstall(root, options)
    : await withConsent(flags, (replace) => installHooks(root, { ...options, replace }));
  return printInstall(plan, flags);
}
