import type { AgentId } from '../../agents/agents';
import { findRoot } from '../../area/find';
import { install as installHooks, type InstallOptions, planInstall } from '../../setup/install';
import { sentenceList } from '../../system/text';
import { withConsent } from '../confirm';
import { printHooksPlan } from '../print/hooks';
import { EXIT, type ExitCode } from '../print/output';

export interface InstallFlags {
  readonly shared?: true;
  readonly claude: boolean;
  readonly afterTool?: true;
  readonly agents?: readonly AgentId[];
  readonly depth?: number;
  readonly dryRun?: true;
  readonly yes?: true;
}

export async function install(flags: InstallFlags, unshared: 'local' | 'teammate'): Promise<ExitCode> {
  const root = findRoot(process.cwd());
  const { afterTool, agents, depth } = flags;
  const claude = flags.claude && (agents?.includes('claude') ?? true);
  const options: InstallOptions = {
    mode: flags.shared ? 'shared' : unshared,
    claude,
    afterTool,
    agents,
    depth,
  };

  if (flags.dryRun) {
    const plan = await planInstall(root, options);
    const replaces = `It replaces the team's own ${sentenceList(plan.replaces)}, and asks first.`;
    const notes = [...(plan.replaces.length > 0 ? [replaces] : []), ...plan.notes];
    printHooksPlan({ ...plan, notes }, 'Installing would make these changes:');
    return EXIT.ok;
  }
  const done = await withConsent(flags, (replace) => installHooks(root, { ...options, replace }));
  const whole = done.manual.length === 0 && done.blocker === undefined;
  printHooksPlan(done, whole ? 'Installed:' : 'Installed in part:');
  return done.blocker === undefined ? EXIT.ok : EXIT.failed;
}
