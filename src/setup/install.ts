import { addNotice, addServer } from '../agents/settings/wiring';
import type { InstallDraft } from '../hooks/edits/draft';
import type { HooksPlan } from '../hooks/plan';
import { NeedsConsent } from '../system/errors';
import { sentenceList } from '../system/text';
import { type InstallOptions, prepareInstall } from './prepare';

export type { InstallOptions };

/** What `install` would do. It changes nothing. */
export async function planInstall(root: string, options: InstallOptions): Promise<HooksPlan> {
  return (await prepareInstall(root, options, (draft) => addAgents(draft, options))).plan;
}

/** Installs the hooks, the merge driver and the agents' entries, and returns what it did. */
export async function install(root: string, options: InstallOptions): Promise<HooksPlan> {
  const { plan, apply } = await prepareInstall(root, options, (draft) => addAgents(draft, options));
  if (plan.replaces.length > 0 && !options.replace) {
    throw new NeedsConsent(`Installing would replace the team's own ${sentenceList(plan.replaces)}.`);
  }
  await apply();
  return plan;
}

function addAgents(
  draft: InstallDraft,
  { mode, claude, afterTool = false, agents = [] }: InstallOptions,
): void {
  const owner = mode === 'shared' ? 'team' : 'clone';
  if (claude) addNotice(draft, 'claude', owner, afterTool);
  for (const agent of agents) {
    if (agent !== 'claude') addNotice(draft, agent, owner, afterTool);
    addServer(draft, agent, owner);
  }
}
